//! Columns, and a choice of them. One table drives the CSV, `--columns`, `--where` and the docs.

mod table;

use std::fmt::{self, Write};
use std::str::FromStr;

pub use table::COLUMNS;

use super::Measured;
use crate::expr::{Kind, Value, Variable};
use crate::level::LevelId;
use crate::words::nearest;

pub struct Column {
    pub name: &'static str,
    pub meaning: &'static str,
    pub effort: Effort,
    /// The sources for which it is written unless `--columns` says otherwise.
    pub default_for: &'static [Source],
    cell: Cell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Generated,
    Read,
}

/// What it takes to compute a column, cheapest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Look,
    Flood,
    Route,
    Search,
    Simulation,
}

type Reader<T> = fn(&Measured) -> T;

enum Cell {
    /// A figure in units of `10^-decimals`.
    Figure {
        decimals: u8,
        read: Reader<Option<u64>>,
    },
    /// A number that names a level and does not measure it.
    Serial(Reader<u64>),
    Truth(Reader<bool>),
    /// One of a few words, which are listed if they are known.
    Word(&'static [&'static str], for<'a> fn(&'a Measured) -> Option<&'a str>),
    Id(Reader<LevelId>),
    Text(Reader<Option<String>>),
}

impl Column {
    pub fn named(name: &str) -> Option<&'static Self> {
        COLUMNS.iter().find(|column| column.name.eq_ignore_ascii_case(name))
    }

    pub fn variable(&self) -> Variable<'static> {
        let (kind, choices) = match self.cell {
            Cell::Figure { .. } | Cell::Serial(_) => (Kind::Number, &[][..]),
            Cell::Truth(_) => (Kind::Truth, &[][..]),
            Cell::Word(choices, _) => (Kind::Text, choices),
            Cell::Id(_) | Cell::Text(_) => (Kind::Text, &[][..]),
        };
        Variable { name: self.name, kind, choices, effort: self.effort as u8 }
    }

    /// The digits that a figure has after the point.
    pub fn decimals(&self) -> u8 {
        if let Cell::Figure { decimals, .. } = self.cell { decimals } else { 0 }
    }

    /// Whether a cell may hold text of the user's own.
    pub fn is_free_text(&self) -> bool {
        matches!(self.cell, Cell::Word([], _) | Cell::Text(_))
    }

    /// Whether a mean or a count of its values says anything, as those of a name would not.
    pub fn is_summarised(&self) -> bool {
        !matches!(self.cell, Cell::Serial(_) | Cell::Id(_) | Cell::Text(_))
    }

    #[inline]
    pub fn read<'a>(&self, level: &'a Measured) -> Value<'a> {
        let value = match self.cell {
            Cell::Figure { decimals, read } => read(level)
                .map(|n| Value::Number(n as f64 / f64::from(10_u32.pow(decimals.into())))),
            Cell::Serial(read) => Some(Value::Number(read(level) as f64)),
            Cell::Truth(read) => Some(Value::Truth(read(level))),
            Cell::Word(_, read) => read(level).map(|word| Value::Text(word.into())),
            Cell::Id(read) => Some(Value::Text(read(level).to_string().into())),
            Cell::Text(read) => read(level).map(|text| Value::Text(text.into())),
        };
        value.unwrap_or(Value::Empty)
    }

    /// Appends the cell's text, not yet quoted or guarded for a spreadsheet.
    #[inline]
    pub fn write(&self, level: &Measured, out: &mut String) {
        let mut digits = itoa::Buffer::new();
        match self.cell {
            Cell::Figure { decimals: 0, read } => out.extend(read(level).map(|n| digits.format(n))),
            Cell::Figure { decimals, read } => {
                let (Some(figure), unit) = (read(level), 10_u64.pow(decimals.into())) else {
                    return;
                };
                out.push_str(digits.format(figure / unit));
                out.push('.');
                // The leading 1 keeps the fraction's zeros.
                out.push_str(&digits.format(unit + figure % unit)[1..]);
            }
            Cell::Serial(read) => out.push_str(digits.format(read(level))),
            Cell::Truth(read) => out.push_str(if read(level) { "true" } else { "false" }),
            Cell::Word(_, read) => out.extend(read(level)),
            Cell::Id(read) => drop(write!(out, "{}", read(level))),
            Cell::Text(read) => out.extend(read(level)),
        }
    }
}

/// Every column, for expressions that are evaluated on a [`Measured`].
pub fn variables() -> Vec<Variable<'static>> {
    COLUMNS.iter().map(Column::variable).collect()
}

/// Some columns in some order, written `index,steps` or `all`.
#[derive(Clone, Default)]
pub struct Columns(Vec<&'static Column>);

impl Columns {
    pub fn default_for(source: Source) -> Self {
        Self(COLUMNS.iter().filter(|column| column.default_for.contains(&source)).collect())
    }

    /// These and, if it is not among them, the column `name` last.
    pub fn with(mut self, name: &str) -> Self {
        self.0
            .extend(Column::named(name).filter(|_| self.iter().all(|column| column.name != name)));
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Column> + Clone {
        self.0.iter().copied()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ColumnsError {
    #[error("there is no column `{0}`; did you mean `{1}`?")]
    Misspelt(String, &'static str),
    #[error("there is no column `{0}`; `keymaze columns` lists them")]
    Unknown(String),
    #[error("`{0}` is named twice; keep one")]
    Repeated(&'static str),
}

impl FromStr for Columns {
    type Err = ColumnsError;

    fn from_str(text: &str) -> Result<Self, ColumnsError> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self(COLUMNS.iter().collect()));
        }
        let mut chosen: Vec<&Column> = Vec::new();
        for name in text.trim().trim_end_matches(',').split(',').map(str::trim) {
            let unknown = || match nearest(name, COLUMNS.iter().map(|column| column.name)) {
                Some(near) => ColumnsError::Misspelt(name.to_owned(), near),
                None => ColumnsError::Unknown(name.to_owned()),
            };
            let column = Column::named(&name.replace('-', "_")).ok_or_else(unknown)?;
            if chosen.iter().any(|other| other.name == column.name) {
                return Err(ColumnsError::Repeated(column.name));
            }
            chosen.push(column);
        }
        Ok(Self(chosen))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(|column| column.name).collect::<Vec<_>>().join(","))
    }
}
