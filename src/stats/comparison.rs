//! How two samples differ, column by column.

use serde::Serialize;

use super::interval::student;
use super::pairs::{MOST_ROWS, Pairing, Pairs, code};
use super::sample::Sample;
use super::selection::{Selection, Share};
use super::summary::Tally;
use crate::job::Notice;
use crate::words::{grouped, list};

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
    /// The column by which rows were paired, if any were: `id` or `index`.
    pub paired_by: Option<&'static str>,
    /// Why none were, if that may come as a surprise.
    #[serde(skip)]
    unpaired: Option<String>,
}

/// How one column differs. True counts as 1 and false as 0, so that their mean is a share.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// Its name.
    pub column: String,
    /// The values in each sample.
    pub count: [u64; 2],
    /// How many of each are paired with one of the other.
    pub pairs: u64,
    /// Their means.
    pub mean: [f64; 2],
    /// The second mean less the first.
    pub difference: f64,
    /// The 95% interval of that, which allows for the pairs. One number has none.
    pub interval: Option<[f64; 2]>,
    /// Cohen's d: the difference in pooled standard deviations, unless neither sample varies.
    pub effect_size: Option<f64>,
    /// The Kolmogorov-Smirnov distance: 0 for the same distribution, 1 for two that never overlap.
    pub ks_distance: f64,
    /// For each sample, whether the values are of selected levels, and not of all that were tried.
    pub selected: [bool; 2],
}

impl Comparison {
    /// Compares the columns that have the same name, in pairs where the two share levels.
    pub fn of(first: &Sample, second: &Sample) -> Self {
        Self::paired(first, second, Pairing::Auto)
    }

    /// The same, with a choice of how rows are paired.
    pub fn paired(first: &Sample, second: &Sample, pairing: Pairing) -> Self {
        let (mut columns, mut unmatched) = (Vec::new(), Vec::new());
        let samples = [first, second];
        let keys = pairing.keys(samples.map(|sample| sample.seed));
        let is_too_long = samples.iter().any(|sample| sample.rows() > MOST_ROWS as u64);
        let cells = |name: &str| Some([first.cells(name)?, second.cells(name)?]);
        let by_key = |&key: &&'static str| Some((Some(key), Pairs::by(cells(key)?)));
        let mut tries = keys.iter().filter(|_| !is_too_long).filter_map(by_key);
        let (paired_by, pairs) = tries.find(|(_, pairs)| !pairs.is_empty()).unwrap_or_default();
        let unpaired = match (keys, paired_by) {
            ([], _) | (_, Some(_)) => None,
            _ if is_too_long => {
                Some(format!("the limit for pairing is {} rows", grouped(MOST_ROWS as u64)))
            }
            _ if pairing == Pairing::Auto => None,
            _ => Some(format!("they have no `{}` in common", pairing.name())),
        };
        let mixed_trickiness = first.mixed_trickiness(second);
        let is_comparable = |(name, _): &&(String, Tally)| {
            let is_mixed = name == "trickiness" && mixed_trickiness.is_some();
            !is_mixed && !samples.iter().any(|sample| sample.is_biased(name))
        };
        for (name, values) in first.summary.columns.iter().filter(is_comparable) {
            let other =
                second.summary.columns.iter().find(|it| it.0 == *name).map(|(_, values)| values);
            let paired = cells(name).map_or(Vec::new(), |cells| pairs.values(cells));
            let found = other.map_or(Vec::new(), |other| contrasts(name, values, other, &paired));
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
        let rows = samples.map(Sample::rows);
        Self { columns, unmatched, mixed_trickiness, rows, selection, paired_by, unpaired }
    }

    /// A sentence for each reason that columns were left out, or rows not paired.
    pub fn warnings(&self) -> Vec<String> {
        let unmatched = (!self.unmatched.is_empty())
            .then(|| format!("only one of the two has values of {}", list(&self.unmatched)));
        let mixed = self.mixed_trickiness.map(|it| Notice::MixedTrickiness(it).to_string());
        let unpaired =
            self.unpaired.iter().map(|why| format!("the two are taken as independent: {why}"));
        unmatched.into_iter().chain(mixed).chain(unpaired).collect()
    }
}

fn contrasts(name: &str, first: &Tally, second: &Tally, paired: &[[f64; 2]]) -> Vec<Contrast> {
    match (first, second) {
        _ if first.is_empty() || second.is_empty() => Vec::new(),
        (Tally::Numbers(first), Tally::Numbers(second)) => {
            let sides = [first, second].map(|numbers| Side::new(numbers.values()));
            let interval = of_means(&sides, paired);
            vec![Contrast::new(name.to_owned(), &sides, paired.len(), interval)]
        }
        (&Tally::Truths(first), &Tally::Truths(second)) => {
            vec![Contrast::of_shares(name.to_owned(), [first, second], paired)]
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
                .map(|(word, shares)| {
                    let code = code(word);
                    let is_word = |pair: &[f64; 2]| pair.map(|cell| f64::from(cell == code));
                    let paired = Vec::from_iter(paired.iter().map(is_word));
                    Contrast::of_shares(format!("{name}={word}"), shares, &paired)
                })
                .collect()
        }
        _ => Vec::new(),
    }
}

impl Contrast {
    fn new(
        column: String,
        sides @ [first, second]: &[Side; 2],
        pairs: usize,
        interval: Option<[f64; 2]>,
    ) -> Self {
        let difference = second.mean - first.mean;
        let pooled = (first.squares + second.squares) / (first.count + second.count - 2.0);
        Self {
            column,
            count: sides.each_ref().map(|side| side.count as u64),
            pairs: pairs as u64,
            mean: [first.mean, second.mean],
            difference,
            interval,
            effect_size: (pooled > 0.0).then(|| difference / pooled.sqrt()),
            ks_distance: ks_distance(sides),
            selected: [false; 2],
        }
    }

