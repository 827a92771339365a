//! The best of the shortest ways between two squares, where few squares charge a toll.
//!
//! Several floods run from the goal at once, one for each number of tolls that may be paid: a
//! flood crosses a tolled square only by taking it over from the flood that may pay one less. The
//! first flood to hold the other end after exactly the way's length tells the least toll, and the
//! layers that were kept tell the moves.

use arrayvec::ArrayVec;

use super::Vectors;
use crate::grid::{Board, Direction, Pos};

/// These cover nearly every leg of an ordinary level, and keep the layers on the stack.
const FLOODS: usize = 5;
const LONGEST: usize = 64;

/// A leg whose length is known.
pub(crate) struct Way<'a> {
    /// The goal included.
    pub open: &'a Board,
    pub tolled: &'a Board,
    pub from: Pos,
    pub to: Pos,
    pub steps: usize,
}

#[allow(clippy::needless_range_loop)]
#[inline(always)]
pub(super) fn walk<V: Vectors>(cpu: V, way: &Way, moves: &mut Vec<Direction>) -> Option<u64> {
    if way.steps > LONGEST {
        return None;
    }
    let (open, free) = (cpu.load(*way.open), cpu.load(*way.open & !*way.tolled));
    // `layers[steps][tolls]`: the squares to enter with that many steps and tolls left after.
    let mut layers = ArrayVec::<[Board; FLOODS], LONGEST>::new();
    let mut reached = [cpu.load(Board::only(way.to)); FLOODS];
    for _ in 0..way.steps {
        let mut layer = [Board::EMPTY; FLOODS];
        for tolls in (0..FLOODS).rev() {
            let mut entered = cpu.and(reached[tolls], free);
            if tolls > 0 {
                entered = cpu.or(entered, cpu.and(reached[tolls - 1], open));
            }
            (layer[tolls], reached[tolls]) = (cpu.store(entered), cpu.spread(entered));
        }
        layers.push(layer);
    }
    let mut least = 0;
    for rows in reached {
        least += usize::from(!cpu.covers(rows, cpu.load(Board::only(way.from))));
    }

    let (mut here, mut tolls) = (way.from, Some(least).filter(|&least| least < FLOODS)?);
    for layer in layers.iter().rev() {
        let first = match layer[tolls].sides(here).trailing_zeros() % 4 {
            0 => Direction::Down,
            1 => Direction::Left,
            2 => Direction::Right,
            _ => Direction::Up,
        };
        here = here.moved(first);
        tolls -= usize::from(way.tolled.contains(here));
        moves.push(first);
    }
    Some(least as u64)
}
