//! Picking squares out of a grid by their codes.

use std::ops::RangeInclusive;

use super::vectors::Vectors;
use crate::grid::scan::word_in_range;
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
