//! Naming levels and squares in a report.

use engine::grid::Pos;
use engine::level::Level;

use crate::format::{Entry, Origin};

/// What to call a level in a message: its name or else its index, and its file.
pub fn describe(entry: &Entry) -> String {
    match entry.level.name() {
        Some(name) => format!("{name} in {}", entry.file),
        None => format!("level {} in {}", index(entry), entry.file),
    }
}

pub(super) fn index(entry: &Entry) -> u64 {
    entry.level.labels().index.unwrap_or(entry.position)
}

/// `the key at (3,4)`.
pub(super) fn thing_at(level: &Level, pos: Pos, origin: Origin) -> String {
    format!("the {} at ({})", level.tile(pos), origin.convert(level.size(), pos))
}

/// A square as JSON gives it.
pub(super) fn pair(level: &Level, pos: Pos, origin: Origin) -> [u16; 2] {
    let Pos { x, y } = origin.convert(level.size(), pos);
    [x, y]
}
