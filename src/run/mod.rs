//! Runs on disk: their settings, their summaries, and output that is written safely.

pub mod config;
mod error;
mod file;
mod folder;
mod settings;
mod summary;
pub mod sweep;
mod writer;

pub use error::OutputError;
pub use file::{StagedFile, refuse_own_input};
pub use folder::{Replace, StagedFolder};
pub use settings::RunSettings;
pub use summary::RunSummary;
pub use writer::{LEVELS, PACK, RunWriter, STATS, SUMMARY};
