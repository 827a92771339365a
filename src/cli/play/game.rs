//! One level being played.

use std::time::Instant;

use crate::grid::{Direction, Pos};
use crate::level::{Level, Player, Route, Stop};
use crate::solve::{Objective, Solver};
use crate::stats::playtests::{Attempt, Outcome};
use crate::view::{Ink, Mark, Picture, scene};
use crate::words::counted;

pub struct Game {
    pub level: Level,
    solver: Solver,
    par: Option<usize>,
    player: Player,
    /// The player before each move, for undoing.
    past: Vec<Player>,
    /// The hazard stepped on.
    death: Option<Pos>,
    /// The hint, or the whole way on, while one is shown.
    ahead: Option<Route>,
    shows_solution: bool,
    hints: u64,
    began: Instant,
    remark: String,
}

impl Game {
    pub fn new(level: Level, solver: Solver) -> Self {
        Self {
            par: solver.steps(&level).map(|steps| steps as usize),
            player: level.player(),
            level,
            solver,
            past: Vec::new(),
            death: None,
            ahead: None,
            shows_solution: false,
            hints: 0,
            began: Instant::now(),
            remark: String::new(),
        }
    }

    pub fn pos(&self) -> Pos {
        self.player.pos()
    }

    pub fn is_won(&self) -> bool {
        self.level.is_won(self.player)
    }

    fn is_over(&self) -> bool {
        self.is_won() || self.death.is_some()
    }

    /// Makes a move, and returns the attempt if that ends it.
    pub fn step(&mut self, way: Direction) -> Option<Attempt> {
        if self.is_over() {
            return None;
        }
        match self.level.step(self.player, way) {
            Ok(next) => {
                self.past.push(std::mem::replace(&mut self.player, next));
                self.moved();
                self.is_won().then(|| self.attempt(Outcome::Won))
            }
            Err(Stop::Hazard(_)) => {
                self.death = self.level.size().neighbour(self.pos(), way);
                Some(self.attempt(Outcome::Died))
            }
            Err(Stop::Edge | Stop::Wall) => None,
            Err(stop) => {
                self.remark = format!("Blocked: {stop}.");
                None
            }
        }
    }

    /// Takes back a move, a deadly one too. A win stands.
    pub fn undo(&mut self) {
        if !self.is_won() && self.death.take().is_none() {
            self.player = self.past.pop().unwrap_or(self.player);
        }
        self.moved();
    }

    pub fn hint(&mut self) {
        if !self.is_over() && !self.shows_solution {
            let way = self.solver.hint(&self.level, self.player, Objective::Shortest);
            (self.ahead, self.hints) = (way.map(|way| vec![way].into()), self.hints + 1);
            self.remark = way.map_or("There is no way to win.".into(), |way| {
                format!("Hint: go {}.", ["down", "left", "right", "up"][way as usize])
            });
        }
    }

    /// Showing the solution counts as a hint.
    pub fn toggle_solution(&mut self) {
        self.shows_solution = !self.shows_solution;
        self.hints += u64::from(self.shows_solution);
        self.moved();
    }

    /// The attempt that leaving now would abandon, if one has begun.
    pub fn abandoned(&self) -> Option<Attempt> {
        (!self.past.is_empty() && !self.is_over()).then(|| self.attempt(Outcome::Quit))
    }

    pub fn picture(&self) -> Picture {
        scene::picture(&self.level, self.player, self.ahead.as_ref()).marked(self.death, Mark::Dead)
    }

    pub fn status(&self, ink: Ink) -> String {
        scene::status(ink, &self.level, self.player, self.past.len(), self.par)
    }

    pub fn message(&self, ink: Ink) -> String {
        let steps = counted(self.past.len(), "step");
        match (self.death, self.past.len().saturating_sub(self.par.unwrap_or(0))) {
            (Some(pos), _) => {
                ink.bad(format!("Killed by the {}. u undoes, r restarts.", self.level.tile(pos)))
            }
            (_, 0) if self.is_won() => ink.good(format!("Won at par, in {steps}! Enter goes on.")),
            (_, over) if self.is_won() => {
                ink.good(format!("Won in {steps}, {over} over par. Enter goes on."))
            }
            _ => self.remark.clone(),
        }
    }

    fn moved(&mut self) {
        let solution = || self.solver.route_from(&self.level, self.player, Objective::Shortest);
        self.ahead = self.shows_solution.then(solution).flatten();
        self.remark.clear();
    }

    fn attempt(&self, outcome: Outcome) -> Attempt {
        let steps = self.past.len() as u64 + u64::from(outcome == Outcome::Died);
        Attempt {
            id: self.level.id(),
            outcome,
            steps,
            time: self.began.elapsed(),
            hints: self.hints,
        }
    }
}
