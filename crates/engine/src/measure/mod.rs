//! Figures about a level: the column table, the two ratings and the simulated players.

mod clumsy;
mod column;
mod columns;
mod difficulty;
mod explorer;
mod measured;
mod planner;
mod split;
mod states;
mod structure;
mod trickiness;
mod walker;

pub use column::{CellType, CellValue, Column, Effort, Provenance};
pub use columns::{
    COLUMNS, Columns, ColumnsError, SPLIT_OPTION, default_tolerance, greatest_value, variables,
};
pub use difficulty::{DIFFICULTY_VERSION, Difficulty, Tier, Workload};
pub use measured::{Challenge, Measured, Meter, Rated, rate};
pub use split::{Split, SplitBy};
pub use trickiness::{TRICKINESS_VERSION, Trickiness, TrickinessVersion};
pub(crate) use walker::Walk;
