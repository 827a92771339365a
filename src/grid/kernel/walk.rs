//! The best of the shortest ways between two squares, which enters the fewest marked ones.
//!
//! Several floods run from the goal at once, one for each number of those entered: a flood that meets
//! a marked square hands it to the next. The first flood to come to the other end in exactly the
//! way's length tells the least number, and the layers that were kept tell the moves.
//!
//! As in [`distances`](super::distances), a board holds two floods, one on each colour. Flood
//! `BOARDS + k` shares with flood `k` and runs one step behind it, which puts layer `n` of any
//! flood `k` at `n * BOARDS + k`.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::vectors::Vectors;
use crate::grid::{Bitboard, Direction, Pos, set_bits};

/// These cover nearly every leg of an ordinary level, and keep the layers on the stack.
const BOARDS: usize = 3;
const LONGEST: usize = 80;

/// A leg whose length is known.
pub(crate) struct Way<'a> {
    /// The goal may be entered in any case.
    pub open: &'a Bitboard,
    pub marked: &'a Bitboard,
    pub from: Pos,
    pub to: Pos,
    pub steps: usize,
}

#[inline(always)]
pub(super) fn walk<V: Vectors>(cpu: V, way: &Way, moves: &mut Vec<Direction>) -> Option<u64> {
    if !(1..=LONGEST).contains(&way.steps) {
        return None;
    }
    let goal = cpu.load(Bitboard::only(way.to));
    let open = cpu.or(cpu.load(*way.open), goal);
    let marked = cpu.and(open, cpu.load(*way.marked));
    let free = cpu.xor(open, marked);
    let mut marked_ahead = cpu.and(marked, cpu.load(Bitboard::coloured_like(way.to)));
    let mut layers = ArrayVec::<[Bitboard; BOARDS], { LONGEST + 1 }>::new();
    let mut reached = [cpu.load(Bitboard::EMPTY); BOARDS];
    reached[0] = goal;
    // What the last flood ahead hands to the first one behind, which takes it a step later.
    let mut handed_back = cpu.load(Bitboard::EMPTY);
    for _ in 0..way.steps + 1 {
        let (mut layer, mut handed_on) = ([Bitboard::EMPTY; BOARDS], handed_back);
        handed_back = cpu.and(reached[BOARDS - 1], marked_ahead);
        marked_ahead = cpu.xor(marked_ahead, marked);
        for (rows, kept) in reached.iter_mut().zip(&mut layer) {
            let entered = cpu.or(cpu.and(*rows, free), handed_on);
            (*kept, handed_on, *rows) =
                (cpu.store(entered), cpu.and(*rows, marked), cpu.around(entered));
        }
        layers.push(layer);
    }

    let (layers, last) = (layers.as_flattened(), (way.steps - 1) * BOARDS);
    let beside_end = cpu.around(cpu.load(Bitboard::only(way.from)));
    let mut arrivals = 0_u32;
    for (marks, layer) in layers[last..][..2 * BOARDS].iter().enumerate() {
        arrivals |= u32::from(cpu.meets(cpu.load(*layer), beside_end)) << marks;
    }
    let least = set_bits(arrivals).next()?;
    trace(way, &layers[..=last + least], moves);
    Some(least as u64)
}

/// Follows `layers` back from the last one, by the first direction that each allows.
#[inline(always)]
fn trace(way: &Way, layers: &[Bitboard], moves: &mut Vec<Direction>) {
    use Direction::{Down, Left, Right, Up};
    let (mut y, mut bit) = (usize::from(way.from.y), 1_u32 << way.from.x);
    let (mut layer, marked) = (layers.len() - 1, &way.marked.0);
    moves.extend((0..way.steps).map(move |_| {
        let rows = &layers[layer].0;
        let (row, below) = (rows[y % Bitboard::HEIGHT], rows[(y + 1) % Bitboard::HEIGHT]);
        let mut next = (Up, y.wrapping_sub(1), bit);
        next = select_unpredictable(row & bit << 1 != 0, (Right, y, bit << 1), next);
        next = select_unpredictable(row & bit >> 1 != 0, (Left, y, bit >> 1), next);
        let is_down = below & select_unpredictable(y + 1 < Bitboard::HEIGHT, bit, 0) != 0;
        let first;
        (first, y, bit) = select_unpredictable(is_down, (Down, y + 1, bit), next);
        layer = layer.wrapping_sub(BOARDS + usize::from(marked[y % Bitboard::HEIGHT] & bit != 0));
        first
    }));
}
