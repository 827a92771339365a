//! How two samples differ, column by column.

use engine::expr::Value;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::distribution::Distribution;
use super::selection::{Selection, Share, Solvability};
use super::summary::{Field, SOLVABILITY, Summary, Tally};
use crate::job::Notice;
use crate::words::list;

/// Past this many degrees of freedom, Student's t is the normal distribution to five digits.
const NEARLY_NORMAL: f64 = 1e6;

/// The values of some columns, for a [`Comparison`]. It takes memory for each different value, and
/// none for a row.
#[derive(Debug, Clone, Default)]
pub struct Sample {
    summary: Summary,
    /// That of its column `trickiness`, if that is known.
    trickiness_version: Option<u32>,
}

impl Sample {
    /// An empty one with these columns.
    pub(crate) fn of(fields: &[Field], trickiness_version: Option<u32>) -> Self {
        let mut summary = Summary::new(fields);
        summary.distributions().for_each(|numbers| numbers.limit_to(usize::MAX));
        Self { summary, trickiness_version }
    }

    /// Its version of trickiness and that of `other`, if they are known to differ.
    fn mixed_trickiness(&self, other: &Self) -> Option<[u32; 2]> {
        Some([self.trickiness_version?, other.trickiness_version?]).filter(|[a, b]| a != b)
    }

    /// Takes a cell for each column.
    pub(crate) fn add_row(&mut self, row: &[Value]) {
        self.summary.add(row);
    }

    /// Adds a column of numbers. A NaN is an empty cell.
    pub fn add_numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = f64>) {
        let mut distribution = Distribution::new(0);
        distribution.limit_to(usize::MAX);
        let cell =
            |number: f64| if number.is_finite() { Value::Number(number) } else { Value::Empty };
        self.add_column(name, Tally::Numbers(distribution), numbers.into_iter().map(cell));
    }

    /// Adds a column of true and false.
    pub fn add_truths(&mut self, name: &str, truths: impl IntoIterator<Item = bool>) {
        let cells = truths.into_iter().map(Value::Truth);
        self.add_column(name, Tally::Truths(Share::default()), cells);
    }

    /// Adds the cells of a column of words that are not empty.
    pub fn add_words<'a>(&mut self, name: &str, words: impl IntoIterator<Item = &'a str>) {
        let cells = words.into_iter().map(|word| Value::Text(word.into()));
        self.add_column(name, Tally::Words(Vec::new()), cells);
    }

    fn add_column<'a>(
        &mut self,
        name: &str,
        mut tally: Tally,
        cells: impl Iterator<Item = Value<'a>>,
    ) {
        let count = cells.inspect(|cell| tally.add(cell)).count();
        self.summary.rows = self.summary.rows.max(count as u64);
        self.summary.columns.push((name.to_owned(), tally));
    }

    /// The cells of its longest column.
    pub fn rows(&self) -> u64 {
        self.summary.rows
    }

    /// Says how its rows were chosen, once all are added. `solvable` and `reason` are then compared
    /// among the levels tried, or not at all.
    pub fn select(&mut self, selection: Selection) {
        self.summary.select(selection);
    }

    /// Whether the values of `column` are of selected levels, and not of all that were tried.
    fn is_selected(&self, column: &str) -> bool {
        let is_of_tries =
            matches!(self.summary.selection().solvability(), Solvability::Candidates(_));
        !(self.summary.selection().is_whole() || is_of_tries && SOLVABILITY.contains(&column))
    }

    /// Whether `column` would only show what the rows were selected for.
    fn is_biased(&self, column: &str) -> bool {
        matches!(self.summary.selection().solvability(), Solvability::Unknown)
            && SOLVABILITY.contains(&column)
    }
}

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
    /// The two versions of `trickiness`, if they differ. That column is then left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mixed_trickiness: Option<[u32; 2]>,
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
        let mixed_trickiness = first.mixed_trickiness(second);
        let is_comparable = |(name, _): &&(String, Tally)| {
            let is_mixed = name == "trickiness" && mixed_trickiness.is_some();
            !is_mixed && !samples.iter().any(|sample| sample.is_biased(name))
        };
        for (name, values) in first.summary.columns.iter().filter(is_comparable) {
            let other =
                second.summary.columns.iter().find(|it| it.0 == *name).map(|(_, values)| values);
            let found = other.map_or(Vec::new(), |other| contrasts(name, values, other));
            if found.is_empty() && (!values.is_empty() || other.is_some_and(|it| !it.is_empty())) {
                unmatched.push(name.clone());
            }
            let selected = samples.map(|sample| sample.is_selected(name));
            columns.extend(found.into_iter().map(|contrast| Contrast { selected, ..contrast }));
        }
        for (name, values) in second.summary.columns.iter().filter(is_comparable) {
            if !values.is_empty() && first.summary.columns.iter().all(|(other, _)| other != name) {
                unmatched.push(name.clone());
            }
        }
        let selection = samples.map(|sample| sample.summary.selection().clone());
        Self { columns, unmatched, mixed_trickiness, rows: samples.map(Sample::rows), selection }
    }

    /// A sentence for each reason that columns were left out.
    pub fn warnings(&self) -> Vec<String> {
        let unmatched = (!self.unmatched.is_empty())
            .then(|| format!("only one of the two has values of {}", list(&self.unmatched)));
        let mixed = self.mixed_trickiness.map(|it| Notice::MixedTrickiness(it).to_string());
        unmatched.into_iter().chain(mixed).collect()
    }
}

fn contrasts(name: &str, first: &Tally, second: &Tally) -> Vec<Contrast> {
    match (first, second) {
        _ if first.is_empty() || second.is_empty() => Vec::new(),
        (Tally::Numbers(first), Tally::Numbers(second)) => {
            let sides = [first, second].map(|numbers| Side::new(numbers.values()));
            vec![Contrast::new(name.to_owned(), &sides, welch(&sides))]
        }
        (&Tally::Truths(first), &Tally::Truths(second)) => {
            vec![Contrast::of_shares(name.to_owned(), [first, second])]
        }
        (Tally::Words(first), Tally::Words(second)) => {
            let share = |words: &[(String, u64)], word: &str| {
                let found = words.iter().find(|(it, _)| it.eq_ignore_ascii_case(word));
                Share { count: found.map_or(0, |it| it.1), of: words.iter().map(|it| it.1).sum() }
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
    /// The `values` come least first.
    fn new(values: impl IntoIterator<Item = (f64, u64)>) -> Self {
        let values = Vec::from_iter(values.into_iter().filter(|&(_, times)| times > 0));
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
