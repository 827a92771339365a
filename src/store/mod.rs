//! Where files are read from and written to: in memory, or safely on disk.
//!
//! One rule holds for every output: keymaze replaces or deletes only what it wrote and nobody has
//! changed since, unless it is told to [overwrite](Overwrite) more. A folder changes all at once or
//! not at all, and a write that was cut short is finished or undone by the next call.

mod compare;
#[cfg(feature = "folders")]
pub(crate) mod disk;
mod folder;
mod rule;
mod staged;

pub(crate) use compare::{Checksums, FileState, is_as_written, is_equivalent};
#[cfg(feature = "folders")]
pub(crate) use disk::StagedFile;
pub(crate) use folder::{
    AVOIDED, CONFIG, CORE, GIVEN, LEVELS, PACK, STATS, SUMMARY, Scratch, WORK, file_stem,
    scratch_file, stays_inside,
};
pub use folder::{Folder, Source};
pub use rule::Overwrite;
pub(crate) use rule::Permission;
pub use staged::{Output, Written};
pub(crate) use staged::{Staged, recover};
