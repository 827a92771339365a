//! Chasers: enemies that make straight for the player, and so get stuck behind walls.

use super::movers;
use crate::grid::{Direction, Pos};
use crate::level::draft::Draft;
use crate::level::tile::Tile;

/// A chaser takes the first of these that leads nearer and that it can: sideways, or else up or down.
pub const PREFERENCE: [Direction; 4] =
    [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

#[inline(always)]
pub fn leads_nearer(from: Pos, direction: Direction, prey: Pos) -> bool {
    match direction {
        Direction::Left => prey.x < from.x,
        Direction::Right => prey.x > from.x,
        Direction::Up => prey.y < from.y,
        Direction::Down => prey.y > from.y,
    }
}

/// Where the chasers stand. The places past a level's [count](Chasers::count) are unused.
pub type ChaserSquares = [Pos; Chasers::MOST];

/// The chasers of a level.
#[derive(Debug, PartialEq, Eq)]
pub struct Chasers {
    pub count: usize,
    pub first_squares: ChaserSquares,
}

impl Chasers {
    pub const MOST: usize = 8;

    pub fn of(draft: &Draft) -> Self {
        let mut chasers = Self { count: 0, first_squares: ChaserSquares::default() };
        for pos in draft.squares(|tile| tile == Tile::Chaser).take(Self::MOST) {
            chasers.first_squares[chasers.count] = pos;
            chasers.count += 1;
        }
        chasers
    }

    /// Moves each one step towards `prey`.
    #[inline]
    pub fn step(&self, draft: &Draft, squares: &mut ChaserSquares, prey: Pos) {
        for pos in &mut squares[..self.count] {
            let mut nearer = PREFERENCE.into_iter().filter(|&way| leads_nearer(*pos, way, prey));
            *pos = nearer.find_map(|way| movers::step(draft, *pos, way)).unwrap_or(*pos);
        }
    }

    /// Puts them in reading order, since it makes no difference which is which.
    #[inline]
    pub fn sort(&self, squares: &mut ChaserSquares) {
        if self.count > 1 {
            squares[..self.count].sort_unstable_by_key(|pos| (pos.y, pos.x));
        }
    }

    /// Whether one stands exactly `distance` squares from `pos`.
    #[inline]
    pub fn is_at_distance(&self, squares: &ChaserSquares, pos: Pos, distance: u32) -> bool {
        squares[..self.count].iter().any(|square| square.manhattan(pos) == distance)
    }
}
