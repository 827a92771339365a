//! Rounding for reports.

/// `number` to four places, which is all that a summary can claim.
pub fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
