//! The slope that a bit-parallel flood leaves.

use super::Objective;
use crate::buffer::{Buffer, buffered};
use crate::grid::{Pos, Slope, Wideboard};
use crate::level::{Cost, Level};

/// One row of a flood, a bit for each square.
#[derive(Clone, Copy, Default)]
pub(super) struct FloodRow {
    pub walked: u64,
    /// Of those, the squares whose steps are 2 or 3 modulo 4.
    pub second_bit: u64,
    pub exposed: u64,
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// For each direction, the squares from which it leads downhill.
    downhill: [u64; 4],
    exposed: u64,
}

buffered!(Row);

/// Which moves lead towards a flood's source. The grid has a spare row above it and below.
pub(super) struct Contours<'a> {
    costs: &'a [Cost],
    width: usize,
    /// The bits of a square's number that hold its column.
    column_bits: u32,
    rows: Buffer<Row>,
}

impl<'a> Contours<'a> {
    /// Neighbours differ by exactly one step, so the second bit of their steps tells which is the
    /// nearer: from an odd number it stays the same going down, and from an even number it flips.
    #[inline(always)]
    pub fn new(level: &'a Level, source: Pos, flood: impl Fn(usize) -> FloodRow) -> Self {
        let (width, height) = (usize::from(level.size().width()), level.size().height().into());
        let mut rows = Buffer::filled(Row::default(), height + 2);
        let (mut above, mut here) = (FloodRow::default(), flood(0));
        for (y, row) in rows[1..=height].iter_mut().enumerate() {
            let below = if y + 1 < height { flood(y + 1) } else { FloodRow::default() };
            let nearer_bit = here.second_bit ^ Wideboard::row_coloured_like(source, y);
            let is_nearer = |walked: u64, second_bit: u64| walked & !(second_bit ^ nearer_bit);
            let downhill = [
                is_nearer(below.walked, below.second_bit),
                is_nearer(here.walked << 1, here.second_bit << 1),
                is_nearer(here.walked >> 1, here.second_bit >> 1),
                is_nearer(above.walked, above.second_bit),
            ];
            (*row, above, here) = (Row { downhill, exposed: here.exposed }, here, below);
        }
        Self { costs: level.costs(), width, column_bits: width.next_power_of_two().ilog2(), rows }
    }

    #[inline(always)]
    pub fn square(&self, pos: Pos) -> usize {
        (usize::from(pos.y) + 1) << self.column_bits | usize::from(pos.x)
    }

    #[inline(always)]
    fn column_and_row(&self, square: usize) -> (usize, usize) {
        (square & (self.stride() - 1), square >> self.column_bits)
    }
}

impl Slope for Contours<'_> {
    fn squares(&self) -> usize {
        self.rows.len() << self.column_bits
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        1 << self.column_bits
    }

    #[inline(always)]
    fn downhill(&self, square: usize) -> u8 {
        let (x, row) = self.column_and_row(square);
        self.rows[row]
            .downhill
            .iter()
            .rfold(0, |ways, squares| ways << 1 | (squares >> x) as u8 & 1)
    }

    #[inline(always)]
    fn tie_break(&self, square: usize) -> u64 {
        let (x, row) = self.column_and_row(square);
        let cost = self.costs.get((row - 1) * self.width + x).copied().unwrap_or(Cost::ONE);
        Objective::Shortest.tie_break(self.rows[row].exposed >> x & 1 == 1, cost)
    }
}
