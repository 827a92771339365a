//! How par changes when one square is blocked or opened.

use engine::grid::Pos;
use engine::level::{Level, Tile};
use engine::solve::{Objective, Solution, Solver};

use crate::job::{Context, Error, OptionError, Progress, Unit};

/// The level is solved again for each square, so the time grows with the square of this.
const MOST_SQUARES: usize = 16_384;

/// The most work that a map may take: some tens of seconds.
const MOST_WORK: u64 = 10_000_000_000;

/// Fails if the level is too large, or has too many keys and gates, to solve again for each square.
pub fn check_what_if_limits(level: &Level, name: impl Fn() -> String) -> Result<(), OptionError> {
    let (size, keys) = (level.size(), level.keys().len());
    if size.squares() > MOST_SQUARES {
        Err(OptionError::TooLargeForWhatIf { level: name(), size, most: MOST_SQUARES as u64 })
    } else if work_to_solve(level) * size.squares() as u64 > MOST_WORK {
        Err(OptionError::TooSlowForWhatIf { level: name(), size, keys })
    } else {
        Ok(())
    }
}

/// A change that makes a difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareChange {
    /// The square.
    pub pos: Pos,
    /// Whether a wall or hazard was made floor; if not, floor or a gate was made wall.
    pub opened: bool,
    /// The fewest steps afterwards, or under another objective the least of its figure.
    pub steps: Option<u64>,
}

/// Every change of one square that moves the par of `level` under `objective`, in reading order.
pub fn what_if(
    level: &Level,
    objective: Objective,
    context: &Context,
) -> Result<Vec<SquareChange>, Error> {
    check_what_if_limits(level, || "the level".into())?;
    let best = context.solver().solve(level, objective).ok();
    let (squares, mut changes) = (level.size().squares() as u64, Vec::new());
    for (done, change) in (1..).zip(try_each(level, objective, best.as_ref(), context.solver())) {
        context.stop_if_cancelled()?;
        context.progress(Progress::new(Unit::Squares, done, Some(squares)));
        changes.extend(change);
    }
    Ok(changes)
}

/// For each square, what changing it does, if anything. `best` is the level's best route.
pub(super) fn try_each(
    level: &Level,
    objective: Objective,
    best: Option<&Solution>,
    solver: Solver,
) -> impl Iterator<Item = Option<SquareChange>> {
    // Blocking a square that one best route does without changes nothing.
    let mut walked = vec![false; level.size().squares()];
    for pos in best.iter().flat_map(|best| level.replay(&best.route).squares) {
        walked[level.size().index(pos)] = true;
    }
    let par = best.map(|best| objective.figure(best.figures));
    level.size().positions().zip(walked).map(move |(pos, walked)| {
        let (tile, opened) = (level.tile(pos), level.tile(pos).is_obstacle());
        let can_be_blocked = walked && (tile == Tile::Floor || tile.gate_colour().is_some());
        if !opened && !can_be_blocked {
            return None;
        }
        let changed = level.with_tiles(&[pos], if opened { Tile::Floor } else { Tile::Wall })?;
        let steps = solver.least_figure(&changed, objective).ok()?;
        (steps != par).then_some(SquareChange { pos, opened, steps })
    })
}

/// How long one solution of a level takes, for limits that need no clock: in about the time
/// that a flood spends on one square.
pub fn work_to_solve(level: &Level) -> u64 {
    let (keys, colours) = (level.keys().len() as u64, level.gate_colours().iter().count());
    let floods = (keys + 1) << colours;
    let orders = (keys * keys) << keys >> 4;
    floods * level.size().squares() as u64 + orders
}
