//! Levels and summaries for eyes: terminal drawings and HTML pages.

mod axes;
pub mod batch;
pub mod chart;
pub mod html;
mod ink;
pub mod layout;
mod picture;
pub mod review;
pub mod scene;
pub mod solution;
pub mod summary;

pub use ink::Ink;
pub use picture::{Mark, Picture};
