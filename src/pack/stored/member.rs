//! A level of a pack, as its files need it.

use std::sync::OnceLock;

use engine::level::Level;
use engine::measure::{Rated, rate};
use engine::solve::Solver;

/// What a level is known by outside the pack. It stays when the level moves, and passes to a level
/// that replaces it, so that scenes and saved games still find it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Filing {
    /// In the names of its export files, and in its Unity GUID.
    pub number: u64,
    /// In its name, and the `index` in files of its own. In an incomplete pack of version 1, and
    /// only there, this is not the number.
    pub index: u64,
}

impl Filing {
    pub fn under(number: u64) -> Self {
        Self { number, index: number }
    }
}

pub struct Member<'a> {
    /// Its `index` is its slot.
    pub level: &'a Level,
    pub filing: Filing,
    /// Its cells in the user's own columns.
    pub cells: &'a [String],
    pub rated: OnceLock<Option<Rated>>,
}

impl<'a> Member<'a> {
    pub fn new(level: &'a Level, filing: Filing) -> Self {
        Self { level, filing, cells: &[], rated: OnceLock::new() }
    }

    pub fn rated(&self, solver: Solver) -> Option<&Rated> {
        self.rated.get_or_init(|| rate(self.level, solver)).as_ref()
    }
}
