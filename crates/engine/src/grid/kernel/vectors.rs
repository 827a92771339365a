//! The few vector operations that the floods are written in.

use std::ops::RangeInclusive;

use crate::grid::{Bitboard, Pos};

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
    /// The squares that share a side with one of `rows`, or of the boards `above` and `below`.
    fn around_between(self, above: Self::Rows, rows: Self::Rows, below: Self::Rows) -> Self::Rows;
    /// The squares that a board on the right touches.
    fn first_column_to_last(self, rows: Self::Rows) -> Self::Rows;
    /// The squares that a board on the left touches.
    fn last_column_to_first(self, rows: Self::Rows) -> Self::Rows;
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

    /// The squares that share a side with one of `rows`.
    #[inline(always)]
    fn around(self, rows: Self::Rows) -> Self::Rows {
        let nothing = self.load(Bitboard::EMPTY);
        self.around_between(nothing, rows, nothing)
    }

    /// One step of a flood.
    #[inline(always)]
    fn spread(self, rows: Self::Rows) -> Self::Rows {
        self.or(rows, self.around(rows))
    }
}

/// An operation on each of the four registers of one board or two, with a constant after a `;`.
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
macro_rules! each {
    ($operation:ident $operands:tt) => {[
        each!(0, $operation $operands),
        each!(1, $operation $operands),
        each!(2, $operation $operands),
        each!(3, $operation $operands),
    ]};
    ($register:literal, $operation:ident($($board:ident),* $(; $constant:literal)?)) => {
        $operation$(::<$constant>)?($($board[$register]),*)
    };
}
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
pub(super) use each;

/// Up to [`MOST`](Self::MOST) squares of a board, laid out so that a vector can load them.
#[derive(Clone, Copy)]
pub(crate) struct Targets {
    /// Those past `count` are `0,0`, and what is counted for them means nothing.
    pub(super) squares: [Pos; Self::MOST],
    pub(super) count: usize,
}

impl Targets {
    pub const MOST: usize = 16;

    /// The first [`MOST`](Self::MOST) of `squares`.
    #[inline(always)]
    pub fn new(squares: &[Pos]) -> Self {
        let mut targets =
            Self { squares: Default::default(), count: squares.len().min(Self::MOST) };
        targets.squares[..targets.count].copy_from_slice(&squares[..targets.count]);
        targets
    }
}
