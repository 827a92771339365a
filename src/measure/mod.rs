//! Figures about a level: the column table, difficulty and the simulated players.

#[cfg(feature = "cli")]
mod columns;
mod difficulty;
#[cfg(feature = "cli")]
mod explorer;
#[cfg(feature = "cli")]
mod layout;
#[cfg(feature = "cli")]
mod measured;
#[cfg(feature = "cli")]
mod slips;
#[cfg(feature = "cli")]
mod split;
mod walk;

pub(crate) use difficulty::DIFFICULTY_VERSION;
pub use difficulty::{Difficulty, Tier};
#[cfg(feature = "cli")]
pub(crate) use {
    columns::{COLUMNS, Column, Columns, Effort, Source, variables},
    measured::{Measured, Rated, rate},
    split::Split,
};
