//! Eller's algorithm: a row at a time, remembering only which of its cells are connected.

use super::cells::Cells;
use crate::buffer::Buffer;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    // Connected columns form a ring, in order. Rings cannot cross, so two neighbours are connected
    // exactly when one follows the other.
    let mut after: Buffer<usize> = (0..cells.columns).collect();
    let mut before = after.clone();
    for row in 0..cells.rows {
        let last_row = row + 1 == cells.rows;
        for column in 0..cells.columns {
            let (cell, right, coins) = (cells.cell(column, row), column + 1, rng.bits());
            if (right < cells.columns) & (after[column] != right) & (last_row | (coins & 1 == 0)) {
                let (next, previous) = (after[column], before[right]);
                (after[previous], before[next]) = (next, previous);
                (after[column], before[right]) = (right, column);
                cells.link(cell, cell + 1);
            }
            // The last member of a ring must go down, or its piece would be cut off.
            if (after[column] != column) & (last_row | (coins & 2 == 0)) {
                let (next, previous) = (after[column], before[column]);
                (after[previous], before[next]) = (next, previous);
                (after[column], before[column]) = (column, column);
            } else {
                cells.link_if(!last_row, cell, cell + cells.stride);
            }
        }
    }
}
