//! Rounding for reports.

/// `number` to four places, which is all that a summary can claim.
pub fn tidy(number: f64) -> f64 {
    rounded(number, 4)
}

pub fn rounded(number: f64, places: u8) -> f64 {
    let scale = 10_u64.pow(places.into()) as f64;
    (number * scale).round() / scale + 0.0
}
