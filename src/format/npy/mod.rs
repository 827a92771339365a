//! NumPy arrays: one grid of tile codes, or a stack of them.

mod files;
mod minigrid;
mod read;
mod revise;
mod write;
mod written_out;

pub(super) use files::{COMPANIONS, MAGIC, is_addition, optional_files};
pub(super) use minigrid::open as open_minigrid;
pub(super) use read::open;
pub(super) use revise::revise;
pub(super) use write::Writer;
