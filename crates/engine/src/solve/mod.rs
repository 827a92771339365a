//! The exact solver.
//!
//! A search over (square, keys held) defines the right answer. We reach the same one in three
//! stages: [`Distances`](distances::Distances) floods from each key for the lengths of all legs, an
//! [`OrderTable`](held_karp::OrderTable) orders the keys, and a [`Tour`] settles ties on the legs of
//! the best orders alone.

mod best_orders;
mod bitboard_distances;
mod contours;
mod distances;
mod fewest_changes;
mod guide;
mod held_karp;
mod idle;
mod key_orders;
mod objective;
mod par;
mod problem;
mod pruned_orders;
mod queue_distances;
mod reason;
mod region;
mod repair;
mod solver;
mod steiner;
mod tour;
mod wide_distances;

pub use guide::Guide;
pub(crate) use key_orders::KeyOrders;
pub use objective::{Objective, ObjectiveError};
pub(crate) use problem::KeySet;
pub use problem::Problem;
pub use reason::Reason;
pub use region::Region;
pub use repair::Repair;
pub use solver::{Solution, Solver};
pub use tour::Tour;
