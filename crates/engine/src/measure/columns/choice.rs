//! A choice of columns.

use std::fmt;
use std::str::FromStr;

use super::column::{Column, Provenance};
use super::table::COLUMNS;
use crate::words::nearest;

/// Some columns in some order, written `index,steps` or `all`.
#[derive(Debug, Clone, Default)]
pub struct Columns(Vec<&'static Column>);

impl Columns {
    /// Every column.
    pub fn all() -> Self {
        Self(COLUMNS.iter().collect())
    }

    /// The columns that are written for levels of this `provenance` when none are chosen.
    pub fn default_for(provenance: Provenance) -> Self {
        Self(COLUMNS.iter().filter(|column| column.default_for.contains(&provenance)).collect())
    }

    /// The columns, in order.
    pub fn iter(&self) -> impl Iterator<Item = &'static Column> + Clone {
        self.0.iter().copied()
    }

    pub fn has(&self, name: &str) -> bool {
        self.iter().any(|column| column.name == name)
    }

    /// These and, if it is not among them, the column `name` last.
    pub fn with(mut self, name: &str) -> Self {
        if let Some(column) = Column::named(name)
            && !self.has(column.name)
        {
            self.0.push(column);
        }
        self
    }
}

/// Text that is not a list of columns.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColumnsError {
    /// No column has this name, but the second is near it.
    #[error("there is no column `{0}`; did you mean `{1}`?")]
    Misspelt(String, &'static str),
    /// No column has this name, or one like it. [`Columns::all`] lists them.
    #[error("there is no column `{0}`")]
    Unknown(String),
    /// This column is named twice.
    #[error("`{0}` is named twice; keep one")]
    Repeated(&'static str),
}

impl FromStr for Columns {
    type Err = ColumnsError;

    fn from_str(text: &str) -> Result<Self, ColumnsError> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::all());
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
