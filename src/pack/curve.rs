//! The target of each slot.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Curve {
    /// Evenly from low to high, and never down
    #[default]
    Ramp,
    /// Climbs that each end in a breather and begin higher than the last
    Waves,
    /// All in the middle of the range
    Flat,
}

impl Curve {
    /// The targets of `count` slots, rounded to `decimals` so that a level can meet them exactly.
    pub fn targets(self, Span { low, high }: Span, count: usize, decimals: u8) -> Vec<f64> {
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

/// `20..85`, both ends included, or one number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    /// Forgives the last bit, which sums of tenths do not keep.
    pub fn contains(self, value: f64) -> bool {
        self.low - 1e-9 <= value && value <= self.high + 1e-9
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a range; write LOW..HIGH with the lower first, such as 20..85")]
pub struct SpanError(String);

impl FromStr for Span {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match [low, high].map(|end| end.trim().parse::<f64>().ok().filter(|end| end.abs() < 1e15)) {
            [Some(low), Some(high)] if low <= high => Ok(Self { low, high }),
            _ => Err(SpanError(text.to_owned())),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}..{}", self.low, self.high)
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
