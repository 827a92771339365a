//! The solver's questions, each put to the fastest search that can answer it.

use std::borrow::Cow;

use super::distances::{Reach, explore};
use super::held_karp::{OrderTable, Orders};
use super::idle_pieces::{PIECES, idle_pieces};
use super::kernel_distances::{BitboardDistances, WideDistances};
use super::queue_distances::QueueDistances;
use super::reason::{self, Reason};
use super::states::{BestRoutes, ShortestRoutes, StateGraph, StateLimit, StepCount};
use super::tour::count_best_orders;
use super::{KeyOrders, Objective, Problem, Tour};
use crate::buffer::Buffer;
use crate::grid::{Bitboard, Kernel, Pos};
use crate::level::{Canonical, Colours, Figures, Level, Move, PlainLevel, Player, Route, Tile};

/// The most states to search in trying the hazards and gates of a level with mechanics one by one.
const IDLE_BUDGET: usize = 4 * StateLimit::STATES;

/// Evaluates `$work` with `$distances` bound to the fastest `Distances` that can serve the problem.
macro_rules! with_distances {
    ($solver:expr, $problem:expr, $objective:expr, $distances:ident => $work:expr) => {
        if Bitboard::holds($problem.level.size()) && $objective == Objective::Shortest {
            let $distances = &mut BitboardDistances::new($solver.kernel, $problem);
            $work
        } else if $objective == Objective::Shortest
            && WideDistances::is_faster($solver.kernel, $problem.level)
        {
            let $distances = &mut WideDistances::new($solver.kernel, $problem);
            $work
        } else {
            let $distances = &mut QueueDistances::new($problem, $objective);
            $work
        }
    };
}

/// Solves levels exactly. It holds no state but its choice of [`Kernel`], so copy it freely.
///
/// ```
/// use keymaze_engine::level::Level;
/// use keymaze_engine::solve::{Objective, Reason, Solver};
///
/// let level: Level = "
///     S9K
///     ...
///     .#D
/// ".parse()?;
/// let solver = Solver::new();
/// assert_eq!(solver.solve(&level, Objective::Shortest)?.route.to_string(), "RRDD");
/// assert_eq!(solver.solve(&level, Objective::Cheapest)?.route.to_string(), "DRRUDD");
///
/// assert_eq!(solver.solve(&"SDK".parse()?, Objective::Shortest), Err(Reason::Door));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Solver {
    kernel: Kernel,
}

/// A best route and its figures.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves from the start into the open door.
    pub route: Route,
    /// Its steps, exposure and cost.
    pub figures: Figures,
    /// The keys, in the order picked up.
    pub key_order: Vec<Pos>,
}

impl Solver {
    /// A solver on the fastest kernel that this CPU has.
    pub fn new() -> Self {
        Self::with_kernel(Kernel::best())
    }

    /// A solver on the kernel given.
    pub fn with_kernel(kernel: Kernel) -> Self {
        Self { kernel }
    }

    /// The fewest steps that win the level, if a win is found. Several times as fast as finding the
    /// route. [`least_figure`](Self::least_figure) tells an unsolvable level from one that is past the
    /// [limit](StateLimit), which no plain level is.
    pub fn steps(self, level: &Level) -> Option<u64> {
        self.least_figure(level, Objective::Shortest).ok().flatten()
    }

    /// The least steps, cost or exposure that win the level, if any do, without finding the route.
    pub fn least_figure(
        self,
        level: &Level,
        objective: Objective,
    ) -> Result<Option<u64>, StateLimit> {
        let Some(problem) = Problem::of(level) else {
            return least_by_states(level, objective).0;
        };
        let size = level.size();
        if !Bitboard::holds(size) && Bitboard::holds(size.transposed()) {
            return self.least_figure(&level.canonical().level, objective);
        }
        Ok(self.least(&problem, objective))
    }

    /// The best route under `objective`, or why there is none.
    ///
    /// Of routes that tie on all three figures it is the one whose letters come first in the
    /// alphabet once the level is turned to its canonical orientation.
    pub fn solve(self, level: &Level, objective: Objective) -> Result<Solution, Reason> {
        if !level.is_plain() {
            return solve_by_states(level, objective);
        }
        let canonical = level.canonical();
        let tour = Problem::of(&canonical.level).and_then(|problem| self.tour(&problem, objective));
        let tour = tour.ok_or_else(|| self.reason(&canonical.level))?;
        let original = |&key| canonical.orientation.original_pos(level.size(), key);
        let key_order = tour.key_order.iter().map(original).collect();
        Ok(Solution { route: tour.original_route(&canonical), figures: tour.figures, key_order })
    }

