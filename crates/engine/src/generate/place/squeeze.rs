//! Making room when the hazards leave little floor.
//!
//! Things that lie far apart need long paths between them. When an attempt fails, the next ones keep them
//! in an ever smaller yard around the start, down to one that is sure to fit.

use crate::level::Tile;

/// What fills the floor outside the yard for a time. Floods stop at it, as they should, and no real
/// one is laid until it is gone.
pub(super) const FENCE: Tile = Tile::Enemy;

/// How much an attempt gives up for the sake of fitting.
#[derive(Debug, Clone, Copy)]
pub(in crate::generate) struct Squeeze(usize);

impl Squeeze {
    /// After so many attempts the squeeze starts over.
    pub const CYCLE: usize = 16;
    const FULL: usize = 9;

    pub fn of_attempt(attempt: usize) -> Self {
        Self((attempt % Self::CYCLE).saturating_sub(4).min(Self::FULL))
    }

    /// `amount` at first, a quarter less with each squeeze, and in the end nothing.
    pub fn shrink(self, amount: usize) -> usize {
        if self.is_full() { 0 } else { (0..self.0).fold(amount, |left, _| left - left / 4) }
    }

    pub(super) fn is_on(self) -> bool {
        self.0 > 0
    }

    pub(super) fn is_full(self) -> bool {
        self.0 == Self::FULL
    }
}
