//! Whether a split gave each of its parts a fair share.

use std::collections::HashSet;

use crate::job::Notice;
use crate::level::LevelId;
use crate::measure::{Split, SplitBy};

/// Among more different layouts than this, the shares hold well enough.
const FEW: usize = 64;

/// A count of the levels in each part.
pub struct Parts {
    split: Split,
    levels: Vec<u64>,
    /// What decided their parts, until there are more than [`FEW`].
    keys: HashSet<LevelId>,
}

impl Parts {
    pub fn new(split: Split) -> Self {
        Self { levels: vec![0; split.names().count()], split, keys: HashSet::new() }
    }

    /// Counts a level whose part was decided by `key`.
    pub fn add(&mut self, key: LevelId) {
        self.levels[self.split.place(key)] += 1;
        if self.keys.len() <= FEW {
            self.keys.insert(key);
        }
    }

    /// What is wrong, if a part is empty or a few layouts decide the shares.
    pub fn complaint(&self) -> Option<Notice> {
        let (total, keys) = (self.levels.iter().sum::<u64>(), self.keys.len());
        let parts = self.split.names().map(String::from).zip(self.levels.iter().copied()).collect();
        if self.levels.len() > 1 && (1..=FEW).contains(&keys) && total >= 2 * keys as u64 {
            let by = self.split.decided_by();
            return Some(Notice::SplitOfFew {
                parts,
                different: keys,
                by_layout: by == SplitBy::Layout,
            });
        }
        (total > 0 && self.levels.contains(&0)).then_some(Notice::SplitWithEmptyPart(parts))
    }
}
