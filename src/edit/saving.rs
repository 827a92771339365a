//! What a save may do, and what came of it.

use std::path::PathBuf;

use super::bookmark::Bookmark;
use crate::format::ReadOptions;
use crate::level::{Draft, Level};
use crate::solve::Solver;

/// What the user has agreed to. By default, to no loss at all.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SaveOptions {
    /// How the file was read.
    pub reading: ReadOptions,
    /// Whether to go on where the answer would be [`Saved::WouldLose`].
    pub accept_losses: bool,
    /// Whether a file that is in the way gives way: one of the same name, or a pack's edited export.
    pub force: bool,
}

/// What came of a save. Unless it is done, nothing was written.
#[derive(Debug, Clone)]
pub enum Saved {
    /// The level is on disk.
    Done {
        /// Its file or pack.
        path: PathBuf,
        /// The level as it now reads there.
        draft: Box<Draft>,
        /// For the next save.
        bookmark: Bookmark,
        /// A sentence for each thing that the user may want to know.
        remarks: Vec<String>,
    },
    /// Someone else has changed the file, or the pack's level, since it was opened.
    Overtaken {
        /// What is in its place now, if anything is. Saving to this replaces it.
        now: Option<Bookmark>,
        /// Whether that is still the level that was opened, and only the rest has changed.
        is_same_level: bool,
    },
    /// A sentence for each thing that would be lost.
    WouldLose(Vec<String>),
}

/// `level` with its field `par` worked out again, if it has an objective of its own.
pub(super) fn with_fresh_par(level: &Level, solver: Solver) -> Level {
    let mut level = level.clone();
    level.refresh_par(solver);
    level
}
