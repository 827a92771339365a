//! The distribution of one column of numbers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::tidy::tidy;

/// Values of fewer units than this are counted exactly; larger ones to this many significant bits.
const EXACT_BITS: u32 = 12;

/// The values of one column: exact moments, and a histogram of bounded size whose percentiles are within 0.025%.
#[derive(Debug, Clone)]
pub struct Distribution {
    /// Units in 1: the histogram's resolution.
    scale: f64,
    count: u64,
    /// Sums are of differences from the first value, which keeps them from cancelling.
    first: f64,
    sum: f64,
    sum_of_squares: f64,
    least: f64,
    most: f64,
    small: Vec<u64>,
    others: BTreeMap<i64, u64>,
}

/// The values from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bar {
    /// The least value that it covers.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// How many values it holds.
    pub count: u64,
}

impl Distribution {
    /// For values with `decimals` digits after the point.
    pub(crate) fn new(decimals: u8) -> Self {
        Self {
            scale: 10_u32.pow(decimals.into()).into(),
            count: 0,
            first: 0.0,
            sum: 0.0,
            sum_of_squares: 0.0,
            least: f64::INFINITY,
            most: f64::NEG_INFINITY,
            small: Vec::new(),
            others: BTreeMap::new(),
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        if self.count == 0 {
            self.first = value;
        }
        self.count += 1;
        self.sum += value - self.first;
        self.sum_of_squares += (value - self.first) * (value - self.first);
        (self.least, self.most) = (self.least.min(value), self.most.max(value));

        let units = (value * self.scale + 0.5_f64.copysign(value)).clamp(-1e18, 1e18) as i64;
        if (0..1 << EXACT_BITS).contains(&units) {
            self.small.resize(self.small.len().max(units as usize + 1), 0);
            self.small[units as usize] += 1;
        } else {
            let dropped = (units.unsigned_abs().ilog2() + 1).saturating_sub(EXACT_BITS);
            *self.others.entry(units >> dropped << dropped | 1 << dropped >> 1).or_default() += 1;
        }
    }

    /// How many values there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.first + self.sum / self.count as f64)
    }

    /// The sample standard deviation.
    pub fn deviation(&self) -> Option<f64> {
        let count = self.count as f64;
        let squares = (self.sum_of_squares - self.sum * self.sum / count).max(0.0);
        (self.count > 1).then(|| (squares / (count - 1.0)).sqrt())
    }

    /// The least value that `percent` of all values do not exceed. 0 and 100 give the extremes.
    pub fn percentile(&self, percent: u64) -> Option<f64> {
        let percent = percent.min(100);
        let mut left = (self.count * percent).div_ceil(100);
        let (units, _) = self.bins().find(|&(_, count)| {
            left = left.saturating_sub(count);
            left == 0
        })?;
        Some(match percent {
            0 => self.least,
            100 => self.most,
            _ => (units as f64 / self.scale).clamp(self.least, self.most),
        })
    }

    /// At most `most` bars of equal, round width that cover every value.
    pub fn bars(&self, most: usize) -> Vec<Bar> {
        let (Some((least, _)), Some((greatest, _))) = (self.bins().next(), self.bins().last())
        else {
            return Vec::new();
        };
        let width = round_width(least, greatest, most.max(2));
        let bar = |number: i64| Bar {
            low: (number * width) as f64 / self.scale,
            high: (number * width + width - 1) as f64 / self.scale,
            count: 0,
        };
        let first = least.div_euclid(width);
        let mut bars: Vec<_> = (first..=greatest.div_euclid(width)).map(bar).collect();
        for (units, count) in self.bins() {
            bars[(units.div_euclid(width) - first) as usize].count += count;
        }
        bars
    }

    /// The values seen, in units and in order, with their counts.
    fn bins(&self) -> impl Iterator<Item = (i64, u64)> {
        let copied = |(&units, &count): (&i64, &u64)| (units, count);
        let small = (0..).zip(self.small.iter().copied()).filter(|&(_, count)| count > 0);
        self.others.range(..0).map(copied).chain(small).chain(self.others.range(0..).map(copied))
    }
}

/// The least of 1, 2, 5, 10, 20... that cuts `least..=greatest` into at most `most` aligned pieces.
pub(super) fn round_width(least: i64, greatest: i64, most: usize) -> i64 {
    let mut widths = (0..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let fits = |width: &i64| greatest.div_euclid(*width) - least.div_euclid(*width) < most as i64;
    widths.find(fits).unwrap_or(i64::MAX)
}

impl Serialize for Distribution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let figures = serde_json::json!({
            "count": self.count,
            "mean": self.mean().map(tidy),
            "deviation": self.deviation().map(tidy),
            "min": self.percentile(0),
            "p5": self.percentile(5),
            "p25": self.percentile(25),
            "p50": self.percentile(50),
            "p75": self.percentile(75),
            "p95": self.percentile(95),
            "max": self.percentile(100),
            "histogram": self.bars(12),
        });
        figures.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn percentiles_of_huge_and_negative_values_are_close() {
        let mut rng = Rng::new(3, 0);
        let mut values: Vec<_> = (0..50_000).map(|_| rng.below(1 << 30) as f64 - 2e8).collect();
        let mut distribution = Distribution::new(0);
        values.iter().for_each(|&value| distribution.add(value));
        values.sort_by(f64::total_cmp);
        for percent in [5, 25, 50, 95] {
            let (found, exact) =
                (distribution.percentile(percent).unwrap(), values[percent as usize * 500 - 1]);
            assert!((found / exact - 1.0).abs() <= 0.000_25, "{found} for {exact}");
        }
        assert_eq!(distribution.bars(12).iter().map(|bar| bar.count).sum::<u64>(), 50_000);
    }
}
