//! Perfect mazes: one algorithm a file, each linking cells into a spanning tree.

mod aldous_broder;
mod backtracker;
mod binary_tree;
mod braid;
mod cells;
mod division;
mod eller;
mod growing_tree;
mod hunt_and_kill;
mod kruskal;
mod lattice;
mod prim;
mod sidewinder;
mod wilson;

pub(super) use braid::braid;
use cells::Cells;
pub(super) use lattice::{Lattice, Passage};

use super::board::Board;
use super::canvas::Canvas;
use super::settings::{Algorithm, Symmetry};
use crate::level::Tile;
use crate::rng::Rng;

/// A maze over the open squares. A template may cut it into pieces.
pub(super) fn lay<'a>(
    canvas: &'a Canvas,
    lattice: &Lattice,
    algorithm: Algorithm,
    rng: &mut Rng,
) -> Board<'a> {
    let (columns, rows) = lattice.original;
    let mut cells = Cells::new(columns, rows);
    let carve = match algorithm {
        Algorithm::Kruskal => kruskal::carve,
        Algorithm::Prim => prim::carve,
        Algorithm::Wilson => wilson::carve,
        Algorithm::AldousBroder => aldous_broder::carve,
        Algorithm::HuntAndKill => hunt_and_kill::carve,
        Algorithm::GrowingTree => growing_tree::carve,
        Algorithm::Eller => eller::carve,
        Algorithm::Sidewinder => sidewinder::carve,
        Algorithm::BinaryTree => binary_tree::carve,
        Algorithm::Division => division::carve,
        _ => backtracker::carve,
    };
    carve(&mut cells, rng);

    let mut board = Board::solid(canvas);
    lattice.draw(&cells, &mut board);
    add_stubs(&mut board, lattice);
    if canvas.has_template {
        for square in (0..board.tiles.len()).filter(|&square| !canvas.open[square]) {
            board.tiles[square] = canvas.tiles[square];
        }
    }
    if canvas.symmetry != Symmetry::None {
        copy_and_join(&mut board, lattice, rng);
    }
    board
}

/// A side of two squares has one line of cells and no wall line to thicken. Each cell gets a stub
/// into the spare line instead.
fn add_stubs(board: &mut Board, lattice: &Lattice) {
    let (area, (columns, rows)) = (&board.canvas.area, lattice.original);
    if area.columns.len() == 2 {
        for row in 0..rows {
            board.tiles[lattice.square(0, row) + 1] = Tile::Floor;
        }
    }
    if area.rows.len() == 2 {
        let below = |column| lattice.square(column, 0) + board.canvas.stride;
        for column in 0..columns {
            board.tiles[below(column)] = Tile::Floor;
        }
    }
}

/// Copies the maze to its images, and opens one passage across each axis.
fn copy_and_join(board: &mut Board, lattice: &Lattice, rng: &mut Rng) {
    for &square in &board.list(|square| board.is_free(square)) {
        board.paint(square as usize, Tile::Floor);
    }
    let ((columns, rows), (across, down)) = (lattice.original, board.canvas.symmetry.halves());
    let rightwards = lattice.passage(columns - 1, rng.below(rows), 1).filter(|_| across);
    let downwards = lattice.passage(rng.below(columns), rows - 1, 2).filter(|_| down);
    for square in [rightwards, downwards].into_iter().flatten().flat_map(Passage::squares) {
        if board.canvas.open[square] {
            board.paint(square, Tile::Floor);
        }
    }
}
