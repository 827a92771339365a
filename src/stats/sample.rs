//! Every value of a table's columns, counted.

use std::collections::HashMap;

use engine::expr::{Kind, Value};

use super::selection::{Selection, Solvability};
use super::share::Share;
use super::summary::{Field, SOLVABILITY, count_word};

/// The values of some columns, for a [`Comparison`](super::Comparison). It takes memory for each
/// different value, and none for a row.
#[derive(Debug, Clone, Default)]
pub struct Sample {
    pub(super) columns: Vec<(String, Values)>,
    pub(super) selection: Selection,
    pub(super) rows: u64,
}

#[derive(Debug, Clone)]
pub(super) enum Values {
    /// By their bits.
    Numbers(HashMap<u64, u64>),
    Truths(Share),
    Words(Vec<(String, u64)>),
    /// Too many different words, or numbers that only name a row.
    Names,
}

impl Values {
    fn add(&mut self, value: &Value) {
        match (&mut *self, value) {
            (Self::Numbers(counts), Value::Number(number)) if number.is_finite() => {
                *counts.entry((number + 0.0).to_bits()).or_default() += 1;
            }
            (Self::Truths(share), &Value::Truth(truth)) => share.add(truth),
            (Self::Words(words), Value::Text(text)) => {
                let is_counted = count_word(words, text);
                if !is_counted {
                    *self = Self::Names;
                }
            }
            _ => {}
        }
    }
}

impl Sample {
    /// Adds a column of numbers. A NaN is an empty cell.
    pub fn add_numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = f64>) {
        self.add_column(
            name,
            Values::Numbers(HashMap::new()),
            numbers.into_iter().map(Value::Number),
        );
    }

    /// Adds a column of true and false.
    pub fn add_truths(&mut self, name: &str, truths: impl IntoIterator<Item = bool>) {
        self.add_column(
            name,
            Values::Truths(Share::default()),
            truths.into_iter().map(Value::Truth),
        );
    }

    /// Adds the cells of a column of words that are not empty.
    pub fn add_words<'a>(&mut self, name: &str, words: impl IntoIterator<Item = &'a str>) {
        let words = words.into_iter().map(|word| Value::Text(word.into()));
        self.add_column(name, Values::Words(Vec::new()), words);
    }

    /// The cells of its longest column.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Says how its rows were chosen, once all are added. `solvable` and `reason` are then compared
    /// among the levels tried, or not at all.
    pub fn select(&mut self, selection: Selection) {
        if let Solvability::Tried(tried) = selection.solvability() {
            for (name, values) in &mut self.columns {
                match name.as_str() {
                    "solvable" => *values = Values::Truths(tried.solvable),
                    "reason" => *values = Values::Words(tried.reasons.clone()),
                    _ => {}
                }
            }
        }
        self.selection = selection;
    }

    /// Whether the values of `column` are of selected levels, and not of all that were tried.
    pub(super) fn is_selected(&self, column: &str) -> bool {
        let is_of_tries = matches!(self.selection.solvability(), Solvability::Tried(_));
        !(self.selection.is_whole() || is_of_tries && SOLVABILITY.contains(&column))
    }

    /// Whether `column` would only show what the rows were selected for.
    pub(super) fn cannot_tell(&self, column: &str) -> bool {
        matches!(self.selection.solvability(), Solvability::Unknown)
            && SOLVABILITY.contains(&column)
    }

    fn add_column<'a>(
        &mut self,
        name: &str,
        mut values: Values,
        cells: impl Iterator<Item = Value<'a>>,
    ) {
        let count = cells.inspect(|cell| values.add(cell)).count();
        self.rows = self.rows.max(count as u64);
        self.columns.push((name.to_owned(), values));
    }

    /// An empty one with these columns.
    pub(crate) fn of(fields: &[Field]) -> Self {
        let values = |field: &Field| match field.kind {
            _ if !field.summarised => Values::Names,
            Kind::Number => Values::Numbers(HashMap::new()),
            Kind::Truth => Values::Truths(Share::default()),
            Kind::Text => {
                Values::Words(field.choices.iter().map(|&word| (word.into(), 0)).collect())
            }
        };
        let columns = fields.iter().map(|field| (field.name.clone(), values(field))).collect();
        Self { columns, ..Self::default() }
    }

    /// Takes a cell for each column.
    pub(crate) fn add_row(&mut self, row: &[Value]) {
        self.rows += 1;
        for ((_, values), cell) in self.columns.iter_mut().zip(row) {
            values.add(cell);
        }
    }
}
