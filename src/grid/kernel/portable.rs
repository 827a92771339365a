//! The kernel for any CPU: plain arrays, which the compiler vectorises as far as it can.

use std::ops::RangeInclusive;

use super::Vectors;
use crate::grid::Board;
use crate::grid::scan::word_in_range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Portable;

impl Vectors for Portable {
    type Rows = Board;

    #[inline(never)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, board: Board) -> Board {
        board
    }

    #[inline(always)]
    fn store(self, rows: Board) -> Board {
        rows
    }

    #[inline(always)]
    fn and(self, a: Board, b: Board) -> Board {
        a & b
    }

    #[inline(always)]
    fn or(self, a: Board, b: Board) -> Board {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: Board, b: Board) -> Board {
        a ^ b
    }

    #[inline(always)]
    fn around(self, rows: Board) -> Board {
        rows.around()
    }

    #[inline(always)]
    fn covers(self, whole: Board, part: Board) -> bool {
        (part & !whole).0.iter().fold(0, |missing, row| missing | row) == 0
    }

    #[inline(always)]
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        word_in_range(codes, range) as u32
    }
}
