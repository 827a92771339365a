//! A set of squares on a grid of up to 64x64, one bit each.

use super::{Bitboard, Pos, Size};

/// Row `y` is word `y`, and column `x` is bit `x` of it. A kernel cuts it into [`Bitboard`]s.
#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub(crate) struct Wideboard(pub [u64; Wideboard::SIDE]);

impl Wideboard {
    pub const SIDE: usize = 64;
    pub const EMPTY: Self = Self([0; Self::SIDE]);

    pub fn holds(size: Size) -> bool {
        usize::from(size.width().max(size.height())) <= Self::SIDE
    }

    pub fn of(squares: impl IntoIterator<Item = Pos>) -> Self {
        let mut board = Self::EMPTY;
        for pos in squares {
            board.insert(pos);
        }
        board
    }

    /// The squares of row `y` that have the colour of `pos` on a chessboard.
    #[inline(always)]
    pub fn row_coloured_like(pos: Pos, y: usize) -> u64 {
        0x5555_5555_5555_5555 << ((usize::from(pos.x ^ pos.y) ^ y) & 1)
    }

    #[inline(always)]
    pub fn contains(&self, pos: Pos) -> bool {
        self.row(pos.y.into()) >> pos.x & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, pos: Pos) {
        self.0[usize::from(pos.y)] |= 1 << pos.x;
    }

    #[inline(always)]
    pub fn remove(&mut self, pos: Pos) {
        self.0[usize::from(pos.y)] &= !(1 << pos.x);
    }

    #[inline(always)]
    pub fn flip(&mut self, pos: Pos) {
        self.0[usize::from(pos.y)] ^= 1 << pos.x;
    }

    /// Beyond the board all rows are empty.
    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0.get(y).copied().unwrap_or(0)
    }

    /// The squares of row `y` that share a side with one of these.
    #[inline(always)]
    pub fn row_around(&self, y: usize) -> u64 {
        self.row(y.wrapping_sub(1)) | self.row(y) << 1 | self.row(y) >> 1 | self.row(y + 1)
    }

    /// The part that is `across` bitboards from the left and `down` from the top.
    #[inline(always)]
    pub(super) fn part(&self, across: usize, down: usize) -> Bitboard {
        let (rows, shift) = (&self.0[down * Bitboard::HEIGHT..], across * Bitboard::WIDTH);
        Bitboard::of_rows(|y| (rows[y] >> shift) as u32)
    }

    /// Adds the squares of such a [`part`](Self::part).
    #[inline(always)]
    pub(super) fn add_part(&mut self, across: usize, down: usize, part: Bitboard) {
        for (row, bits) in self.0[down * Bitboard::HEIGHT..].iter_mut().zip(part.0) {
            *row |= u64::from(bits) << (across * Bitboard::WIDTH);
        }
    }
}
