//! How two samples differ, column by column.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::sample::{Sample, Values};
use super::selection::Selection;
use super::share::Share;

/// Past this many degrees of freedom, Student's t is the normal distribution to five digits.
const NEARLY_NORMAL: f64 = 1e6;

/// How a second sample differs from a first.
///
/// ```
/// use keymaze::stats::{Comparison, Sample};
///
/// let (mut short, mut long) = (Sample::default(), Sample::default());
/// short.add_numbers("steps", [10.0, 12.0, 14.0]);
/// long.add_numbers("steps", [13.0, 15.0, 17.0]);
/// let steps = &Comparison::of(&short, &long).columns[0];
/// assert_eq!((steps.difference, steps.effect_size), (3.0, Some(1.5)));
/// ```
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The columns with values in both. A column of words has an entry for each, as `tier=hard`.
    pub columns: Vec<Contrast>,
    /// The columns that one lacks, or has no value or another kind of value in.
    pub unmatched: Vec<String>,
    /// The rows of each sample.
    pub rows: [u64; 2],
    /// How those were chosen.
    pub selection: [Selection; 2],
}

/// How one column differs. True counts as 1 and false as 0, so that their mean is a share.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// Its name.
    pub column: String,
    /// The values in each sample.
    pub count: [u64; 2],
    /// Their means.
    pub mean: [f64; 2],
    /// The second mean less the first.
    pub difference: f64,
    /// The 95% interval of that: Welch's for numbers, and Newcombe's for shares. One number has none.
    pub interval: Option<[f64; 2]>,
    /// Cohen's d: the difference in pooled standard deviations, unless neither sample varies.
    pub effect_size: Option<f64>,
    /// The Kolmogorov-Smirnov distance: 0 for the same distribution, 1 for two that never overlap.
    pub ks_distance: f64,
    /// For each sample, whether the values are of selected levels, and not of all that were tried.
    pub selected: [bool; 2],
}

impl Comparison {
    /// Compares the columns that have the same name.
    pub fn of(first: &Sample, second: &Sample) -> Self {
        let (mut columns, mut unmatched) = (Vec::new(), Vec::new());
        let samples = [first, second];
        let is_comparable =
            |(name, _): &&(String, Values)| !samples.iter().any(|sample| sample.cannot_tell(name));
        for (name, values) in first.columns.iter().filter(is_comparable) {
            let other = second.columns.iter().find(|it| it.0 == *name).map(|(_, values)| values);
            let found = other.map_or(Vec::new(), |other| contrasts(name, values, other));
            if found.is_empty() && (has_any(values) || other.is_some_and(has_any)) {
                unmatched.push(name.clone());
            }
            let selected = samples.map(|sample| sample.is_selected(name));
            columns.extend(found.into_iter().map(|contrast| Contrast { selected, ..contrast }));
        }
        for (name, values) in second.columns.iter().filter(is_comparable) {
            if has_any(values) && first.columns.iter().all(|(other, _)| other != name) {
                unmatched.push(name.clone());
            }
        }
        let selection = samples.map(|sample| sample.selection.clone());
        Self { columns, unmatched, rows: samples.map(|sample| sample.rows), selection }
    }
}

fn has_any(values: &Values) -> bool {
    match values {
        Values::Numbers(counts) => !counts.is_empty(),
        Values::Truths(share) => share.of > 0,
        Values::Words(words) => words.iter().any(|&(_, count)| count > 0),
        Values::Names => false,
    }
}

fn contrasts(name: &str, first: &Values, second: &Values) -> Vec<Contrast> {
    match (first, second) {
        _ if !has_any(first) || !has_any(second) => Vec::new(),
        (Values::Numbers(first), Values::Numbers(second)) => {
            let sides = [first, second].map(|counts| {
                Side::new(counts.iter().map(|(&bits, &count)| (f64::from_bits(bits), count)))
            });
            vec![Contrast::new(name.to_owned(), &sides, welch(&sides))]
        }
        (&Values::Truths(first), &Values::Truths(second)) => {
            vec![Contrast::of_shares(name.to_owned(), [first, second])]
        }
        (Values::Words(first), Values::Words(second)) => {
            let share = |words: &[(String, u64)], word: &str| Share {
                count: words
                    .iter()
                    .find(|(it, _)| it.eq_ignore_ascii_case(word))
                    .map_or(0, |it| it.1),
                of: words.iter().map(|(_, count)| count).sum(),
            };
            let is_new = |(word, _): &&(String, u64)| {
                first.iter().all(|it| !it.0.eq_ignore_ascii_case(word))
            };
            (first.iter().chain(second.iter().filter(is_new)))
                .map(|(word, _)| (word, [share(first, word), share(second, word)]))
                .filter(|(_, shares)| shares.iter().any(|share| share.count > 0))
                .map(|(word, shares)| Contrast::of_shares(format!("{name}={word}"), shares))
                .collect()
        }
        _ => Vec::new(),
    }
}

