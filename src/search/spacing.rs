//! How unlike each other levels must be.

use std::fmt;
use std::str::FromStr;

use engine::expr::number;

/// The share of two levels' squares that differ, from 0 to 1. Written `0.05` or `5%`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Distance(pub(super) f64);

impl Distance {
    /// `share` as a distance, if it is from 0 to 1.
    pub fn new(share: f64) -> Option<Self> {
        (0.0..=1.0).contains(&share).then_some(Self(share))
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.0
    }
}

/// Text that is no [`Distance`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("write a share from 0 to 1, such as 0.05 or 5%")]
#[non_exhaustive]
pub struct DistanceError;

impl FromStr for Distance {
    type Err = DistanceError;

    fn from_str(text: &str) -> Result<Self, DistanceError> {
        number::share(text).map(Self).ok_or(DistanceError)
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The least distances between any two levels. Random levels differ several times as much as the
/// defaults ask, so those turn few away.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Spacing {
    /// Between their walls, traps and enemies: 5%.
    pub layout: Option<Distance>,
    /// Between their shortest routes: 10%.
    pub route: Option<Distance>,
}

impl Spacing {
    /// By [`Aspect`](super::Aspect).
    pub(crate) fn or_default(self) -> [Distance; 2] {
        [self.layout.unwrap_or(Distance(0.05)), self.route.unwrap_or(Distance(0.1))]
    }
}
