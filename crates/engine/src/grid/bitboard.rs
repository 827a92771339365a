//! A set of squares on a grid of up to 32x16, one bit each.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Direction, Pos, Size};
use crate::buffer::buffered;

buffered!(Bitboard);

/// Row `y` is lane `y`, and column `x` is bit `x` of it: the whole is one 512-bit vector.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Bitboard(pub [u32; Bitboard::HEIGHT]);

impl Bitboard {
    pub const WIDTH: usize = 32;
    pub const HEIGHT: usize = 16;
    pub const EMPTY: Self = Self([0; Self::HEIGHT]);
    /// The squares of a chessboard that have the colour of `0,0`.
    pub const WHITE: Self = {
        let (even, odd) = (0x5555_5555, 0xaaaa_aaaa);
        Self([
            even, odd, even, odd, even, odd, even, odd, even, odd, even, odd, even, odd, even, odd,
        ])
    };

    /// 0 for a [white](Self::WHITE) square, and 1 for a black one.
    #[inline(always)]
    pub fn colour(pos: Pos) -> i16 {
        ((pos.x ^ pos.y) & 1) as i16
    }

    /// The squares that have the colour of `pos`.
    #[inline(always)]
    pub fn coloured_like(pos: Pos) -> Self {
        Self::of_rows(|y| Self::WHITE.0[y] ^ -i32::from(Self::colour(pos)) as u32)
    }

    /// Unlike `array::from_fn` this is always inlined, and so gets its kernel's instructions.
    #[inline(always)]
    pub fn of_rows(row: impl Fn(usize) -> u32) -> Self {
        let mut board = Self::EMPTY;
        for y in 0..Self::HEIGHT {
            board.0[y] = row(y);
        }
        board
    }

    pub fn holds(size: Size) -> bool {
        usize::from(size.width()) <= Self::WIDTH && usize::from(size.height()) <= Self::HEIGHT
    }

    /// Every square of a grid that a board [holds](Self::holds).
    #[inline(always)]
    pub fn full(size: Size) -> Self {
        let row = u32::MAX >> (Self::WIDTH - usize::from(size.width()));
        Self::of_rows(|y| if (y as u32) < u32::from(size.height()) { row } else { 0 })
    }

    /// Built lane by lane, because a vector load stalls on a narrow store just before it.
    #[inline(always)]
    pub fn only(pos: Pos) -> Self {
        Self::of_rows(|y| if y as u32 == u32::from(pos.y) { 1 << pos.x } else { 0 })
    }

    #[inline(always)]
    pub fn contains(&self, pos: Pos) -> bool {
        self.0[usize::from(pos.y) % Self::HEIGHT] >> pos.x & 1 == 1
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0
            .as_chunks()
            .0
            .iter()
            .map(|&[a, b]| (u64::from(a) << 32 | u64::from(b)).count_ones())
            .sum()
    }

    /// The squares from which a move `way` lands on one of these.
    #[inline(always)]
    pub fn beside(self, way: Direction) -> Self {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        Self::of_rows(|y| match way {
            Direction::Down => row(y + 1),
            Direction::Left => row(y) << 1,
            Direction::Right => row(y) >> 1,
            Direction::Up => row(y.wrapping_sub(1)),
        })
    }

    /// The squares that share a side with one of these.
    #[inline(always)]
    pub fn around(self) -> Self {
        use Direction::{Down, Left, Right, Up};
        self.beside(Down) | self.beside(Left) | self.beside(Right) | self.beside(Up)
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::of_rows(|y| self.0[y].$method(other.0[y]))
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::of_rows(|y| !self.0[y])
    }
}
