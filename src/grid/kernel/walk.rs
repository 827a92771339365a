//! The best of the shortest ways between two squares, where few squares charge a toll.
//!
//! Several floods run from the goal at once, one for each number of tolls paid: a flood that meets
//! a tolled square hands it to the next. The first flood to come to the other end in exactly the
//! way's length tells the least toll, and the layers that were kept tell the moves.
//!
//! As in [`distances`](super::distances), a board holds two floods, one on each colour. Flood
//! `BOARDS + k` shares with flood `k` and runs one step behind it, which puts layer `n` of any
//! flood `k` at `n * BOARDS + k`.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::Vectors;
use crate::grid::{Board, Direction, Pos, set_bits};

/// These cover nearly every leg of an ordinary level, and keep the layers on the stack.
const BOARDS: usize = 3;
const LONGEST: usize = 80;

/// A leg whose length is known.
pub(crate) struct Way<'a> {
    /// The goal may be entered in any case.
    pub open: &'a Board,
    pub tolled: &'a Board,
    pub from: Pos,
    pub to: Pos,
    pub steps: usize,
}

#[inline(always)]
pub(super) fn walk<V: Vectors>(cpu: V, way: &Way, moves: &mut Vec<Direction>) -> Option<u64> {
    if !(1..=LONGEST).contains(&way.steps) {
        return None;
    }
    let goal = cpu.load(Board::only(way.to));
    let open = cpu.or(cpu.load(*way.open), goal);
    let dear = cpu.and(open, cpu.load(*way.tolled));
    let free = cpu.xor(open, dear);
    let mut dear_ahead = cpu.and(dear, cpu.load(Board::coloured_like(way.to)));
    let mut layers = ArrayVec::<[Board; BOARDS], { LONGEST + 1 }>::new();
    let mut reached = [cpu.load(Board::EMPTY); BOARDS];
    reached[0] = goal;
    // What the last flood ahead hands to the first one behind, which takes it a step later.
    let mut handed_back = cpu.load(Board::EMPTY);
    for _ in 0..way.steps + 1 {
        let (mut layer, mut handed_on) = ([Board::EMPTY; BOARDS], handed_back);
        handed_back = cpu.and(reached[BOARDS - 1], dear_ahead);
        dear_ahead = cpu.xor(dear_ahead, dear);
        for (rows, kept) in reached.iter_mut().zip(&mut layer) {
            let entered = cpu.or(cpu.and(*rows, free), handed_on);
            (*kept, handed_on, *rows) =
                (cpu.store(entered), cpu.and(*rows, dear), cpu.around(entered));
        }
        layers.push(layer);
    }

    let (layers, last) = (layers.as_flattened(), (way.steps - 1) * BOARDS);
    let beside_end = cpu.around(cpu.load(Board::only(way.from)));
    let mut arrivals = 0_u32;
    for (tolls, layer) in layers[last..][..2 * BOARDS].iter().enumerate() {
        arrivals |= u32::from(cpu.meets(cpu.load(*layer), beside_end)) << tolls;
    }
    let least = set_bits(arrivals).next()?;
    trace(way, &layers[..=last + least], moves);
    Some(least as u64)
}

/// Follows `layers` back from the last one, by the first direction that each allows.
#[inline(always)]
fn trace(way: &Way, layers: &[Board], moves: &mut Vec<Direction>) {
    use Direction::{Down, Left, Right, Up};
    let (mut y, mut bit) = (usize::from(way.from.y), 1_u32 << way.from.x);
    let (mut layer, tolled) = (layers.len() - 1, &way.tolled.0);
    moves.extend((0..way.steps).map(move |_| {
        let rows = &layers[layer].0;
        let (row, below) = (rows[y % Board::HEIGHT], rows[(y + 1) % Board::HEIGHT]);
        let mut next = (Up, y.wrapping_sub(1), bit);
        next = select_unpredictable(row & bit << 1 != 0, (Right, y, bit << 1), next);
        next = select_unpredictable(row & bit >> 1 != 0, (Left, y, bit >> 1), next);
        let is_down = below & select_unpredictable(y + 1 < Board::HEIGHT, bit, 0) != 0;
        let first;
        (first, y, bit) = select_unpredictable(is_down, (Down, y + 1, bit), next);
        layer = layer.wrapping_sub(BOARDS + usize::from(tolled[y % Board::HEIGHT] & bit != 0));
        first
    }));
}
