//! A proportion, with its confidence interval.

use serde::Serialize;
use serde_json::json;

use super::tidy::tidy;

/// How often something held.
#[derive(Debug, Clone, Copy, Default)]
pub struct Share {
    /// The times that it held.
    pub count: u64,
    /// The times that it was tried.
    pub of: u64,
}

impl Share {
    #[inline]
    pub(super) fn add(&mut self, held: bool) {
        *self = Self { count: self.count + u64::from(held), of: self.of + 1 };
    }

    /// From 0 to 1.
    pub fn value(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// Wilson's 95% interval, which stays sensible near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let (share, trials) = (self.value(), self.of as f64);
        let centre = self.count as f64 + Z * Z / 2.0;
        let reach = Z * (trials * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        [centre - reach, centre + reach].map(|end| (end / (trials + Z * Z)).clamp(0.0, 1.0))
    }
}

impl Serialize for Share {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let interval = self.interval().map(tidy);
        json!({"count": self.count, "share": tidy(self.value()), "interval": interval})
            .serialize(serializer)
    }
}
