//! Writing to disk so that nothing is lost, whenever the process is killed or the power fails.

mod file;
mod journal;
pub mod steps;

pub use file::StagedFile;
pub use journal::WorkFolder;
