//! Drawings for a terminal.

pub mod batch;
pub mod chart;
mod ink;
pub mod layout;
pub mod pack;
pub mod review;
pub mod scene;
pub mod solution;
pub mod summary;

pub use super::picture::{Mark, Picture};
pub use ink::Ink;
