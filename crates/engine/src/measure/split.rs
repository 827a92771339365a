//! Dividing levels into the parts of a data set.

use std::fmt;
use std::str::FromStr;

use crate::expr::number::Number;
use crate::level::{Label, Level, LevelId};
use crate::named_choice;
use crate::words::ValueError;

/// Named parts and their weights, written `train=80,val=10,test=10` in any order.
#[derive(Debug, Clone, PartialEq)]
pub struct Split {
    /// In the order in which they divide the ids between them.
    parts: Vec<Part>,
    by: SplitBy,
}

#[derive(Debug, Clone, PartialEq)]
struct Part {
    name: Label,
    weight: f64,
    /// Its place among the parts as they were typed.
    typed: usize,
}

impl Part {
    /// Training comes first, then validation, then testing, and any other part by its name.
    fn rank(&self) -> (usize, String) {
        const STAGES: [&[&str]; 3] = [&["train"], &["val", "dev", "eval"], &["test"]];
        let name = self.name.as_str().to_lowercase();
        let stage = STAGES.iter().position(|stems| stems.iter().any(|stem| name.starts_with(stem)));
        (stage.unwrap_or(STAGES.len()), format!("{name} {}", self.name))
    }
}

/// What decides the part that a level lands in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum SplitBy {
    /// Its walls alone, so that no two parts share a layout.
    #[default]
    Layout,
    /// All of it, for levels that differ in little but their keys and hazards.
    Level,
}

impl SplitBy {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Layout, Self::Level];

    /// `layout` or `level`.
    pub fn name(self) -> &'static str {
        ["layout", "level"][self as usize]
    }
}

named_choice!(SplitBy, "a way to split");

impl Split {
    /// The same parts, decided in this way.
    pub fn by(self, by: SplitBy) -> Self {
        Self { by, ..self }
    }

    /// The same parts as version 1 has them, where their order counts.
    pub fn in_typed_order(mut self) -> Self {
        self.parts.sort_by_key(|part| part.typed);
        self
    }

    /// How many of so many `levels` go to each part: its share, to the nearest whole level, and at
    /// least one if there are enough.
    pub fn quotas(&self, levels: u64) -> Vec<u64> {
        let exact = Vec::from_iter(self.shares().map(|share| share * levels as f64));
        let least = u64::from(levels >= exact.len() as u64);
        let mut quotas = Vec::from_iter(exact.iter().map(|&exact| (exact as u64).max(least)));
        let levels = u128::from(levels);
        while let given = quotas.iter().copied().map(u128::from).sum::<u128>()
            && given != levels
        {
            let excess = |place: &usize| quotas[*place] as f64 - exact[*place];
            let by_excess = |a: &usize, b: &usize| excess(a).total_cmp(&excess(b));
            let places = (0..quotas.len()).filter(|&place| given < levels || quotas[place] > least);
            let place =
                if given < levels { places.min_by(by_excess) } else { places.max_by(by_excess) };
            let Some(place) = place else { break };
            quotas[place] = if given < levels { quotas[place] + 1 } else { quotas[place] - 1 };
        }
        quotas
    }

    /// The share of each part, from 0 to 1.
    pub fn shares(&self) -> impl Iterator<Item = f64> {
        let total = self.total();
        self.parts.iter().map(move |part| part.weight / total)
    }

    fn total(&self) -> f64 {
        self.parts.iter().map(|part| part.weight).sum()
    }

    /// Sets the level's `split` field. The level alone decides, so it lands in the same part in any
    /// batch, and by default so does every level with the same walls.
    pub fn assign(&self, level: &mut Level) {
        self.assign_by(self.key(level), level);
    }

    /// Like [`assign`](Self::assign), for a level whose [key](Self::key) is known.
    pub fn assign_by(&self, key: LevelId, level: &mut Level) {
        level.labels_mut().set_part(self.parts[self.place(key)].name.clone());
    }

    /// The names of the parts, in the order in which they divide the ids.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|part| part.name.as_str())
    }

    /// What decides a level's part.
    pub fn decided_by(&self) -> SplitBy {
        self.by
    }

    /// What decides the part of `level`.
    pub fn key(&self, level: &Level) -> LevelId {
        match self.by {
            SplitBy::Layout => level.layout_id(),
            SplitBy::Level => level.id(),
        }
    }

    /// The place among the parts of the one that `key` falls in.
    pub fn place(&self, key: LevelId) -> usize {
        let mut point = (key.0 >> 11) as f64 / (1_u64 << 53) as f64 * self.total();
        let found = self.parts.iter().position(|part| {
            point -= part.weight;
            point < 0.0
        });
        found.unwrap_or(self.parts.len() - 1)
    }
}

impl FromStr for Split {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let mut parts: Vec<Part> = Vec::new();
        for written in text.split(',') {
            let malformed = || {
                ValueError::new(format!(
                    "{written:?} is not a part of its own with a share above 0; write it like \
                     train=80,val=10,test=10"
                ))
            };
            let (name, weight) = written.split_once('=').ok_or_else(malformed)?;
            let name = Label::new(name);
            let weight = Number::parse(weight).ok_or_else(malformed)?;
            let is_new = !name.as_str().is_empty() && parts.iter().all(|part| part.name != name);
            if !(is_new && weight.written > 0.0 && weight.written < 1e15) {
                return Err(malformed());
            }
            parts.push(Part { name, weight: weight.written, typed: parts.len() });
        }
        parts.sort_by_cached_key(Part::rank);
        Ok(Self { parts, by: SplitBy::default() })
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = self.parts.iter().map(|part| format!("{}={}", part.name, part.weight));
        f.write_str(&Vec::from_iter(parts).join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotas_add_up_and_leave_no_part_empty_that_can_be_filled() {
        let quotas = |split: &str, levels| split.parse::<Split>().unwrap().quotas(levels);
        assert_eq!(quotas("test=10,train=80,val=10", 20), [16, 2, 2]);
        assert_eq!(quotas("train=80,val=10,test=10", 5), [3, 1, 1]);
        assert_eq!(quotas("train=80,val=10,test=10", 2), [2, 0, 0]);
        assert_eq!(quotas("a=1,b=1,c=1", 100), [34, 33, 33]);
        assert_eq!(quotas("train=0.7,test=0.3", 10), [7, 3]);
        assert_eq!(quotas("a=1,b=1", u64::MAX).iter().sum::<u64>(), u64::MAX);
    }
}
