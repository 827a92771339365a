//! The search over states, which is exact for any level. It knows no rule but [`Level::turn`].
//!
//! A [`StateGraph`] grows as far as a question needs. [`BestRoutes`] searches it forwards and stops
//! at the first win. [`Census`] and [`StateGuide`] need all of it, and work backwards from the win.
//!
//! [`Level::turn`]: crate::level::Level::turn

mod backward;
mod forward;
mod graph;
mod state_set;

pub(crate) use backward::{Census, StateGuide};
pub(crate) use forward::BestRoutes;
pub use graph::StateLimit;
pub(crate) use graph::{Edge, StateGraph};
pub(crate) use state_set::Node;
