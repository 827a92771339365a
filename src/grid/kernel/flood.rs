//! Picking squares out, and flooding them from one source.

use std::ops::RangeInclusive;

use super::vectors::Vectors;
use crate::grid::scan::word_in_range;
use crate::grid::{Bitboard, Pos, Size};

/// What a flood tells of the way back to its source.
pub(crate) struct Layers {
    pub reached: Bitboard,
    /// Of the squares reached, those whose steps are 2 or 3 modulo 4.
    pub second_bit: Bitboard,
}

#[inline(always)]
pub(super) fn select<V: Vectors>(
    cpu: V,
    size: Size,
    codes: &[u8],
    range: &RangeInclusive<u8>,
) -> Bitboard {
    let mut board = Bitboard::EMPTY;
    let width = usize::from(size.width());
    for (y, row) in board.0.iter_mut().enumerate().take(size.height().into()) {
        // Near the end, the window of 32 begins early so as to stay inside the grid.
        let from = (y * width).min(codes.len().saturating_sub(32));
        let window = match codes[from..].first_chunk() {
            Some(window) => cpu.in_range(window, range),
            None => word_in_range(codes, range) as u32,
        };
        *row = window >> (y * width - from);
    }
    board & Bitboard::full(size)
}

#[inline(always)]
pub(super) fn fill<V: Vectors>(cpu: V, open: &Bitboard, source: Pos) -> Bitboard {
    let open = cpu.load(*open);
    let mut reached = cpu.spread(cpu.load(Bitboard::only(source)));
    loop {
        let before = cpu.spread(cpu.and(reached, open));
        reached = cpu.spread(cpu.and(before, open));
        if cpu.covers(before, reached) {
            return cpu.store(reached);
        }
    }
}

#[inline(always)]
pub(super) fn layers<V: Vectors>(cpu: V, open: &Bitboard, source: Pos, steps: usize) -> Layers {
    let open = cpu.load(*open);
    let mut reached = cpu.spread(cpu.load(Bitboard::only(source)));
    let mut second_bit = cpu.load(Bitboard::EMPTY);
    for round in 0..steps / 2 {
        let before = reached;
        reached = cpu.spread(cpu.and(cpu.spread(cpu.and(reached, open)), open));
        if round % 2 == 0 {
            second_bit = cpu.or(second_bit, cpu.xor(before, reached));
        }
    }
    Layers { reached: cpu.store(reached), second_bit: cpu.store(second_bit) }
}
