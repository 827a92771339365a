//! Chasers: enemies that make straight for the player, and so get stuck behind walls.

use std::cmp::Ordering;

use super::movers;
use crate::grid::{Direction, Pos};
use crate::level::draft::Draft;
use crate::level::tile::Tile;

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

    /// Moves each one step towards `prey`: sideways if it can, or else up or down.
    #[inline]
    pub fn step(&self, draft: &Draft, squares: &mut ChaserSquares, prey: Pos) {
        for pos in &mut squares[..self.count] {
            let along = |from: u16, to: u16, [back, on]: [Direction; 2]| match to.cmp(&from) {
                Ordering::Less => movers::step(draft, *pos, back),
                Ordering::Equal => None,
                Ordering::Greater => movers::step(draft, *pos, on),
            };
            *pos = along(pos.x, prey.x, [Direction::Left, Direction::Right])
                .or_else(|| along(pos.y, prey.y, [Direction::Up, Direction::Down]))
                .unwrap_or(*pos);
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
