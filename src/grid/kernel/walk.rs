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

#[inline(always)]
pub(super) fn walk<V: Vectors>(cpu: V, way: &Way, moves: &mut Vec<Direction>) -> Option<u64> {
    if way.steps > LONGEST {
        return None;
    }
    let (open, free) = (cpu.load(*way.open), cpu.load(*way.open & !*way.tolled));
    // For each number of steps and then of tolls: the squares to enter with that many left.
    let mut layers = ArrayVec::<Board, { LONGEST * FLOODS }>::new();
    let mut reached = [cpu.load(Board::only(way.to)); FLOODS];
    for _ in 0..way.steps {
        let mut by_paying = cpu.load(Board::EMPTY);
        for rows in &mut reached {
            let entered = cpu.or(cpu.and(*rows, free), by_paying);
            layers.push(cpu.store(entered));
            (by_paying, *rows) = (cpu.and(*rows, open), cpu.spread(entered));
        }
    }
    let mut least = 0;
    for rows in reached {
        least += usize::from(!cpu.covers(rows, cpu.load(Board::only(way.from))));
    }

    let (mut here, mut tolls) = (way.from, Some(least).filter(|&least| least < FLOODS)?);
    for layer in layers.as_chunks::<FLOODS>().0.iter().rev() {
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
