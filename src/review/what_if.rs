//! How the fewest steps change when one square is blocked or opened.

use super::work::work_to_solve;
use crate::grid::Pos;
use crate::level::{Level, Tile};
use crate::solve::{Solution, Solver};

/// The level is solved again for each square, so the time grows with the square of this.
pub const WHAT_IF_SQUARES: usize = 16_384;

/// The most work that a map may take: some tens of seconds.
const MOST_WORK: u64 = 10_000_000_000;

/// Whether the level's keys and gates make it too slow to solve again for each square.
pub fn is_too_slow_for_what_if(level: &Level) -> bool {
    work_to_solve(level) * level.size().squares() as u64 > MOST_WORK
}

/// A change that makes a difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareChange {
    /// The square.
    pub pos: Pos,
    /// Whether a wall or hazard was made floor; if not, floor or a gate was made wall.
    pub opened: bool,
    /// The fewest steps afterwards.
    pub steps: Option<u64>,
}

/// Every change of one square that makes a difference, in reading order. `best` is the level's
/// shortest route, if it has one.
pub fn what_if(level: &Level, solver: Solver, best: Option<&Solution>) -> Vec<SquareChange> {
    // Blocking a square that one best route does without changes nothing.
    let mut walked = vec![false; level.size().squares()];
    for pos in best.iter().flat_map(|best| best.route.squares(level.start())) {
        walked[level.size().index(pos)] = true;
    }
    let change = |(pos, walked): (Pos, bool)| {
        let (tile, opened) = (level.tile(pos), level.tile(pos).is_obstacle());
        let can_be_blocked = walked && (tile == Tile::Floor || tile.gate_colour().is_some());
        if !opened && !can_be_blocked {
            return None;
        }
        let steps =
            solver.steps(&level.with_tiles(&[pos], if opened { Tile::Floor } else { Tile::Wall })?);
        (steps != best.map(|best| best.figures.steps)).then_some(SquareChange {
            pos,
            opened,
            steps,
        })
    };
    level.size().positions().zip(walked).filter_map(change).collect()
}
