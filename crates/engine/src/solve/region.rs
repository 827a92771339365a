//! The squares that a player can get to.

use super::distances::explore;
use super::queue_distances::QueueDistances;
use super::{Objective, Problem};
use crate::grid::{Padded, Pos};
use crate::level::Level;

/// What can be walked on once every key in reach is held. A door that blocks is not part of it.
pub struct Region {
    grid: Padded,
    reached: Vec<bool>,
}

impl Region {
    pub fn of(level: &Level) -> Self {
        let problem = Problem::new(level);
        let mut distances = QueueDistances::new(&problem, Objective::Shortest);
        explore(&mut distances, &problem);
        Self { grid: Padded(level.size()), reached: distances.last_flood().reached().collect() }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.reached[self.grid.index(pos)]
    }
}
