//! A model's routes, replayed and graded.

use engine::grid::Pos;
use engine::level::{Level, Move, Replay, Route, Stop};
use engine::solve::{Guide, Objective, Solver};

use super::grids::{Batch, map_rows};
use crate::job::{Context, Error, InputError};

/// How a route ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Its last move entered the open door.
    Won,
    /// A hazard or a mover killed the player.
    Died,
    /// It ran into a wall, the edge, a shut gate or lock, the closed door or an arrow.
    Blocked,
    /// Its moves ran out.
    Unfinished,
    /// It went on after it had left by the door.
    Overran,
    /// It is no route, or it waits on a level without movers.
    Unreadable,
    /// The grid is no level.
    Invalid,
    /// Its moves ran out where the level, which is solvable, can no longer be won.
    Doomed,
}

impl Outcome {
    /// Its name in lower case, such as `won`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Died => "died",
            Self::Blocked => "blocked",
            Self::Unfinished => "unfinished",
            Self::Overran => "overran",
            Self::Unreadable => "unreadable",
            Self::Invalid => "invalid",
            Self::Doomed => "doomed",
        }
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
    /// The objective's figure on a best route, if one is found.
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
    /// Whether the level has more states than the search's [limit](engine::solve::StateLimit). Then
    /// no mistake and no doom is looked for, and a missing `par` does not mean that it is unsolvable.
    pub is_past_limit: bool,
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
            is_past_limit: false,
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
        Ok(level) => replayed(level, &routes[row], objective, context.solver()),
        Err(error) => Score::unplayed(Outcome::Invalid, error, None),
    };
    map_rows(routes.len(), score, context)
}

fn replayed(
    level: Level,
    route: &Result<Route, String>,
    objective: Option<Objective>,
    solver: Solver,
) -> Score {
    let objective = objective.unwrap_or(level.objective());
    let mut guide = Guide::new(level, objective);
    let to_go = guide.try_to_go(guide.level().player());
    let is_past_limit = to_go.is_err();
    // A route alone takes less of a search than the guide does.
    let par = to_go.or_else(|_| solver.least_figure(guide.level(), objective)).unwrap_or(None);
    let route = match readable(route, guide.level()) {
        Ok(route) => route,
        Err(error) => {
            return Score { is_past_limit, ..Score::unplayed(Outcome::Unreadable, error, par) };
        }
    };
    let replay = guide.level().replay(route);
    let can_judge = matches!(to_go, Ok(Some(_)));
    let mut ending = Outcome::of(&replay);
    let mut problem = replay.bad_move.map(|bad| bad.stop.to_string());
    if ending == Outcome::Unfinished {
        problem = Some("it ends before the level is won".to_owned());
        if can_judge && guide.to_go(replay.player).is_none() {
            ending = Outcome::Doomed;
            problem = first_doomed(&mut guide, route)
                .map(|number| format!("after move {number} the level can no longer be won"));
        }
    }
    Score {
        ending,
        problem,
        par,
        excess: par.filter(|_| replay.won).map(|par| objective.figure(replay.figures) - par),
        steps: replay.figures.steps,
        keys: replay.key_order.len(),
        end: Some(replay.player.pos()),
        bad_move: replay.bad_move.map(|bad| bad.index),
        first_mistake: if can_judge { first_mistake(&mut guide, route) } else { None },
        is_past_limit,
    }
}

/// The route, if it is made of moves that the level has.
fn readable<'a>(route: &'a Result<Route, String>, level: &Level) -> Result<&'a Route, String> {
    let route = route.as_ref().map_err(String::clone)?;
    if !level.has_movers() && route.moves().contains(&Move::Wait) {
        return Err(Stop::NoWaiting.to_string());
    }
    Ok(route)
}

fn first_mistake(guide: &mut Guide, route: &Route) -> Option<usize> {
    let mut player = guide.level().player();
    for (number, &action) in route.moves().iter().enumerate() {
        if !guide.best_moves(player)[action as usize] {
            return Some(number);
        }
        player = guide.level().step(player, action).ok()?;
    }
    None
}

/// The first move after which no route wins.
fn first_doomed(guide: &mut Guide, route: &Route) -> Option<usize> {
    let mut player = guide.level().player();
    for (number, &action) in route.moves().iter().enumerate() {
        player = guide.level().step(player, action).ok()?;
        if guide.to_go(player).is_none() {
            return Some(number);
        }
    }
    None
}
