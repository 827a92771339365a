//! Growing tree: extends the newest cell three times out of four, and otherwise any living one.

use super::cells::{Cells, State};
use crate::buffer::Buffer;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let mut living = Buffer::new();
    living.push(cells.seed(rng) as u32);
    let mut fresh = cells.count() - 1;
    while fresh > 0 {
        let (newest, any) = (living.len() - 1, rng.below(living.len()));
        let chosen = std::hint::select_unpredictable(rng.chance(3, 4), newest, any);
        let cell = living[chosen] as usize;
        if let Some(next) = cells.pick(cell, State::Fresh, rng) {
            cells.carve(cell, next);
            living.push(next as u32);
            fresh -= 1;
        } else {
            living.swap_remove(chosen);
        }
    }
}
