//! The search over states, which is exact for any level.
//!
//! A [`StateGraph`] grows as far as a question needs. [`ShortestRoutes`] and [`BestRoutes`] search it
//! forwards and stop at the first win. [`Census`] and [`StateGuide`] need all of it, and work backwards
//! from the win.
//!
//! [`Level::turn`] defines every answer. Two fast paths, `move_table` and `floods`, reach the same ones
//! with less work, and `tests` holds them to that.
//!
//! [`Level::turn`]: crate::level::Level::turn

mod backward;
mod dijkstra;
mod floods;
mod graph;
mod layout;
mod move_table;
mod mover_tables;
mod shortest;
mod state_set;
#[cfg(test)]
mod tests;

pub(crate) use backward::{Census, StateGuide};
pub(crate) use dijkstra::BestRoutes;
pub(crate) use graph::StateGraph;
pub use graph::StateLimit;
pub(crate) use shortest::{ShortestRoutes, StepCount};
pub(crate) use state_set::Node;
