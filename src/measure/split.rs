//! Dividing levels into the parts of a data set.

use std::fmt;
use std::str::FromStr;

use crate::expr::number::Number;
use crate::level::{Label, Level, LevelId};

/// Named parts and their weights, written `train=80,val=10,test=10`.
#[derive(Debug, Clone, PartialEq)]
pub struct Split(Vec<(Label, f64)>);

impl Split {
    /// Sets the level's `split` field. The layout alone decides, so levels that share their walls
    /// always share a part.
    pub fn assign(&self, level: &mut Level) {
        let part = self.part(level.layout_id()).clone();
        level.labels_mut().set_field("split", part);
    }

    fn part(&self, layout: LevelId) -> &Label {
        let total: f64 = self.0.iter().map(|part| part.1).sum();
        let mut point = (layout.0 >> 11) as f64 / (1_u64 << 53) as f64 * total;
        let found = self.0.iter().find(|(_, weight)| {
            point -= weight;
            point < 0.0
        });
        &found.unwrap_or(&self.0[self.0.len() - 1]).0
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
        Ok(Self(parts))
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<_> =
            self.0.iter().map(|(name, weight)| format!("{name}={weight}")).collect();
        f.write_str(&parts.join(","))
    }
}
