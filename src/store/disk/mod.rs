//! Writing to disk so that nothing is lost, whenever the process is killed or the power fails.

mod file;
mod journal;
pub mod steps;
mod work;

pub use file::StagedFile;
pub use work::Work;
