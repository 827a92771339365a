//! What the charts of the terminal and of the pages share.

use crate::stats::Bar;
use crate::words::number;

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
