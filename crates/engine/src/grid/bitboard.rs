//! Sets of squares, one bit each: a [`Bitboard`] up to 32x16 and a [`Wideboard`] up to 64x64.

use std::ops::{BitAnd, BitOr, BitXor, Not, RangeInclusive};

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
        if cfg!(target_arch = "wasm32") {
            // A module is optimised for size, and there the loop would stay one.
            let mut board = Self::EMPTY;
            if let Some(row) = board.0.get_mut(usize::from(pos.y)) {
                *row = 1 << pos.x;
            }
            return board;
        }
        Self::of_rows(|y| if y as u32 == u32::from(pos.y) { 1 << pos.x } else { 0 })
    }

    #[inline(always)]
    pub fn contains(&self, pos: Pos) -> bool {
        self.0[usize::from(pos.y) % Self::HEIGHT] >> pos.x & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, pos: Pos) {
        self.0[usize::from(pos.y) % Self::HEIGHT] |= 1 << pos.x;
    }

    /// In reading order.
    #[inline(always)]
    pub fn squares(&self) -> impl Iterator<Item = Pos> {
        let mut rows = 0_u32;
        for y in 0..Self::HEIGHT {
            rows |= u32::from(self.0[y] != 0) << y;
        }
        set_bits(rows).flat_map(|y| set_bits(self.0[y]).map(move |x| Pos::new(x as u16, y as u16)))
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

    /// The squares from which a move `direction` lands on one of these.
    #[inline(always)]
    pub fn beside(self, direction: Direction) -> Self {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        // With the choice inside the loop, it would not be vectorised.
        match direction {
            Direction::Down => Self::of_rows(|y| row(y + 1)),
            Direction::Left => Self::of_rows(|y| self.0[y] << 1),
            Direction::Right => Self::of_rows(|y| self.0[y] >> 1),
            Direction::Up => Self::of_rows(|y| row(y.wrapping_sub(1))),
        }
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
                Self::of_rows(#[inline(always)] |y| self.0[y].$method(other.0[y]))
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::of_rows(
            #[inline(always)]
            |y| !self.0[y],
        )
    }
}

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
        let rows = &self.0[down * Bitboard::HEIGHT..];
        let shift = across * Bitboard::WIDTH;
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

const EVERY_BYTE: u64 = u64::MAX / 255;

/// One bit for each of eight bytes, set where the byte is in `range`. All must be under 128.
#[inline(always)]
fn eight_in_range(bytes: [u8; 8], range: &RangeInclusive<u8>) -> u8 {
    let word = u64::from_le_bytes(bytes);
    // Adding `128 - n` carries into a byte's top bit exactly when the byte is at least `n`.
    let at_least = |n: u8| word + EVERY_BYTE * u64::from(128 - n);
    let tops = at_least(*range.start()) & !at_least(range.end() + 1) & EVERY_BYTE << 7;
    (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// One bit for each of up to 64 `codes`, set where the code is in `range`.
#[inline(always)]
pub(super) fn word_in_range(codes: &[u8], range: &RangeInclusive<u8>) -> u64 {
    let (eights, rest) = codes.as_chunks();
    let tail = rest.iter().rfold(0, |bits, code| bits << 1 | u64::from(range.contains(code)));
    eights.iter().rfold(tail, |bits, &eight| bits << 8 | u64::from(eight_in_range(eight, range)))
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
