//! One column: what it is, and how its cell is read.

use std::fmt;
use std::fmt::Write;

use smol_str::SmolStr;

use super::measured::Measured;
use crate::expr::{Kind, Value, Variable};
use crate::level::LevelId;

/// One thing that can be said of a level, by name in tables and expressions.
pub struct Column {
    /// Its name, such as `steps`.
    pub name: &'static str,
    /// What it says, in a sentence or two.
    pub meaning: &'static str,
    /// The levels for which it is written when no columns are chosen.
    pub default_for: &'static [Provenance],
    /// How much work it takes.
    pub effort: Effort,
    /// Whether it assumes that every move can be walked back, and so is empty for other levels.
    pub is_plain_only: bool,
    pub(super) content: Content,
    /// How far apart two of its values may be and still count as alike.
    pub(super) tolerance: f64,
    /// The greatest value that it can have, if there is one.
    pub(super) most: Option<f64>,
}

impl fmt::Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Column").field(&self.name).finish()
    }
}

/// Where levels come from, which decides their default columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Provenance {
    /// From a recipe.
    Generated,
    /// From files.
    Read,
}

/// What it takes to compute a column, cheapest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Reading the tiles or labels.
    Look,
    /// A few floods or hashes, as for the step count.
    Flood,
    /// Finding the shortest route.
    Route,
    /// A further search, beyond that route.
    Search,
    /// Many attempts by a simulated player.
    Simulation,
}

/// What a column says of one level.
#[derive(Debug, Clone)]
pub enum CellValue {
    /// The level has no such value.
    Empty,
    /// In units of the column's last digit.
    Number(u64),
    /// True or false.
    Truth(bool),
    /// A hash.
    Id(LevelId),
    /// A word or free text.
    Text(SmolStr),
}

/// The type of a column's cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellType {
    /// A measure, counted in units of its last digit.
    Figure {
        /// The digits after the point.
        decimals: u8,
    },
    /// A number that names a level and does not measure it.
    Serial,
    /// True or false.
    Truth,
    /// A hash.
    Id,
    /// A word or free text.
    Text,
}

pub(super) type Reader<T> = fn(&Measured) -> T;

pub(super) enum Content {
    /// A figure in units of `10^-decimals`.
    Figure {
        decimals: u8,
        read: Reader<Option<u64>>,
    },
    /// A number that names a level and does not measure it.
    Serial(Reader<u64>),
    Truth(Reader<Option<bool>>),
    /// One of a few words, which are listed if they are known.
    Word(&'static [&'static str], for<'a> fn(&'a Measured) -> Option<&'a str>),
    Id(Reader<LevelId>),
    /// Appended to a string, if there is any.
    Text(fn(&Measured, &mut String) -> Option<()>),
}

impl Column {
    /// The column as expressions see it.
    pub fn variable(&self) -> Variable<'static> {
        let (kind, choices) = match self.content {
            Content::Figure { .. } | Content::Serial(_) => (Kind::Number, &[][..]),
            Content::Truth(_) => (Kind::Truth, &[][..]),
            Content::Word(choices, _) => (Kind::Text, choices),
            Content::Id(_) | Content::Text(_) => (Kind::Text, &[][..]),
        };
        Variable { name: self.name, kind, choices, effort: self.effort as u8 }
    }

    /// The digits that a figure has after the point.
    pub fn decimals(&self) -> u8 {
        if let Content::Figure { decimals, .. } = self.content { decimals } else { 0 }
    }

    /// Whether a cell may hold text of the user's own.
    pub fn is_free_text(&self) -> bool {
        matches!(self.content, Content::Word([], _) | Content::Text(_))
    }

    /// Whether a mean or a count of its values says anything, as those of a name would not.
    pub fn is_summarised(&self) -> bool {
        !matches!(self.content, Content::Serial(_) | Content::Id(_) | Content::Text(_))
    }

    /// Its value for `level`, as expressions see it.
    #[inline]
    pub fn read<'a>(&self, level: &'a Measured) -> Value<'a> {
        let value = match self.content {
            Content::Figure { decimals, read } => read(level).map(|n| number(n, decimals)),
            Content::Serial(read) => Some(Value::Number(read(level) as f64)),
            Content::Truth(read) => read(level).map(Value::Truth),
            Content::Word(_, read) => read(level).map(|word| Value::Text(word.into())),
            Content::Id(read) => Some(Value::Text(read(level).to_string().into())),
            Content::Text(write) => {
                let mut text = String::new();
                write(level, &mut text).map(|()| Value::Text(text.into()))
            }
        };
        value.unwrap_or(Value::Empty)
    }

    /// Appends the cell's text, not yet quoted or guarded for a spreadsheet. Returns its value, if
    /// the column [is summarised](Self::is_summarised).
    #[inline]
    pub fn write<'a>(&self, level: &'a Measured, out: &mut String) -> Option<Value<'a>> {
        match self.content {
            Content::Figure { decimals, read } => {
                let Some(figure) = read(level) else { return Some(Value::Empty) };
                write_figure(figure, decimals, out);
                return Some(number(figure, decimals));
            }
            Content::Truth(read) => {
                let Some(truth) = read(level) else { return Some(Value::Empty) };
                out.push_str(if truth { "true" } else { "false" });
                return Some(Value::Truth(truth));
            }
            Content::Word(_, read) => {
                let Some(word) = read(level) else { return Some(Value::Empty) };
                out.push_str(word);
                return Some(Value::Text(word.into()));
            }
            Content::Serial(read) => write_figure(read(level), 0, out),
            Content::Id(read) => drop(write!(out, "{}", read(level))),
            Content::Text(write) => drop(write(level, out)),
        }
        None
    }

    /// The type of its cells.
    pub fn cell_type(&self) -> CellType {
        match self.content {
            Content::Figure { decimals, .. } => CellType::Figure { decimals },
            Content::Serial(_) => CellType::Serial,
            Content::Truth(_) => CellType::Truth,
            Content::Id(_) => CellType::Id,
            Content::Word(..) | Content::Text(_) => CellType::Text,
        }
    }

    /// Its cell for `level`, exact and owned, for a table that is held in memory.
    #[inline]
    pub fn cell(&self, level: &Measured) -> CellValue {
        let datum = match self.content {
            Content::Figure { read, .. } => read(level).map(CellValue::Number),
            Content::Serial(read) => Some(CellValue::Number(read(level))),
            Content::Truth(read) => read(level).map(CellValue::Truth),
            Content::Word(_, read) => read(level).map(|word| CellValue::Text(word.into())),
            Content::Id(read) => Some(CellValue::Id(read(level))),
            Content::Text(write) => {
                let mut text = String::new();
                write(level, &mut text).map(|()| CellValue::Text(text.into()))
            }
        };
        datum.unwrap_or(CellValue::Empty)
    }
}

#[inline]
fn number(figure: u64, decimals: u8) -> Value<'static> {
    let units = figure as f64;
    Value::Number(if decimals == 0 {
        units
    } else {
        units / f64::from(10_u32.pow(decimals.into()))
    })
}

#[inline]
fn write_figure(figure: u64, decimals: u8, out: &mut String) {
    let mut digits = itoa::Buffer::new();
    if decimals == 0 {
        // Pushing so few is quicker than copying them.
        return out.extend(digits.format(figure).bytes().map(|digit| char::from(digit & 0x7f)));
    }
    let unit = 10_u64.pow(decimals.into());
    out.push_str(digits.format(figure / unit));
    out.push('.');
    // The leading 1 keeps the fraction's zeros.
    out.push_str(&digits.format(unit + figure % unit)[1..]);
}
