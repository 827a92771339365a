//! Flooding a bitboard from one source.

use super::vectors::Vectors;
use crate::grid::{Bitboard, Pos};

/// What a flood tells of the way back to its source.
pub(crate) struct Layers {
    pub reached: Bitboard,
    /// Of the squares reached, those whose steps are 2 or 3 modulo 4.
    pub second_bit: Bitboard,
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