    /// The best route from the state `player`, if one is found. It is empty if the level is won already.
    pub fn route_from(self, level: &Level, player: Player, objective: Objective) -> Option<Route> {
        self.try_route_from(level, player, objective).ok().flatten()
    }

    /// The same, and `None` only if it is proven that the level cannot be won from there.
    pub fn try_route_from(
        self,
        level: &Level,
        player: Player,
        objective: Objective,
    ) -> Result<Option<Route>, StateLimit> {
        if !level.size().contains(player.pos()) {
            return Ok(None);
        }
        if level.is_won(player) {
            return Ok(Some(Route::default()));
        }
        if level.is_plain() {
            return Ok(self.tour_from(level, player, objective));
        }
        Ok(route_by_states(level, player, objective)?.map(|(route, _)| route))
    }

    fn tour_from(self, level: &Level, player: Player, objective: Objective) -> Option<Route> {
        let canonical @ Canonical { orientation, .. } = level.canonical();
        let turned = |pos| orientation.pos(level.size(), pos);
        let held = level.keys().iter().enumerate().filter(|&(key, _)| player.holds(key));
        let held: Vec<_> = held.map(|(_, &key)| turned(key)).collect();
        let player = canonical.level.player_at(turned(player.pos()), &held)?;
        let problem = Problem::resumed(PlainLevel::of(&canonical.level)?, player);
        Some(self.tour(&problem, objective)?.original_route(&canonical))
    }

