//! The AVX2 kernel: a board is two registers of eight rows.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;

use super::Vectors;
use crate::grid::Board;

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

impl Vectors for Avx2 {
    type Rows = [__m256i; 2];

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
    fn load(self, board: Board) -> Self::Rows {
        // SAFETY: both types are 64 bytes of plain integers, valid with any bits.
        unsafe { transmute(board) }
    }

    #[inline(always)]
    fn store(self, rows: Self::Rows) -> Board {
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
    fn around(self, [top, bottom]: Self::Rows) -> Self::Rows {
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
            let before = _mm256_permute2x128_si256(top, top, 0x08);
            let middle = _mm256_permute2x128_si256(top, bottom, 0x21);
            let after = _mm256_permute2x128_si256(bottom, bottom, 0x81);
            [eight(before, top, middle), eight(middle, bottom, after)]
        }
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
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        // SAFETY: `self` proves AVX2, and the unaligned load reads exactly the 32 bytes of `codes`.
        unsafe {
            let codes = _mm256_loadu_si256(codes.as_ptr().cast());
            let low = _mm256_cmpgt_epi8(_mm256_set1_epi8(*range.start() as i8), codes);
            let high = _mm256_cmpgt_epi8(codes, _mm256_set1_epi8(*range.end() as i8));
            !_mm256_movemask_epi8(_mm256_or_si256(low, high)) as u32
        }
    }
}
