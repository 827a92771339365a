//! Wilson's algorithm: loop-erased random walks. Every maze is equally likely.

use super::cells::{Cells, State};
use crate::buffer::Buffer;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    cells.seed(rng);
    // Only the last way out of each cell is kept, which is what erases a walk's loops.
    let mut ways_out = Buffer::filled(0_u8, cells.states.len());
    for first in cells.all() {
        let mut cell = first;
        while cells.states[cell] == State::Fresh {
            let way = rng.bits() & 3;
            ways_out[cell] = way as u8;
            cell = cells.wander(cell, way);
        }
        cell = first;
        while cells.states[cell] == State::Fresh {
            let next = cells.wander(cell, ways_out[cell].into());
            cells.carve(next, cell);
            cell = next;
        }
    }
}
