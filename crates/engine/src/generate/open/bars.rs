//! The layout `bars`: thin, straight lengths of wall on an open floor, as a designer draws them.
//!
//! No wall stands alone, none is two squares thick, no two touch only at a corner, and the floor is
//! never cut in two.

use super::floor::has_bypass;
use crate::generate::board::Board;
use crate::generate::canvas::{Canvas, Square};
use crate::level::Tile;
use crate::rng::Rng;

const LONGEST: usize = 4;
/// The bars to try for each square of the grid, before a count of walls is given up.
const TRIES_PER_SQUARE: usize = 12;

pub(crate) fn bars<'a>(canvas: &'a Canvas, walls: usize, rng: &mut Rng) -> Option<Board<'a>> {
    let mut board = Board::cleared(canvas);
    let mut left = if walls < 2 * canvas.symmetry.copies() { 0 } else { walls };
    for _ in 0..TRIES_PER_SQUARE * canvas.open_count {
        if left == 0 {
            return Some(board);
        }
        let first = rng.below(board.tiles.len());
        let length = rng.between(2, LONGEST).min(left / canvas.symmetry.copies());
        left -= draw(&mut board, first, length, |_| true, rng);
    }
    (left == 0).then_some(board)
}

/// Draws a bar of up to `length` squares from `first`, on those that are free and `allowed`. Returns
/// how many walls that added.
pub(crate) fn draw(
    board: &mut Board,
    first: Square,
    length: usize,
    allowed: impl Fn(Square) -> bool,
    rng: &mut Rng,
) -> usize {
    let canvas = board.canvas;
    let side = rng.below(4);
    let mut square = first;
    let mut added = 0;
    for _ in 0..length {
        if !canvas.open[square] {
            break;
        }
        let images = canvas.images(square);
        if !images.iter().all(|&image| board.is_free(image) && allowed(image)) {
            break;
        }
        let fits = images.iter().all(|&image| {
            board.tiles[image] = Tile::Wall;
            has_bypass(board, image) && is_tidy(board, image)
        });
        if !fits {
            board.paint(square, Tile::Floor);
            break;
        }
        added += images.len();
        square = canvas.sides(square)[side];
    }
    if added > 0 && is_lone(board, first) {
        added -= board.paint(first, Tile::Floor);
    }
    added
}

/// Erases up to `length` walls in a line from `first`. Returns whether what is left looks right.
pub(crate) fn erase(board: &mut Board, first: Square, length: usize, rng: &mut Rng) -> bool {
    let side = rng.below(4);
    let mut square = first;
    for _ in 0..length {
        if !board.has_placed(square, Tile::Wall) || board.exits(square) == 0 {
            break;
        }
        board.paint(square, Tile::Floor);
        square = board.canvas.sides(square)[side];
    }
    // A wall that is left alone goes too.
    for &square in &board.list(|square| is_lone(board, square)) {
        board.paint(square as Square, Tile::Floor);
    }
    board.canvas.open_squares().all(|square| !board.is_wall(square) || is_tidy(board, square))
}

/// Whether `square` is a wall with no other beside it, not counting those beyond the edge.
pub(crate) fn is_lone(board: &Board, square: Square) -> bool {
    let canvas = board.canvas;
    let is_wall = |&side: &Square| board.is_wall(side) && canvas.is_on_grid(side);
    board.is_wall(square) && !canvas.sides(square).iter().any(is_wall)
}

/// Whether the wall at `square` is in no block of four, and meets no other at a corner alone.
fn is_tidy(board: &Board, square: Square) -> bool {
    let ring = board.canvas.ring(square).map(|other| board.is_wall(other));
    [1, 3, 5, 7]
        .into_iter()
        .all(|corner| !ring[corner] || ring[corner - 1] != ring[(corner + 1) % 8])
}
