//! The AVX-512 kernel: a board is one register.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;

use super::avx2::Avx2;
use super::vectors::{Targets, Vectors};
use crate::grid::Bitboard;

/// Proof that the CPU has AVX-512F and all that [`Avx2`] proves: only `detect` makes one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| is_x86_feature_detected!("avx512f")).map(Self)
    }
}

/// For each target, its row and its bit in that row.
pub(super) struct Probe {
    rows: __m512i,
    bits: __m512i,
}

impl Vectors for Avx512 {
    type Rows = __m512i;
    type Probe = Probe;
    /// A lane for each target.
    type Tally = __m512i;

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx2,bmi1,bmi2,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the CPU has the features that `run` enables.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn load(self, board: Bitboard) -> __m512i {
        // SAFETY: both types are 64 bytes of plain integers, valid with any bits.
        unsafe { transmute(board) }
    }

    #[inline(always)]
    fn store(self, rows: __m512i) -> Bitboard {
        // SAFETY: both types are 64 bytes of plain integers, valid with any bits.
        unsafe { transmute(rows) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn around_between(self, above: __m512i, rows: __m512i, below: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe {
            let (left, right) = (_mm512_srli_epi32(rows, 1), _mm512_slli_epi32(rows, 1));
            let above = _mm512_alignr_epi32(rows, above, 15);
            let below = _mm512_alignr_epi32(below, rows, 1);
            _mm512_or_si512(_mm512_or_si512(left, right), _mm512_or_si512(above, below))
        }
    }

    #[inline(always)]
    fn first_column_to_last(self, rows: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe { _mm512_slli_epi32(rows, 31) }
    }

    #[inline(always)]
    fn last_column_to_first(self, rows: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe { _mm512_srli_epi32(rows, 31) }
    }

    #[inline(always)]
    fn covers(self, whole: __m512i, part: __m512i) -> bool {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe { _mm512_cmpneq_epi32_mask(_mm512_and_si512(whole, part), part) == 0 }
    }

    #[inline(always)]
    fn meets(self, a: __m512i, b: __m512i) -> bool {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe { _mm512_test_epi32_mask(a, b) != 0 }
    }

    #[inline(always)]
    fn in_range(self, codes: &[u8; 32], range: &RangeInclusive<u8>) -> u32 {
        self.0.in_range(codes, range)
    }

    #[inline(always)]
    fn probe(self, targets: &Targets) -> Probe {
        Probe {
            rows: self.load(Bitboard::of_rows(|lane| targets.squares[lane].y.into())),
            bits: self.load(Bitboard::of_rows(|lane| 1 << targets.squares[lane].x)),
        }
    }

    #[inline(always)]
    fn no_tally(self) -> __m512i {
        self.load(Bitboard::EMPTY)
    }

    #[inline(always)]
    fn tally(self, tally: __m512i, probe: &Probe, rows: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and no memory is touched.
        unsafe {
            let found =
                _mm512_test_epi32_mask(_mm512_permutexvar_epi32(probe.rows, rows), probe.bits);
            _mm512_mask_add_epi32(tally, found, tally, _mm512_set1_epi32(1))
        }
    }

    #[inline(always)]
    fn counts(self, tally: __m512i) -> [i16; Targets::MOST] {
        // SAFETY: `self` proves AVX-512F, and both types are 32 bytes of plain integers.
        unsafe { transmute(_mm512_cvtepi32_epi16(tally)) }
    }
}
