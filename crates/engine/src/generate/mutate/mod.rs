//! Small changes to a level, for a directed search.

mod change;
mod freely;
mod mechanics;
mod placement;

#[cfg(test)]
mod tests;

pub(super) use change::Change;
pub use freely::{add_or_remove_wall, is_gap_at, mutate_freely};
pub(super) use mechanics::PieceChange;
