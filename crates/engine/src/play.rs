//! A level being played, with undo and hints.

use crate::grid::{Direction, Pos};
use crate::level::{Level, Player, Route, Stop};
use crate::solve::Solver;

/// One attempt at a level. It has no clock and no screen, so any front end can drive it.
#[derive(Debug, Clone)]
pub struct Game {
    level: Level,
    solver: Solver,
    par: Option<u64>,
    player: Player,
    /// Each move, and the player before it, for undoing.
    past: Vec<(Direction, Player)>,
    death: Option<Pos>,
    hints: u64,
}

impl Game {
    /// With the player on the start.
    pub fn new(level: Level, solver: Solver) -> Self {
        let objective = level.objective();
        let player = level.player();
        let par = solver.solve(&level, objective).ok().map(|best| objective.figure(best.figures));
        Self { level, solver, par, player, past: Vec::new(), death: None, hints: 0 }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Where the player stands, and what they hold.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The least [score](Self::score) that wins, unless none does.
    pub fn par(&self) -> Option<u64> {
        self.par
    }

    /// Moves made and not undone.
    pub fn steps(&self) -> u64 {
        self.past.len() as u64
    }

    /// What those moves come to under the level's objective: their steps, cost or exposure.
    pub fn score(&self) -> u64 {
        self.level.par(&Vec::from_iter(self.past.iter().map(|&(direction, _)| direction)).into())
    }

    /// The trap or enemy that killed the player, if one did.
    pub fn death(&self) -> Option<Pos> {
        self.death
    }

    /// Whether the player has left by the door.
    pub fn is_won(&self) -> bool {
        self.level.is_won(self.player)
    }

    /// Whether the player has won or died.
    pub fn is_over(&self) -> bool {
        self.is_won() || self.death.is_some()
    }

    /// Makes a move, or returns what stopped it. A hazard also kills. Once the game is over,
    /// nothing happens.
    pub fn step(&mut self, direction: Direction) -> Result<(), Stop> {
        if self.is_over() {
            return Ok(());
        }
        let stepped = self.level.step(self.player, direction);
        if let Err(Stop::Hazard(_)) = stepped {
            self.death = self.level.size().neighbour(self.player.pos(), direction);
        }
        self.past.push((direction, std::mem::replace(&mut self.player, stepped?)));
        Ok(())
    }

    /// Takes back a move, a deadly one too. A win stands.
    pub fn undo(&mut self) {
        if !self.is_won() && self.death.take().is_none() {
            self.player = self.past.pop().map_or(self.player, |(_, before)| before);
        }
    }

    /// The best next move, unless the game is over or cannot be won. It counts as a hint.
    pub fn hint(&mut self) -> Option<Direction> {
        if self.is_over() {
            return None;
        }
        self.count_hint();
        self.solver.hint(&self.level, self.player, self.level.objective())
    }

    /// The best route from here. To show it to the player, [count a hint](Self::count_hint).
    pub fn best_route(&self) -> Option<Route> {
        self.solver.route_from(&self.level, self.player, self.level.objective())
    }

    /// Notes that the player was helped.
    pub fn count_hint(&mut self) {
        self.hints += 1;
    }

    /// How many hints the player has taken.
    pub fn hints(&self) -> u64 {
        self.hints
    }
}
