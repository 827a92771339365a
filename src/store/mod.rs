//! Where files are read from and written to: in memory, or safely on disk.

#[cfg(feature = "folders")]
mod disk;
#[cfg(feature = "folders")]
mod file;
mod folder;
mod names;
mod replace;
mod source;
mod staged;

#[cfg(feature = "folders")]
pub(crate) use file::{StagedFile, refuse_own_input};
pub(crate) use folder::file_stem;
pub use folder::{Folder, Output};
pub(crate) use names::{CONFIG, LEVELS, PACK, STATS, SUMMARY};
pub(crate) use replace::Replace;
pub use source::Source;
pub(crate) use staged::Staged;
pub use staged::Written;
