//! The kernel for any CPU: plain arrays, which the compiler vectorises as far as it can.

use std::ops::RangeInclusive;

use super::vectors::{Targets, Vectors};
use crate::grid::Bitboard;
use crate::grid::bitboard::word_in_range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Portable;

impl Vectors for Portable {
    type Rows = Bitboard;
    type Probe = Targets;
    type Tally = [i16; Targets::MOST];

    #[inline(never)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, board: Bitboard) -> Bitboard {
        board
    }

    #[inline(always)]
    fn store(self, rows: Bitboard) -> Bitboard {
        rows
    }

    #[inline(always)]
    fn and(self, a: Bitboard, b: Bitboard) -> Bitboard {
        a & b
    }

    #[inline(always)]
    fn or(self, a: Bitboard, b: Bitboard) -> Bitboard {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: Bitboard, b: Bitboard) -> Bitboard {
        a ^ b
    }

    #[inline(always)]
    fn around_between(self, above: Bitboard, rows: Bitboard, below: Bitboard) -> Bitboard {
        // With a row more at each end, every lane does the same, and is reliably vectorised.
        let mut padded = [0; Bitboard::HEIGHT + 2];
        (padded[0], padded[Bitboard::HEIGHT + 1]) = (above.0[Bitboard::HEIGHT - 1], below.0[0]);
        padded[1..=Bitboard::HEIGHT].copy_from_slice(&rows.0);
        Bitboard::of_rows(|y| padded[y] | rows.0[y] << 1 | rows.0[y] >> 1 | padded[y + 2])
    }

    #[inline(always)]
    fn first_column_to_last(self, rows: Bitboard) -> Bitboard {
        Bitboard::of_rows(|y| rows.0[y] << 31)
    }

    #[inline(always)]
    fn last_column_to_first(self, rows: Bitboard) -> Bitboard {
        Bitboard::of_rows(|y| rows.0[y] >> 31)
    }

    #[inline(always)]
    fn covers(self, whole: Bitboard, part: Bitboard) -> bool {
        (part & !whole).0.iter().fold(0, |missing, row| missing | row) == 0
    }

    #[inline(always)]
    fn meets(self, a: Bitboard, b: Bitboard) -> bool {
        !self.covers(!a, b)
    }

    #[inline(always)]
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        word_in_range(codes, range) as u32
    }

    #[inline(always)]
    fn probe(self, targets: &Targets) -> Targets {
        *targets
    }

    #[inline(always)]
    fn no_tally(self) -> Self::Tally {
        [0; Targets::MOST]
    }

    #[inline(always)]
    fn tally(self, mut tally: Self::Tally, targets: &Targets, rows: Bitboard) -> Self::Tally {
        for (count, &target) in tally.iter_mut().zip(&targets.squares[..targets.count]) {
            *count += i16::from(rows.contains(target));
        }
        tally
    }

    #[inline(always)]
    fn counts(self, tally: Self::Tally) -> [i16; Targets::MOST] {
        tally
    }
}
