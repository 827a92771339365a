//! Opening dead ends into loops.

use super::Lattice;
use super::cells::pick_side;
use crate::buffer::Pile;
use crate::generate::board::Board;
use crate::generate::settings::share_of;
use crate::rng::Rng;

/// Opens `millionths` of the dead ends, save those whose only ways out lead round a gate.
pub(in crate::generate) fn braid(
    board: &mut Board,
    lattice: &Lattice,
    millionths: usize,
    rng: &mut Rng,
) {
    if millionths == 0 {
        return;
    }
    let (columns, rows) = lattice.original;
    let mut dead_ends = Pile::new(columns * rows);
    for row in 0..rows {
        for column in 0..columns {
            let is_dead_end = board.exits(lattice.square(column, row)) == 1;
            dead_ends.push_if(is_dead_end, [column as u32, row as u32]);
        }
    }
    let mut dead_ends = dead_ends.into_buffer();

    let mut to_open = share_of(dead_ends.len(), millionths);
    while to_open > 0
        && let Some([column, row]) = rng.take(&mut dead_ends)
    {
        let (column, row) = (column as usize, row as usize);
        if board.exits(lattice.square(column, row)) != 1 {
            continue;
        }
        let mut untried = lattice.sides(column, row);
        while let Some(side) = pick_side(untried, rng) {
            untried &= !(1 << side);
            if let Some(passage) = lattice.passage(column, row, side).filter(|way| way.dig(board)) {
                // One passage may open a dead end at either end.
                let opened = passage.ends().iter().filter(|&&end| board.exits(end) == 2).count();
                to_open = to_open.saturating_sub(opened);
                break;
            }
        }
    }
}
