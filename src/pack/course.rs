//! How many slots there are, and what they aim at.

use serde::{Deserialize, Serialize};

use super::curve::Curve;
use crate::config::as_text;
use crate::search::{Pool, Span};

/// How many slots there are and what they aim at.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Course {
    /// Slots: 20.
    pub count: Option<u64>,
    /// The lowest and highest target: what the recipe yields.
    #[serde(with = "as_text::option")]
    pub range: Option<Span>,
    /// How the targets run: a ramp.
    pub curve: Option<Curve>,
    /// Each slot's target, in place of the three above.
    #[serde(
        deserialize_with = "as_text::list::deserialize",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub targets: Vec<f64>,
}

impl Course {
    pub(super) const KEYS: [&str; 4] = ["count", "range", "curve", "targets"];
    const DEFAULT_COUNT: u64 = 20;

    pub(super) fn slots(&self) -> u64 {
        if self.targets.is_empty() {
            self.count.unwrap_or(Self::DEFAULT_COUNT)
        } else {
            self.targets.len() as u64
        }
    }

    /// Whether the levels' values must never fall.
    pub(super) fn is_ramp(&self) -> bool {
        self.targets.is_empty() && self.curve.unwrap_or_default() == Curve::Ramp
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count.is_none()
            && self.range.is_none()
            && self.curve.is_none()
            && self.targets.is_empty()
    }

    /// The targets. What was left to a default or to the `pool` is written into the course.
    pub(super) fn settle(&mut self, pool: &Pool) -> Vec<f64> {
        if !self.targets.is_empty() {
            return self.targets.clone();
        }
        self.count = Some(self.slots());
        let range = *self.range.get_or_insert(pool.range().unwrap_or(Span { low: 0.0, high: 0.0 }));
        self.curve.get_or_insert_default().targets(range, self.slots() as usize, pool.decimals)
    }

    /// The lowest and highest target, if they are known.
    pub(super) fn span(&self) -> Option<Span> {
        let targets = self.targets.iter().copied();
        self.range.or_else(|| {
            Some(Span { low: targets.clone().reduce(f64::min)?, high: targets.reduce(f64::max)? })
        })
    }

    /// Makes the course say what slots with these `targets` are.
    pub(super) fn follow(&mut self, targets: &[f64]) {
        if !self.targets.is_empty() {
            self.targets = targets.to_vec();
        }
        if self.count.is_some() || self.slots() != targets.len() as u64 {
            self.count = Some(targets.len() as u64);
        }
    }

    /// What is wrong with it, if anything.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_listed = !self.targets.is_empty();
        if is_listed
            && (self.range.is_some()
                || self.curve.is_some()
                || self.count.is_some_and(|n| n != self.slots()))
        {
            Some("`targets` lists every slot; drop `count`, `range` and `curve`")
        } else if !self.targets.iter().all(|target| target.abs() < Span::LARGEST) {
            Some("`targets` must be ordinary numbers, such as 10,12,20")
        } else if self.range.is_some_and(|range| !range.is_ordinary()) {
            Some("`range` must be ordinary numbers with the lower first, such as 20..85")
        } else if self.slots() == 0 {
            Some("`count` must be 1 or more")
        } else {
            None
        }
    }

    /// This course where it says something, and `stored` where it does not.
    pub(super) fn over(&self, stored: &Self) -> Self {
        if self.is_empty() {
            return stored.clone();
        }
        if !self.targets.is_empty() {
            return self.clone();
        }
        Self {
            count: self.count.or(stored.count),
            range: self.range.or(stored.range),
            curve: self.curve.or(stored.curve),
            targets: Vec::new(),
        }
    }
}
