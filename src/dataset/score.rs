//! A model's routes, replayed and graded.

use std::fmt::Display;

use engine::grid::Pos;
use engine::level::{Level, Move, Replay, Route, Stop};
use engine::solve::{Guide, Objective, Solver};

use super::grids::{Batch, map_rows};
use crate::answer::Answer;
use crate::job::{Context, Error, InputError};

/// How a route ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// It rightly says that the level cannot be won.
    Impossible,
    /// It says so of a level that can be won.
    GaveUp,
    /// It says so of a level on which the search gives up at its limit.
    Undecided,
    /// There is no answer.
    Missing,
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
            Self::Impossible => "impossible",
            Self::GaveUp => "gave_up",
            Self::Undecided => "undecided",
            Self::Missing => "missing",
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
    /// What went wrong, in words, unless it is [correct](Self::is_correct).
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
    /// Whether it won, or rightly said that nothing wins.
    pub fn is_correct(&self) -> bool {
        matches!(self.ending, Outcome::Won | Outcome::Impossible)
    }

    /// Whether it won, and no route does better under the objective.
    pub fn is_at_par(&self) -> bool {
        self.excess == Some(0)
    }

    fn unplayed(ending: Outcome, problem: Option<String>) -> Self {
        Self {
            ending,
            problem,
            par: None,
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
    let given = |route: &Result<Route, String>, _: &Level| match route {
        Ok(route) => Given::Route(route.clone()),
        Err(error) => Given::Unreadable(error.clone()),
    };
    score_each(batch, routes, given, objective.into(), context)
}

/// The same for replies, each of which is read as an [`Answer`].
pub fn score_replies(
    batch: Batch,
    replies: &[Option<String>],
    objective: impl Into<Option<Objective>>,
    context: &Context,
) -> Result<Vec<Score>, Error> {
    let given = |reply: &Option<String>, level: &Level| {
        let Some(reply) = reply else { return Given::Nothing };
        match reply.parse::<Answer>().and_then(|answer| answer.route_on(level)) {
            Ok(Some(route)) => Given::Route(route),
            Ok(None) => Given::Impossible,
            Err(error) => Given::Unreadable(error.to_string()),
        }
    };
    score_each(batch, replies, given, objective.into(), context)
}

/// What was given for a level.
enum Given {
    Route(Route),
    Impossible,
    Unreadable(String),
    Nothing,
}

fn score_each<T: Sync>(
    batch: Batch,
    answers: &[T],
    read: impl Fn(&T, &Level) -> Given + Sync,
    objective: Option<Objective>,
    context: &Context,
) -> Result<Vec<Score>, Error> {
    let grids = batch.count();
    if grids != 1 && grids != answers.len() {
        return Err(InputError::RoutesDiffer { routes: answers.len(), grids }.into());
    }
    let score = |row: usize| match batch.level(row % grids) {
        Ok(level) => judged(read(&answers[row], &level), level, objective, context.solver()),
        Err(error) => Score::unplayed(Outcome::Invalid, Some(error)),
    };
    map_rows(answers.len(), score, context)
}

fn judged(given: Given, level: Level, objective: Option<Objective>, solver: Solver) -> Score {
    let objective = objective.unwrap_or(level.objective());
    let mut guide = Guide::new(level, objective);
    let to_go = guide.try_to_go(guide.level().player());
    let is_past_limit = to_go.is_err();
    // A route alone takes less of a search than the guide does.
    let verdict = to_go.or_else(|_| solver.least_figure(guide.level(), objective));
    let par = verdict.unwrap_or(None);
    let failed = |ending, problem: &dyn Display| Score::unplayed(ending, Some(problem.to_string()));
    let score = match given {
        Given::Route(route) if waits_in_vain(&route, guide.level()) => {
            failed(Outcome::Unreadable, &Stop::NoWaiting)
        }
        Given::Route(route) => replayed(&mut guide, &route, objective, par, !is_past_limit),
        Given::Impossible => match verdict {
            Ok(None) => Score::unplayed(Outcome::Impossible, None),
            Ok(Some(_)) => failed(Outcome::GaveUp, &"it calls a solvable level impossible"),
            Err(limit) => failed(Outcome::Undecided, &limit),
        },
        Given::Unreadable(error) => failed(Outcome::Unreadable, &error),
        Given::Nothing => failed(Outcome::Missing, &"there is no answer"),
    };
    Score { par, is_past_limit, ..score }
}

fn replayed(
    guide: &mut Guide,
    route: &Route,
    objective: Objective,
    par: Option<u64>,
    knows_every_state: bool,
) -> Score {
    let replay = guide.level().replay(route);
    let can_judge = knows_every_state && par.is_some();
    let mut ending = Outcome::of(&replay);
    let mut problem = replay.bad_move.map(|bad| bad.stop.to_string());
    if ending == Outcome::Unfinished {
        problem = Some("it ends before the level is won".to_owned());
        if can_judge && guide.to_go(replay.player).is_none() {
            ending = Outcome::Doomed;
            problem = first_doomed(guide, route)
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
        first_mistake: if can_judge { first_mistake(guide, route) } else { None },
        is_past_limit: !knows_every_state,
    }
}

fn waits_in_vain(route: &Route, level: &Level) -> bool {
    !level.has_movers() && route.moves().contains(&Move::Wait)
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
