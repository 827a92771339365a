//! A level being played.

use engine::grid::Pos;
use engine::play::{Advice, Event, EventKind, Game};
use engine::solve::Solver;
use wasm_bindgen::prelude::*;

use super::value::{array, code, number, object, or_null, square};
use crate::name_of;

/// One attempt at a level.
#[wasm_bindgen]
pub struct Attempt(Game);

#[wasm_bindgen]
impl Attempt {
    /// With the player on the start.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Attempt, JsError> {
        Ok(Self(Game::new(text.parse()?, Solver::new())))
    }

    /// All that can be told of the game without a search.
    pub fn state(&self) -> JsValue {
        let Self(game) = self;
        let (level, scene, figures) = (game.level(), game.scene(), game.figures());
        let mover = |(at, tile): (Pos, _)| {
            object(&[("x", at.x.into()), ("y", at.y.into()), ("tile", code(tile))])
        };
        object(&[
            ("player", square(scene.pos())),
            ("movers", array(level.movers(scene).map(mover))),
            ("steps", number(figures.steps)),
            ("exposure", number(figures.exposure)),
            ("cost", number(figures.cost)),
            ("score", number(game.score())),
            ("keysMissing", level.keys_missing(scene).into()),
            ("smallKeys", scene.small_keys().into()),
            ("won", game.is_won().into()),
            ("dead", game.killer().is_some().into()),
        ])
    }

    /// The code of the tile that is on a square now.
    pub fn tile(&self, x: u16, y: u16) -> u8 {
        self.0.level().tile_now(self.0.scene(), Pos::new(x, y)) as u8
    }

    /// Makes a move, and tells what happened or what blocked it.
    pub fn play(&mut self, action: &str) -> Result<JsValue, JsError> {
        let (blocked, events) = match self.0.play(action.parse()?) {
            Ok(events) => (None, events),
            Err(_) if self.0.is_over() => (Some("over"), Vec::new()),
            Err(stop) => (Some(name_of(stop)), Vec::new()),
        };
        Ok(object(&[
            ("blocked", or_null(blocked)),
            ("events", array(events.iter().map(described))),
        ]))
    }

    /// Takes back a move, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let can_undo = self.0.can_undo();
        self.0.undo();
        can_undo
    }

    /// The letter of the best next move.
    pub fn hint(&mut self) -> JsValue {
        or_null(self.0.hint().map(|best| best.letter().to_string()))
    }

    /// Whether the player is dead, or no route wins.
    pub fn doomed(&self) -> bool {
        self.0.is_doomed()
    }

    /// How many moves to undo before a doomed game can be won again, or 0.
    #[wasm_bindgen(js_name = undosNeeded)]
    pub fn undos_needed(&self) -> usize {
        if let Some(Advice::Undo(moves)) = self.0.advice() { moves } else { 0 }
    }

    /// The least score that wins.
    pub fn par(&self) -> JsValue {
        or_null(self.0.par().map(number))
    }
}

fn described(event: &Event) -> JsValue {
    let mover = if let EventKind::Mover(mover) = event.kind { Some(mover) } else { None };
    object(&[
        ("type", event.kind.name().into()),
        ("beat", event.beat.into()),
        ("tile", code(event.tile)),
        ("from", square(event.from)),
        ("to", square(event.to)),
        ("mover", or_null(mover)),
    ])
}
