//! Reshaping a floor: joining its regions with tunnels, and moving its rim, the line between floor
//! and wall, without ever splitting it.

use std::hint::select_unpredictable;

use crate::buffer::{BranchlessVec, Buffer};
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::flood::Queue;
use crate::generate::union_find::UnionFind;
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

/// What is known of a square is one word. Below the number of the region that has spread to it are
/// a bit for rock, and for that the side from which the region came.
const REGION_SHIFT: u32 = 3;
const ROCK: u32 = 4;
/// In place of that: rock that nobody has reached yet, and rock that must stay.
const UNREACHED: u32 = u32::MAX;
const DRAWN: u32 = UNREACHED - 1;

/// Joins all regions that no drawn wall keeps apart.
///
/// Every region spreads through the rock at the same pace. Where two meet that are not yet joined,
/// both dig back the way that they came, so the shortest tunnels are the ones made.
pub(crate) fn connect(board: &mut Board, rng: &mut Rng) {
    let canvas = board.canvas;
    let regions = Queue::regions(board, TileSet::OBSTACLES);
    if regions.count() < 2 {
        return;
    }
    let mut joined = UnionFind::new(regions.count());
    let mut apart = regions.count() - 1;
    let mut known: Buffer<u32> =
        canvas.open.iter().map(|&is_open| if is_open { UNREACHED } else { DRAWN }).collect();
    let known = &mut known[..];
    let exits = board.all_exits();
    let mut queue = BranchlessVec::new(board.tiles.len());
    for (number, region) in (0..).zip(regions.iter()) {
        for &square in region {
            known[square as usize] = number << REGION_SHIFT;
            queue.push_if(exits[square as usize] < 4, square);
        }
    }
    drop(regions);
    rng.shuffle(&mut queue);

    let mut next = 0;
    while apart > 0
        && let Some(&square) = queue.get(next)
    {
        next += 1;
        let (square, region) = (square as usize, known[square as usize] >> REGION_SHIFT);
        let (sides, mut is_alone) = (canvas.sides(square), true);
        let others = sides.map(|side| known[side]);
        for (direction, side) in sides.into_iter().enumerate() {
            let claim = region << REGION_SHIFT | ROCK | direction as u32 ^ 2;
            known[side] =
                select_unpredictable(others[direction] == UNREACHED, claim, others[direction]);
            queue.push_if(others[direction] == UNREACHED, side as u32);
            is_alone &=
                (others[direction] >= DRAWN) | (others[direction] >> REGION_SHIFT == region);
        }
        if is_alone {
            continue;
        }
        for (other, side) in others.into_iter().zip(sides) {
            let other_region = select_unpredictable(other < DRAWN, other >> REGION_SHIFT, region);
            if !joined.are_siblings(region as usize, other_region as usize)
                && joined.join(region as usize, other_region as usize)
            {
                apart -= 1;
                dig_back(board, known, square);
                dig_back(board, known, side);
            }
        }
    }
}

fn dig_back(board: &mut Board, known: &mut [u32], mut square: Square) {
    while known[square] & ROCK != 0 {
        board.paint(square, Tile::Floor);
        known[square] ^= ROCK;
        square = board.canvas.sides(square)[known[square] as usize % 4];
    }
}

/// Shifts the rim until the generator has placed exactly `walls`, if it can.
pub(crate) fn settle(board: &mut Board, walls: usize, rng: &mut Rng) -> bool {
    match board.placed(Tile::Wall) {
        placed if placed > walls => shift(board, Tile::Wall, placed - walls, rng) == 0,
        placed => placed == walls || shift(board, Tile::Floor, walls - placed, rng) == 0,
    }
}

/// Opens the rim until there are at least `floor` free squares, as far as it can.
pub(crate) fn widen(board: &mut Board, floor: usize, rng: &mut Rng) {
    let missing = floor.saturating_sub(board.placed(Tile::Floor));
    if missing > 0 {
        shift(board, Tile::Wall, missing + board.canvas.symmetry.copies() - 1, rng);
    }
}

/// Turns a wall beside the floor into floor, or floor beside a wall into wall, with its images.
pub(crate) fn flip(board: &mut Board, square: Square) -> bool {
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
        has_bypass(board, image)
    });
    if !filled {
        board.paint(square, Tile::Floor);
    }
    filled
}

/// How many of the eight squares around `square` are on the other side of the rim.
pub(crate) fn prominence(board: &Board, square: Square) -> usize {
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
            rim.extend(sides.filter(|&side| board.has_placed(side, tile)).map(|side| side as u32));
        }
    }
    count
}

fn is_on_rim(board: &Board, square: Square) -> bool {
    board.exits(square) != if board.is_wall(square) { 0 } else { 4 }
}

/// Whether the open sides of `square` reach each other through the ring around it, be hazards in
/// the way or not.
pub(crate) fn has_bypass(board: &Board, square: Square) -> bool {
    let ring = board.canvas.ring(square).map(|other| board.tiles[other]);
    joins_its_sides(ring, TileSet::WALLS) & joins_its_sides(ring, TileSet::OBSTACLES)
}

/// Whether the sides of a square that are not `blocked` reach each other through its `ring`.
#[inline]
pub(crate) fn joins_its_sides(ring: [Tile; 8], blocked: TileSet) -> bool {
    let open = ring.iter().rfold(0, |set, &tile| set << 1 | u8::from(!blocked.has(tile)));
    let ends_of_stretches = open & !(open.rotate_right(1) & open.rotate_right(2)) & 0b0101_0101;
    ends_of_stretches & ends_of_stretches.wrapping_sub(1) == 0
}
