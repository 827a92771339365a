//! What the charts of the terminal and of the pages share.

use crate::stats::{Bar, Distribution};

/// A figure with at most three decimals, or three digits if it is so small that those would hide it.
pub fn number(figure: f64) -> String {
    match format!("{figure:.2e}").parse::<f64>() {
        Ok(small) if figure.abs() < 0.1 => (small + 0.0).to_string(),
        _ => crate::words::number(figure),
    }
}

/// After `~` if it is an estimate, which is never rounded again.
pub fn percentile(numbers: &Distribution, percent: u64) -> String {
    let is_estimate = numbers.percentile_digits().is_some() && (1..100).contains(&percent);
    match numbers.percentile(percent) {
        Some(value) if is_estimate => format!("~{value}"),
        Some(value) => number(value),
        None => "-".into(),
    }
}

/// `40-59`, or `7` for a bar of one value.
pub fn bar_label(bar: &Bar) -> String {
    if bar.low == bar.high {
        number(bar.low)
    } else {
        format!("{}-{}", number(bar.low), number(bar.high))
    }
}

/// A slot's target and, if it is filled, its value.
pub type Point = (f64, Option<f64>);

/// The least and the greatest of all targets and values.
pub fn extent(slots: &[Point]) -> (f64, f64) {
    let all = slots.iter().flat_map(|&(target, value)| [target, value.unwrap_or(target)]);
    all.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)))
}

/// What a level without a name is called wherever it is shown.
pub fn unnamed(index: u64) -> String {
    format!("Level {index}")
}
