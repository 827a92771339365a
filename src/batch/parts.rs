//! The parts of a split, and how full each one is.

use std::collections::HashSet;

use engine::level::LevelId;
use engine::measure::{Split, SplitBy};
use serde::Serialize;

use crate::job::Notice;

/// Among more different layouts than this, the shares hold well enough.
const FEW: usize = 64;
/// After so many levels in a row for full parts, all of those few layouts, no other is likely to come.
const PATIENCE: u64 = 10_000;

/// One part of a split.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// What the split calls it.
    pub name: String,
    /// Its share of the levels that were asked for, if a number of them was.
    pub quota: Option<u64>,
    /// The levels that it got.
    pub kept: u64,
}

impl Part {
    /// How many levels it lacks of its quota.
    pub fn missing(&self) -> u64 {
        self.quota.map_or(0, |quota| quota - self.kept)
    }
}

/// A count of the levels in each part.
pub struct Parts {
    split: Split,
    pub parts: Vec<Part>,
    /// What decided their parts, until there are more than [`FEW`].
    keys: HashSet<LevelId>,
    /// Since the last level that was kept.
    turned_away: u64,
}

impl Parts {
    /// With `levels`, each part takes just its share of so many.
    pub fn new(split: Split, levels: Option<u64>) -> Self {
        let quotas = levels.map(|levels| split.quotas(levels)).unwrap_or_default();
        let part = |(place, name): (usize, &str)| Part {
            name: name.to_owned(),
            quota: quotas.get(place).copied(),
            kept: 0,
        };
        Self {
            parts: split.names().enumerate().map(part).collect(),
            split,
            keys: HashSet::new(),
            turned_away: 0,
        }
    }

    /// Whether the part that `key` decides has all the levels that it takes.
    pub fn is_full(&self, key: LevelId) -> bool {
        let part = &self.parts[self.split.place(key)];
        part.quota == Some(part.kept)
    }

    /// Counts a level whose part was decided by `key`.
    pub fn add(&mut self, key: LevelId) {
        self.parts[self.split.place(key)].kept += 1;
        self.turned_away = 0;
        self.note(key);
    }

    /// Counts a level whose part is full.
    pub fn turn_away(&mut self, key: LevelId) {
        self.turned_away += 1;
        self.note(key);
    }

    /// Whether the parts that lack levels will never get them.
    pub fn are_stuck(&self) -> bool {
        self.turned_away >= PATIENCE && self.keys.len() <= FEW
    }

    fn note(&mut self, key: LevelId) {
        if self.keys.len() <= FEW {
            self.keys.insert(key);
        }
    }

    /// A notice, if so few layouts decide the parts that their shares do not hold.
    pub fn too_alike(&self) -> Option<Notice> {
        let (total, keys) = (self.parts.iter().map(|part| part.kept).sum::<u64>(), self.keys.len());
        let is_exact = self.parts.iter().all(|part| part.quota == Some(part.kept));
        let are_few = self.parts.len() > 1 && (1..=FEW).contains(&keys) && total >= 2 * keys as u64;
        (are_few && !is_exact || self.are_stuck()).then(|| Notice::SplitOfFew {
            parts: self.parts.iter().map(|part| (part.name.clone(), part.kept)).collect(),
            different: keys,
            by_layout: self.split.decided_by() == SplitBy::Layout,
        })
    }
}
