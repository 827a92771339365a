//! A maze as the algorithms see it: a rectangle of cells, and which neighbours are linked.

use crate::buffer::{Buffer, buffered};
use crate::rng::Rng;

/// A cell's number, on a grid with a margin like that of the canvas.
pub(super) type Cell = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Fresh,
    /// Beside the maze, and waiting to join it.
    Frontier,
    Carved,
    Margin,
}

buffered!(State);

pub(super) struct Cells {
    pub columns: usize,
    pub rows: usize,
    pub stride: usize,
    pub states: Buffer<State>,
    /// [`Cells::EAST`] and [`Cells::SOUTH`], for each cell.
    pub links: Buffer<u8>,
}

/// For each of twelve rolls, which 1, 2, 3 and 4 divide, the side that it picks from each set of
/// sides, in two bits.
const PICKS: [u32; 12] = {
    let (mut picks, mut set) = ([0; 12], 1);
    while set < 16 {
        let (mut roll, mut side) = (0, 0);
        while roll < 12 {
            if set >> side & 1 == 1 {
                picks[roll] |= side << (2 * set);
                roll += 1;
            }
            side = (side + 1) % 4;
        }
        set += 1;
    }
    picks
};

/// One member of a set of four bits, at random and without a branch on which they are.
#[inline]
pub(super) fn pick_side(set: usize, rng: &mut Rng) -> Option<usize> {
    if set == 0 { None } else { Some(side_for_roll(set, roll_for_a_side(rng))) }
}

#[inline]
pub(super) fn roll_for_a_side(rng: &mut Rng) -> u32 {
    PICKS[rng.below(PICKS.len())]
}

/// The member that `roll` picks from a `set` that has one.
#[inline]
pub(super) fn side_for_roll(set: usize, roll: u32) -> usize {
    (roll >> (2 * set) & 3) as usize
}

impl Cells {
    pub const EAST: u8 = 1;
    pub const SOUTH: u8 = 2;

    pub fn new(columns: usize, rows: usize) -> Self {
        let stride = columns + 1;
        let mut states = Buffer::filled(State::Margin, (rows + 2) * stride);
        let inside = &mut states[stride..(rows + 1) * stride];
        inside.fill(State::Fresh);
        for row in inside.chunks_exact_mut(stride) {
            row[columns] = State::Margin;
        }
        Self { columns, rows, stride, links: Buffer::filled(0, states.len()), states }
    }

    pub fn count(&self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    pub fn cell(&self, column: usize, row: usize) -> Cell {
        (row + 1) * self.stride + column
    }

    /// Every cell, in reading order.
    pub fn all(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, stride) = (self.columns, self.stride);
        (1..=self.rows).flat_map(move |row| row * stride..row * stride + columns)
    }

    /// Carves a cell at random, to grow the maze from.
    pub fn seed(&mut self, rng: &mut Rng) -> Cell {
        let cell = self.cell(rng.below(self.columns), rng.below(self.rows));
        self.states[cell] = State::Carved;
        cell
    }

    #[inline]
    pub fn sides(&self, cell: Cell) -> [Cell; 4] {
        [cell - self.stride, cell + 1, cell + self.stride, cell - 1]
    }

    /// For each cell, the set of its sides that are in `state`.
    pub fn sides_in(&self, state: State) -> Buffer<u8> {
        let mut sets = Buffer::filled(0, self.states.len());
        let stride = self.stride;
        let length = self.states.len() - 2 * stride;
        let view = |first: usize| &self.states[first..][..length];
        let up = view(0);
        let right = view(stride + 1);
        let down = view(2 * stride);
        let left = view(stride - 1);
        for (at, set) in sets[stride..][..length].iter_mut().enumerate() {
            let is = |side: &[State]| u8::from(side[at] == state);
            *set = is(up) | is(right) << 1 | is(down) << 2 | is(left) << 3;
        }
        sets
    }

    /// A neighbour of `cell` that is in `state`, at random.
    #[inline]
    pub fn pick(&self, cell: Cell, state: State, rng: &mut Rng) -> Option<Cell> {
        let sides = self.sides(cell);
        let set =
            sides.iter().rfold(0, |set, &at| set << 1 | usize::from(self.states[at] == state));
        pick_side(set, rng).map(|side| sides[side & 3])
    }

    /// The neighbour that two random bits point to, or `cell` itself if that is the margin.
    #[inline]
    pub fn wander(&self, cell: Cell, bits: u64) -> Cell {
        let next = self.sides(cell)[(bits & 3) as usize];
        std::hint::select_unpredictable(self.states[next] == State::Margin, cell, next)
    }

    /// Links two neighbours, if `wanted`. A coin decides that so often that a branch would cost.
    #[inline]
    pub fn link_if(&mut self, wanted: bool, a: Cell, b: Cell) {
        let link = Self::EAST + u8::from(a.abs_diff(b) != 1);
        self.links[a.min(b)] |= link * u8::from(wanted);
    }

    #[inline]
    pub fn link(&mut self, a: Cell, b: Cell) {
        self.link_if(true, a, b);
    }

    /// Adds the cell `new` to the maze, through its neighbour `old`.
    #[inline]
    pub fn carve(&mut self, old: Cell, new: Cell) {
        self.link(old, new);
        self.states[new] = State::Carved;
    }

    /// The links of each cell in `row`.
    pub fn links(&self, row: usize) -> &[u8] {
        &self.links[self.cell(0, row)..][..self.columns]
    }
}
