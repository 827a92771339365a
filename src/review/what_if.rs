//! How par changes when one square is blocked or opened.

use engine::grid::Pos;
use engine::level::{Level, Tile, TileKind};
use engine::solve::{Budget, Objective, Solver, StateLimit};

use crate::job::{Context, Error, OptionError, Progress, Unit};

/// The level is solved again for each square, so the time grows with the square of this.
const MOST_SQUARES: usize = 16_384;

/// The most work that the map of a plain level may take: some tens of seconds.
const MOST_WORK: u64 = 10_000_000_000;

/// The same with mechanics, in the states that all its searches meet.
const MOST_STATES: usize = 100_000_000;

/// A change that makes a difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareChange {
    /// The square.
    pub pos: Pos,
    /// Whether a wall or hazard was made floor; if not, the square was made wall.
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
    let name = || "the level".to_owned();
    let tries = try_each(level, objective, &name, context.solver())?;
    let (squares, mut changes) = (level.size().squares() as u64, Vec::new());
    for (done, change) in (1..).zip(tries.ok_or_else(|| too_many_states(&name))?) {
        context.stop_if_cancelled()?;
        context.progress(Progress::new(Unit::Squares, done, Some(squares)));
        changes.extend(change?);
    }
    Ok(changes)
}

/// What changing one square does, if anything.
type Try = Result<Option<SquareChange>, OptionError>;

/// Tries each square in turn, unless the level itself is past the limit on states. Fails at once if
/// it would be too much work, and later only if a change gives the level far more states.
pub(super) fn try_each<'a>(
    level: &'a Level,
    objective: Objective,
    name: &'a dyn Fn() -> String,
    solver: Solver,
) -> Result<Option<impl Iterator<Item = Try> + 'a>, OptionError> {
    let (size, keys) = (level.size(), level.keys().len());
    if size.squares() > MOST_SQUARES {
        return Err(OptionError::TooLargeForWhatIf {
            level: name(),
            size,
            most: MOST_SQUARES as u64,
        });
    }
    let mut budget = Budget(MOST_STATES);
    let mut may_matter = vec![!level.is_plain(); size.squares()];
    let par = if level.is_plain() {
        if work_to_solve(level) * size.squares() as u64 > MOST_WORK {
            return Err(OptionError::TooSlowForWhatIf { level: name(), size, keys });
        }
        // Blocking a square that one best route does without changes nothing. With mechanics it may
        // stop a slide or a mover.
        let best = solver.solve(level, objective).ok();
        for pos in best.iter().flat_map(|best| level.replay(&best.route).squares) {
            may_matter[size.index(pos)] = true;
        }
        best.map(|best| objective.figure(best.figures))
    } else {
        let Ok(par) = budget.least_figure(level, objective) else { return Ok(None) };
        let states = MOST_STATES - budget.0;
        if states.saturating_mul(size.squares()) > MOST_STATES {
            return Err(too_many_states(name));
        }
        par
    };

    Ok(Some(size.positions().zip(may_matter).map(move |(pos, may_matter)| {
        let opened = level.tile(pos).is_obstacle();
        if !(opened || may_matter && can_be_blocked(level.tile(pos))) {
            return Ok(None);
        }
        let tile = if opened { Tile::Floor } else { Tile::Wall };
        let Some(changed) = level.with_tiles(&[pos], tile) else { return Ok(None) };
        let steps = match level.is_plain() {
            true => solver.least_figure(&changed, objective),
            false => budget.least_figure(&changed, objective),
        };
        let steps = steps.map_err(|StateLimit| too_many_states(name))?;
        Ok((steps != par).then_some(SquareChange { pos, opened, steps }))
    })))
}

/// The changes that make a difference.
pub(super) fn found_by(tries: impl Iterator<Item = Try>) -> Result<Vec<SquareChange>, OptionError> {
    tries.filter_map(Result::transpose).collect()
}

fn can_be_blocked(tile: Tile) -> bool {
    use TileKind::{Arrow, Floor, Gate, Ice, Lock};
    matches!(tile.kind(), Floor | Gate | Ice | Arrow | Lock)
}

fn too_many_states(name: &dyn Fn() -> String) -> OptionError {
    OptionError::TooManyStatesForWhatIf { level: name(), most: MOST_STATES as u64 }
}

/// How long one solution of a plain level takes, for limits that need no clock: in about the time
/// that a flood spends on one square.
pub fn work_to_solve(level: &Level) -> u64 {
    let (keys, colours) = (level.keys().len() as u64, level.gate_colours().iter().count());
    let floods = (keys + 1) << colours;
    let orders = (keys * keys) << keys >> 4;
    floods * level.size().squares() as u64 + orders
}
