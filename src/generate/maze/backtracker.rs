//! Depth-first search: long winding corridors and few dead ends.

use super::cells::{Cells, State};
use crate::buffer::Buffer;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let mut trail = Buffer::new();
    let (mut cell, mut fresh) = (cells.seed(rng), cells.count() - 1);
    while fresh > 0 {
        if let Some(next) = cells.pick(cell, State::Fresh, rng) {
            cells.carve(cell, next);
            trail.push(cell as u32);
            (cell, fresh) = (next, fresh - 1);
        } else if let Some(previous) = trail.pop() {
            cell = previous as usize;
        }
    }
}
