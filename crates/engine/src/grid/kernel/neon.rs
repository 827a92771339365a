//! The NEON kernel, which every 64-bit ARM CPU can run: a board is four registers of four rows.

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;

use super::vectors::{Targets, Vectors, each};
use crate::grid::{Bitboard, Pos};

/// NEON is part of every AArch64 target that has the standard library, so this needs no proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Neon;

/// For each target, the byte of the board that it is in, and its bit there.
pub(super) struct Probe {
    bytes: uint8x16_t,
    bits: uint8x16_t,
}

#[inline]
#[target_feature(enable = "neon")]
fn is_empty([a, b, c, d]: [uint32x4_t; 4]) -> bool {
    vmaxvq_u32(vorrq_u32(vorrq_u32(a, b), vorrq_u32(c, d))) == 0
}

impl Vectors for Neon {
    type Rows = [uint32x4_t; 4];
    type Probe = Probe;
    /// A byte for each target.
    type Tally = uint8x16_t;

    #[inline(never)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, board: Bitboard) -> Self::Rows {
        // SAFETY: both types are 64 bytes of plain integers, valid with any bits.
        unsafe { transmute(board) }
    }

    #[inline(always)]
    fn store(self, rows: Self::Rows) -> Bitboard {
        // SAFETY: both types are 64 bytes of plain integers, valid with any bits.
        unsafe { transmute(rows) }
    }

    #[inline(always)]
    fn and(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { each!(vandq_u32(a, b)) }
    }

    #[inline(always)]
    fn or(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { each!(vorrq_u32(a, b)) }
    }

    #[inline(always)]
    fn xor(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { each!(veorq_u32(a, b)) }
    }

    #[inline(always)]
    fn around_between(self, above: Self::Rows, rows: Self::Rows, below: Self::Rows) -> Self::Rows {
        let [a, b, c, d] = rows;
        let earlier = [above[3], a, b, c];
        let later = [b, c, d, below[0]];
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe {
            let across = self.or(each!(vshlq_n_u32(rows; 1)), each!(vshrq_n_u32(rows; 1)));
            let up = each!(vextq_u32(earlier, rows; 3));
            self.or(across, self.or(up, each!(vextq_u32(rows, later; 1))))
        }
    }

    #[inline(always)]
    fn first_column_to_last(self, rows: Self::Rows) -> Self::Rows {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { each!(vshlq_n_u32(rows; 31)) }
    }

    #[inline(always)]
    fn last_column_to_first(self, rows: Self::Rows) -> Self::Rows {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { each!(vshrq_n_u32(rows; 31)) }
    }

    #[inline(always)]
    fn covers(self, whole: Self::Rows, part: Self::Rows) -> bool {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { is_empty(each!(vbicq_u32(part, whole))) }
    }

    #[inline(always)]
    fn meets(self, a: Self::Rows, b: Self::Rows) -> bool {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { !is_empty(self.and(a, b)) }
    }

    #[inline(always)]
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        // SAFETY: the target has NEON, and both types are 32 bytes of plain integers.
        unsafe {
            let first = vdupq_n_u8(*range.start());
            let span = vdupq_n_u8(range.end() - range.start());
            let powers = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let [low, high] = transmute::<[u8; 32], [uint8x16_t; 2]>(*codes)
                .map(|codes| vandq_u8(vcleq_u8(vsubq_u8(codes, first), span), powers));
            // Adding neighbours three times over gathers the bits of every eight bytes in one.
            let pairs = vpaddq_u8(low, high);
            let fours = vpaddq_u8(pairs, pairs);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn probe(self, targets: &Targets) -> Probe {
        let bytes = targets.squares.map(|Pos { x, y }| (4 * y + x / 8) as u8);
        let bits = targets.squares.map(|pos| 1_u8 << (pos.x % 8));
        // SAFETY: the target has NEON, and each load reads exactly the 16 bytes of its array.
        unsafe { Probe { bytes: vld1q_u8(bytes.as_ptr()), bits: vld1q_u8(bits.as_ptr()) } }
    }

    #[inline(always)]
    fn no_tally(self) -> uint8x16_t {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe { vdupq_n_u8(0) }
    }

    #[inline(always)]
    fn tally(self, tally: uint8x16_t, probe: &Probe, rows: Self::Rows) -> uint8x16_t {
        // SAFETY: the target has NEON, and no memory is touched.
        unsafe {
            let [a, b, c, d] = each!(vreinterpretq_u8_u32(rows));
            vsubq_u8(tally, vtstq_u8(vqtbl4q_u8(uint8x16x4_t(a, b, c, d), probe.bytes), probe.bits))
        }
    }

    #[inline(always)]
    fn counts(self, tally: uint8x16_t) -> [i16; Targets::MOST] {
        // SAFETY: the target has NEON, and both types are 32 bytes of plain integers.
        unsafe { transmute([vmovl_u8(vget_low_u8(tally)), vmovl_high_u8(tally)]) }
    }
}
