//! A level being played, with undo and hints, and a record of attempts.

#[cfg(feature = "folders")]
mod record;

pub use engine::play::{Advice, Event, EventKind, Game};
#[cfg(feature = "folders")]
pub use record::Record;
