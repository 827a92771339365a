//! The SSE2 kernel, which every x86-64 CPU can run: a board is four registers.
//!
//! Register `n` holds rows `n`, `n + 4`, `n + 8` and `n + 12`. The rows above and below are then
//! other registers as they are, and only the first and the last need a shuffle.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;

use super::vectors::{Targets, Vectors, each};
use crate::grid::{Bitboard, Pos};

/// SSE2 is part of x86-64, so this needs no proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Sse2;

/// The targets that one register counts for.
const LANES: usize = 8;

/// For each target, the 16-bit word of the registers that it is in, and its bit there.
pub(super) struct Probe {
    words: [[u8; LANES]; 2],
    bits: [__m128i; 2],
    has_second_half: bool,
}

/// Turns four rows to a register into every fourth row to a register, and back.
#[inline]
#[target_feature(enable = "sse2")]
fn transposed([a, b, c, d]: [__m128i; 4]) -> [__m128i; 4] {
    let (low_ab, low_cd) = (_mm_unpacklo_epi32(a, b), _mm_unpacklo_epi32(c, d));
    let (high_ab, high_cd) = (_mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d));
    [
        _mm_unpacklo_epi64(low_ab, low_cd),
        _mm_unpackhi_epi64(low_ab, low_cd),
        _mm_unpacklo_epi64(high_ab, high_cd),
        _mm_unpackhi_epi64(high_ab, high_cd),
    ]
}

#[inline]
#[target_feature(enable = "sse2")]
fn is_empty([a, b, c, d]: [__m128i; 4]) -> bool {
    let any = _mm_or_si128(_mm_or_si128(a, b), _mm_or_si128(c, d));
    _mm_movemask_epi8(_mm_cmpeq_epi8(any, _mm_setzero_si128())) == 0xffff
}

impl Vectors for Sse2 {
    type Rows = [__m128i; 4];
    type Probe = Probe;
    /// A 16-bit lane for each target.
    type Tally = [__m128i; 2];

    #[inline(never)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, board: Bitboard) -> Self::Rows {
        // SAFETY: x86-64 has SSE2, and both types are 64 bytes of plain integers.
        unsafe { transposed(transmute::<Bitboard, Self::Rows>(board)) }
    }

    #[inline(always)]
    fn store(self, rows: Self::Rows) -> Bitboard {
        // SAFETY: x86-64 has SSE2, and both types are 64 bytes of plain integers.
        unsafe { transmute(transposed(rows)) }
    }

    #[inline(always)]
    fn and(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe { each!(_mm_and_si128(a, b)) }
    }

    #[inline(always)]
    fn or(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe { each!(_mm_or_si128(a, b)) }
    }

    #[inline(always)]
    fn xor(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe { each!(_mm_xor_si128(a, b)) }
    }

    #[inline(always)]
    fn around_between(self, above: Self::Rows, rows: Self::Rows, below: Self::Rows) -> Self::Rows {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe {
            let before = _mm_or_si128(_mm_slli_si128(rows[3], 4), _mm_srli_si128(above[3], 12));
            let after = _mm_or_si128(_mm_srli_si128(rows[0], 4), _mm_slli_si128(below[0], 12));
            let across = self.or(each!(_mm_slli_epi32(rows; 1)), each!(_mm_srli_epi32(rows; 1)));
            let [a, b, c, d] = rows;
            self.or(across, self.or([before, a, b, c], [b, c, d, after]))
        }
    }

    #[inline(always)]
    fn first_column_to_last(self, rows: Self::Rows) -> Self::Rows {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe { each!(_mm_slli_epi32(rows; 31)) }
    }

    #[inline(always)]
    fn last_column_to_first(self, rows: Self::Rows) -> Self::Rows {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe { each!(_mm_srli_epi32(rows; 31)) }
    }

    #[inline(always)]
    fn covers(self, whole: Self::Rows, part: Self::Rows) -> bool {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe { is_empty(each!(_mm_andnot_si128(whole, part))) }
    }

    #[inline(always)]
    fn meets(self, a: Self::Rows, b: Self::Rows) -> bool {
        // SAFETY: x86-64 has SSE2, and no memory is touched.
        unsafe { !is_empty(self.and(a, b)) }
    }

    #[inline(always)]
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        // SAFETY: x86-64 has SSE2, and both types are 32 bytes of plain integers.
        unsafe {
            let mut outside = 0;
            for (half, codes) in transmute::<[u8; 32], [__m128i; 2]>(*codes).into_iter().enumerate()
            {
                let low = _mm_cmplt_epi8(codes, _mm_set1_epi8(*range.start() as i8));
                let high = _mm_cmpgt_epi8(codes, _mm_set1_epi8(*range.end() as i8));
                outside |= (_mm_movemask_epi8(_mm_or_si128(low, high)) as u32) << (16 * half);
            }
            !outside
        }
    }

    #[inline(always)]
    fn probe(self, targets: &Targets) -> Probe {
        let (mut words, mut bits) = ([0_u8; Targets::MOST], [0_u16; Targets::MOST]);
        for (target, &Pos { x, y }) in targets.squares[..targets.count].iter().enumerate() {
            (words[target], bits[target]) = ((y % 4 * 8 + y / 4 * 2 + x / 16) as u8, 1 << (x % 16));
        }
        Probe {
            words: bytemuck::cast(words),
            bits: bytemuck::cast(bits),
            has_second_half: targets.count > LANES,
        }
    }

    #[inline(always)]
    fn no_tally(self) -> Self::Tally {
        bytemuck::Zeroable::zeroed()
    }

    #[inline(always)]
    fn tally(self, tally: Self::Tally, probe: &Probe, rows: Self::Rows) -> Self::Tally {
        // SSE2 has no shuffle by a table, so the words are picked out of memory.
        let words: [u16; 32] = bytemuck::cast(rows);
        let counted = |half: usize| {
            let picked = bytemuck::cast(probe.words[half].map(|at| words[usize::from(at) % 32]));
            let bits = probe.bits[half];
            // SAFETY: x86-64 has SSE2, and no memory is touched.
            unsafe {
                _mm_sub_epi16(tally[half], _mm_cmpeq_epi16(_mm_and_si128(picked, bits), bits))
            }
        };
        [counted(0), if probe.has_second_half { counted(1) } else { tally[1] }]
    }

    #[inline(always)]
    fn counts(self, tally: Self::Tally) -> [i16; Targets::MOST] {
        bytemuck::cast(tally)
    }
}
