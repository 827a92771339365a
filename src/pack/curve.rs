//! The target of each slot.

use serde::{Deserialize, Serialize};

use crate::search::Span;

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
