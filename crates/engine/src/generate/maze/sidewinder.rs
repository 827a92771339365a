//! Sidewinder: cuts each row into runs, and opens each run upwards once.

use super::cells::Cells;
use crate::grid::set_bits;
use crate::rng::Rng;

/// Every row starts as one corridor, and each set bit of a draw ends a run. A draw goes on from one
/// row into the next: the margin between them is a run of its own, which is never drawn.
pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let (stride, first, past) = (cells.stride, cells.cell(0, 1), cells.cell(0, cells.rows));
    let links = &mut cells.links[..];
    links.fill(Cells::EAST);
    links[first - 2] = 0;
    let (mut run, mut margin) = (first, first + stride - 1);
    for base in (first..past).step_by(64) {
        let mut ends = rng.bits();
        while margin < base + 64 {
            ends |= 0b11 << 62 >> (base + 63 - margin);
            margin += stride;
        }
        ends |= u64::from(margin == base + 64) << 63;
        ends &= u64::MAX >> (base + 64).saturating_sub(past);
        // However 64 cells are cut, the product of the lengths is under 2^35.
        let mut dice = rng.dice();
        for end in set_bits(ends).map(|bit| base + bit) {
            links[end] = 0;
            links[run + dice.below(end - run + 1) - stride] |= Cells::SOUTH;
            run = end + 1;
        }
    }
}
