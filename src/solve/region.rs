//! The squares that a player can get to.

use super::ground::explore;
use super::{Objective, Quest, QueueGround};
use crate::grid::{Padded, Pos};
use crate::level::Level;

/// What can be walked on once every key in reach is held. A door that blocks is not part of it.
pub(crate) struct Region {
    grid: Padded,
    reached: Vec<bool>,
}

impl Region {
    pub fn of(level: &Level) -> Self {
        let quest = Quest::new(level);
        let mut ground = QueueGround::new(&quest, Objective::Shortest);
        explore(&mut ground, &quest);
        Self { grid: Padded(level.size()), reached: ground.last_flood().reached().collect() }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.reached[self.grid.index(pos)]
    }
}
