//! One attempt at a level.

use std::sync::OnceLock;

use super::event::{Event, Recorder};
use crate::grid::Pos;
use crate::level::{Figures, Level, Move, Player, Route, Stop, Tile, Turn};
use crate::solve::{Solver, StateLimit};

/// One attempt at a level. It has no clock and no screen, so any front end can drive it.
#[derive(Debug, Clone)]
pub struct Game {
    level: Level,
    solver: Solver,
    par: OnceLock<Option<u64>>,
    now: Position,
    /// The best route from `now`, once it is asked for. A game may ask in every frame.
    ahead: OnceLock<Result<Option<Route>, StateLimit>>,
    /// How things stood before each move, for undoing.
    past: Vec<Position>,
    /// The turn that killed the player, with its last moment. It is not among the moves.
    fatal: Option<Turn>,
    hints: u64,
}

#[derive(Debug, Clone, Copy)]
struct Position {
    player: Player,
    /// The same with the chasers in their first order. In `player` they are sorted, for the solver.
    scene: Player,
    figures: Figures,
}

/// What a player who asks for a hint is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    /// This is the best move.
    Play(Move),
    /// The game is lost, and can be won again once so many moves are undone.
    Undo(usize),
    /// The level cannot be won at all.
    Unsolvable,
    /// The search gave up at its limit.
    Undecided,
}

impl Game {
    /// With the player on the start.
    pub fn new(level: Level, solver: Solver) -> Self {
        let player = level.player();
        Self {
            level,
            solver,
            par: OnceLock::new(),
            now: Position { player, scene: player, figures: Figures::default() },
            ahead: OnceLock::new(),
            past: Vec::new(),
            fatal: None,
            hints: 0,
        }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The state after the last move that the player survived.
    pub fn player(&self) -> Player {
        self.now.player
    }

    /// The state to draw: the same, or the moment of the player's death. Its
    /// [movers](Level::movers) keep their order throughout the game.
    pub fn scene(&self) -> Player {
        self.fatal.map_or(self.now.scene, |turn| turn.player)
    }

    /// The least [score](Self::score) that wins, if a win is found.
    pub fn par(&self) -> Option<u64> {
        let solve = || self.solver.least_figure(&self.level, self.level.objective()).ok()?;
        *self.par.get_or_init(solve)
    }

    /// The steps, exposure and cost of the moves made and not undone.
    pub fn figures(&self) -> Figures {
        self.now.figures
    }

    /// Moves made and not undone.
    pub fn steps(&self) -> u64 {
        self.now.figures.steps
    }

    /// What those moves come to under the level's objective: their steps, cost or exposure.
    pub fn score(&self) -> u64 {
        self.level.objective().figure(self.now.figures)
    }

    /// Where the player died, if they did.
    pub fn death(&self) -> Option<Pos> {
        self.fatal.map(|turn| turn.player.pos())
    }

    /// The hazard or the mover that killed them.
    pub fn killer(&self) -> Option<Tile> {
        self.fatal?.killer
    }

    /// Whether the player has left by the door.
    pub fn is_won(&self) -> bool {
        self.level.is_won(self.now.player)
    }

    /// Whether the player has won or died.
    pub fn is_over(&self) -> bool {
        self.is_won() || self.fatal.is_some()
    }

    /// Whether the game is lost unless moves are undone: the player is dead, or no route wins. It is
    /// false if the search gives up at its limit.
    pub fn is_doomed(&self) -> bool {
        self.fatal.is_some() || matches!(self.ahead(), Ok(None))
    }

    /// Makes a move, or returns what stopped it. [`Stop::Hazard`] also kills. Once the game is over,
    /// nothing happens.
    pub fn step(&mut self, action: impl Into<Move>) -> Result<(), Stop> {
        self.watch_step(action.into(), |_| {})
    }

    /// The same, and `show` sees [every moment of the turn](Level::watch_turn).
    pub fn watch_step(&mut self, action: Move, mut show: impl FnMut(Player)) -> Result<(), Stop> {
        if self.is_over() {
            return Ok(());
        }
        let mut scene = self.now.scene;
        let turn = self.level.watch_turn(scene, action, |moment| {
            scene = moment;
            show(moment);
        })?;
        if let Some(killer) = turn.killer {
            self.fatal = Some(Turn { player: scene, ..turn });
            return Err(Stop::Hazard(killer));
        }
        self.past.push(self.now);
        let figures = self.now.figures.after(&self.level, &turn);
        self.go_to(Position { player: turn.player, scene, figures });
        Ok(())
    }

    /// Makes a move, and returns all that happened in the turn, a death included. If no turn passed,
    /// it returns why: once the game is over, [`Stop::AlreadyWon`] or the [`Stop::Hazard`] that killed.
    ///
    /// ```
    /// use keymaze_engine::level::Move;
    /// use keymaze_engine::play::{EventKind, Game};
    /// use keymaze_engine::solve::Solver;
    ///
    /// let mut game = Game::new("SK.D".parse()?, Solver::new());
    /// let kinds = Vec::from_iter(game.play(Move::Right)?.iter().map(|event| event.kind));
    /// assert_eq!(kinds, [EventKind::Player, EventKind::Take, EventKind::Open]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, action: Move) -> Result<Vec<Event>, Stop> {
        if self.is_over() {
            return Err(self.killer().map_or(Stop::AlreadyWon, Stop::Hazard));
        }
        let (before, mut moments) = (self.scene(), Vec::new());
        match self.watch_step(action, |moment| moments.push(moment)) {
            Err(stop) if moments.is_empty() => Err(stop),
            _ => Ok(Recorder::record(&self.level, before, &moments, self.killer())),
        }
    }

