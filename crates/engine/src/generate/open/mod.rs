//! Layouts that are not mazes, and the tools that shape them.

pub(super) mod floor;
mod noise;
mod rooms;

pub(super) use floor::connect;
pub(super) use noise::{caves, drunkard, scatter, shuffled_tiles};
pub(super) use rooms::{add_doorways, chambers, rooms};
