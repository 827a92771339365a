//! Figures of a level's floor, whatever stands on it and whether or not it can be reached.

use crate::buffer::Pile;
use crate::grid::Padded;
use crate::level::Level;

#[derive(Debug, Clone, Copy, Default)]
pub struct FloorFigures {
    pub regions: u64,
    pub dead_ends: u64,
    pub junctions: u64,
    pub loops: u64,
}

impl FloorFigures {
    pub fn of(level: &Level) -> Self {
        let grid = Padded(level.size());
        let floor = grid.lay(level.tiles(), |tile| !tile.is_obstacle());
        let (mut layout, mut squares, mut sides) = (Self::default(), 0, 0);
        let (mut unvisited, mut pending) = (floor.clone(), Pile::new(floor.len()));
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
