//! Summaries of any number of rows in bounded memory.

mod correlation;
mod distribution;
mod groups;
mod heat;
pub mod playtests;
mod summary;
mod table;

pub use correlation::{Correlations, rank_correlation};
pub use distribution::{Bar, Distribution};
pub use groups::Groups;
pub use heat::{Heat, HeatMap};
pub use summary::{Field, Share, Summary};
pub use table::{Table, TableError};

/// `number` to four places, which is all that a summary can claim.
pub fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
