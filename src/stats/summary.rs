//! A summary of every column of a table.

use std::borrow::Borrow;

use engine::expr::{Kind, Value};
use serde::Serialize;
use serde_json::{Map, json};

use super::distribution::Distribution;
use super::selection::{Selection, Solvability, Tried};
use super::share::Share;

/// A column with more different words than this holds names, and counting them says nothing.
const MOST_WORDS: usize = 32;

/// The columns that a selection of levels says nothing true about.
pub const SOLVABILITY: [&str; 2] = ["solvable", "reason"];

/// Counts `text` among `words`, in any case, unless it would be one word too many.
#[inline]
pub(super) fn count_word(words: &mut Vec<(String, u64)>, text: &str) -> bool {
    match words.iter().position(|(word, _)| word.eq_ignore_ascii_case(text)) {
        Some(place) => words[place].1 += 1,
        None if words.len() < MOST_WORDS => words.push((text.to_owned(), 1)),
        None => return false,
    }
    true
}

/// A column, as far as a summary needs to know it.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    pub decimals: u8,
    /// The words that it can hold, in their natural order, if they are known.
    pub choices: &'static [&'static str],
    pub summarised: bool,
}

#[derive(Debug, Clone)]
enum Tally {
    Numbers(Distribution),
    Words(Vec<(String, u64)>),
    Truths(Share),
    Nothing,
}

/// A summary of every column of a table.
#[derive(Debug, Clone)]
pub struct Summary {
    rows: u64,
    columns: Vec<(String, Tally)>,
    selection: Selection,
}

impl Summary {
    pub(crate) fn new(fields: &[Field]) -> Self {
        let tally = |field: &Field| match field.kind {
            _ if !field.summarised => Tally::Nothing,
            Kind::Number => Tally::Numbers(Distribution::new(field.decimals)),
            Kind::Text => {
                Tally::Words(field.choices.iter().map(|&word| (word.into(), 0)).collect())
            }
            Kind::Truth => Tally::Truths(Share::default()),
        };
        Self {
            rows: 0,
            columns: fields.iter().map(|field| (field.name.clone(), tally(field))).collect(),
            selection: Selection::default(),
        }
    }

    /// One of `solvable` and `reason` alone, for rows of all the `fields`.
    pub(crate) fn of_solvability(fields: &[Field]) -> Self {
        let only_those = |field: &Field| Field {
            summarised: SOLVABILITY.contains(&field.name.as_str()),
            ..field.clone()
        };
        Self::new(&Vec::from_iter(fields.iter().map(only_those)))
    }

    /// Says how its rows were chosen. `solvable` and `reason` are then of the levels tried, or absent.
    pub(crate) fn select(&mut self, selection: Selection) {
        match selection.solvability() {
            Solvability::Rows => {}
            Solvability::Unknown => self.forget_solvability(),
            Solvability::Tried(tried) => {
                for (name, tally) in &mut self.columns {
                    match name.as_str() {
                        "solvable" => *tally = Tally::Truths(tried.solvable),
                        "reason" => *tally = Tally::Words(tried.reasons.clone()),
                        _ => {}
                    }
                }
            }
        }
        self.selection = selection;
    }

    pub(super) fn forget_solvability(&mut self) {
        self.columns.retain(|(name, _)| !SOLVABILITY.contains(&name.as_str()));
    }

    /// Its rows as the levels tried, unless some do not say whether they are solvable.
    pub(crate) fn as_tried(&self) -> Option<Tried> {
        let solvable = self.solvable().unwrap_or_default();
        let reasons = self.words().find(|(name, _)| *name == "reason");
        let reasons = reasons.map_or(Vec::new(), |(_, words)| words.to_vec());
        (solvable.of == self.rows).then(|| Tried::new(solvable, reasons, 0))
    }

    /// As earlier releases stored it in `summary.json`: of its rows alone, with large values in buckets.
    pub(crate) fn as_first_stored(&self) -> serde_json::Value {
        let mut coarse = self.clone();
        coarse.distributions().for_each(Distribution::coarsen);
        json!(coarse)
    }

    pub(super) fn distributions(&mut self) -> impl Iterator<Item = &mut Distribution> {
        self.columns.iter_mut().filter_map(|(_, tally)| match tally {
            Tally::Numbers(numbers) => Some(numbers),
            _ => None,
        })
    }

    /// Takes a cell for each field.
    #[inline]
    pub(crate) fn add<'a>(&mut self, row: impl IntoIterator<Item = impl Borrow<Value<'a>>>) {
        self.rows += 1;
        for ((_, tally), value) in self.columns.iter_mut().zip(row) {
            match (&mut *tally, value.borrow()) {
                (Tally::Numbers(numbers), &Value::Number(number)) => numbers.add(number),
                (Tally::Truths(share), &Value::Truth(truth)) => share.add(truth),
                (Tally::Words(words), Value::Text(text)) => {
                    let is_counted = count_word(words, text);
                    if !is_counted {
                        *tally = Tally::Nothing;
                    }
                }
                _ => {}
            }
        }
    }

    /// How many rows there are.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// How the rows were chosen.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The share of solvable levels among those tried, if that is known and `solvable` is a column.
    pub fn solvable(&self) -> Option<Share> {
        self.shares().find(|(name, _)| *name == "solvable").map(|(_, share)| share)
    }

    /// The columns of true and false.
    pub fn shares(&self) -> impl Iterator<Item = (&str, Share)> {
        self.columns.iter().filter_map(|(name, tally)| match tally {
            Tally::Truths(share) if share.of > 0 => Some((name.as_str(), *share)),
            _ => None,
        })
    }

    /// The columns in which a number was seen.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, &Distribution)> {
        self.columns.iter().filter_map(|(name, tally)| match tally {
            Tally::Numbers(numbers) if numbers.count() > 0 => Some((name.as_str(), numbers)),
            _ => None,
        })
    }

    /// The numbers of one column.
    pub fn numbers_of(&self, column: &str) -> Option<&Distribution> {
        self.numbers().find(|(name, _)| *name == column).map(|(_, numbers)| numbers)
    }

    /// The columns in which a few different words were seen, and how often each.
    pub fn words(&self) -> impl Iterator<Item = (&str, &[(String, u64)])> {
        self.columns.iter().filter_map(|(name, tally)| match tally {
            Tally::Words(words) if words.iter().any(|word| word.1 > 0) => {
                Some((name.as_str(), &words[..]))
            }
            _ => None,
        })
    }
}

impl Serialize for Summary {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counts = |words: &[(String, u64)]| {
            Map::from_iter(words.iter().map(|(w, n)| (w.clone(), json!(n))))
        };
        let mut figures = json!({
            "rows": self.rows,
            "shares": Map::from_iter(self.shares().map(|(name, share)| (name.into(), json!(share)))),
            "counts": Map::from_iter(self.words().map(|(name, words)| (name.into(), counts(words).into()))),
            "numbers": Map::from_iter(self.numbers().map(|(name, numbers)| (name.into(), json!(numbers)))),
        });
        if !self.selection.is_whole() {
            figures["selection"] = json!(self.selection);
        }
        figures.serialize(serializer)
    }
}
