//! Depth-first search: long winding corridors and few dead ends.

use super::cells::{Cells, State, pick_side};
use crate::buffer::Buffer;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    // Each step waits on the last, so every cell's choices are kept ready, and not looked up.
    let mut fresh_sides = cells.sides_in(State::Fresh);
    let (mut cell, mut trail) = (cells.seed(rng), Buffer::filled(0, cells.count()));
    let (fresh_sides, trail, links) = (&mut fresh_sides[..], &mut trail[..], &mut cells.links[..]);
    let (stride, mut depth) = (cells.stride, 0);
    let steps = [stride.wrapping_neg(), 1, stride, usize::MAX];
    for _ in 1..trail.len() {
        let around = &mut fresh_sides[cell - stride..][..=2 * stride];
        around[0] &= !0b0100;
        around[stride + 1] &= !0b1000;
        around[2 * stride] &= !0b0001;
        around[stride - 1] &= !0b0010;
        let side = loop {
            match pick_side(usize::from(fresh_sides[cell]), rng) {
                Some(side) => break side % 4,
                None => depth -= 1,
            }
            cell = trail[depth] as usize;
        };
        let next = cell.wrapping_add(steps[side]);
        links[cell.min(next)] |= [Cells::SOUTH, Cells::EAST][side % 2];
        trail[depth] = cell as u32;
        (cell, depth) = (next, depth + 1);
    }
}
