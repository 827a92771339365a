//! A model's routes, replayed in bulk.

use engine::grid::Pos;
use engine::level::{Level, Replay, Route, Stop};
use engine::solve::{Guide, Objective};

use super::batch::{Batch, map_rows};
use crate::job::{Context, Error, InputError};

/// How a route ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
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

impl Ending {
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
    pub ending: Ending,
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
    fn unplayed(ending: Ending, problem: String, par: Option<u64>) -> Self {
        let (excess, steps, keys, end, bad_move, first_mistake) = Default::default();
        Self {
            ending,
            problem: Some(problem),
            par,
            excess,
            steps,
            keys,
            end,
            bad_move,
            first_mistake,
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
        Err(fault) => Score::unplayed(Ending::Invalid, fault, None),
    };
    map_rows(routes.len(), score, context)
}

fn replayed(level: Level, route: &Result<Route, String>, objective: Option<Objective>) -> Score {
    let objective = objective.unwrap_or(level.objective());
    let (start, mut guide) = (level.player(), Guide::new(level, objective));
    let par = guide.to_go(start);
    let route = match route {
        Ok(route) => route,
        Err(fault) => return Score::unplayed(Ending::Unreadable, fault.clone(), par),
    };
    let replay = guide.level().replay(route);
    let ending = Ending::of(&replay);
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
    for (number, &way) in route.moves().iter().enumerate() {
        if !guide.best_moves(player)[way as usize] {
            return Some(number);
        }
        player = guide.level().step(player, way).ok()?;
    }
    None
}
