//! The Aldous-Broder algorithm: one random walk, which links each cell on first entering it. Every
//! maze is equally likely.

use super::cells::{Cells, State};
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let (mut cell, mut fresh) = (cells.seed(rng), cells.count() - 1);
    while fresh > 0 {
        let bits = rng.bits();
        for step in 0..32 {
            let next = cells.wander(cell, bits >> (2 * step));
            if cells.states[next] == State::Fresh {
                cells.carve(cell, next);
                fresh -= 1;
            }
            cell = next;
        }
    }
}
