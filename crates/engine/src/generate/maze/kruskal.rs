//! Kruskal's algorithm: opens walls in random order wherever they part two pieces.

use super::cells::Cells;
use crate::buffer::Buffer;
use crate::generate::sets::Sets;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let mut walls = Buffer::new();
    walls.reserve(2 * cells.count());
    for row in 0..cells.rows {
        let (first, down) = (cells.cell(0, row) as u32, cells.stride as u32);
        let all = first..first + cells.columns as u32;
        walls.extend(all.clone().skip(1).map(|cell| [cell - 1, cell]));
        if row > 0 {
            walls.extend(all.map(|cell| [cell - down, cell]));
        }
    }
    rng.shuffle(&mut walls);
    let mut pieces = Sets::new(cells.states.len());
    for &[a, b] in &walls {
        cells.link_if(pieces.join(a as usize, b as usize), a as usize, b as usize);
    }
}