    fn go_to(&mut self, position: Position) {
        self.now = position;
        self.ahead.take();
    }

    /// Whether there is a move to [undo](Self::undo).
    pub fn can_undo(&self) -> bool {
        !self.is_won() && (self.fatal.is_some() || !self.past.is_empty())
    }

    /// Takes back a move, a deadly one too. A win stands.
    pub fn undo(&mut self) {
        if !self.is_won()
            && self.fatal.take().is_none()
            && let Some(position) = self.past.pop()
        {
            self.go_to(position);
        }
    }

    /// The best next move, unless the game is over or cannot be won. It counts as a hint.
    pub fn hint(&mut self) -> Option<Move> {
        if self.is_over() {
            return None;
        }
        self.count_hint();
        self.best_route()?.moves().first().copied()
    }

    /// What to do next, in a lost position too, unless the game is won. To show it to the player,
    /// [count a hint](Self::count_hint).
    ///
    /// ```
    /// use keymaze_engine::level::Move;
    /// use keymaze_engine::play::{Advice, Game};
    /// use keymaze_engine::solve::Solver;
    ///
    /// let mut game = Game::new("mechanics: arrows\nDS>..".parse()?, Solver::new());
    /// assert_eq!(game.advice(), Some(Advice::Play(Move::Left)));
    /// game.step(Move::Right)?;
    /// game.step(Move::Right)?;
    /// assert_eq!(game.advice(), Some(Advice::Undo(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advice(&self) -> Option<Advice> {
        (!self.is_won()).then(|| self.advise().unwrap_or(Advice::Undecided))
    }

    fn advise(&self) -> Result<Advice, StateLimit> {
        let route = self.ahead()?;
        let fatal = usize::from(self.fatal.is_some());
        if let Some(&best) = route.into_iter().flat_map(Route::moves).next() {
            return Ok(if fatal == 0 { Advice::Play(best) } else { Advice::Undo(1) });
        }
        // Every position after a doomed one is doomed, so a binary search finds the first.
        let (mut winnable, mut doomed) = (0, self.past.len());
        while winnable < doomed {
            let middle = winnable.midpoint(doomed);
            match self.route_from(self.past[middle].player)? {
                Some(_) => winnable = middle + 1,
                None => doomed = middle,
            }
        }
        Ok(match winnable {
            0 => Advice::Unsolvable,
            _ => Advice::Undo(self.past.len() - winnable + 1 + fatal),
        })
    }

    /// The best route from here. To show it to the player, [count a hint](Self::count_hint).
    pub fn best_route(&self) -> Option<Route> {
        self.ahead().ok()?.cloned()
    }

    fn ahead(&self) -> Result<Option<&Route>, StateLimit> {
        let ahead = self.ahead.get_or_init(|| self.route_from(self.now.player));
        ahead.as_ref().map(Option::as_ref).map_err(|&limit| limit)
    }

    fn route_from(&self, player: Player) -> Result<Option<Route>, StateLimit> {
        self.solver.try_route_from(&self.level, player, self.level.objective())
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
