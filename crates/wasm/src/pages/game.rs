//! A level being played.

use engine::level::{Move, Tile};
use engine::play;
use engine::solve::Solver;
use wasm_bindgen::prelude::*;

use super::level::{Level, State};
use crate::name_of;

/// One attempt at a level. It holds a copy of the level, so free it once it is over.
#[wasm_bindgen]
pub struct Game(play::Game);

/// What came of a move.
#[wasm_bindgen(getter_with_clone)]
pub struct Turn {
    /// The state after each square that the player entered, and then after each step of the movers.
    #[wasm_bindgen(readonly)]
    pub moments: Vec<State>,
    /// `hazard` if the move was deadly. If it could not be made: `wall`, `gate`, `door`, `arrow`,
    /// `lock` or `wait`.
    #[wasm_bindgen(readonly)]
    pub stop: Option<String>,
}

/// What a player who asks for a hint is told.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Advice {
    /// `play`, `undo`, `unsolvable`, or `undecided` if the search gave up at its limit.
    #[wasm_bindgen(readonly)]
    pub kind: String,
    /// The move to play.
    #[wasm_bindgen(readonly, js_name = "move")]
    pub action: Option<char>,
    /// How many moves to undo, before the game can be won again.
    #[wasm_bindgen(readonly)]
    pub undos: usize,
}

#[wasm_bindgen]
impl Game {
    /// With the player on the start.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level) -> Game {
        Self(play::Game::new(level.0.clone(), Solver::new()))
    }

    /// The state after the last move, or at the moment of the player's death.
    pub fn state(&self) -> State {
        State(self.0.scene())
    }

    // The figures are floats because JavaScript would get a `u64` as a BigInt.

    /// The moves made and not undone.
    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> f64 {
        self.0.figures().steps as f64
    }

    /// Those of them that ended beside a hazard or a mover.
    #[wasm_bindgen(getter)]
    pub fn exposure(&self) -> f64 {
        self.0.figures().exposure as f64
    }

    /// What they cost.
    #[wasm_bindgen(getter)]
    pub fn cost(&self) -> f64 {
        self.0.figures().cost as f64
    }

    /// Whether the player has left by the door.
    #[wasm_bindgen(getter, js_name = isWon)]
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// The hazard or the mover that killed the player, if one did.
    #[wasm_bindgen(getter)]
    pub fn killer(&self) -> Option<char> {
        self.0.killer().map(Tile::symbol)
    }

    /// Makes a move. Once the game is over, nothing happens.
    pub fn step(&mut self, letter: char) -> Result<Turn, JsError> {
        let action = Move::from_letter(letter)
            .ok_or_else(|| JsError::new("a move is U, D, L or R, or W to wait"))?;
        let mut moments = Vec::new();
        let stop = self.0.watch_step(action, |moment| moments.push(State(moment))).err();
        Ok(Turn { moments, stop: stop.map(|stop| name_of(stop).into()) })
    }

    /// Takes back a move, a deadly one too. A win stands.
    pub fn undo(&mut self) {
        self.0.undo();
    }

    /// What to do next, unless the game is won. It searches, which takes seconds on a large level.
    pub fn advice(&self) -> Option<Advice> {
        let of_kind = |kind: &str| Advice { kind: kind.into(), ..Advice::default() };
        Some(match self.0.advice()? {
            play::Advice::Play(best) => Advice { action: Some(best.letter()), ..of_kind("play") },
            play::Advice::Undo(undos) => Advice { undos, ..of_kind("undo") },
            play::Advice::Unsolvable => of_kind("unsolvable"),
            play::Advice::Undecided => of_kind("undecided"),
        })
    }
}
