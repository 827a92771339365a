//! NumPy arrays: one grid of tile codes, or a stack of them.

mod array;
mod files;
mod header;
mod labels;
mod read;
mod revise;
mod rules;
mod write;

pub(super) use files::{COMPANIONS, MAGIC, is_addition, optional_files};
pub(super) use read::open;
pub(super) use revise::revise;
pub(super) use write::Writer;
