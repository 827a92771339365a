//! LDtk projects: the values of IntGrid layers, with entities on top.

mod definitions;
mod read;
mod revise;
mod write;

pub(super) use read::{detect, open};
pub(super) use revise::revise;
pub(super) use write::{Writer, is_shared};
