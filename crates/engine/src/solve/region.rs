//! The squares that a player can get to.

use std::borrow::Cow;

use super::distances::explore;
use super::queue_distances::QueueDistances;
use super::states::{StateGraph, StateLimit};
use super::{Objective, Problem};
use crate::grid::{Padded, Pos, Size};
use crate::level::Level;

/// The squares that a player can enter and live, or slide across. On a plain level, a door that
/// blocks is not among them.
pub struct Region {
    size: Size,
    reached: Vec<bool>,
}

impl Region {
    /// The region of a player who sets out from the start.
    pub fn of(level: &Level) -> Result<Self, StateLimit> {
        let size = level.size();
        let Some(problem) = Problem::of(level) else {
            let mut graph = StateGraph::new(Cow::Borrowed(level));
            graph.start();
            graph.expand_all()?;
            return Ok(Self { size, reached: graph.squares_entered().to_vec() });
        };
        let mut distances = QueueDistances::new(&problem, Objective::Shortest);
        explore(&mut distances, &problem);
        let padded = Vec::from_iter(distances.last_flood().reached());
        let reached = size.positions().map(|pos| padded[Padded(size).index(pos)]).collect();
        Ok(Self { size, reached })
    }

    /// Whether `pos` is part of it. No square beyond the edge is.
    pub fn contains(&self, pos: Pos) -> bool {
        self.size.contains(pos) && self.reached[self.size.index(pos)]
    }

    /// Whether `pos` shares a side with it.
    pub fn borders(&self, pos: Pos) -> bool {
        self.size.neighbours(pos).any(|side| self.contains(side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_ends_at_the_edge() {
        let region = Region::of(&"S.\n.D".parse().unwrap()).unwrap();
        assert!(region.contains(Pos::new(0, 1)));
        for beyond in [Pos::new(3, 0), Pos::new(u16::MAX, u16::MAX)] {
            assert!(!region.contains(beyond), "{beyond}");
        }
    }
}
