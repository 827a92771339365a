//! Dividing levels into the parts of a data set.

use std::fmt;
use std::str::FromStr;

use crate::expr::number::Number;
use crate::level::text::named_choice;
use crate::level::{Label, Level, LevelId};

/// Named parts and their weights, written `train=80,val=10,test=10`.
#[derive(Debug, Clone, PartialEq)]
pub struct Split {
    parts: Vec<(Label, f64)>,
    by: SplitBy,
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

named_choice!(SplitBy, "way to split");

impl Split {
    /// The same parts, decided in this way.
    pub fn by(self, by: SplitBy) -> Self {
        Self { by, ..self }
    }

    /// Sets the level's `split` field. The level alone decides, so it lands in the same part in any
    /// batch, and by default so does every level with the same walls.
    pub fn assign(&self, level: &mut Level) {
        self.assign_by(self.key(level), level);
    }

    pub(crate) fn assign_by(&self, key: LevelId, level: &mut Level) {
        level.labels_mut().set_part(self.parts[self.place(key)].0.clone());
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn decided_by(&self) -> SplitBy {
        self.by
    }

    /// What decides the part of `level`.
    pub(crate) fn key(&self, level: &Level) -> LevelId {
        match self.by {
            SplitBy::Layout => level.layout_id(),
            SplitBy::Level => level.id(),
        }
    }

    /// The place among the parts of the one that `key` falls in.
    pub(crate) fn place(&self, key: LevelId) -> usize {
        let total: f64 = self.parts.iter().map(|part| part.1).sum();
        let mut point = (key.0 >> 11) as f64 / (1_u64 << 53) as f64 * total;
        let found = self.parts.iter().position(|(_, weight)| {
            point -= weight;
            point < 0.0
        });
        found.unwrap_or(self.parts.len() - 1)
    }
}

/// Text that is not a [`Split`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a part of its own with a share above 0; write it like train=80,val=10,test=10"
)]
pub struct SplitError(String);

impl FromStr for Split {
    type Err = SplitError;

    fn from_str(text: &str) -> Result<Self, SplitError> {
        let mut parts: Vec<(Label, f64)> = Vec::new();
        for written in text.split(',') {
            let malformed = || SplitError(written.to_owned());
            let (name, weight) = written.split_once('=').ok_or_else(malformed)?;
            let (name, weight) = (Label::new(name), Number::parse(weight).ok_or_else(malformed)?);
            let is_new = !name.as_str().is_empty() && parts.iter().all(|part| part.0 != name);
            if !(is_new && weight.written > 0.0 && weight.written < 1e15) {
                return Err(malformed());
            }
            parts.push((name, weight.written));
        }
        Ok(Self { parts, by: SplitBy::default() })
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<_> =
            self.parts.iter().map(|(name, weight)| format!("{name}={weight}")).collect();
        f.write_str(&parts.join(","))
    }
}
