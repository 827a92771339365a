//! The WebAssembly kernel: a board is four vectors of four rows.
//!
//! A module cannot ask what its host has, so this is built only with `-C target-feature=+simd128`.

use std::arch::wasm32::*;
use std::ops::RangeInclusive;

use bytemuck::cast;

use super::vectors::{Targets, Vectors, each};
use crate::grid::{Bitboard, Pos};

/// A module with these instructions loads only where they work, so this needs no proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Simd128;

/// For each target, its byte counted from the first of each vector, and its bit in that byte.
pub(super) struct Probe {
    bytes: [v128; 4],
    bits: v128,
}

#[inline(always)]
fn union([a, b, c, d]: [v128; 4]) -> v128 {
    v128_or(v128_or(a, b), v128_or(c, d))
}

#[inline(always)]
fn shift_left<const BITS: u32>(rows: v128) -> v128 {
    u32x4_shl(rows, BITS)
}

#[inline(always)]
fn shift_right<const BITS: u32>(rows: v128) -> v128 {
    u32x4_shr(rows, BITS)
}

#[inline(always)]
fn rows_above(earlier: v128, rows: v128) -> v128 {
    u32x4_shuffle::<3, 4, 5, 6>(earlier, rows)
}

#[inline(always)]
fn rows_below(rows: v128, later: v128) -> v128 {
    u32x4_shuffle::<1, 2, 3, 4>(rows, later)
}

impl Vectors for Simd128 {
    type Rows = [v128; 4];
    type Probe = Probe;
    /// A byte for each target.
    type Tally = v128;

    #[inline(never)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, board: Bitboard) -> Self::Rows {
        cast(board.0)
    }

    #[inline(always)]
    fn store(self, rows: Self::Rows) -> Bitboard {
        Bitboard(cast(rows))
    }

    #[inline(always)]
    fn and(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        each!(v128_and(a, b))
    }

    #[inline(always)]
    fn or(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        each!(v128_or(a, b))
    }

    #[inline(always)]
    fn xor(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        each!(v128_xor(a, b))
    }

    #[inline(always)]
    fn around_between(self, above: Self::Rows, rows: Self::Rows, below: Self::Rows) -> Self::Rows {
        let [a, b, c, d] = rows;
        let (earlier, later) = ([above[3], a, b, c], [b, c, d, below[0]]);
        let across = self.or(each!(shift_left(rows; 1)), each!(shift_right(rows; 1)));
        self.or(across, self.or(each!(rows_above(earlier, rows)), each!(rows_below(rows, later))))
    }

    #[inline(always)]
    fn first_column_to_last(self, rows: Self::Rows) -> Self::Rows {
        each!(shift_left(rows; 31))
    }

    #[inline(always)]
    fn last_column_to_first(self, rows: Self::Rows) -> Self::Rows {
        each!(shift_right(rows; 31))
    }

    #[inline(always)]
    fn covers(self, whole: Self::Rows, part: Self::Rows) -> bool {
        !v128_any_true(union(each!(v128_andnot(part, whole))))
    }

    #[inline(always)]
    fn meets(self, a: Self::Rows, b: Self::Rows) -> bool {
        v128_any_true(union(self.and(a, b)))
    }

    #[inline(always)]
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        let (first, span) = (u8x16_splat(*range.start()), u8x16_splat(range.end() - range.start()));
        let bits = |half| u32::from(u8x16_bitmask(u8x16_le(u8x16_sub(half, first), span)));
        let [low, high]: [v128; 2] = cast(*codes);
        bits(low) | bits(high) << 16
    }

    #[inline(always)]
    fn probe(self, targets: &Targets) -> Probe {
        let (mut bytes, mut bits) = ([0_u8; Targets::MOST], [0_u8; Targets::MOST]);
        for (target, &Pos { x, y }) in targets.squares[..targets.count].iter().enumerate() {
            (bytes[target], bits[target]) = ((4 * y + x / 8) as u8, 1 << (x % 8));
        }
        let from = |first| u8x16_sub(cast(bytes), u8x16_splat(first));
        Probe { bytes: [from(0), from(16), from(32), from(48)], bits: cast(bits) }
    }

    #[inline(always)]
    fn no_tally(self) -> v128 {
        u8x16_splat(0)
    }

    #[inline(always)]
    fn tally(self, tally: v128, &Probe { bytes, bits }: &Probe, rows: Self::Rows) -> v128 {
        // A swizzle gives 0 for a byte that is in another vector.
        let picked = union(each!(u8x16_swizzle(rows, bytes)));
        u8x16_sub(tally, u8x16_eq(v128_and(picked, bits), bits))
    }

    #[inline(always)]
    fn counts(self, tally: v128) -> [i16; Targets::MOST] {
        cast([u16x8_extend_low_u8x16(tally), u16x8_extend_high_u8x16(tally)])
    }
}

/// Lowers each of `best` to the one of `legs` plus `rest`, if that is less. Sums saturate.
///
/// The modules are optimised for size, and then the compiler does not vectorise this by itself.
#[inline(always)]
pub(crate) fn shorten(best: &mut [i16], legs: &[i16], rest: i16) {
    for (best, &legs) in best.as_chunks_mut::<8>().0.iter_mut().zip(legs.as_chunks::<8>().0) {
        *best = cast(i16x8_min(cast(*best), i16x8_add_sat(cast(legs), i16x8_splat(rest))));
    }
}
