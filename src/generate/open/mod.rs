//! Layouts that are not mazes.

mod scatter;

pub(super) use scatter::{deal, scatter};
