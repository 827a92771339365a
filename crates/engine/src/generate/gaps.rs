//! Telling a gap between walls from the squares round it. Each test is given the tile at any offset
//! from the square in question, with wall beyond the edge.

use crate::level::Tile;

/// Whether the square has walls on two opposite sides, and a way to walk on both of the others.
#[inline]
pub(super) fn is_gap(at: impl Fn(i16, i16) -> Tile) -> bool {
    leads_across(&at) || leads_across(|x, y| at(y, x))
}

/// Whether the square is a gap where a draughtsman would put a doorway: in a line of wall, and not
/// in the middle of a corridor, and in step with the walls round it.
pub(super) fn is_doorway(at: impl Fn(i16, i16) -> Tile) -> bool {
    is_doorway_across(&at) || is_doorway_across(|x, y| at(y, x))
}

#[inline]
fn leads_across(at: impl Fn(i16, i16) -> Tile) -> bool {
    at(0, -1) == Tile::Wall
        && at(0, 1) == Tile::Wall
        && !at(-1, 0).is_obstacle()
        && !at(1, 0).is_obstacle()
}

fn is_doorway_across(at: impl Fn(i16, i16) -> Tile) -> bool {
    // The floor beside one end of the gap, as far as the nearer corner.
    let to_corner = |x| (0..).find(|&y| at(x, -y - 1).is_obstacle() || at(x, y + 1).is_obstacle());
    let is_in_step = |x| to_corner(x).is_some_and(|squares: i16| squares % 2 == 0);
    let has_a_turning = |x| at(x, -1) != Tile::Wall || at(x, 1) != Tile::Wall;
    leads_across(&at) && (has_a_turning(-1) || has_a_turning(1)) && is_in_step(-1) && is_in_step(1)
}
