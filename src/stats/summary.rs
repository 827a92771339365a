//! A summary of every column of a table.

use std::borrow::Borrow;

use serde::Serialize;
use serde_json::{Map, json};

use super::distribution::Distribution;
use super::tidy::tidy;
use crate::expr::{Kind, Value};

/// A column with more different words than this holds names, and counting them says nothing.
const MOST_WORDS: usize = 32;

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

/// How often something held.
#[derive(Debug, Clone, Copy, Default)]
pub struct Share {
    /// The times that it held.
    pub count: u64,
    /// The times that it was tried.
    pub of: u64,
}

impl Share {
    #[inline]
    pub(super) fn add(&mut self, held: bool) {
        *self = Self { count: self.count + u64::from(held), of: self.of + 1 };
    }

    /// From 0 to 1.
    pub fn value(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// Wilson's 95% interval, which stays sensible near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let (share, trials) = (self.value(), self.of as f64);
        let centre = self.count as f64 + Z * Z / 2.0;
        let reach = Z * (trials * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        [centre - reach, centre + reach].map(|end| (end / (trials + Z * Z)).clamp(0.0, 1.0))
    }
}

impl Serialize for Share {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let interval = self.interval().map(tidy);
        json!({"count": self.count, "share": tidy(self.value()), "interval": interval})
            .serialize(serializer)
    }
}

/// A summary of every column of a table.
#[derive(Debug, Clone)]
pub struct Summary {
    rows: u64,
    columns: Vec<(String, Tally)>,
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
        }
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

    /// The share of solvable levels, if `solvable` is a column.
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
        let figures = json!({
            "rows": self.rows,
            "shares": Map::from_iter(self.shares().map(|(name, share)| (name.into(), json!(share)))),
            "counts": Map::from_iter(self.words().map(|(name, words)| (name.into(), counts(words).into()))),
            "numbers": Map::from_iter(self.numbers().map(|(name, numbers)| (name.into(), json!(numbers)))),
        });
        figures.serialize(serializer)
    }
}
