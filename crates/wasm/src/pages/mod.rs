//! What the pages and the studio play by. Every page holds a copy, so this is only what they call.
//!
//! A square is its place in reading order, a tile is its symbol in level text, and a move is its
//! letter. After a change here or in the engine, run `.ci/wasm.sh --write`.

mod game;
mod level;

pub use game::{Advice, Game, Turn};
pub use level::{Level, Mover, Rule, State, Walk};
