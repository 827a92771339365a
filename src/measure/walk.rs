//! Figures of a route's shape.

use crate::grid::{Direction, Pos};
use crate::level::{Level, Route};

/// How many of the squares beside `pos` are floor: anything but a wall or a hazard.
#[inline]
pub fn exits(level: &Level, pos: Pos) -> u8 {
    let is_floor = |way: Direction| {
        let (dx, dy) = way.offset();
        !level
            .tile(Pos::new(pos.x.wrapping_add_signed(dx), pos.y.wrapping_add_signed(dy)))
            .is_obstacle()
    };
    Direction::ALL.into_iter().map(|way| u8::from(is_floor(way))).sum()
}

/// The moves made from a square with more than one way on, the way in aside.
pub fn decisions(level: &Level, route: &Route) -> u64 {
    let passed = route.squares(level.start()).take(route.moves().len() - 1);
    let forks: u64 = passed.map(|pos| u64::from(exits(level, pos) > 2)).sum();
    forks + u64::from(exits(level, level.start()) > 1)
}

pub fn turns(route: &Route) -> u64 {
    route.moves().array_windows().filter(|[a, b]| a != b).count() as u64
}

/// How many different squares the route stands on, the start included.
pub fn squares_walked(level: &Level, route: &Route) -> u64 {
    let mut walked = vec![false; level.size().squares()];
    let squares = route.squares(level.start()).chain([level.start()]);
    squares.filter(|&pos| !std::mem::replace(&mut walked[level.size().index(pos)], true)).count()
        as u64
}
