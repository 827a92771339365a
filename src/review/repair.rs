//! What mending a level changed.

use engine::level::Level;
use engine::solve::{Repair, Solver};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::describe::{index, pair, thing_at};
use crate::format::{Entry, Origin};

/// A level, and the least that makes it solvable.
#[derive(Debug)]
#[non_exhaustive]
pub struct RepairReport {
    /// The level as it was read.
    pub entry: Entry,
    /// `None` if its gates or its closed door are in the way, which no clearing of squares mends.
    pub repair: Option<Repair>,
    origin: Origin,
}

impl RepairReport {
    pub(crate) fn new(entry: Entry, origin: Origin, solver: Solver) -> Self {
        Self { repair: solver.repair(&entry.level), entry, origin }
    }

    /// The mended level, or the level as it was if it cannot be mended.
    pub fn level(&self) -> &Level {
        self.repair.as_ref().map_or(&self.entry.level, |repair| &repair.level)
    }

    /// Each thing that was cleared, in words: `the wall at (3,4)`.
    pub fn changes(&self) -> impl Iterator<Item = String> {
        let cleared = self.repair.iter().flat_map(|repair| &repair.cleared);
        cleared.map(|&pos| thing_at(&self.entry.level, pos, self.origin))
    }
}

impl Serialize for RepairReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (level, repair) = (&self.entry.level, self.repair.as_ref());
        let cleared = repair.iter().flat_map(|repair| &repair.cleared);
        let object = json!({
            "file": &*self.entry.file,
            "index": index(&self.entry),
            "name": level.name(),
            "solvable": repair.is_some(),
            "cleared": Vec::from_iter(cleared.map(|&pos| pair(level, pos, self.origin))),
            "minimal": repair.map(|repair| repair.minimal),
            "level": self.level().to_string(),
        });
        object.serialize(serializer)
    }
}
