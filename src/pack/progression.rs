//! How many slots there are, and the target of each.

use serde::{Deserialize, Serialize};

use crate::config::as_text;
use crate::search::{Pool, Span};

/// How many slots there are and what they aim at.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Progression {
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

impl Progression {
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

    /// The targets. What was left to a default or to the `pools` is written into the progression.
    /// Those are in the order of their slots.
    pub(super) fn resolve_targets(&mut self, pools: &[&Pool]) -> Vec<f64> {
        if !self.targets.is_empty() {
            return self.targets.clone();
        }
        self.count = Some(self.slots());
        let ranges = pools.iter().filter_map(|pool| pool.range());
        let yielded = ranges.reduce(|first, next| Span { high: next.high.max(first.low), ..first });
        let range = *self.range.get_or_insert(yielded.unwrap_or(Span { low: 0.0, high: 0.0 }));
        let decimals = pools.iter().map(|pool| pool.decimals).max().unwrap_or(0);
        self.curve.get_or_insert_default().targets(range, self.slots() as usize, decimals)
    }

    /// The lowest and highest target, if they are known.
    pub(super) fn span(&self) -> Option<Span> {
        let targets = self.targets.iter().copied();
        self.range.or_else(|| {
            Some(Span { low: targets.clone().reduce(f64::min)?, high: targets.reduce(f64::max)? })
        })
    }

    /// Makes the progression say what slots with these `targets` are.
    pub(super) fn follow(&mut self, targets: &[f64]) {
        if !self.targets.is_empty() {
            self.targets = targets.to_vec();
        }
        if self.count.is_some() || self.slots() != targets.len() as u64 {
            self.count = Some(targets.len() as u64);
        }
    }

    /// What is wrong with it, if anything.
    pub(super) fn error(&self) -> Option<&'static str> {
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

    /// This progression where it says something, and `stored` where it does not.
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

/// How a pack's targets run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Curve {
    /// Evenly from low to high, and never down.
    #[default]
    Ramp,
    /// Climbs that each end in a breather and begin higher than the last.
    Waves,
    /// All in the middle of the range.
    Flat,
}

impl Curve {
    /// Every curve.
    pub const ALL: &[Self] = &[Self::Ramp, Self::Waves, Self::Flat];

    /// As a config file writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ramp => "ramp",
            Self::Waves => "waves",
            Self::Flat => "flat",
        }
    }

    /// The targets of `count` slots, rounded to `decimals` so that a level can meet them exactly.
    pub(super) fn targets(self, Span { low, high }: Span, count: usize, decimals: u8) -> Vec<f64> {
        let wave = (count.isqrt() + 1).max(3);
        let height = |slot: usize| match self {
            Self::Waves => slot / wave * (wave - 1) + slot % wave * 2,
            _ => slot,
        };
        let top = (0..count).map(height).max().unwrap_or(0).max(1) as f64;
        let share = |slot| if self == Self::Flat { 0.5 } else { height(slot) as f64 / top };
        let scale = f64::from(10_u32.pow(decimals.into()));
        (0..count)
            .map(|slot| ((low + (high - low) * share(slot)) * scale).round() / scale)
            .collect()
    }

    /// `count` more targets after `targets`, in the way that those have gone.
    pub(super) fn continued(self, targets: &[f64], count: usize) -> Vec<f64> {
        let falls: Vec<_> =
            (1..targets.len()).filter(|&slot| targets[slot] < targets[slot - 1]).collect();
        // Each new target is the one a period before it, raised by what a period adds.
        let (period, rise) = match (self, &falls[..]) {
            (Self::Flat, _) => (1, 0.0),
            (Self::Waves, [period, ..]) => (*period, targets[*period] - targets[0]),
            _ => (1, (targets[targets.len() - 1] - targets[0]) / (targets.len() - 1).max(1) as f64),
        };
        let mut all = targets.to_vec();
        for _ in 0..count {
            all.push(all[all.len() - period] + rise);
        }
        let rounded = |target: f64, scale: f64| (target * scale).round() / scale;
        let is_enough =
            |&scale: &f64| targets.iter().all(|&target| rounded(target, scale) == target);
        let scale = [1.0, 10.0, 100.0].into_iter().find(is_enough).unwrap_or(1_000.0);
        all[targets.len()..].iter().map(|&target| rounded(target, scale)).collect()
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn curves_fill_their_range() {
        let span = Span { low: 10.0, high: 50.0 };
        assert_eq!(Curve::Ramp.targets(span, 4, 1), [10.0, 23.3, 36.7, 50.0]);
        assert_eq!(Curve::Flat.targets(span, 2, 0), [30.0, 30.0]);
        assert_eq!(Curve::Waves.targets(span, 6, 0), [10.0, 23.0, 37.0, 23.0, 37.0, 50.0]);
        assert_eq!(Curve::Ramp.targets(span, 1, 0), [10.0]);
    }

    #[test]
    fn curves_go_on_as_they_went() {
        assert_eq!(Curve::Ramp.continued(&[10.0, 23.3, 36.7, 50.0], 2), [63.3, 76.7]);
        assert_eq!(
            Curve::Waves.continued(&[10.0, 20.0, 30.0, 20.0, 30.0], 4),
            [40.0, 30.0, 40.0, 50.0]
        );
        assert_eq!(Curve::Flat.continued(&[30.0, 30.0], 1), [30.0]);
        assert_eq!(Curve::Ramp.continued(&[7.0], 2), [7.0, 7.0]);
    }
}
