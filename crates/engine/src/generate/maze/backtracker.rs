//! Depth-first search: long winding corridors and few dead ends.

use super::cells::{Cells, State, roll_for_a_side, side_for_roll};
use crate::buffer::Buffer;
use crate::grid::Steps;
use crate::rng::Rng;

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    // Each step waits on the last, so its roll and every cell's choices are made ready beforehand.
    let mut fresh_sides = cells.sides_in(State::Fresh);
    let (mut cell, mut trail) = (cells.seed(rng), Buffer::filled(0, cells.count()));
    let rolls: Buffer<u32> = (1..cells.count()).map(|_| roll_for_a_side(rng)).collect();
    let (fresh_sides, trail) = (&mut fresh_sides[..], &mut trail[..]);
    let (links, stride, mut depth) = (&mut cells.links[..fresh_sides.len()], cells.stride, 0);
    let steps = Steps::new([-(stride as i16), 1, stride as i16, -1]);
    for &roll in &rolls {
        let mut choices = fresh_sides[cell];
        let around = &mut fresh_sides[cell - stride..=cell + stride];
        around[0] &= !0b0100;
        around[stride + 1] &= !0b1000;
        around[2 * stride] &= !0b0001;
        around[stride - 1] &= !0b0010;
        while choices == 0 {
            depth -= 1;
            cell = trail[depth] as usize;
            choices = fresh_sides[cell];
        }
        let side = side_for_roll(choices.into(), roll);
        let next = steps.after(cell, side);
        links[cell.min(next)] |= Cells::SOUTH >> (side % 2);
        trail[depth] = cell as u32;
        (cell, depth) = (next, depth + 1);
    }
}
