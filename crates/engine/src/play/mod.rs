//! A level being played, with undo and hints, and the events of each turn.

mod event;
mod game;

pub use event::{Event, EventKind};
pub use game::{Advice, Game};
