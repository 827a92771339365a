//! Binary tree: every cell opens upwards or to the left.

use super::cells::Cells;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    for row in 0..cells.rows {
        for column in usize::from(row == 0)..cells.columns {
            let cell = cells.cell(column, row);
            let upwards = (column == 0) | ((row > 0) & rng.chance(1, 2));
            cells.link(cell - std::hint::select_unpredictable(upwards, cells.stride, 1), cell);
        }
    }
}
