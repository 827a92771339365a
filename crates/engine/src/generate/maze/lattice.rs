//! Where a maze's cells and passages lie on the grid.
//!
//! Cells stand on every other square, from edge to edge. An even side has one square to spare,
//! which thickens the wall line in its middle:
//!
//! ```text
//! o-o--o-o    o  cell
//! |#|##|#|    -| passage, open or shut
//! o-o--o-o    #  always wall
//! ```

use std::hint::select_unpredictable;

use super::cells::Cells;
use crate::buffer::buffered;
use crate::generate::board::Board;
use crate::generate::canvas::{Canvas, Lines, Square};
use crate::generate::settings::Symmetry;
use crate::level::Tile;
use crate::rng::Rng;

#[derive(Debug)]
pub(crate) struct Lattice {
    /// The column of each column of cells.
    xs: Vec<usize>,
    /// The row of each row of cells, and its first square.
    ys: Vec<usize>,
    rows: Vec<Square>,
    stride: usize,
    /// The columns and rows of cells that are carved. The symmetry copies them to the rest.
    pub(super) original: (usize, usize),
    /// For each square, whether it is one of those cells.
    pub(super) is_cell: Vec<bool>,
    /// For those, a bit for each side that has a passage, and then three for the moves of each.
    cells: Vec<u16>,
}

/// The squares between two neighbouring cells.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Passage {
    /// The first of the cells in reading order.
    from: u32,
    /// What each of the moves to the other cell adds to a square.
    step: u16,
    moves: u16,
}

buffered!(Passage);

impl Passage {
    #[inline]
    fn new(from: Square, step: usize, moves: usize) -> Self {
        Self { from: from as u32, step: step as u16, moves: moves as u16 }
    }

    /// The two cells, in reading order.
    #[inline]
    pub fn ends(self) -> [Square; 2] {
        [self.after(0), self.after(self.moves)]
    }

    /// From one cell to the other.
    #[inline]
    pub fn moves(self) -> usize {
        self.moves.into()
    }

    #[inline]
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (1..self.moves).map(move |moves| self.after(moves))
    }

    pub fn is_open(self, board: &Board) -> bool {
        !board.is_wall(self.after(1))
    }

    /// Opens it, if it is shut, leads somewhere and makes no way round a gate.
    #[inline(always)]
    pub fn dig(self, board: &mut Board) -> bool {
        let [a, b] = self.ends();
        let leads_somewhere = !board.is_wall(a) & !board.is_wall(b);
        match self.moves {
            2 => leads_somewhere && board.dig([self.after(1)].into_iter()),
            _ => leads_somewhere && board.dig(self.squares()),
        }
    }

    #[inline]
    fn after(self, moves: u16) -> Square {
        self.from as usize + usize::from(moves) * usize::from(self.step)
    }
}

