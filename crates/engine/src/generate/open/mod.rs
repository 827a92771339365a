//! Layouts that are not mazes, and the tools that shape them.

pub(super) mod bars;
pub(super) mod floor;
mod halls;
mod noise;
mod rooms;

pub(super) use bars::bars;
pub(super) use floor::connect;
pub(super) use halls::{halls, open_doorway};
pub(super) use noise::{caves, drunkard, scatter, shuffled_tiles};
pub(super) use rooms::{add_doorways, chambers, rooms};
