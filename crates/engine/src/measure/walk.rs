//! Figures of a route's shape.

use crate::buffer::Buffer;
use crate::grid::{Padded, Steps};
use crate::level::{Level, Route, TileSet};

/// The moves made from a square with more than one way on, the way in aside.
pub fn decisions(level: &Level, route: &Route) -> u64 {
    let grid = Padded(level.size());
    let floor = grid.lay(&TileSet::OBSTACLES.passes(level.tiles()), |is_floor| is_floor);
    let (floor, stride) = (&floor[..], grid.stride());
    let steps = Steps::new([stride as i16, -1, 1, -(stride as i16)]);
    let (mut here, mut ways_in, mut forks) = (grid.index(level.start()), 0, 0);
    for &way in route.moves() {
        let around = &floor[here - stride..=here + stride];
        let is_open = |side: usize| u8::from(around[side]);
        let ways = is_open(0) + is_open(stride - 1) + is_open(stride + 1) + is_open(2 * stride);
        forks += u64::from(ways > ways_in + 1);
        (here, ways_in) = (steps.after(here, way as usize), 1);
    }
    forks
}

pub fn turns(route: &Route) -> u64 {
    route.moves().windows(2).filter(|pair| pair[0] != pair[1]).count() as u64
}

/// How many different squares the route stands on, the start included.
pub fn squares_walked(level: &Level, route: &Route) -> u64 {
    let mut walked = Buffer::filled(false, level.size().squares());
    let squares = route.squares(level.start()).chain([level.start()]);
    squares.filter(|&pos| !std::mem::replace(&mut walked[level.size().index(pos)], true)).count()
        as u64
}
