//! Figures about a level: the column table, the two ratings and the simulated players.

mod columns;
mod difficulty;
mod explorer;
mod layout;
mod legs;
mod measured;
mod planner;
mod planner_states;
mod slips;
mod split;
mod trickiness;
mod walk;

#[cfg(feature = "cli")]
pub(crate) use columns::SPLIT_OPTION;
pub(crate) use columns::{
    COLUMNS, Datum, Effort, Shape, default_tolerance, greatest_value, variables,
};
pub use columns::{Column, Columns, ColumnsError, Provenance};
pub(crate) use difficulty::{DIFFICULTY_VERSION, Workload};
pub use difficulty::{Difficulty, Tier};
pub(crate) use measured::{Challenge, Measured, Rated, rate};
pub use split::{Split, SplitBy, SplitError};
pub(crate) use trickiness::TRICKINESS_VERSION;
pub use trickiness::Trickiness;
