//! Every value of a table's columns, counted.

use std::collections::HashMap;

use super::summary::{Field, Share, count_word};
use crate::expr::{Kind, Value};

/// The values of some columns, for a [`Comparison`](super::Comparison). It takes memory for each
/// different value, and none for a row.
#[derive(Debug, Clone, Default)]
pub struct Sample(pub(super) Vec<(String, Values)>);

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

    fn add_column<'a>(
        &mut self,
        name: &str,
        mut values: Values,
        cells: impl Iterator<Item = Value<'a>>,
    ) {
        for cell in cells {
            values.add(&cell);
        }
        self.0.push((name.to_owned(), values));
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
        Self(fields.iter().map(|field| (field.name.clone(), values(field))).collect())
    }

    /// Takes a cell for each column.
    pub(crate) fn add_row(&mut self, row: &[Value]) {
        for ((_, values), cell) in self.0.iter_mut().zip(row) {
            values.add(cell);
        }
    }
}
