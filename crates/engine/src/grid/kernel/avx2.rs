//! The AVX2 kernel: a board is two registers of eight rows.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;

use super::vectors::{Targets, Vectors};
use crate::grid::{Bitboard, Pos};

/// Proof that the CPU has AVX2, BMI1, BMI2 and POPCNT: only `detect` makes one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

/// Bytes are shuffled only within a half of a register. So each half looks for every target, and
/// one of the four finds it.
pub(super) struct Probe {
    /// For each register, the byte that each target is in, or one that reads as 0.
    bytes: [__m256i; 2],
    /// Each target's bit in its byte.
    bits: __m256i,
}

impl Vectors for Avx2 {
    type Rows = [__m256i; 2];
    type Probe = Probe;
    /// A byte for each target, in both halves.
    type Tally = __m256i;

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the CPU has the features that `run` enables.
        unsafe { run(work) }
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
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe { [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn or(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe { [_mm256_or_si256(a[0], b[0]), _mm256_or_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn xor(self, a: Self::Rows, b: Self::Rows) -> Self::Rows {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe { [_mm256_xor_si256(a[0], b[0]), _mm256_xor_si256(a[1], b[1])] }
    }

    #[inline(always)]
    fn around_between(
        self,
        above: Self::Rows,
        [top, bottom]: Self::Rows,
        below: Self::Rows,
    ) -> Self::Rows {
        /// `earlier` and `later` are `rows` moved by four rows, since `alignr` works in halves.
        #[inline]
        #[target_feature(enable = "avx2")]
        fn eight(earlier: __m256i, rows: __m256i, later: __m256i) -> __m256i {
            let across = _mm256_or_si256(_mm256_slli_epi32(rows, 1), _mm256_srli_epi32(rows, 1));
            let above = _mm256_alignr_epi8(rows, earlier, 12);
            let below = _mm256_alignr_epi8(later, rows, 4);
            _mm256_or_si256(across, _mm256_or_si256(above, below))
        }
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe {
            let before = _mm256_permute2x128_si256(above[1], top, 0x21);
            let middle = _mm256_permute2x128_si256(top, bottom, 0x21);
            let after = _mm256_permute2x128_si256(bottom, below[0], 0x21);
            [eight(before, top, middle), eight(middle, bottom, after)]
        }
    }

    #[inline(always)]
    fn first_column_to_last(self, [top, bottom]: Self::Rows) -> Self::Rows {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe { [_mm256_slli_epi32(top, 31), _mm256_slli_epi32(bottom, 31)] }
    }

    #[inline(always)]
    fn last_column_to_first(self, [top, bottom]: Self::Rows) -> Self::Rows {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe { [_mm256_srli_epi32(top, 31), _mm256_srli_epi32(bottom, 31)] }
    }

    #[inline(always)]
    fn covers(self, whole: Self::Rows, part: Self::Rows) -> bool {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe {
            let top = _mm256_andnot_si256(whole[0], part[0]);
            let missing = _mm256_or_si256(top, _mm256_andnot_si256(whole[1], part[1]));
            _mm256_testz_si256(missing, missing) == 1
        }
    }

    #[inline(always)]
    fn meets(self, a: Self::Rows, b: Self::Rows) -> bool {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe { _mm256_testz_si256(a[0], b[0]) & _mm256_testz_si256(a[1], b[1]) == 0 }
    }

    #[inline(always)]
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        // SAFETY: `self` proves AVX2, and the unaligned load reads exactly the 32 bytes of `codes`.
        unsafe {
            let codes = _mm256_loadu_si256(codes.as_ptr().cast());
            let low = _mm256_cmpgt_epi8(_mm256_set1_epi8(*range.start() as i8), codes);
            let high = _mm256_cmpgt_epi8(codes, _mm256_set1_epi8(*range.end() as i8));
            !_mm256_movemask_epi8(_mm256_or_si256(low, high)) as u32
        }
    }

    #[inline(always)]
    fn probe(self, targets: &Targets) -> Probe {
        let (mut bytes, mut shifts) = ([0_u8; Targets::MOST], [0_u8; Targets::MOST]);
        for target in 0..Targets::MOST {
            let Pos { x, y } = targets.squares[target];
            (bytes[target], shifts[target]) = ((4 * y + x / 8) as u8, (x % 8) as u8);
        }
        // SAFETY: `self` proves AVX2, and both types are 96 bytes of plain integers.
        unsafe {
            let halves = [[bytes; 2], [shifts; 2], [[0; 16], [16; 16]]];
            let [bytes, shifts, half]: [__m256i; 3] = transmute(halves);
            // Flipping the bits that number a half leaves 0 to 15 in the right one. In the others,
            // the sum then sets the top bit, which a shuffle reads as 0.
            let top = _mm256_xor_si256(bytes, half);
            let bottom = _mm256_xor_si256(top, _mm256_set1_epi8(32));
            let bias = _mm256_set1_epi8(0x70);
            let powers = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
            Probe {
                bytes: [_mm256_add_epi8(top, bias), _mm256_add_epi8(bottom, bias)],
                bits: _mm256_shuffle_epi8(powers, shifts),
            }
        }
    }

    #[inline(always)]
    fn no_tally(self) -> __m256i {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn tally(self, tally: __m256i, probe: &Probe, [top, bottom]: Self::Rows) -> __m256i {
        // SAFETY: `self` proves AVX2, and no memory is touched.
        unsafe {
            let top = _mm256_shuffle_epi8(top, probe.bytes[0]);
            let bytes = _mm256_or_si256(top, _mm256_shuffle_epi8(bottom, probe.bytes[1]));
            let found = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, probe.bits), probe.bits);
            _mm256_sub_epi8(tally, found)
        }
    }

    #[inline(always)]
    fn counts(self, tally: __m256i) -> [i16; Targets::MOST] {
        // SAFETY: `self` proves AVX2, and both types are 32 bytes of plain integers.
        unsafe {
            let high = _mm256_extracti128_si256(tally, 1);
            transmute(_mm256_cvtepu8_epi16(_mm_or_si128(_mm256_castsi256_si128(tally), high)))
        }
    }
}
