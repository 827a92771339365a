//! The exact solver.
//!
//! A search over (square, keys held) defines the right answer. We reach the same one in three
//! stages: a [`Ground`](ground::Ground) floods from each key for the lengths of all legs, a
//! [`Plan`] orders the keys, and a [`Tour`] settles ties on the legs of the best orders alone.

mod board_ground;
mod ground;
mod objective;
mod orders;
mod plan;
mod quest;
mod queue_ground;
mod reason;
mod region;
mod repair;
mod steiner;
mod tour;

use board_ground::BoardGround;
pub use objective::{Objective, ObjectiveError};
use plan::Plan;
pub(crate) use quest::Quest;
use queue_ground::QueueGround;
pub use reason::Reason;
pub(crate) use region::Region;
pub use repair::Repair;
pub(crate) use tour::Tour;

use crate::grid::{Board, Direction, Kernel, Pos};
use crate::level::{Canonical, Figures, Level, Player, Route};

/// Evaluates `$work` with `$ground` bound to the fastest ground that can serve the quest.
macro_rules! on_ground {
    ($solver:expr, $quest:expr, $objective:expr, $ground:ident => $work:expr) => {
        if Board::holds($quest.level.size()) && $objective == Objective::Shortest {
            let $ground = &mut BoardGround::new($solver.kernel, $quest);
            $work
        } else {
            let $ground = &mut QueueGround::new($quest, $objective);
            $work
        }
    };
}

/// Solves levels exactly. It holds no state but its choice of [`Kernel`], so copy it freely.
///
/// ```
/// use keymaze::{Level, Objective, Reason, Solver};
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
        if !Board::holds(size) && Board::holds(size.transposed()) {
            return self.steps(&level.canonical().level);
        }
        self.least(&Quest::new(level), Objective::Shortest)
    }

    /// The best route under `objective`, or why there is none.
    ///
    /// Of routes that tie on all three figures it is the one whose letters come first in the
    /// alphabet once the level is turned to its canonical orientation.
    pub fn solve(self, level: &Level, objective: Objective) -> Result<Solution, Reason> {
        let canonical = level.canonical();
        let quest = Quest::new(&canonical.level);
        let tour = self.tour(&quest, objective).ok_or_else(|| self.reason(&canonical.level))?;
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
        let turned = |pos| level.size().contains(pos).then(|| orientation.pos(level.size(), pos));
        let keys = level.keys().iter().enumerate();
        let held: Vec<_> =
            keys.filter_map(|(i, &key)| turned(key).filter(|_| player.holds(i))).collect();
        let player = canonical.level.player_at(turned(player.pos())?, &held)?;
        let tour = self.tour(&Quest::resumed(&canonical.level, player), objective)?;
        Some(tour.original_route(&canonical))
    }

    /// The best next move for `player`: a game's hint button.
    ///
    /// ```
    /// use keymaze::{Direction, Level, Objective, Pos, Solver};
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
    pub(crate) fn least(self, quest: &Quest, objective: Objective) -> Option<u64> {
        let objective = objective.simplest_for(quest.level);
        let length =
            on_ground!(self, quest, objective, ground => Plan::new(ground, quest)?.total());
        Some(objective.first_figure(length))
    }

    pub(crate) fn tour(self, quest: &Quest, objective: Objective) -> Option<Tour> {
        let objective = objective.simplest_for(quest.level);
        on_ground!(self, quest, objective, ground => {
            Plan::new(ground, quest).map(|plan| Tour::new(ground, &plan, quest, objective))
        })
    }

    /// How many orders of first pickup give the fewest steps.
    pub(crate) fn best_orders(self, quest: &Quest) -> Option<u64> {
        on_ground!(self, quest, Objective::Shortest, ground => {
            Plan::new(ground, quest).map(|plan| orders::count(ground, &plan, quest))
        })
    }

    /// What a player who takes every key that they can gets to.
    pub(crate) fn reach(self, quest: &Quest) -> ground::Reach {
        on_ground!(self, quest, Objective::Shortest, ground => ground::explore(ground, quest))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
