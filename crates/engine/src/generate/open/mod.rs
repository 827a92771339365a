//! Layouts that are not mazes, and the tools that shape them.

mod caves;
mod chambers;
mod connect;
mod drunkard;
pub(super) mod rim;
mod rooms;
mod scatter;

pub(super) use caves::caves;
pub(super) use chambers::{add_doorways, chambers};
pub(super) use connect::connect;
pub(super) use drunkard::drunkard;
pub(super) use rooms::rooms;
pub(super) use scatter::{deal, scatter};
