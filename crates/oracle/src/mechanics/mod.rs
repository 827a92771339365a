//! The game with every mechanic, written as literally as its rules read, and as slowly.

mod analysis;
mod peer;
mod rules;

pub use analysis::Analysis;
pub use peer::Peer;
pub use rules::{Model, Outcome, Patrol, Position, Square, Turn};
