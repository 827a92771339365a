//! Telling a designer what is wrong with a level, and what in it is pointless.

mod diagnosis;
mod notes;
mod what_if;

pub use diagnosis::Diagnosis;
pub use notes::{Note, notes};
pub use what_if::{Change, WHAT_IF_SQUARES, what_if};
