//! The few vector operations that the floods are written in.

use std::ops::RangeInclusive;

use super::targets::Targets;
use crate::grid::Bitboard;

/// What a flood needs of a CPU. Holding a value of the type proves that the CPU has it.
pub(super) trait Vectors: Copy {
    /// A [`Bitboard`] in registers.
    type Rows: Copy;
    /// Where to look for some [`Targets`] in `Rows`.
    type Probe;
    /// A count of rounds for each of them. A byte will do: a shortest path holds at most three
    /// squares of any 2x2 block, and a round is two steps.
    type Tally: Copy;

    /// Runs `work` with these instructions enabled. It must be `#[inline(always)]` to gain by them.
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T;

    fn load(self, board: Bitboard) -> Self::Rows;
    fn store(self, rows: Self::Rows) -> Bitboard;
    fn and(self, a: Self::Rows, b: Self::Rows) -> Self::Rows;
    fn or(self, a: Self::Rows, b: Self::Rows) -> Self::Rows;
    fn xor(self, a: Self::Rows, b: Self::Rows) -> Self::Rows;
    /// The squares that share a side with one of `rows`.
    fn around(self, rows: Self::Rows) -> Self::Rows;
    /// Whether every square of `part` is in `whole`.
    fn covers(self, whole: Self::Rows, part: Self::Rows) -> bool;
    /// Whether `a` and `b` share a square.
    fn meets(self, a: Self::Rows, b: Self::Rows) -> bool;
    /// One bit for each code, set where it is in `range`. All must be under 128.
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32;

    fn probe(self, targets: &Targets) -> Self::Probe;
    fn no_tally(self) -> Self::Tally;
    /// Adds one for each target that is in `rows`.
    fn tally(self, tally: Self::Tally, probe: &Self::Probe, rows: Self::Rows) -> Self::Tally;
    fn counts(self, tally: Self::Tally) -> [i16; Targets::MOST];

    /// One step of a flood.
    #[inline(always)]
    fn spread(self, rows: Self::Rows) -> Self::Rows {
        self.or(rows, self.around(rows))
    }
}
