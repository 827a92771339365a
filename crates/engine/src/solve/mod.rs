//! The exact solver. A [`Solver`] finds routes, reasons and repairs, and a [`Guide`] answers for
//! every state of one level.
//!
//! A search over (square, keys held) defines the right answer. The solver reaches the same one in
//! three stages: `Distances` floods from each key for the lengths of all legs, an `OrderTable`
//! orders the keys, and a `Tour` settles ties on the legs of the best orders alone.

mod distances;
mod guide;
mod held_karp;
mod idle_pieces;
mod kernel_distances;
mod objective;
mod par;
mod problem;
mod pruned_orders;
mod queue_distances;
mod repair;
mod solver;
mod tour;

pub use guide::Guide;
pub(crate) use held_karp::KeyOrders;
pub use objective::Objective;
pub(crate) use problem::{KeySet, Problem};
pub use repair::Repair;
pub use solver::{Reason, Region, Solution, Solver};
pub(crate) use tour::Tour;
