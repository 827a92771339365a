//! Moving the line between floor and wall, without ever parting the floor.

use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

/// Shifts the rim until the generator has laid exactly `walls`, if it can.
pub(in crate::generate) fn settle(board: &mut Board, walls: usize, rng: &mut Rng) -> bool {
    match board.laid(Tile::Wall) {
        laid if laid > walls => shift(board, Tile::Wall, laid - walls, rng) == 0,
        laid => laid == walls || shift(board, Tile::Floor, walls - laid, rng) == 0,
    }
}

/// Opens the rim until there are at least `floor` free squares, as far as it can.
pub(in crate::generate) fn widen(board: &mut Board, floor: usize, rng: &mut Rng) {
    let missing = floor.saturating_sub(board.laid(Tile::Floor));
    if missing > 0 {
        shift(board, Tile::Wall, missing + board.canvas.symmetry.copies() - 1, rng);
    }
}

/// Turns a wall beside the floor into floor, or floor beside a wall into wall, with its images.
pub(in crate::generate) fn flip(board: &mut Board, square: Square) -> bool {
    if !is_on_rim(board, square) {
        return false;
    }
    if board.is_wall(square) {
        return board.dig([square].into_iter());
    }
    let images = board.canvas.images(square);
    if !images.iter().all(|&image| board.is_free(image)) {
        return false;
    }
    let filled = images.iter().all(|&image| {
        board.tiles[image] = Tile::Wall;
        has_way_round(board, image)
    });
    if !filled {
        board.paint(square, Tile::Floor);
    }
    filled
}

/// How many of the eight squares around `square` are on the other side of the rim.
pub(in crate::generate) fn prominence(board: &Board, square: Square) -> usize {
    let unlike = |&other: &Square| usize::from(board.is_wall(other) != board.is_wall(square));
    board.canvas.ring(square).iter().map(unlike).sum()
}

/// Flips `count` squares of `tile`, those that stick out first, and returns how many it could not.
fn shift(board: &mut Board, tile: Tile, mut count: usize, rng: &mut Rng) -> usize {
    let canvas = board.canvas;
    let inland = if tile == Tile::Wall { 0 } else { 4 };
    let exits = board.all_exits();
    let mut rim = board.list_marked(
        board.tiles.iter().zip(&exits).map(|(&found, &exits)| (found == tile) & (exits != inland)),
    );
    while count > 0 && !rim.is_empty() {
        let sampled = std::iter::repeat_with(|| rng.below(rim.len())).take(3);
        let chosen = sampled.max_by_key(|&at| prominence(board, rim[at] as usize)).unwrap_or(0);
        let square = rim.swap_remove(chosen) as usize;
        let images = canvas.images(square).len();
        if board.tiles[square] == tile && images <= count && flip(board, square) {
            count -= images;
            let sides = canvas.sides(square).into_iter();
            rim.extend(sides.filter(|&side| board.has_laid(side, tile)).map(|side| side as u32));
        }
    }
    count
}

fn is_on_rim(board: &Board, square: Square) -> bool {
    board.exits(square) != if board.is_wall(square) { 0 } else { 4 }
}

/// Whether the open sides of `square` reach each other through the ring around it, be hazards in
/// the way or not.
pub(in crate::generate) fn has_way_round(board: &Board, square: Square) -> bool {
    let ring = board.canvas.ring(square).map(|other| board.tiles[other]);
    joins_its_sides(ring, TileSet::WALLS) & joins_its_sides(ring, TileSet::OBSTACLES)
}

/// Whether the sides of a square that are not `blocked` reach each other through its `ring`.
#[inline]
pub(in crate::generate) fn joins_its_sides(ring: [Tile; 8], blocked: TileSet) -> bool {
    let open = ring.iter().rfold(0, |set, &tile| set << 1 | u8::from(!blocked.has(tile)));
    let ends_of_stretches = open & !(open.rotate_right(1) & open.rotate_right(2)) & 0b0101_0101;
    ends_of_stretches & ends_of_stretches.wrapping_sub(1) == 0
}
