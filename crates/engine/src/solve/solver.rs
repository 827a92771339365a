//! The solver's questions, each put to the fastest way of flooding that can answer it.

use std::fmt;

use super::distances::{Reach, explore};
use super::held_karp::{OrderTable, Orders};
use super::idle_pieces::idle_pieces;
use super::kernel_distances::{BitboardDistances, WideDistances};
use super::queue_distances::QueueDistances;
use super::tour::count_best_orders;
use super::{KeyOrders, Objective, Problem, Tour};
use crate::buffer::Buffer;
use crate::grid::{Bitboard, Direction, Kernel, Padded, Pos};
use crate::level::{Canonical, Colours, Figures, Level, Player, Route};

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

    /// The fewest steps that win the level, if any do. Several times as fast as finding the route.
    pub fn steps(self, level: &Level) -> Option<u64> {
        let size = level.size();
        if !Bitboard::holds(size) && Bitboard::holds(size.transposed()) {
            return self.steps(&level.canonical().level);
        }
        self.least_figure(level, Objective::Shortest)
    }

    /// The least steps, cost or exposure that win the level, if any do, without finding the route.
    pub fn least_figure(self, level: &Level, objective: Objective) -> Option<u64> {
        self.least(&Problem::new(level), objective)
    }

    /// The best route under `objective`, or why there is none.
    ///
    /// Of routes that tie on all three figures it is the one whose letters come first in the
    /// alphabet once the level is turned to its canonical orientation.
    pub fn solve(self, level: &Level, objective: Objective) -> Result<Solution, Reason> {
        let canonical = level.canonical();
        let problem = Problem::new(&canonical.level);
        let tour = self.tour(&problem, objective).ok_or_else(|| self.reason(&canonical.level))?;
        let original = |&key| canonical.orientation.original_pos(level.size(), key);
        let key_order = tour.key_order.iter().map(original).collect();
        Ok(Solution { route: tour.original_route(&canonical), figures: tour.figures, key_order })
    }

    /// The best route from where `player` stands, with the keys that they hold.
    ///
    /// `None` if the level cannot be won from there; empty if it is won already.
    pub fn route_from(self, level: &Level, player: Player, objective: Objective) -> Option<Route> {
        if level.is_won(player) {
            return Some(Route::default());
        }
        let canonical @ Canonical { orientation, .. } = level.canonical();
        if !level.size().contains(player.pos()) {
            return None;
        }
        let turned = |pos| orientation.pos(level.size(), pos);
        let held = level.keys().iter().enumerate().filter(|&(key, _)| player.holds(key));
        let held: Vec<_> = held.map(|(_, &key)| turned(key)).collect();
        let player = canonical.level.player_at(turned(player.pos()), &held)?;
        let tour = self.tour(&Problem::resumed(&canonical.level, player), objective)?;
        Some(tour.original_route(&canonical))
    }

    /// The best next move for `player`: a game's hint button.
    ///
    /// ```
    /// use keymaze_engine::grid::{Direction, Pos};
    /// use keymaze_engine::level::Level;
    /// use keymaze_engine::solve::{Objective, Solver};
    ///
    /// let level: Level = "K.S.D".parse()?;
    /// let hint = |player| Solver::new().hint(&level, player, Objective::Shortest);
    /// assert_eq!(hint(level.player()), Some(Direction::Left));
    ///
    /// let with_key = level.player_at(Pos::new(2, 0), level.keys()).unwrap();
    /// assert_eq!(hint(with_key), Some(Direction::Right));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(self, level: &Level, player: Player, objective: Objective) -> Option<Direction> {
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

    /// The hazards and gates that, each taken alone, could be floor without shortening the best
    /// route. They are in reading order. `None` if the level is unsolvable.
    pub fn idle_pieces(self, level: &Level) -> Option<Vec<Pos>> {
        self.idle_squares(level).map(|idle| idle.to_vec())
    }

    pub(crate) fn idle_squares(self, level: &Level) -> Option<Buffer<Pos>> {
        idle_pieces(level, self.kernel)
    }

    /// What a player who takes every key that they can gets to.
    pub(crate) fn reach(self, problem: &Problem) -> Reach {
        with_distances!(self, problem, Objective::Shortest, distances => explore(distances, problem))
    }

    /// Why `level` is unsolvable. For one that is solvable, the answer means nothing.
    pub fn reason(self, level: &Level) -> Reason {
        let wins = |problem: &Problem| self.reach(problem).wins(problem);
        let ungated = || Problem::new(level).with_gates_open();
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

/// Why a level is unsolvable: the first of these that holds. It points to the setting to change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It stays so with hazards made floor, the closed door passable and all gates open.
    Walls,
    /// It stays so with the closed door passable and all gates open.
    Hazards,
    /// It stays so with all gates open.
    Door,
    /// Only gates are in the way.
    Gates,
}

impl Reason {
    /// The name of each, in order.
    pub const NAMES: [&str; 4] = ["walls", "hazards", "door", "gates"];

    /// `walls`, `hazards`, `door` or `gates`.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The reason in words.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Walls => "walls cut off a key or the door",
            Self::Hazards => "traps or enemies block every way to a key or the door",
            Self::Door => "a key lies behind the closed door",
            Self::Gates => "a gate that cannot be opened is in the way",
        })
    }
}

impl std::error::Error for Reason {}

/// What can be walked on once every key in reach is held. A door that blocks is not part of it.
pub struct Region {
    grid: Padded,
    reached: Vec<bool>,
}

impl Region {
    /// The region of a player who sets out from the start.
    pub fn of(level: &Level) -> Self {
        let problem = Problem::new(level);
        let mut distances = QueueDistances::new(&problem, Objective::Shortest);
        explore(&mut distances, &problem);
        Self { grid: Padded(level.size()), reached: distances.last_flood().reached().collect() }
    }

    /// Whether `pos` is part of it. No square beyond the edge is.
    pub fn contains(&self, pos: Pos) -> bool {
        self.grid.0.contains(pos) && self.reached[self.grid.index(pos)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_ends_at_the_edge() {
        let region = Region::of(&"S.\n.D".parse().unwrap());
        assert!(region.contains(Pos::new(0, 1)));
        for beyond in [Pos::new(3, 0), Pos::new(u16::MAX, u16::MAX)] {
            assert!(!region.contains(beyond), "{beyond}");
        }
    }
}