impl Contrast {
    fn new(
        column: String,
        sides @ [first, second]: &[Side; 2],
        interval: Option<[f64; 2]>,
    ) -> Self {
        let difference = second.mean - first.mean;
        let pooled = (first.squares + second.squares) / (first.count + second.count - 2.0);
        Self {
            column,
            count: sides.each_ref().map(|side| side.count as u64),
            mean: [first.mean, second.mean],
            difference,
            interval,
            effect_size: (pooled > 0.0).then(|| difference / pooled.sqrt()),
            ks_distance: ks_distance(sides),
            selected: [false; 2],
        }
    }

    fn of_shares(column: String, shares: [Share; 2]) -> Self {
        let sides =
            shares.map(|share| Side::new([(0.0, share.of - share.count), (1.0, share.count)]));
        Self::new(column, &sides, Some(newcombe(shares)))
    }
}

/// One sample's values of one column.
struct Side {
    /// Each value and how often it came, least first.
    values: Vec<(f64, u64)>,
    count: f64,
    mean: f64,
    /// The sum of squared distances from the mean.
    squares: f64,
}

impl Side {
    fn new(values: impl IntoIterator<Item = (f64, u64)>) -> Self {
        let mut values = Vec::from_iter(values.into_iter().filter(|&(_, times)| times > 0));
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sum = |of: &dyn Fn(f64) -> f64| {
            values.iter().map(|&(x, times)| of(x) * times as f64).sum::<f64>()
        };
        // Counted from the least, a value that never varies is its own mean exactly.
        let (count, least) = (sum(&|_| 1.0), values.first().map_or(0.0, |value| value.0));
        let mean = least + sum(&|x| x - least) / count;
        let squares = sum(&|x| (x - mean) * (x - mean));
        Self { values, count, mean, squares }
    }
}

/// Welch's interval, which does not take the two variances to be equal.
fn welch(sides @ [first, second]: &[Side; 2]) -> Option<[f64; 2]> {
    if first.count < 2.0 || second.count < 2.0 {
        return None;
    }
    let difference = second.mean - first.mean;
    let [a, b] = sides.each_ref().map(|side| side.squares / (side.count - 1.0) / side.count);
    if a + b == 0.0 {
        return Some([difference; 2]);
    }
    let freedom = (a + b).powi(2) / (a * a / (first.count - 1.0) + b * b / (second.count - 1.0));
    let quantile = if freedom > NEARLY_NORMAL {
        Normal::standard().inverse_cdf(0.975)
    } else {
        StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975)
    };
    let reach = quantile * (a + b).sqrt();
    Some([difference - reach, difference + reach])
}

/// Newcombe's interval, made of each share's Wilson interval. It stays sensible near 0 and 1.
fn newcombe(shares: [Share; 2]) -> [f64; 2] {
    let [[first_below, first_above], [second_below, second_above]] =
        shares.map(|share| share.interval().map(|end| end - share.value()));
    let difference = shares[1].value() - shares[0].value();
    [difference - second_below.hypot(first_above), difference + second_above.hypot(first_below)]
}

/// The widest gap between the two cumulative distributions.
fn ks_distance([first, second]: &[Side; 2]) -> f64 {
    let mut steps = Vec::from_iter(first.values.iter().map(|&(value, times)| (value, times, 0)));
    steps.extend(second.values.iter().map(|&(value, times)| (value, 0, times)));
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut of_first, mut of_second, mut widest) = (0, 0, 0.0_f64);
    for equals in steps.chunk_by(|a, b| a.0 == b.0) {
        of_first += equals.iter().map(|step| step.1).sum::<u64>();
        of_second += equals.iter().map(|step| step.2).sum::<u64>();
        widest =
            widest.max((of_first as f64 / first.count - of_second as f64 / second.count).abs());
    }
    widest
}
