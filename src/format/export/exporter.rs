//! What a format's writer must do.

use engine::level::Level;
use engine::level::text::Rating;

use super::error::ExportError;
use super::losses::Losses;

/// Takes levels one at a time.
pub trait Exporter {
    /// Writes the level at `index` of its sequence. An unsolvable level has no `rating`.
    fn write(
        &mut self,
        level: &Level,
        index: u64,
        rating: Option<Rating>,
    ) -> Result<(), ExportError>;

    /// The files that would hold `level` alone if it were filed under `number`. There are none if
    /// the format keeps all its levels together.
    fn files_of(&self, _number: u64, _level: &Level) -> Vec<String> {
        Vec::new()
    }

    /// Files the next level under `number`, and not under its place in the sequence. A pack's levels
    /// keep their files this way when they move.
    fn number_next(&mut self, _number: u64) {}

    /// Counts the next level in without writing it, as [its files](Self::files_of) are there already.
    fn pass_next(&mut self) {}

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
