//! Sidewinder: cuts each row into runs, and opens each run upwards once.

use super::cells::Cells;
use crate::grid::set_bits;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let (columns, stride) = (cells.columns, cells.stride);
    for row in 0..cells.rows {
        // A row starts as one corridor. Each set bit of a draw then ends a run.
        let first = cells.cell(0, row);
        let (above, links) = cells.links[first - stride..first + columns].split_at_mut(stride);
        links.fill(Cells::EAST);
        links[columns - 1] = 0;
        let mut run = 0;
        for base in (0..columns).step_by(64).filter(|_| row > 0) {
            let last = 1_u64.unbounded_shl((columns - 1 - base) as u32);
            for end in set_bits(rng.bits() & last.wrapping_sub(1) | last).map(|bit| base + bit) {
                links[end] = 0;
                above[rng.between(run, end)] |= Cells::SOUTH;
                run = end + 1;
            }
        }
    }
}
