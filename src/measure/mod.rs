//! Figures about a level: the column table, difficulty and the simulated players.

mod columns;
mod difficulty;
mod explorer;
mod layout;
mod measured;
mod slips;
mod split;
mod walk;

pub(crate) use columns::Provenance as Source;
pub(crate) use columns::{COLUMNS, Effort, SPLIT_OPTION, variables};
pub use columns::{Column, Columns, ColumnsError, Provenance};
pub(crate) use difficulty::DIFFICULTY_VERSION;
pub use difficulty::{Difficulty, Tier};
pub(crate) use measured::{Measured, Rated, rate};
pub use split::{Split, SplitError};
