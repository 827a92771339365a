//! Sidewinder: cuts each row into runs, and opens each run upwards once.

use super::cells::Cells;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    for row in 0..cells.rows {
        let first = cells.cell(0, row);
        let (mut run, last) = (first, first + cells.columns - 1);
        for cell in first..=last {
            let goes_on = (cell < last) & ((row == 0) | rng.chance(1, 2));
            let riser = rng.between(run, cell);
            cells.link_if(goes_on, cell, cell + 1);
            cells.link_if(!goes_on & (row > 0), riser - cells.stride, riser);
            run = std::hint::select_unpredictable(goes_on, run, cell + 1);
        }
    }
}
