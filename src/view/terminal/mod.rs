//! Drawings for a terminal.

mod chart;
mod game;
mod layout;
mod level;
mod overview;
mod picture;
mod scores;
mod summary;

pub use game::{Par, advice, ending, legend, scene, status};
pub use layout::{Ink, table, text, wrap};
pub use level::{findings, solution, verdict};
pub use overview::{bins, pack_overview, run_overview, solvability};
pub use picture::{Mark, Picture};
pub use scores::scores;
pub use summary::{comparison, stats, sweep};
