//! Runs on disk: their settings, their summaries, and output that is written safely.

mod error;
mod file;
mod folder;

pub use error::OutputError;
pub use file::{StagedFile, refuse_own_input};
pub use folder::{Replace, StagedFolder};
