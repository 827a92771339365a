//! The distribution of one column of numbers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::interval::{quantile_ranks, student};

/// So many different values of a column are counted exactly, in about 25 MB.
pub const MOST_VALUES: usize = 1_000_000;

/// The values of one column, in bounded memory. Its figures are exact, but that past a million
/// different values its percentiles are [estimates](Self::percentile_digits).
#[derive(Debug, Clone)]
pub struct Distribution {
    /// Of the column's last digit, which is its unit.
    decimals: u8,
    /// Units in 1.
    scale: f64,
    count: u64,
    /// Sums are of differences from the first value, which keeps them from cancelling.
    first: f64,
    sum: f64,
    sum_of_squares: f64,
    least: f64,
    most: f64,
    /// How often each small whole number of units came, as nearly all values are one.
    small: Vec<u64>,
    others: BTreeMap<Ordered, u64>,
    /// Of the `others`.
    precision: Precision,
    /// The most of them to hold.
    room: usize,
}

/// A float as a whole number that sorts as it does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ordered(i64);

impl Ordered {
    fn new(value: f64) -> Self {
        let magnitude = value.abs().to_bits() as i64;
        Self(if value < 0.0 { -magnitude } else { magnitude })
    }

    fn value(self) -> f64 {
        f64::from_bits(self.0.unsigned_abs()).copysign(self.0 as f64)
    }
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
            decimals,
            scale: 10_u32.pow(decimals.into()).into(),
            count: 0,
            first: 0.0,
            sum: 0.0,
            sum_of_squares: 0.0,
            least: f64::INFINITY,
            most: f64::NEG_INFINITY,
            small: Vec::new(),
            others: BTreeMap::new(),
            precision: Precision::Exact,
            room: MOST_VALUES,
        }
    }

    /// One that counts large values in buckets. A seed's packs depend on its percentiles.
    pub(crate) fn coarse(decimals: u8) -> Self {
        Self { precision: Precision::Coarse, ..Self::new(decimals) }
    }

    /// Makes it what [`coarse`](Self::coarse) would have made of the same values.
    pub(super) fn coarsen(&mut self) {
        self.reduce_to(Precision::Coarse);
    }

    /// Holds no more than `room` different values from now on.
    pub(super) fn limit_to(&mut self, room: usize) {
        self.room = room;
        self.make_room();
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

        let units = units(value, self.scale);
        if (0..1 << COARSE_BITS).contains(&units) && units as f64 / self.scale == value {
            if self.small.len() <= units as usize {
                self.small.resize(units as usize + 1, 0);
            }
            self.small[units as usize] += 1;
        } else {
            let reduced = self.precision.reduce(value, self.scale);
            *self.others.entry(Ordered::new(reduced)).or_default() += 1;
            self.make_room();
        }
    }

    /// If there are too many values, keeps as many of their digits as leave half of the room free.
    fn make_room(&mut self) {
        if self.others.len() <= self.room || self.precision == Precision::Coarse {
            return;
        }
        let fits = |&digits: &u8| {
            let cut = |key: &Ordered| Precision::Digits(digits).reduce(key.value(), self.scale);
            let mut values = Vec::from_iter(self.others.keys().map(cut));
            values.dedup();
            values.len() <= self.room / 2
        };
        let choices = Vec::from_iter(1..self.percentile_digits().unwrap_or(ALL_DIGITS));
        let digits = Precision::Digits(choices.partition_point(fits).max(1) as u8);
        if digits != self.precision {
            self.reduce_to(digits);
        }
    }

    fn reduce_to(&mut self, precision: Precision) {
        self.precision = precision;
        for (key, count) in std::mem::take(&mut self.others) {
            let reduced = precision.reduce(key.value(), self.scale);
            *self.others.entry(Ordered::new(reduced)).or_default() += count;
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

    /// The least value that `percent` of all values do not exceed. 0 and 100 give the extremes,
    /// which are always exact.
    pub fn percentile(&self, percent: u64) -> Option<f64> {
        let value = self.of_rank((self.count * percent.min(100)).div_ceil(100))?;
        Some(match percent {
            0 => self.least,
            100.. => self.most,
            _ => value,
        })
    }

    /// The value at `rank` in order, from 1.
    fn of_rank(&self, rank: u64) -> Option<f64> {
        let mut left = rank;
        let (value, _) = self.values().find(|&(_, count)| {
            left = left.saturating_sub(count);
            left == 0
        })?;
        Some(match self.precision {
            Precision::Digits(_) => self.precision.reduce(value, self.scale),
            _ => value.clamp(self.least, self.most),
        })
    }

    /// Student's 95% interval of the mean. One value has none.
    pub fn mean_interval(&self) -> Option<[f64; 2]> {
        let count = self.count as f64;
        student(self.mean()?, self.deviation()? / count.sqrt(), count - 1.0)
    }

    /// The 95% interval of a percentile from 1 to 99, which holds for any distribution. Its ends are
    /// two of the values, and with too few values an end is missing.
    pub fn percentile_interval(&self, percent: u64) -> [Option<f64>; 2] {
        let share = percent.clamp(1, 99) as f64 / 100.0;
        quantile_ranks(self.count, share).map(|rank| self.of_rank(rank?))
    }

    /// If its percentiles are estimates: how many leading digits of the true ones they have. The
    /// rest are cut off.
    pub fn percentile_digits(&self) -> Option<u8> {
        if let Precision::Digits(digits) = self.precision { Some(digits) } else { None }
    }

    /// At most `most` bars of equal, round width that cover every value.
    pub fn bars(&self, most: usize) -> Vec<Bar> {
        let bins = || self.values().map(|(value, count)| (units(value, self.scale), count));
        let (Some((least, _)), Some((greatest, _))) = (bins().next(), bins().last()) else {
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
        for (units, count) in bins() {
            bars[(units.div_euclid(width) - first) as usize].count += count;
        }
        bars
    }

    /// The values seen, least first, with their counts.
    pub(super) fn values(&self) -> impl Iterator<Item = (f64, u64)> {
        let small = self.small.iter().enumerate().filter(|&(_, &count)| count > 0);
        let mut small = small.map(|(units, &count)| (units as f64 / self.scale, count)).peekable();
        let mut others = self.others.iter().map(|(key, &count)| (key.value(), count)).peekable();
        std::iter::from_fn(move || match (small.peek(), others.peek()) {
            (Some(a), Some(b)) if b.0 < a.0 => others.next(),
            _ => small.next().or_else(|| others.next()),
        })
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
        let round = |figure| rounded(figure, self.decimals.max(3) + 1);
        let mut figures = serde_json::json!({
            "count": self.count,
            "mean": self.mean().map(round),
            "deviation": self.deviation().map(round),
            "min": self.percentile(0),
            "p5": self.percentile(5),
            "p25": self.percentile(25),
            "p50": self.percentile(50),
            "p75": self.percentile(75),
            "p95": self.percentile(95),
            "max": self.percentile(100),
            "histogram": self.bars(12),
        });
        if let Some(digits) = self.percentile_digits() {
            figures["percentile_digits"] = digits.into();
        }
        figures.serialize(serializer)
    }
}

/// Up to so many bits of a value's units are kept under [`Precision::Coarse`].
const COARSE_BITS: u32 = 12;
/// So many decimal digits tell any two floats apart.
const ALL_DIGITS: u8 = 17;

/// How finely a distribution tells its values apart.
///
/// Each keeps the values in order, so a percentile of reduced values is the reduced percentile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Precision {
    Exact,
    /// So many leading digits. The rest are cut off and not rounded, so that to cut twice is to cut
    /// once, and every digit that is left is true.
    Digits(u8),
    /// The middle of a bucket 0.05% wide.
    Coarse,
}

impl Precision {
    /// What `value` is counted as, in a column with `scale` units in 1.
    fn reduce(self, value: f64, scale: f64) -> f64 {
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
fn units(value: f64, scale: f64) -> i64 {
    (value * scale + 0.5_f64.copysign(value)).clamp(-1e18, 1e18) as i64
}

/// Through text, since arithmetic would find 0.29 to begin with 28.
fn leading_digits(value: f64, digits: u8) -> f64 {
    let mut text = format!("{:e}", value.abs());
    let (Some(exponent), kept) = (text.find('e'), usize::from(digits) + ".".len()) else {
        return value;
    };
    text.replace_range(kept.min(exponent)..exponent, "");
    text.parse().map_or(value, |cut: f64| cut.copysign(value))
}

/// `number` to four places, which is all that a summary can claim.
pub fn round_figure(number: f64) -> f64 {
    rounded(number, 4)
}

fn rounded(number: f64, places: u8) -> f64 {
    let scale = 10_u64.pow(places.into()) as f64;
    (number * scale).round() / scale + 0.0
}

#[cfg(test)]
mod tests {

    use engine::rng::Rng;

    use super::*;

    /// Whole, fractional, negative and huge, in order, and a distribution that was given them shuffled.
    fn filled(mut distribution: Distribution) -> (Vec<f64>, Distribution) {
        let mut rng = Rng::new(3, 0);
        let mut draw = |n: usize| (rng.below(1 << (n % 31)) as f64 - 9.0) / [1.0, 7.0, 1e3][n % 3];
        let mut values = Vec::from_iter((0..50_000).map(&mut draw));
        values.iter().for_each(|&value| distribution.add(value));
        assert_eq!(distribution.bars(12).iter().map(|bar| bar.count).sum::<u64>(), 50_000);
        values.sort_by(f64::total_cmp);
        (values, distribution)
    }

    #[test]
    fn every_percentile_is_a_value_that_came() {
        let (values, distribution) = filled(Distribution::new(3));
        assert_eq!(distribution.percentile_digits(), None);
        for percent in 1..=100 {
            assert_eq!(distribution.percentile(percent), Some(values[percent as usize * 500 - 1]));
        }
    }

    #[test]
    fn out_of_room_a_percentile_has_only_true_digits() {
        let (values, distribution) = filled(Distribution { room: 4_000, ..Distribution::new(3) });
        assert!(distribution.others.len() <= 4_000);
        let digits = usize::from(distribution.percentile_digits().unwrap());
        let significant = |value: f64| {
            value.to_string().replace(['-', '.'], "").trim_start_matches('0').to_owned()
        };
        for percent in 1..100 {
            let found = distribution.percentile(percent).unwrap();
            let exact = values[percent as usize * 500 - 1];
            let leading = format!("{:0<17}", significant(exact))[..digits].to_owned();
            assert_eq!(significant(found).trim_end_matches('0'), leading.trim_end_matches('0'));
            assert!((found - exact).abs() <= exact.abs() / 10.0, "{found} for {exact}");
        }
    }
}