    fn of_shares(column: String, shares: [Share; 2], paired: &[[f64; 2]]) -> Self {
        let sides =
            shares.map(|share| Side::new([(0.0, share.of - share.count), (1.0, share.count)]));
        Self::new(column, &sides, paired.len(), Some(newcombe(shares, &sides, paired)))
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

/// The sum of the products of the pairs' deviations. Those are from the means of all the values, since
/// the ones without a partner are often unlike the rest: a level is solvable on one side only.
fn products([first, second]: &[Side; 2], paired: &[[f64; 2]]) -> f64 {
    paired.iter().map(|[a, b]| (a - first.mean) * (b - second.mean)).sum()
}

/// That of the two means. It is Pearson's r if all values are paired, and 0 if none is.
fn correlation([first, second]: &[Side; 2], products: f64) -> f64 {
    const ROUNDING: f64 = 1e-12;
    let scale = (first.squares * second.squares).sqrt();
    let correlation = if scale > 0.0 { products / scale } else { 0.0 };
    if correlation > 1.0 - ROUNDING { 1.0 } else { correlation }
}

/// The error of a difference between two estimates that have these errors.
fn combined([a, b]: [f64; 2], correlation: f64) -> f64 {
    ((a - b).powi(2) + 2.0 * a * b * (1.0 - correlation)).sqrt()
}

/// Welch's interval if no value is paired, and the paired t interval if all are. In between, the
/// degrees of freedom go from the one's to the other's with the share that is paired.
fn of_means(sides @ [first, second]: &[Side; 2], paired: &[[f64; 2]]) -> Option<[f64; 2]> {
    if first.count < 2.0 || second.count < 2.0 {
        return None;
    }
    let [a, b] = sides.each_ref().map(|side| side.squares / (side.count - 1.0) / side.count);
    let error = combined([a.sqrt(), b.sqrt()], correlation(sides, products(sides, paired)));
    let welch = (a + b).powi(2) / (a * a / (first.count - 1.0) + b * b / (second.count - 1.0));
    let pairs = paired.len() as f64;
    let share = 2.0 * pairs / (first.count + second.count);
    student(second.mean - first.mean, error, share * (pairs - 1.0) + (1.0 - share) * welch)
}

/// Newcombe's interval, made of each share's Wilson interval. It stays sensible near 0 and 1.
fn newcombe(shares: [Share; 2], sides: &[Side; 2], paired: &[[f64; 2]]) -> [f64; 2] {
    let [[first_below, first_above], [second_below, second_above]] =
        shares.map(|share| share.interval().map(|end| (end - share.value()).abs()));
    // His correction for continuity, without which pairs that all agree could get no width at all.
    let products = products(sides, paired);
    let phi = correlation(sides, products - products.clamp(0.0, 0.5));
    let difference = shares[1].value() - shares[0].value();
    [
        difference - combined([first_above, second_below], phi),
        difference + combined([first_below, second_above], phi),
    ]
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
