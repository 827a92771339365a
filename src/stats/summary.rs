//! A summary of every column of a table.

use std::borrow::Borrow;

use engine::expr::{Kind, Value};
use engine::solve::Reason;
use serde::Serialize;
use serde_json::{Map, json};

use super::distribution::Distribution;
use super::selection::{Candidates, Selection, Share, Solvability};

/// A column with more different words than this holds names, and counting them says nothing.
const MOST_WORDS: usize = 32;

/// The columns that a selection of levels says nothing true about.
pub const SOLVABILITY: [&str; 2] = ["solvable", "reason"];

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

/// Those of a column's `choices` that are listed even if no row has them. The reasons that only a
/// level with mechanics can have are not.
pub fn usual_words(choices: &'static [&'static str]) -> &'static [&'static str] {
    if choices == Reason::NAMES { &choices[..Reason::PLAIN] } else { choices }
}

/// What was counted of one column.
#[derive(Debug, Clone)]
pub enum Tally {
    Numbers(Distribution),
    Words(Vec<(String, u64)>),
    Truths(Share),
    /// Too many different words, or numbers that only name a row.
    Nothing,
}

impl Tally {
    fn new(field: &Field) -> Self {
        match field.kind {
            _ if !field.summarised => Self::Nothing,
            Kind::Number => Self::Numbers(Distribution::new(field.decimals)),
            Kind::Text => Self::Words(
                usual_words(field.choices).iter().map(|&word| (word.into(), 0)).collect(),
            ),
            Kind::Truth => Self::Truths(Share::default()),
        }
    }

    #[inline]
    pub fn add(&mut self, value: &Value) {
        match (&mut *self, value) {
            (Self::Numbers(numbers), &Value::Number(number)) => numbers.add(number),
            (Self::Truths(share), &Value::Truth(truth)) => share.add(truth),
            (Self::Words(words), Value::Text(text)) => {
                match words.iter().position(|(word, _)| word.eq_ignore_ascii_case(text)) {
                    Some(place) => words[place].1 += 1,
                    None if words.len() < MOST_WORDS => words.push((text.to_string(), 1)),
                    None => *self = Self::Nothing,
                }
            }
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Numbers(numbers) => numbers.count() == 0,
            Self::Truths(share) => share.of == 0,
            Self::Words(words) => words.iter().all(|&(_, count)| count == 0),
            Self::Nothing => true,
        }
    }
}

/// A summary of every column of a table.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    pub(super) rows: u64,
    pub(super) columns: Vec<(String, Tally)>,
    selection: Selection,
}

impl Summary {
    pub(crate) fn new(fields: &[Field]) -> Self {
        let columns = fields.iter().map(|field| (field.name.clone(), Tally::new(field)));
        Self { columns: columns.collect(), ..Self::default() }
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
            Solvability::Candidates(tried) => {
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
    pub(crate) fn as_tried(&self) -> Option<Candidates> {
        let solvable = self.solvable().unwrap_or_default();
        let reasons = self.words().find(|(name, _)| *name == "reason");
        let reasons = reasons.map_or(Vec::new(), |(_, words)| words.to_vec());
        let undecided = self.undecided();
        let tried = Candidates { undecided, ..Candidates::new(solvable, reasons, 0) };
        (tried.count() == self.rows).then_some(tried)
    }

    /// How many levels have the reason `limit`. They are left out of the solvable share.
    pub fn undecided(&self) -> u64 {
        let reasons = self.words().filter(|(name, _)| *name == "reason").flat_map(|(_, all)| all);
        reasons.filter(|(word, _)| word == Reason::Limit.name()).map(|(_, count)| count).sum()
    }

    /// The other form that a stored `summary.json` may have: of its rows alone, with large values in
    /// buckets.
    pub(crate) fn with_coarse_buckets(&self) -> serde_json::Value {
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
            tally.add(value.borrow());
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
            Tally::Truths(share) if !tally.is_empty() => Some((name.as_str(), *share)),
            _ => None,
        })
    }

    /// The columns in which a number was seen.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, &Distribution)> {
        self.columns.iter().filter_map(|(name, tally)| match tally {
            Tally::Numbers(numbers) if !tally.is_empty() => Some((name.as_str(), numbers)),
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
            Tally::Words(words) if !tally.is_empty() => Some((name.as_str(), &words[..])),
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
