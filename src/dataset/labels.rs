//! Labels to learn from: best routes with every best move, and what is to go from each square.

use engine::grid::{Pos, Size, set_bits};
use engine::level::{Figures, Level, Route};
use engine::solve::{Guide, Objective, Reason, Solver};

use super::batch::{Batch, each_row, map_rows};
use crate::job::{Context, Error, InputError};
use crate::words::counted;

/// A best route, and its rivals at each step.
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
    pub best_moves: Vec<[bool; 4]>,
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
    let best = solver.solve(&level, objective).map_err(Unsolved::Unsolvable)?;
    let (mut player, mut guide) = (level.player(), Guide::new(level, objective));
    let steps = best.route.moves().len();
    let (mut squares, mut best_moves) = (Vec::with_capacity(steps), Vec::with_capacity(steps));
    for &way in best.route.moves() {
        squares.push(player.pos());
        best_moves.push(guide.best_moves(player));
        player = guide.level().step(player, way).unwrap_or(player);
    }
    Ok(Labelled { route: best.route, figures: best.figures, squares, best_moves })
}

/// Which keys are held on each level. Bit `i` stands for its key `i` in reading order.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Held<'a> {
    /// All that it has.
    All,
    /// These, on every level.
    Same(u16),
    /// These, level by level.
    Each(&'a [u16]),
}

/// For each square of each grid, end to end, [what is to go](Guide::to_go) for a player who stands
/// there with the `held` keys and any key underfoot. It is -1 where nobody can stand or win. The
/// grids must be valid levels of one size, which is given too if there are any.
pub fn values(
    batch: Batch,
    held: Held,
    objective: impl Into<Option<Objective>>,
    context: &Context,
) -> Result<(Vec<i64>, Option<Size>), Error> {
    if let Held::Each(sets) = held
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
        let (squares, mut guide) = (level.size().positions(), Guide::new(level, objective));
        let mut to_go = |pos| guide.to_go(guide.level().player_at(pos, &keys)?);
        Ok(Vec::from_iter(squares.map(|pos| to_go(pos).map_or(-1, |figure| figure as i64))))
    };
    let work = |place| of_grid(place).map_err(|fault| InputError::UnfitGrid(place, fault));
    let mut values = Vec::with_capacity(batch.count() * size.map_or(0, Size::squares));
    let gather = |of_grid: Result<Vec<i64>, InputError>| {
        values.extend(of_grid?);
        Ok(())
    };
    each_row(batch.count(), work, gather, context)?;
    Ok((values, size))
}

fn held_keys(level: &Level, held: Held, place: usize) -> Result<Vec<Pos>, String> {
    let set = match held {
        Held::All => return Ok(level.keys().to_vec()),
        Held::Same(set) => set,
        Held::Each(sets) => sets[place],
    };
    let key =
        |key: usize| {
            let has = counted(level.keys().len(), "key");
            level.keys().get(key).copied().ok_or_else(|| {
                format!("it has {has}, so key {key} cannot be held; keys count from 0")
            })
        };
    set_bits(set).map(key).collect()
}
