//! One side of a comparison.

use engine::expr::Value;
use engine::measure::Column;

use super::distribution::Distribution;
use super::pairs::Cells;
use super::selection::{Selection, Share, Solvability};
use super::summary::{Field, SOLVABILITY, Summary, Tally};

/// The columns that name a level, and measure nothing.
const KEYS: [&str; 2] = ["id", "index"];

/// The values of some columns, for a [`Comparison`](super::Comparison). It takes memory for each
/// different value, and if it has the column `id` or `index`, for each of its first two million rows.
#[derive(Debug, Clone, Default)]
pub struct Sample {
    pub(super) summary: Summary,
    /// For each column, its cells if they may come to be paired.
    cells: Vec<(String, Option<Cells>)>,
    /// That of the run that made its levels, if it is known.
    pub(super) seed: Option<u64>,
    /// That of its column `trickiness`, if that is known.
    trickiness_version: Option<u32>,
}

impl Sample {
    /// An empty one with these columns.
    pub(crate) fn of(fields: &[Field], trickiness_version: Option<u32>) -> Self {
        let mut summary = Summary::new(fields);
        summary.distributions().for_each(|numbers| numbers.limit_to(usize::MAX));
        let is_key = |field: &Field| KEYS.contains(&field.name.as_str());
        let has_key = fields.iter().any(is_key);
        let cells = fields.iter().map(|field| {
            let is_kept = has_key && (field.summarised || is_key(field));
            (field.name.clone(), is_kept.then(Cells::default))
        });
        Self { summary, cells: cells.collect(), seed: None, trickiness_version }
    }

    /// Whether a column of this name is compared or paired by. A level's `name` or `route` is neither.
    pub fn uses(column: &str) -> bool {
        KEYS.contains(&column) || Column::named(column).is_none_or(Column::is_summarised)
    }

    /// Says which seed made its levels. Two samples of one seed are paired by their `index`.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// The cells of `column`, if it has one for each row and its figures are of those.
    pub(super) fn cells(&self, column: &str) -> Option<&Cells> {
        let cells = self.cells.iter().find(|(name, _)| name == column)?.1.as_ref()?;
        (cells.len() as u64 == self.rows() && !self.is_of_tries(column)).then_some(cells)
    }

    /// Its version of trickiness and that of `other`, if they are known to differ.
    pub(super) fn mixed_trickiness(&self, other: &Self) -> Option<[u32; 2]> {
        Some([self.trickiness_version?, other.trickiness_version?]).filter(|[a, b]| a != b)
    }

    /// Takes a cell for each column.
    pub(crate) fn add_row(&mut self, row: &[Value]) {
        self.summary.add(row);
        for ((_, cells), value) in self.cells.iter_mut().zip(row) {
            cells.iter_mut().for_each(|cells| cells.push(value));
        }
    }

    /// Adds a column of numbers. A NaN is an empty cell.
    pub fn add_numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = f64>) {
        let mut distribution = Distribution::new(0);
        distribution.limit_to(usize::MAX);
        let cell =
            |number: f64| if number.is_finite() { Value::Number(number) } else { Value::Empty };
        self.add_column(name, Tally::Numbers(distribution), numbers.into_iter().map(cell));
    }

    /// Adds a column of true and false, or of options of those.
    pub fn add_truths(&mut self, name: &str, truths: impl IntoIterator<Item: Into<Option<bool>>>) {
        let cells = truths.into_iter().map(|truth| truth.into().map_or(Value::Empty, Value::Truth));
        self.add_column(name, Tally::Truths(Share::default()), cells);
    }

    /// Adds a column of words. An empty one is an empty cell.
    pub fn add_words<'a>(&mut self, name: &str, words: impl IntoIterator<Item = &'a str>) {
        let cell =
            |word: &'a str| if word.is_empty() { Value::Empty } else { Value::Text(word.into()) };
        self.add_column(name, Tally::Words(Vec::new()), words.into_iter().map(cell));
    }

    fn add_column<'a>(
        &mut self,
        name: &str,
        tally: Tally,
        values: impl Iterator<Item = Value<'a>>,
    ) {
        let mut tally = if KEYS.contains(&name) { Tally::Nothing } else { tally };
        let (mut cells, mut count) = (Cells::default(), 0);
        for value in values {
            tally.add(&value);
            cells.push(&value);
            count += 1;
        }
        self.summary.rows = self.summary.rows.max(count);
        self.summary.columns.push((name.to_owned(), tally));
        self.cells.push((name.to_owned(), Some(cells)));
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
    pub(super) fn is_selected(&self, column: &str) -> bool {
        !(self.summary.selection().is_whole() || self.is_of_tries(column))
    }

    /// Whether the figures of `column` are of all the levels tried, of which only some have a row.
    fn is_of_tries(&self, column: &str) -> bool {
        matches!(self.summary.selection().solvability(), Solvability::Candidates(_))
            && SOLVABILITY.contains(&column)
    }

    /// Whether `column` would only show what the rows were selected for.
    pub(super) fn is_biased(&self, column: &str) -> bool {
        matches!(self.summary.selection().solvability(), Solvability::Unknown)
            && SOLVABILITY.contains(&column)
    }
}
