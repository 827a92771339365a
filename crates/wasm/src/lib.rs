//! The engine of keymaze for JavaScript. The pages and the studio play by it.
//!
//! A square is its place in reading order, a tile is its symbol in level text, and a move is its
//! letter. Every page holds a copy of this module, so it exports only what the pages call. After a
//! change here or in the engine, run `.ci/wasm.sh --write`.

mod game;
mod level;

pub use game::{Advice, Game, Turn};
pub use level::{Level, Mover, Rule, State, Walk};
