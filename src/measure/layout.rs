//! Figures of a level's floor, whatever stands on it and whether or not it can be reached.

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
        let (mut unvisited, mut pending) = (floor.clone(), Vec::new());
        for first in 0..floor.len() {
            if std::mem::take(&mut unvisited[first]) {
                layout.regions += 1;
                pending.push(first);
            }
            while let Some(square) = pending.pop() {
                let around = grid.around(square).into_iter();
                let exits = around.clone().filter(|&next| floor[next]).count() as u64;
                layout.dead_ends += u64::from(exits == 1);
                layout.junctions += u64::from(exits > 2);
                (squares, sides) = (squares + 1, sides + exits);
                pending.extend(around.filter(|&next| std::mem::take(&mut unvisited[next])));
            }
        }
        // Every connection beyond those of a spanning forest closes one loop.
        Self { loops: sides / 2 + layout.regions - squares, ..layout }
    }
}
