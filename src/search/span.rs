//! A range of values.

use std::fmt;
use std::str::FromStr;

use engine::expr::number;

/// `20..85`, both ends included, or one number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    /// The least value.
    pub low: f64,
    /// The greatest.
    pub high: f64,
}

impl Span {
    /// Beyond this, whole numbers cannot all be told apart once they are scaled for rounding.
    pub(crate) const LARGEST: f64 = 1e15;

    /// Whether `value` is in it. It forgives the last bit, which sums of tenths do not keep.
    pub fn contains(self, value: f64) -> bool {
        self.low - 1e-9 <= value && value <= self.high + 1e-9
    }

    pub(crate) fn is_ordinary(self) -> bool {
        -Self::LARGEST < self.low && self.low <= self.high && self.high < Self::LARGEST
    }
}

/// Text that is no [`Span`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a range; write LOW..HIGH with the lower first, such as 20..85")]
pub struct SpanError(String);

impl FromStr for Span {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        let span = number::real_range(text).map(|(low, high)| Self { low, high });
        span.filter(|span| span.is_ordinary()).ok_or_else(|| SpanError(text.to_owned()))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}..{}", self.low, self.high)
    }
}
