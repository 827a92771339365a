//! Hunt-and-kill: walks until it is stuck, then starts again at the first cell not yet reached.

use super::cells::{Cells, State};
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    // All that precedes a cell is carved by its turn, so one pass does for every hunt.
    for mut cell in cells.all() {
        if cells.states[cell] != State::Fresh {
            continue;
        }
        match cells.pick(cell, State::Carved, rng) {
            Some(old) => cells.carve(old, cell),
            None => cells.states[cell] = State::Carved,
        }
        while let Some(next) = cells.pick(cell, State::Fresh, rng) {
            cells.carve(cell, next);
            cell = next;
        }
    }
}
