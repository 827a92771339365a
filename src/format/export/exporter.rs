//! What a format's writer must do.

use super::error::ExportError;
use super::losses::Losses;
use crate::level::Level;
use crate::level::text::Rating;

/// Takes levels one at a time.
pub trait Exporter {
    /// Writes the level at `index` of its sequence. An unsolvable level has no `rating`.
    fn write(
        &mut self,
        level: &Level,
        index: u64,
        rating: Option<Rating>,
    ) -> Result<(), ExportError>;

    /// Completes the output, and returns notes on what the format could not hold.
    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError>;
}

/// A format that turns each level into bytes of its own.
pub(in crate::format) trait Draw {
    /// Who drops what is lost: `a CSV grid`.
    const HOLDER: &str;
    /// What stands between two levels in one file, if a file can hold more than one.
    const BETWEEN: Option<&str> = None;

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError>;
}