    /// The best next move for `player`: a game's hint button.
    ///
    /// ```
    /// use keymaze_engine::grid::Pos;
    /// use keymaze_engine::level::{Level, Move};
    /// use keymaze_engine::solve::{Objective, Solver};
    ///
    /// let level: Level = "K.S.D".parse()?;
    /// let hint = |player| Solver::new().hint(&level, player, Objective::Shortest);
    /// assert_eq!(hint(level.player()), Some(Move::Left));
    ///
    /// let with_key = level.player_at(Pos::new(2, 0), level.keys()).unwrap();
    /// assert_eq!(hint(with_key), Some(Move::Right));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(self, level: &Level, player: Player, objective: Objective) -> Option<Move> {
        self.route_from(level, player, objective)?.moves().first().copied()
    }

    /// The objective's first figure on the best route.
    pub(crate) fn least(self, problem: &Problem, objective: Objective) -> Option<u64> {
        let objective = objective.simplest_for(problem.level);
        let length = with_distances!(self, problem, objective, distances => {
            OrderTable::new(distances, problem, Orders::Best)?.total()
        });
        Some(objective.first_figure(length))
    }

    /// The best route, if the problem can be won.
    pub(crate) fn tour(self, problem: &Problem, objective: Objective) -> Option<Tour> {
        let objective = objective.simplest_for(problem.level);
        with_distances!(self, problem, objective, distances => {
            let orders = OrderTable::new(distances, problem, Orders::Best)?;
            Some(Tour::new(distances, &orders, problem, objective))
        })
    }

    /// How many orders of first pickup give the fewest steps.
    pub(crate) fn best_orders(self, problem: &Problem) -> Option<u64> {
        with_distances!(self, problem, Objective::Shortest, distances => {
            let orders = OrderTable::new(distances, problem, Orders::Best)?;
            Some(count_best_orders(distances, &orders, problem))
        })
    }

    /// The steps of every leg, and the fewest still to go, if the problem can be won.
    pub(crate) fn key_orders(self, problem: &Problem) -> Option<KeyOrders> {
        with_distances!(self, problem, Objective::Shortest, distances => {
            Some(OrderTable::new(distances, problem, Orders::All)?.into())
        })
    }

    /// The hazards and gates that, each taken alone, could be floor without changing the fewest
    /// steps. They are in reading order. `None` if no win is found, or if a level with mechanics has
    /// too many states to try them all.
    pub fn idle_pieces(self, level: &Level) -> Option<Vec<Pos>> {
        self.idle_squares(level).map(|idle| idle.to_vec())
    }

    pub(crate) fn idle_squares(self, level: &Level) -> Option<Buffer<Pos>> {
        if let Some(plain) = PlainLevel::of(level) {
            return idle_pieces(plain, self.kernel);
        }
        let mut budget = Budget(IDLE_BUDGET);
        let steps = budget.steps(level).ok()??;
        let mut idle = Buffer::new();
        for pos in level.as_draft().squares(|tile| PIECES.has(tile)) {
            if budget.steps(&level.with_tiles(&[pos], Tile::Floor)?).ok()? == Some(steps) {
                idle.push(pos);
            }
        }
        Some(idle)
    }

    /// What a player who takes every key that they can gets to.
    pub(crate) fn reach(self, problem: &Problem) -> Reach {
        with_distances!(self, problem, Objective::Shortest, distances => explore(distances, problem))
    }

    /// Why no route wins `level`. For one that is solvable, the answer means nothing.
    pub fn reason(self, level: &Level) -> Reason {
        let Some(problem) = Problem::of(level) else {
            return solve_by_states(level, Objective::Shortest).err().unwrap_or(Reason::Gates);
        };
        let wins = |problem: &Problem| self.reach(problem).wins(problem);
        let ungated = || problem.clone().with_gates_open();
        if !wins(&ungated().with_door_passable().with_hazards_as_floor()) {
            Reason::Walls
        } else if !wins(&ungated().with_door_passable()) {
            Reason::Hazards
        } else if level.gate_colours() == Colours::NONE || !wins(&ungated()) {
            Reason::Door
        } else {
            Reason::Gates
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// What a search from the start `found`. However many states it has, a level may be plainly unsolvable.
pub(crate) fn unless_cut_in_two<T>(
    level: &Level,
    found: Result<Option<T>, StateLimit>,
) -> Result<Option<T>, StateLimit> {
    found.or_else(|limit| reason::plain_reason(level).map(|_| None).ok_or(limit))
}

/// The least figure that wins, and how many states the search met.
fn least_by_states(
    level: &Level,
    objective: Objective,
) -> (Result<Option<u64>, StateLimit>, usize) {
    let (least, met) = if objective == Objective::Shortest {
        let count = StepCount::of(level, StateLimit::STATES);
        (count.map(|count| count.steps), count.map_or(StateLimit::STATES, |count| count.met))
    } else {
        let mut graph = StateGraph::new(Cow::Borrowed(level));
        let start = graph.start();
        let best = BestRoutes::search(&mut graph, start, objective);
        (best.map(|best| Some(objective.figure(best?.figures()))), graph.len())
    };
    (unless_cut_in_two(level, least), met)
}

/// The best route of a player who has not won.
fn route_by_states(
    level: &Level,
    player: Player,
    objective: Objective,
) -> Result<Option<(Route, Figures)>, StateLimit> {
    let graph = &mut StateGraph::new(Cow::Borrowed(level));
    if objective == Objective::Shortest {
        return Ok(ShortestRoutes::search(graph, player)?.1.map(|routes| routes.route(graph)));
    }
    let from = graph.node(&player);
    Ok(BestRoutes::search(graph, from, objective)?.map(|best| (best.route(graph), best.figures())))
}

fn solve_by_states(level: &Level, objective: Objective) -> Result<Solution, Reason> {
    let found = unless_cut_in_two(level, route_by_states(level, level.player(), objective))?;
    let (route, figures) = found.ok_or_else(|| reason::with_mechanics(level))?;
    Ok(Solution { key_order: level.replay(&route).key_order, figures, route })
}

/// The states that a series of searches may still meet, and the squares that it may still copy.
#[derive(Debug)]
pub struct Budget(pub usize);

impl Budget {
    /// The fewest steps that win `level`, unless the budget has run out.
    pub fn steps(&mut self, level: &Level) -> Result<Option<u64>, StateLimit> {
        self.least_figure(level, Objective::Shortest)
    }

    /// The same for the figure of any `objective`.
    pub fn least_figure(
        &mut self,
        level: &Level,
        objective: Objective,
    ) -> Result<Option<u64>, StateLimit> {
        self.0 = self.0.checked_sub(level.size().squares()).ok_or(StateLimit)?;
        if level.is_plain() {
            return Solver::new().least_figure(level, objective);
        }
        let (least, met) = least_by_states(level, objective);
        self.0 = self.0.saturating_sub(met);
        least
    }
}
