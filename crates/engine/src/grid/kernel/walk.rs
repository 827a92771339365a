//! The best of the shortest paths between two squares, which enters the fewest marked ones.
//!
//! Several floods run from the goal at once, one for each number of those entered: a flood that
//! meets a marked square hands it to the next. The first flood to come to the other end in exactly
//! the leg's length gives the least number, and the layers that were kept give the moves.
//!
//! As in [`distances`](super::flood::distances), a board holds two floods, one on each colour.
//! Flood `BOARDS + k` shares with flood `k` and runs one step behind it, which puts layer `n` of
//! any flood `k` at `n * BOARDS + k`.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::vectors::Vectors;
use crate::grid::{Bitboard, Direction, Pos, set_bits};

/// These cover nearly every leg of an ordinary level, and keep the layers on the stack.
const BOARDS: usize = 3;
const LONGEST: usize = 80;

/// A leg whose length is known.
pub(crate) struct Leg<'a> {
    /// The goal may be entered in any case.
    pub open: &'a Bitboard,
    pub marked: &'a Bitboard,
    pub from: Pos,
    pub to: Pos,
    pub steps: usize,
}

#[inline(always)]
pub(super) fn walk<V: Vectors>(cpu: V, leg: &Leg, moves: &mut Vec<Direction>) -> Option<u64> {
    if !(1..=LONGEST).contains(&leg.steps) {
        return None;
    }
    let goal = cpu.load(Bitboard::only(leg.to));
    let open = cpu.or(cpu.load(*leg.open), goal);
    let marked = cpu.and(open, cpu.load(*leg.marked));
    let free = cpu.xor(open, marked);
    let mut marked_ahead = cpu.and(marked, cpu.load(Bitboard::coloured_like(leg.to)));
    let mut layers = ArrayVec::<[Bitboard; BOARDS], { LONGEST + 1 }>::new();
    let mut reached = [cpu.load(Bitboard::EMPTY); BOARDS];
    reached[0] = goal;
    // What the last flood ahead hands to the first one behind, which takes it a step later.
    let mut handed_back = cpu.load(Bitboard::EMPTY);
    for _ in 0..leg.steps + 1 {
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

    let layers = layers.as_flattened();
    let last = (leg.steps - 1) * BOARDS;
    let beside_end = cpu.around(cpu.load(Bitboard::only(leg.from)));
    let mut arrivals = 0_u32;
    for (marks, layer) in layers[last..][..2 * BOARDS].iter().enumerate() {
        arrivals |= u32::from(cpu.meets(cpu.load(*layer), beside_end)) << marks;
    }
    let least = set_bits(arrivals).next()?;
    trace(leg, &layers[..=last + least], moves);
    Some(least as u64)
}

/// Follows `layers` back from the last one, by the first direction that each allows.
#[inline(always)]
fn trace(leg: &Leg, layers: &[Bitboard], moves: &mut Vec<Direction>) {
    let mut y = usize::from(leg.from.y);
    let mut bit = 1_u32 << leg.from.x;
    let mut layer = layers.len() - 1;
    let marked = &leg.marked.0;
    moves.extend((0..leg.steps).map(move |_| {
        // Each move waits on the last, so all that it may need is loaded at once.
        let [above, here, below] = [y + 15, y, y + 1].map(|y| y % Bitboard::HEIGHT);
        let (rows, [left, right]) = (&layers[layer].0, [bit >> 1, bit << 1]);
        let can_go_down = rows[below] & select_unpredictable(below > 0, bit, 0) != 0;
        let (can_go_left, can_go_right) = (rows[here] & left != 0, rows[here] & right != 0);
        let level = select_unpredictable(
            can_go_left,
            (Direction::Left, here, left, marked[here] & left),
            (Direction::Right, here, right, marked[here] & right),
        );
        let upright = select_unpredictable(
            can_go_down,
            (Direction::Down, below, bit, marked[below] & bit),
            (Direction::Up, above, bit, marked[above] & bit),
        );
        let is_level = (can_go_left | can_go_right) & !can_go_down;
        let (first, mark);
        (first, y, bit, mark) = select_unpredictable(is_level, level, upright);
        layer = layer.wrapping_sub(BOARDS + usize::from(mark != 0));
        first
    }));
}
