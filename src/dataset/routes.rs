//! Routes in bulk: the best ones as labels, what is to go from each square, and a model's scores.

use engine::grid::{Pos, Size, set_bits};
use engine::level::{Figures, Level, Replay, Route, Stop};
use engine::solve::{Guide, Objective, Reason, Solver};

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
    for &direction in best.route.moves() {
        squares.push(player.pos());
        best_moves.push(guide.best_moves(player));
        player = guide.level().step(player, direction).expect("a best route is legal");
    }
    Ok(Labelled { route: best.route, figures: best.figures, squares, best_moves })
}

/// Which keys are held on each level. Bit `i` stands for its key `i` in reading order.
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
/// there with the `held` keys and any key underfoot. It is -1 where nobody can stand or win. The
/// grids must be valid levels of one size, which is given too if there are any.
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
        let (squares, mut guide) = (level.size().positions(), Guide::new(level, objective));
        let mut to_go = |pos| guide.to_go(guide.level().player_at(pos, &keys)?);
        Ok(Vec::from_iter(squares.map(|pos| to_go(pos).map_or(-1, |figure| figure as i64))))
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

/// How a route ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Its last move entered the open door.
    Won,
    /// It stepped on a trap or an enemy.
    Died,
    /// It ran into a wall, the edge, a shut gate or the closed door.
    Blocked,
    /// Its moves ran out.
    Unfinished,
    /// It went on after it had left by the door.
    Overran,
    /// It is no route.
    Unreadable,
    /// The grid is no level.
    Invalid,
}

impl Outcome {
    /// Its name in lower case, such as `won`.
    pub fn name(self) -> &'static str {
        ["won", "died", "blocked", "unfinished", "overran", "unreadable", "invalid"][self as usize]
    }

    fn of(replay: &Replay) -> Self {
        match replay.bad_move.map(|bad| bad.stop) {
            None if replay.won => Self::Won,
            None => Self::Unfinished,
            Some(Stop::Hazard(_)) => Self::Died,
            Some(Stop::AlreadyWon) => Self::Overran,
            Some(_) => Self::Blocked,
        }
    }
}

/// What came of one route. Moves count from 0.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Score {
    /// How it ended.
    pub ending: Outcome,
    /// What went wrong, in words, unless it won.
    pub problem: Option<String>,
    /// The objective's figure on a best route, if the level can be won.
    pub par: Option<u64>,
    /// How far over that the route is, if it won.
    pub excess: Option<u64>,
    /// Its legal moves, up to the first that is not.
    pub steps: u64,
    /// The keys that those picked up.
    pub keys: usize,
    /// Where they led, if there is a route and a level.
    pub end: Option<Pos>,
    /// The move that could not be made.
    pub bad_move: Option<usize>,
    /// The first move that no best route makes.
    pub first_mistake: Option<usize>,
}

impl Score {
    fn unplayed(ending: Outcome, problem: String, par: Option<u64>) -> Self {
        Self {
            ending,
            problem: Some(problem),
            par,
            excess: None,
            steps: 0,
            keys: 0,
            end: None,
            bad_move: None,
            first_mistake: None,
        }
    }
}

/// Replays each route on its grid, or all of them on the only grid. A route that could not be read
/// is given as what is wrong with it.
pub fn score(
    batch: Batch,
    routes: &[Result<Route, String>],
    objective: impl Into<Option<Objective>>,
    context: &Context,
) -> Result<Vec<Score>, Error> {
    let (grids, objective) = (batch.count(), objective.into());
    if grids != 1 && grids != routes.len() {
        return Err(InputError::RoutesDiffer { routes: routes.len(), grids }.into());
    }
    let score = |row: usize| match batch.level(row % grids) {
        Ok(level) => replayed(level, &routes[row], objective),
        Err(error) => Score::unplayed(Outcome::Invalid, error, None),
    };
    map_rows(routes.len(), score, context)
}

fn replayed(level: Level, route: &Result<Route, String>, objective: Option<Objective>) -> Score {
    let objective = objective.unwrap_or(level.objective());
    let (start, mut guide) = (level.player(), Guide::new(level, objective));
    let par = guide.to_go(start);
    let route = match route {
        Ok(route) => route,
        Err(error) => return Score::unplayed(Outcome::Unreadable, error.clone(), par),
    };
    let replay = guide.level().replay(route);
    let ending = Outcome::of(&replay);
    let problem = match replay.bad_move {
        Some(bad) => Some(bad.stop.to_string()),
        None if replay.won => None,
        None => Some("it ends before the level is won".to_owned()),
    };
    Score {
        ending,
        problem,
        par,
        excess: par.filter(|_| replay.won).map(|par| objective.figure(replay.figures) - par),
        steps: replay.figures.steps,
        keys: replay.key_order.len(),
        end: Some(replay.player.pos()),
        bad_move: replay.bad_move.map(|bad| bad.index),
        first_mistake: par.and_then(|_| first_mistake(&mut guide, route)),
    }
}

fn first_mistake(guide: &mut Guide, route: &Route) -> Option<usize> {
    let mut player = guide.level().player();
    for (number, &direction) in route.moves().iter().enumerate() {
        if !guide.best_moves(player)[direction as usize] {
            return Some(number);
        }
        player = guide.level().step(player, direction).ok()?;
    }
    None
}
