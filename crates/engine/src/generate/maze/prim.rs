//! Prim's algorithm: grows outwards from one cell, a random cell of the frontier at a time.

use super::cells::{Cells, State};
use crate::buffer::Buffer;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let (mut frontier, mut waiting) = (Buffer::filled(0_u32, cells.count()), 0);
    let mut cell = cells.seed(rng);
    loop {
        for side in cells.sides(cell) {
            let fresh = cells.states[side] == State::Fresh;
            frontier[waiting] = side as u32;
            waiting += usize::from(fresh);
            cells.states[side] = if fresh { State::Frontier } else { cells.states[side] };
        }
        if waiting == 0 {
            return;
        }
        let chosen = rng.below(waiting);
        waiting -= 1;
        cell = frontier[chosen] as usize;
        frontier[chosen] = frontier[waiting];
        if let Some(old) = cells.pick(cell, State::Carved, rng) {
            cells.carve(old, cell);
        }
    }
}
