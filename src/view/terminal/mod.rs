//! Drawings for a terminal.

pub mod batch;
pub mod chart;
pub mod comparison;
mod ink;
pub mod layout;
pub mod pack;
mod picture;
pub mod review;
pub mod scene;
pub mod solution;
pub mod summary;

pub use ink::Ink;
pub use picture::{Mark, Picture};