impl Lattice {
    pub fn new(canvas: &Canvas) -> Self {
        let area = &canvas.area;
        let original = canvas.original();
        let (across, down) = canvas.symmetry.halves();
        let xs = if across { mirrored(area.columns) } else { spaced(area.columns) };
        // Under a half turn the rows must match upside down, which an odd side's do anyway.
        let turned = canvas.symmetry == Symmetry::HalfTurn && area.rows.len().is_multiple_of(2);
        let ys = if down || turned { mirrored(area.rows) } else { spaced(area.rows) };
        let inside = |lines: &[usize], part: Lines| lines.partition_point(|&at| at < part.end);
        let mut lattice = Self {
            original: (inside(&xs, original.columns), inside(&ys, original.rows)),
            is_cell: vec![false; canvas.tiles.len()],
            cells: vec![0; canvas.tiles.len()],
            xs,
            rows: ys.iter().map(|&y| canvas.square(0, y)).collect(),
            ys,
            stride: canvas.stride,
        };
        let (columns, rows) = lattice.original;
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let cell = lattice.square(column, row);
            lattice.is_cell[cell] = true;
            for side in 0..4 {
                if let Some(passage) = lattice.passage(column, row, side) {
                    lattice.cells[cell] |= 1 << side | passage.moves << (4 + 3 * side);
                }
            }
        }
        lattice
    }

    /// The fewest squares of floor in a maze: its cells, and a passage to all but one of them.
    pub fn least_floor(&self, canvas: &Canvas) -> usize {
        let cells = self.xs.len() * self.rows.len();
        // An even side adds a square to some passage, or a stub if it has room for one cell only.
        let even = |side: Lines| usize::from(side.len().is_multiple_of(2));
        2 * cells - 1 + even(canvas.area.columns) + even(canvas.area.rows)
    }

    #[inline]
    pub(super) fn square(&self, column: usize, row: usize) -> Square {
        self.rows[row] + self.xs[column]
    }

    /// The passage from a cell upwards, right, down or left, for a `side` of 0 to 3.
    #[inline]
    pub(super) fn passage(&self, column: usize, row: usize, side: usize) -> Option<Passage> {
        let to_column = column.wrapping_add_signed([0, 1, 0, -1][side]);
        let to_row = row.wrapping_add_signed([-1, 0, 1, 0][side]);
        let (x, y) = (*self.xs.get(to_column)?, *self.ys.get(to_row)?);
        let moves = x.abs_diff(self.xs[column]) + y.abs_diff(self.ys[row]);
        let from = self.square(column.min(to_column), row.min(to_row));
        Some(Passage::new(from, [self.stride, 1][side % 2], moves))
    }

    /// Visits every passage of the carved part, and those that lead from it across an axis.
    #[inline]
    pub fn each_passage(&self, mut visit: impl FnMut(Passage)) {
        let (columns, rows) = self.original;
        for (row, &first) in self.rows[..rows].iter().enumerate() {
            let moves_down = self.ys.get(row + 1).map(|below| below - self.ys[row]);
            for (column, &x) in self.xs[..columns].iter().enumerate() {
                if let Some(right) = self.xs.get(column + 1) {
                    visit(Passage::new(first + x, 1, right - x));
                }
                if let Some(moves) = moves_down {
                    visit(Passage::new(first + x, self.stride, moves));
                }
            }
        }
    }

    /// There are no more of those than this.
    pub fn most_passages(&self) -> usize {
        2 * self.original.0 * self.original.1
    }

    pub fn random_passage(&self, rng: &mut Rng) -> Option<Passage> {
        self.passage(rng.below(self.xs.len()), rng.below(self.rows.len()), rng.between(1, 2))
    }

    /// The passage that `square` is part of.
    pub fn passage_at(&self, square: Square) -> Option<Passage> {
        let row = self.rows.partition_point(|&first| first <= square).checked_sub(1)?;
        let x = (square - self.rows[row]) % self.stride;
        let below = square - self.rows[row] >= self.stride;
        match (self.xs.binary_search(&x), below) {
            (Ok(column), true) => self.passage(column, row, 2),
            (Err(next), false) => self.passage(next.checked_sub(1)?, row, 1),
            _ => None,
        }
    }

    /// The sides of a carved `cell` that have a passage, as bits.
    #[inline]
    pub(super) fn sides(&self, cell: Square) -> usize {
        usize::from(self.cells[cell] & 0b1111)
    }

    /// The passage at one of those.
    #[inline]
    pub(super) fn passage_from(&self, cell: Square, side: usize) -> Passage {
        let moves = usize::from(self.cells[cell] >> (4 + 3 * side) & 0b111);
        let step = select_unpredictable(side.is_multiple_of(2), self.stride, 1);
        let back = select_unpredictable(matches!(side, 1 | 2), 0, moves * step);
        Passage::new(cell - back, step, moves)
    }

    /// Draws the maze on a solid board, ignoring the template and the symmetry.
    pub(super) fn draw(&self, cells: &Cells, board: &mut Board) {
        let xs = &self.xs[..cells.columns];
        // Cells are two squares apart on either side of the thick wall line, if there is one.
        let split =
            xs.windows(2).position(|pair| pair[1] - pair[0] > 2).map_or(xs.len(), |at| at + 1);
        for (row, &first) in self.rows[..cells.rows].iter().enumerate() {
            let line = &mut board.tiles[first..];
            let mut draw_from = |x: usize, links: &[u8]| {
                let (level, below) = line[x..].split_at_mut(self.stride);
                draw_cells(links, level, below);
            };
            let (near, far) = cells.links(row).split_at(split);
            draw_from(xs[0], near);
            if let Some(&x) = xs.get(split) {
                draw_from(x, far);
                line[x - 1] = line[x - 2];
            }
            let next = self.rows[..cells.rows].get(row + 1).map_or(0, |next| next - first);
            for thick in (2..).map(|lines| lines * self.stride).take_while(|&at| at < next) {
                line.copy_within(self.stride..2 * self.stride, thick);
            }
        }
    }
}

/// Draws cells that stand two squares apart on their `level` line, and on the line `below` it.
#[inline(always)]
fn draw_cells(links: &[u8], level: &mut [Tile], below: &mut [Tile]) {
    /// For each choice of four passages, the line that holds them: between cells, or between posts.
    const LINES: [[[Tile; 8]; 16]; 2] = {
        let mut lines = [[[Tile::Floor; 8]; 16], [[Tile::Wall; 8]; 16]];
        let mut at = 0;
        while at < 16 * 4 {
            let (open, cell) = (at / 4, at % 4);
            let passage = if open >> cell & 1 == 1 { Tile::Floor } else { Tile::Wall };
            (lines[0][open][2 * cell + 1], lines[1][open][2 * cell]) = (passage, passage);
            at += 1;
        }
        lines
    };
    let mut draw = |first: usize, four: [u8; 4], squares: usize| {
        // The product gathers one bit of each byte in its top four.
        let open = |link: u8| {
            let bits = (u32::from_le_bytes(four) / u32::from(link)) & 0x0101_0101;
            (bits.wrapping_mul(0x1020_4080) >> 28) as usize
        };
        level[2 * first..][..squares].copy_from_slice(&LINES[0][open(Cells::EAST)][..squares]);
        below[2 * first..][..squares].copy_from_slice(&LINES[1][open(Cells::SOUTH)][..squares]);
    };
    match links.last_chunk() {
        Some(&last) => {
            for (at, &four) in links.as_chunks().0.iter().enumerate() {
                draw(4 * at, four, 8);
            }
            draw(links.len() - 4, last, 8);
        }
        None => {
            for (at, &one) in links.iter().enumerate() {
                draw(at, [one; 4], 2);
            }
        }
    }
}

/// Every other line of `side`, from its first to its last.
fn spaced(side: Lines) -> Vec<usize> {
    let count = side.len().div_ceil(2);
    let stretched = |cell| side.len().is_multiple_of(2) && count > 1 && cell >= count / 2;
    (0..count).map(|cell| side.start + 2 * cell + usize::from(stretched(cell))).collect()
}

/// Lines that read the same from either end, with wall between the halves.
fn mirrored(side: Lines) -> Vec<usize> {
    let half = spaced(side.first_half());
    let images = half.iter().rev().map(|line| side.start + side.end - 1 - line);
    half.iter().copied().chain(images).collect()
}
