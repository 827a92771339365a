//! Drawings for a terminal.

mod chart;
mod layout;
mod level;
mod overview;
mod picture;
mod summary;

pub use layout::{Ink, table, text, wrap};
pub use level::{findings, solution, verdict};
pub use overview::{bins, pack_overview, run_overview, solvability};
pub use picture::{Mark, Picture, ending, scene, status};
pub use summary::{comparison, stats, sweep};
