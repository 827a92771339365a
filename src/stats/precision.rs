//! How finely a distribution tells its values apart.

/// Up to so many bits of a value's units are kept under [`Precision::Coarse`].
pub const COARSE_BITS: u32 = 12;
/// So many decimal digits tell any two floats apart.
pub const ALL_DIGITS: u8 = 17;

/// Each keeps the values in order, so a percentile of reduced values is the reduced percentile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Exact,
    /// So many leading digits. The rest are cut off and not rounded, so that to cut twice is to cut
    /// once, and every digit that is left is true.
    Digits(u8),
    /// The middle of a bucket 0.05% wide.
    Coarse,
}

impl Precision {
    /// What `value` is counted as, in a column with `scale` units in 1.
    pub fn reduce(self, value: f64, scale: f64) -> f64 {
        match self {
            Self::Exact => value,
            Self::Digits(digits) => leading_digits(value, digits),
            Self::Coarse => {
                let units = units(value, scale);
                let bits = u64::BITS - units.unsigned_abs().leading_zeros();
                let dropped = bits.saturating_sub(COARSE_BITS);
                (units >> dropped << dropped | 1 << dropped >> 1) as f64 / scale
            }
        }
    }
}

/// The nearest whole number of units.
#[inline]
pub fn units(value: f64, scale: f64) -> i64 {
    (value * scale + 0.5_f64.copysign(value)).clamp(-1e18, 1e18) as i64
}

/// By way of text, since arithmetic would find 0.29 to begin with 28.
fn leading_digits(value: f64, digits: u8) -> f64 {
    let mut text = format!("{:e}", value.abs());
    let (Some(exponent), kept) = (text.find('e'), usize::from(digits) + ".".len()) else {
        return value;
    };
    text.replace_range(kept.min(exponent)..exponent, "");
    text.parse().map_or(value, |cut: f64| cut.copysign(value))
}
