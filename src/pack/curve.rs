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
}
