//! Opening dead ends into loops.

use super::Lattice;
use super::cells::pick_side;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::settings::share_of;
use crate::grid::find_codes;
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
    let exits = board.all_exits();
    let marks = exits.iter().zip(&lattice.is_cell).map(|(&exits, &is_cell)| is_cell & (exits == 1));
    let marks: Buffer<_> = marks.map(u8::from).collect();
    let mut dead_ends = Buffer::new();
    for cell in find_codes(&marks, 1..=1) {
        dead_ends.push(cell);
    }

    let mut to_open = share_of(dead_ends.len(), millionths);
    while to_open > 0
        && let Some(cell) = rng.take(&mut dead_ends)
    {
        if board.exits(cell) != 1 {
            continue;
        }
        let mut untried = lattice.sides(cell);
        while let Some(side) = pick_side(untried, rng) {
            untried &= !(1 << side);
            let passage = lattice.passage_from(cell, side);
            if passage.dig(board) {
                // One passage may open a dead end at either end.
                let opened = passage.ends().iter().filter(|&&end| board.exits(end) == 2).count();
                to_open = to_open.saturating_sub(opened);
                break;
            }
        }
    }
}
