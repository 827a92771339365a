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

pub use columns::{
    COLUMNS, Column, Columns, ColumnsError, Datum, Effort, Provenance, SPLIT_OPTION, Shape,
    default_tolerance, greatest_value, variables,
};
pub use difficulty::{DIFFICULTY_VERSION, Difficulty, Tier, Workload};
pub use measured::{Challenge, Measured, Rated, rate};
pub use split::{Split, SplitBy, SplitError};
pub use trickiness::{TRICKINESS_VERSION, Trickiness};
