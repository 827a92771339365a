//! The exact solver. A [`Solver`] finds routes, reasons and repairs, and a [`Guide`] answers for
//! every state of one level.
//!
//! The search in `states` defines the right answer, and serves every level with mechanics. On a plain
//! level the solver reaches the same one far faster, in three stages: `Distances` floods from each
//! key for the lengths of all legs, an `OrderTable` orders the keys, and a `Tour` settles ties on the
//! legs of the best orders alone.

mod distances;
mod gate_graph;
mod gate_trials;
mod guide;
mod held_karp;
mod idle_pieces;
mod kernel_distances;
mod leg_guide;
mod objective;
mod par;
mod problem;
mod pruned_orders;
mod queue_distances;
mod reason;
mod region;
mod repair;
mod solver;
mod staged_legs;
mod states;
mod tour;

pub(crate) use gate_trials::GateTrials;
pub use guide::Guide;
pub(crate) use held_karp::KeyOrders;
pub use objective::Objective;
pub(crate) use problem::{KeySet, Problem};
pub use reason::Reason;
pub(crate) use reason::with_mechanics as reason_with_mechanics;
pub use region::Region;
pub use repair::Repair;
pub(crate) use solver::unless_cut_in_two;
pub use solver::{Budget, Solution, Solver};
pub use states::StateLimit;
pub(crate) use states::{Census, Node, ShortestRoutes, StateGraph, StepCount};
pub(crate) use tour::Tour;
