//! Figures of a route's shape.

use crate::buffer::Buffer;
use crate::grid::Padded;
use crate::level::{Level, Route};

/// The moves made from a square with more than one way on, the way in aside.
pub fn decisions(level: &Level, route: &Route) -> u64 {
    let grid = Padded(level.size());
    let floor = grid.lay(level.tiles(), |tile| u8::from(!tile.is_obstacle()));
    let (mut here, mut ways_in, mut forks) = (grid.index(level.start()), 0, 0);
    let offsets = grid.around(here).map(|next| next.wrapping_sub(here));
    for &way in route.moves() {
        let ways: u8 = grid.around(here).iter().map(|&next| floor[next]).sum();
        forks += u64::from(ways > ways_in + 1);
        (here, ways_in) = (here.wrapping_add(offsets[way as usize]), 1);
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
