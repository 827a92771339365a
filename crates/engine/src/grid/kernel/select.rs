//! Finding squares by their tile codes.

use std::ops::RangeInclusive;

use super::vectors::Vectors;
use crate::grid::bitboard::word_in_range;
use crate::grid::{Bitboard, Size, Wideboard};

/// A grid of codes under 128, whose rows may lie apart.
pub(crate) struct Codes<'a> {
    pub size: Size,
    /// From the first square on.
    pub bytes: &'a [u8],
    /// From the start of one row to that of the next.
    pub stride: usize,
}

#[inline(always)]
pub(super) fn select<V: Vectors>(
    cpu: V,
    size: Size,
    codes: &[u8],
    range: &RangeInclusive<u8>,
) -> Bitboard {
    let mut board = Bitboard::EMPTY;
    for (y, row) in board.0.iter_mut().enumerate().take(size.height().into()) {
        *row = window(cpu, codes, y * usize::from(size.width()), range);
    }
    board & Bitboard::full(size)
}

/// Takes the squares whose code is in `range` off `board`.
#[inline(always)]
pub(super) fn deselect<V: Vectors>(
    cpu: V,
    &Codes { size, bytes, stride }: &Codes,
    range: &RangeInclusive<u8>,
    board: &mut Wideboard,
) {
    for left in (0..usize::from(size.width())).step_by(32) {
        for (y, row) in board.0.iter_mut().enumerate().take(size.height().into()) {
            *row &= !(u64::from(window(cpu, bytes, y * stride + left, range)) << left);
        }
    }
}

/// A bit for each of up to 32 `codes` from `first` on, set where the code is in `range`.
#[inline(always)]
fn window<V: Vectors>(cpu: V, codes: &[u8], first: usize, range: &RangeInclusive<u8>) -> u32 {
    // Near the end, the window begins early so as to stay inside the grid.
    let from = first.min(codes.len().saturating_sub(32));
    let bits = match codes[from..].first_chunk() {
        Some(window) => cpu.in_range(window, range),
        None => few_in_range(codes, range),
    };
    bits >> (first - from)
}

#[cold]
fn few_in_range(codes: &[u8], range: &RangeInclusive<u8>) -> u32 {
    word_in_range(codes, range) as u32
}

/// The indices of the `codes` that are in `range`, in order. It finds the few pieces among a
/// level's tiles, so every level that is built comes through here.
///
/// # Panics
///
/// May panic if a code or an end of `range` is 128 or more. No tile's code is.
#[inline(always)]
pub fn find_codes(codes: &[u8], range: RangeInclusive<u8>) -> impl Iterator<Item = usize> {
    let (mut next_word, mut bits) = (0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while bits == 0 {
                let rest = codes.get(next_word..).filter(|rest| !rest.is_empty())?;
                bits = match (rest.first_chunk(), codes.last_chunk()) {
                    (Some(whole), _) => whole_word_in_range(whole, &range),
                    (None, Some(last)) => whole_word_in_range(last, &range) >> (64 - rest.len()),
                    (None, None) => word_in_range(rest, &range),
                };
                next_word += 64;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(next_word - 64 + lowest)
        },
    )
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn whole_word_in_range(codes: &[u8; 64], range: &RangeInclusive<u8>) -> u64 {
    use std::arch::x86_64::*;

    let outside = |sixteen: &[u8; 16]| {
        // SAFETY: SSE2 is part of x86-64, and the unaligned load reads exactly these 16 bytes.
        unsafe {
            let codes = _mm_loadu_si128(sixteen.as_ptr().cast());
            let low = _mm_cmplt_epi8(codes, _mm_set1_epi8(*range.start() as i8));
            let high = _mm_cmpgt_epi8(codes, _mm_set1_epi8(*range.end() as i8));
            _mm_movemask_epi8(_mm_or_si128(low, high)) as u64
        }
    };
    !codes.as_chunks().0.iter().rfold(0, |bits, sixteen| bits << 16 | outside(sixteen))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn whole_word_in_range(codes: &[u8; 64], range: &RangeInclusive<u8>) -> u64 {
    word_in_range(codes, range)
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn finds_what_a_plain_loop_finds() {
        for length in [0, 1, 7, 8, 63, 64, 65, 300] {
            let codes: Vec<u8> = (0..length).map(|i| (i * 7 % 17) as u8).collect();
            for range in [0..=0, 1..=3, 4..=16] {
                let plain: Vec<_> = (0..length).filter(|&i| range.contains(&codes[i])).collect();
                assert_eq!(find_codes(&codes, range).collect::<Vec<_>>(), plain);
            }
        }
    }
}
