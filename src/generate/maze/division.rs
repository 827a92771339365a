//! Recursive division: parts a chamber with a wall that has one gap, and then each half.

use super::cells::{Cell, Cells};
use crate::rng::Rng;

/// A chamber's extent one way, and what a step that way adds to a cell.
#[derive(Clone, Copy)]
struct Side {
    length: usize,
    step: usize,
}

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let across = Side { length: cells.columns, step: 1 };
    let down = Side { length: cells.rows, step: cells.stride };
    let mut chambers: Vec<(Cell, Side, Side)> = Vec::with_capacity(32);
    chambers.push((cells.cell(0, 0), across, down));
    while let Some((corner, a, b)) = chambers.pop() {
        let cut_a = 2 * a.length + rng.below(2) > 2 * b.length;
        let (long, short) = std::hint::select_unpredictable(cut_a, (a, b), (b, a));
        if short.length == 1 {
            for cell in (1..long.length).map(|along| corner + along * long.step) {
                cells.link(cell - long.step, cell);
            }
            continue;
        }
        let near = rng.between(1, long.length - 1);
        let far_corner = corner + near * long.step;
        let gap = far_corner + rng.below(short.length) * short.step;
        cells.link(gap - long.step, gap);
        chambers.push((corner, Side { length: near, ..long }, short));
        chambers.push((far_corner, Side { length: long.length - near, ..long }, short));
    }
}
