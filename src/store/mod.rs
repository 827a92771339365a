//! Where files are read from and written to: in memory, or safely on disk.
//!
//! One rule holds for every output: keymaze replaces or deletes only what it wrote and nobody has
//! changed since, unless it is told to [overwrite](Overwrite) more. A folder changes all at once or
//! not at all, and a write that was cut short is finished or undone by the next call.

mod case;
mod checksums;
mod compare;
#[cfg(feature = "folders")]
pub(crate) mod disk;
mod folder;
mod names;
mod output;
mod rule;
mod scratch;
mod source;
mod staged;

pub(crate) use checksums::Checksums;
pub(crate) use compare::{is_as_written, stands_for};
#[cfg(feature = "folders")]
pub(crate) use disk::StagedFile;
pub use folder::Folder;
pub(crate) use folder::{file_stem, stays_inside};
pub(crate) use names::{AVOIDED, CONFIG, CORE, GIVEN, LEVELS, PACK, STATS, SUMMARY, WORK};
pub use output::Output;
pub use rule::Overwrite;
pub(crate) use rule::{FileState, Permission};
pub(crate) use scratch::{Scratch, scratch_file};
pub use source::Source;
pub use staged::Written;
pub(crate) use staged::{Staged, recover};
