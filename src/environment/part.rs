//! Which part of a split an environment plays, and which levels are in it.

use engine::level::{Level, LevelId};
use engine::measure::{Split, SplitBy};
use rustc_hash::FxHashSet;

use crate::job::OptionError;

/// The part that is played unless another is named, so that nothing trains on a test level unasked.
pub const USUAL_PART: &str = "train";
/// Stands for every level, unless a part has this name.
const ALL: &str = "all";
const USUAL_SPLIT: &str = "train=80,val=10,test=10";

pub struct Part {
    pub name: String,
    /// For the levels that have no label.
    split: Split,
    /// The keys of the levels that are labelled as another part. An unlabelled level with one of
    /// them would bring that part's layout into this one.
    taken: FxHashSet<LevelId>,
}

/// The part that a level is labelled as.
pub fn label(level: &Level) -> Option<&str> {
    level.labels().field("split").filter(|label| !label.is_empty())
}

impl Part {
    /// The part called `name`, of the `given` levels or of generated ones. `None` is every level.
    pub fn named(
        name: &str,
        split: Option<Split>,
        by: Option<SplitBy>,
        given: &[Level],
    ) -> Result<Option<Self>, OptionError> {
        let split = split.unwrap_or_else(|| USUAL_SPLIT.parse().expect("this is a split"));
        let by = by.unwrap_or(split.decided_by());
        let split = split.by(by);
        let needs_shares = given.is_empty() || given.iter().any(|level| label(level).is_none());
        let shared = split.names().filter(|_| needs_shares);
        let mut seen = FxHashSet::default();
        let names = shared.chain(given.iter().filter_map(label)).filter(|&name| seen.insert(name));
        let names = Vec::from_iter(names);
        if !names.contains(&name) {
            let choices = format!("{} or {ALL}", names.join(", "));
            return if name == ALL {
                Ok(None)
            } else {
                Err(OptionError::NoSuchPart(name.into(), choices))
            };
        }
        let is_elsewhere =
            |level: &&Level| needs_shares && label(level).is_some_and(|it| it != name);
        let taken = given.iter().filter(is_elsewhere).map(|level| split.key(level)).collect();
        Ok(Some(Self { name: name.to_owned(), split, taken }))
    }

    pub fn has(&self, level: &Level) -> bool {
        label(level).map_or_else(|| self.has_by_shares(level), |label| label == self.name)
    }

    /// Whether it would be in the part if it had no label.
    pub fn has_by_shares(&self, level: &Level) -> bool {
        let key = self.split.key(level);
        self.split.names().nth(self.split.place(key)) == Some(&self.name)
            && !self.taken.contains(&key)
    }
}
