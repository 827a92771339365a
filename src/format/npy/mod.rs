//! NumPy arrays: one grid of tile codes, or a stack of them.

mod array;
mod files;
mod header;
mod labels;
mod read;
mod revise;
mod write;

#[cfg(feature = "folders")]
pub(super) use files::optional_files;
pub(super) use files::{COMPANIONS, MAGIC, is_addition, is_optional};
pub(super) use read::open;
pub(super) use revise::revise;
pub(super) use write::Writer;
