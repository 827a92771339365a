//! NumPy arrays: one grid of tile codes, or a stack of them.

mod files;
mod header;
mod read;
mod write;

pub(super) use files::{COMPANIONS, MAGIC, costs_file};
pub(super) use read::open;
pub(super) use write::Writer;
