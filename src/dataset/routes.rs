//! Routes in bulk: the best ones as labels, and what is to go from each square.

use engine::grid::{Pos, Size, set_bits};
use engine::level::{Figures, Level, Move, Route};
use engine::solve::{Guide, Objective, Reason, Solver, StateLimit};

use super::grids::{Batch, each_row, map_rows};
use crate::job::{Context, Error, InputError};
use crate::words::counted;

/// A best route, and the moves that are as good at each step.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Labelled {
    /// The route that [`Solver::solve`] gives.
    pub route: Route,
    /// Its steps, exposure and cost.
    pub figures: Figures,
    /// Where the player stands before each move.
    pub squares: Vec<Pos>,
    /// For each move, [the best moves](Guide::best_moves) from there.
    pub best_moves: Vec<[bool; 5]>,
    /// Whether the level has more states than the [limit](StateLimit). The route is a best one all
    /// the same, but only its own moves are marked as best.
    pub is_past_limit: bool,
}

/// Why a grid has no route.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// It is no level, for this reason.
    #[error("invalid: {0}")]
    Invalid(String),
    /// It cannot be won.
    #[error("unsolvable: {0}")]
    Unsolvable(Reason),
    /// The search gave up, so it may or may not have one.
    #[error("undecided: {0}")]
    Undecided(StateLimit),
}

/// The best route of each grid under `objective`, or else under its own, with all the moves that are as good.
pub fn solve(
    batch: Batch,
    objective: impl Into<Option<Objective>>,
    context: &Context,
) -> Result<Vec<Result<Labelled, Unsolved>>, Error> {
    let objective = objective.into();
    let label = |place| {
        labelled(batch.level(place).map_err(Unsolved::Invalid)?, objective, context.solver())
    };
    map_rows(batch.count(), label, context)
}

fn labelled(
    level: Level,
    objective: Option<Objective>,
    solver: Solver,
) -> Result<Labelled, Unsolved> {
    let objective = objective.unwrap_or(level.objective());
    let best = solver.solve(&level, objective).map_err(|reason| match reason {
        Reason::Limit => Unsolved::Undecided(StateLimit),
        _ => Unsolved::Unsolvable(reason),
    })?;
    let mut player = level.player();
    let mut guide = Guide::new(level, objective);
    let is_past_limit = guide.try_to_go(player).is_err();
    let mut squares = Vec::with_capacity(best.route.moves().len());
    let mut best_moves = Vec::with_capacity(best.route.moves().len());
    for &action in best.route.moves() {
        squares.push(player.pos());
        best_moves.push(match is_past_limit {
            true => Move::ALL.map(|other| other == action),
            false => guide.best_moves(player),
        });
        player = guide.level().step(player, action).expect("a best route is legal");
    }
    Ok(Labelled { route: best.route, figures: best.figures, squares, best_moves, is_past_limit })
}

/// Which keys are held on each level. Bit `i` stands for place `i` of its [keys](Level::keys).
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum HeldKeys<'a> {
    /// All that it has.
    All,
    /// These, on every level.
    Same(u16),
    /// These, level by level.
    Each(&'a [u16]),
}

/// For each square of each grid, end to end, [what is to go](Guide::to_go) for a player who stands
/// there with the `held` keys and any key underfoot. The locks are shut, and the movers on their first
/// squares. It is -1 where nobody can stand or win. The grids must be valid levels within the
/// [limit](StateLimit), and of one size, which is given too if there are any.
pub fn values(
    batch: Batch,
    held: HeldKeys,
    objective: impl Into<Option<Objective>>,
    context: &Context,
) -> Result<(Vec<i64>, Option<Size>), Error> {
    if let HeldKeys::Each(sets) = held
        && sets.len() != batch.count()
    {
        let (rows, grids) = (sets.len(), batch.count());
        return Err(InputError::HeldDiffer { rows, grids }.into());
    }
    let objective = objective.into();
    let size = batch.level(0).ok().map(|first| first.size());
    let of_grid = |place| {
        let level = batch.level(place)?;
        if let Some(size) = size.filter(|&size| size != level.size()) {
            return Err(format!(
                "it is {} and the first is {size}; give one size at a time",
                level.size()
            ));
        }
        let keys = held_keys(&level, held, place)?;
        let objective = objective.unwrap_or(level.objective());
        let mut guide = Guide::new(level, objective);
        let mut values = Vec::with_capacity(guide.level().size().squares());
        for pos in guide.level().size().positions() {
            let to_go = match guide.level().player_at(pos, &keys) {
                Some(player) => guide.try_to_go(player).map_err(|limit| limit.to_string())?,
                None => None,
            };
            values.push(to_go.map_or(-1, |figure| figure as i64));
        }
        Ok(values)
    };
    let work = |place| of_grid(place).map_err(|error| InputError::InvalidGrid(place, error));
    let mut values = Vec::with_capacity(batch.count() * size.map_or(0, Size::squares));
    let gather = |of_grid: Result<Vec<i64>, InputError>| {
        values.extend(of_grid?);
        Ok(())
    };
    each_row(batch.count(), work, gather, context)?;
    Ok((values, size))
}

fn held_keys(level: &Level, held: HeldKeys, place: usize) -> Result<Vec<Pos>, String> {
    let set = match held {
        HeldKeys::All => return Ok(level.keys().to_vec()),
        HeldKeys::Same(set) => set,
        HeldKeys::Each(sets) => sets[place],
    };
    let too_high = |key: usize| {
        let has = counted(level.keys().len(), "key");
        format!("it has {has}, so key {key} cannot be held; keys count from 0")
    };
    set_bits(set).map(|key| level.keys().get(key).copied().ok_or_else(|| too_high(key))).collect()
}
