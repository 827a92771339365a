//! Opening dead ends into loops.

use super::Lattice;
use super::cells::pick_side;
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
    let (mut dead_ends, mut found) = (vec![(0_u16, 0_u16); columns * rows], 0);
    for row in 0..rows {
        for column in 0..columns {
            dead_ends[found] = (column as u16, row as u16);
            found += usize::from(board.exits(lattice.square(column, row)) == 1);
        }
    }
    dead_ends.truncate(found);

    let mut to_open = share_of(found, millionths);
    while to_open > 0
        && let Some((column, row)) = rng.take(&mut dead_ends)
    {
        let (column, row) = (column.into(), row.into());
        if board.exits(lattice.square(column, row)) != 1 {
            continue;
        }
        let mut untried = lattice.sides(column, row);
        while let Some(side) = pick_side(untried, rng) {
            untried &= !(1 << side);
            if let Some(passage) = lattice.passage(column, row, side).filter(|way| way.dig(board)) {
                // One passage may open a dead end at either end.
                let opened = passage.ends.iter().filter(|&&end| board.exits(end) == 2).count();
                to_open = to_open.saturating_sub(opened);
                break;
            }
        }
    }
}
