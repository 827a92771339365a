//! How far a row is from meeting a condition, for a search to steer by.

use super::node::Node;
use super::value::Row;

/// Of a part that fails and gives no direction, such as one on words or on an empty cell.
const BLIND: f64 = 1.0;
/// Added to a gap, so that `x > 5` falls short at 5.
const LEAST: f64 = 1e-6;

impl Node {
    /// 0 if it holds. Otherwise the gap between a comparison's sides, as a share of its bound, so
    /// that parts in different units can be added.
    pub fn shortfall(&self, row: &impl Row) -> f64 {
        if self.holds(row) {
            return 0.0;
        }
        let number = |node: &Self| node.eval(row).number();
        let gap = |value: f64, bound: f64| (value - bound).abs() / bound.abs().max(1.0) + LEAST;
        let between = |sides: &[Self; 2]| match (&sides[0], sides.each_ref().map(number)) {
            (Self::Constant(_), [Some(bound), Some(value)]) | (_, [Some(value), Some(bound)]) => {
                gap(value, bound)
            }
            _ => BLIND,
        };
        match self {
            Self::All(parts) => parts.iter().map(|part| part.node.shortfall(row)).sum(),
            Self::Any(parts) => {
                parts.iter().map(|part| part.node.shortfall(row)).fold(f64::MAX, f64::min)
            }
            Self::Compare(sides, _) => between(sides),
            Self::Not(inner) => match &**inner {
                Self::Compare(sides, _) => between(sides),
                _ => BLIND,
            },
            Self::Within(parts) => match parts.each_ref().map(number) {
                [Some(value), Some(low), Some(high)] => {
                    gap(value, if value < low { low } else { high })
                }
                _ => BLIND,
            },
            _ => BLIND,
        }
    }
}
