//! What the npm package in `js/` is built on.
//!
//! JavaScript cannot tell when to free memory here, so little is kept: a level crosses as its text,
//! and results as plain objects. A tile is its code.

mod game;
mod level;
mod value;

pub use game::Attempt;
pub use level::{Sequence, measure, parse, parse_all, presets, solve, tiles};
