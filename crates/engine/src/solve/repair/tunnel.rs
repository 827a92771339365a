//! Digging through whatever a repair may clear.

use std::collections::VecDeque;
use std::iter::successors;

use crate::buffer::Buffer;
use crate::grid::{Padded, Pos};
use crate::level::{Level, Mechanic, Tile, TileSet};

/// Keys, gates and doors are what a level is about, so a repair leaves them be.
pub fn can_be_cleared(tile: Tile) -> bool {
    tile.is_obstacle() || Mechanic::of(tile).is_some() && tile != Tile::SmallKey
}

pub fn in_reading_order(mut squares: Vec<Pos>) -> Vec<Pos> {
    squares.sort_unstable_by_key(|pos| (pos.y, pos.x));
    squares.dedup();
    squares
}

/// The changes that it takes to cross each square, where any can make it passable.
pub fn digging(level: &Level, blocked: TileSet) -> Buffer<Option<u32>> {
    let changes = |tile: Tile| match tile {
        _ if can_be_cleared(tile) => Some(1),
        _ if blocked.has(tile) => None,
        _ => Some(0),
    };
    Padded(level.size()).pad(level.tiles(), changes)
}

/// The one of `goals` that takes the fewest changes to get to from the start, and those changes.
pub fn tunnel(level: &Level, blocked: TileSet, goals: &[Pos]) -> Option<(Pos, Vec<Pos>)> {
    let grid = Padded(level.size());
    let mut unvisited = digging(level, blocked);
    let mut is_goal = vec![false; grid.squares()];
    for goal in goals.iter().map(|&goal| grid.index(goal)) {
        unvisited[goal] = Some(0);
        is_goal[goal] = true;
    }
    let mut came_from = vec![0_u32; grid.squares()];
    let mut queue = VecDeque::from([grid.index(level.start())]);
    unvisited[queue[0]] = None;
    while let Some(square) = queue.pop_front() {
        if is_goal[square] {
            let back = |&square: &usize| Some(came_from[square] as usize).filter(|&from| from != 0);
            let path = successors(Some(square), back).map(|square| grid.pos(square));
            let dug = path.filter(|&pos| can_be_cleared(level.tile(pos)));
            return Some((grid.pos(square), dug.collect()));
        }
        for next in grid.around(square) {
            let Some(changes) = unvisited[next].take() else { continue };
            came_from[next] = square as u32;
            if changes == 0 { queue.push_front(next) } else { queue.push_back(next) }
        }
    }
    None
}
