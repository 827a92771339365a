//! Figures of the structure of a plain level's floor and of its route.

use crate::buffer::{BranchlessVec, Buffer};
use crate::grid::{Bitboard, Direction, Kernel, Padded};
use crate::level::{PlainLevel, TileSet};

/// Figures of a level's floor, whatever stands on it and whether or not it can be reached.
#[derive(Debug, Clone, Copy, Default)]
pub struct FloorFigures {
    pub regions: u64,
    pub dead_ends: u64,
    pub junctions: u64,
    pub loops: u64,
}

impl FloorFigures {
    pub fn of(level: PlainLevel) -> Self {
        let grid = Padded(level.size());
        let floor = grid.pad(level.tiles(), |tile| !tile.is_obstacle());
        let mut layout = Self::default();
        let mut squares = 0;
        let mut sides = 0;
        let mut unvisited = floor.clone();
        let mut pending = BranchlessVec::new(floor.len());
        let mut first = 0;
        while let Some(found) = memchr::memchr(1, bytemuck::cast_slice(&unvisited[first..])) {
            first += found;
            layout.regions += 1;
            pending.push_if(std::mem::take(&mut unvisited[first]), first as u32);
            while let Some(square) = pending.pop() {
                let mut exits = 0;
                for next in grid.around(square as usize) {
                    exits += u64::from(floor[next]);
                    pending.push_if(std::mem::take(&mut unvisited[next]), next as u32);
                }
                layout.dead_ends += u64::from(exits == 1);
                layout.junctions += u64::from(exits > 2);
                (squares, sides) = (squares + 1, sides + exits);
            }
        }
        // Every connection beyond those of a spanning forest closes one loop.
        Self { loops: sides / 2 + layout.regions - squares, ..layout }
    }
}

/// The moves made from a square with more than one exit, not counting the side that was entered by.
pub fn decisions(level: PlainLevel, moves: &[Direction]) -> u64 {
    let size = level.size();
    let exits = |pos| size.neighbours(pos).filter(|&side| !level.tile(side).is_obstacle()).count();
    let Some((&first, rest)) = moves.split_first() else { return 0 };
    let later = rest.iter().scan(level.start().moved(first), |pos, &direction| {
        Some(std::mem::replace(pos, pos.moved(direction)))
    });
    let at_junctions = if Bitboard::holds(size) {
        let floor = Bitboard::full(size) & !level.squares_with(TileSet::OBSTACLES, Kernel::best());
        let [down, up] = [floor.beside(Direction::Down), floor.beside(Direction::Up)];
        let [left, right] = [floor.beside(Direction::Left), floor.beside(Direction::Right)];
        let junctions = down & up & (left | right) | left & right & (down | up);
        later.filter(|&pos| junctions.contains(pos)).count()
    } else {
        later.filter(|&pos| exits(pos) > 2).count()
    };
    u64::from(exits(level.start()) > 1) + at_junctions as u64
}

/// The moves that differ in direction from the one before.
pub fn turns(moves: impl Iterator<Item = Direction> + Clone) -> u64 {
    moves.clone().zip(moves.skip(1)).filter(|(before, after)| before != after).count() as u64
}

/// How many different squares the route visits, the start included.
pub fn squares_walked(level: PlainLevel, moves: &[Direction]) -> u64 {
    let mut walked = Buffer::filled(false, level.size().squares());
    let mut pos = level.start();
    walked[level.size().index(pos)] = true;
    let mut is_new = |direction| {
        pos = pos.moved(direction);
        !std::mem::replace(&mut walked[level.size().index(pos)], true)
    };
    1 + moves.iter().filter(|&&direction| is_new(direction)).count() as u64
}
