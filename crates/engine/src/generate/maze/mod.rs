//! Mazes: an algorithm links cells into a spanning tree, and braiding opens dead ends into loops.

mod algorithms;
mod cells;
mod division;
mod lattice;

use cells::{Cells, pick_side};
pub(super) use lattice::{Lattice, Passage};

use super::board::Board;
use super::canvas::Canvas;
use super::settings::{Algorithm, Symmetry, share_of};
use crate::buffer::Buffer;
use crate::grid::find_codes;
use crate::level::Tile;
use crate::rng::Rng;

/// A maze over the open squares. A template may cut it apart.
pub(super) fn generate<'a>(
    canvas: &'a Canvas,
    lattice: &Lattice,
    algorithm: Algorithm,
    rng: &mut Rng,
) -> Board<'a> {
    let (columns, rows) = lattice.original;
    let mut cells = Cells::new(columns, rows);
    let carve = match algorithm {
        Algorithm::Kruskal => algorithms::kruskal,
        Algorithm::Prim => algorithms::prim,
        Algorithm::Wilson => algorithms::wilson,
        Algorithm::AldousBroder => algorithms::aldous_broder,
        Algorithm::HuntAndKill => algorithms::hunt_and_kill,
        Algorithm::GrowingTree => algorithms::growing_tree,
        Algorithm::Eller => algorithms::eller,
        Algorithm::Sidewinder => algorithms::sidewinder,
        Algorithm::BinaryTree => algorithms::binary_tree,
        Algorithm::Division => division::carve,
        _ => algorithms::backtracker,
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

/// Opens `millionths` of the dead ends, except those whose only ways out lead round a gate.
pub(crate) fn braid(board: &mut Board, lattice: &Lattice, millionths: usize, rng: &mut Rng) {
    if millionths == 0 {
        return;
    }
    let exits = board.all_exits();
    let marks = exits.iter().zip(&lattice.is_cell).map(|(&exits, &is_cell)| is_cell & (exits == 1));
    let marks: Buffer<_> = marks.map(u8::from).collect();
    let mut dead_ends = Buffer::new();
    for cell in find_codes(&marks, 1..=1) {
        dead_ends.push(cell);
    }

    let mut to_open = share_of(dead_ends.len(), millionths);
    while to_open > 0
        && let Some(cell) = rng.take(&mut dead_ends)
    {
        if board.exits(cell) != 1 {
            continue;
        }
        let mut untried = lattice.sides(cell);
        while let Some(side) = pick_side(untried, rng) {
            untried &= !(1 << side);
            let passage = lattice.passage_from(cell, side);
            if passage.dig(board) {
                // One passage may open a dead end at either end.
                let opened = passage.ends().iter().filter(|&&end| board.exits(end) == 2).count();
                to_open = to_open.saturating_sub(opened);
                break;
            }
        }
    }
}
