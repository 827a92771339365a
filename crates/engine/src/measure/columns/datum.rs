//! A column's cell as a value of its own, for tables that are held in memory.

use smol_str::SmolStr;

use super::column::{Column, Content};
use crate::level::LevelId;
use crate::measure::measured::Measured;

/// What a column says of one level.
#[derive(Debug, Clone)]
pub enum Datum {
    Empty,
    /// In units of the column's last digit.
    Number(u64),
    Truth(bool),
    Id(LevelId),
    Text(SmolStr),
}

/// What a column's data are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Figure { decimals: u8 },
    Serial,
    Truth,
    Id,
    Text,
}

impl Column {
    pub fn shape(&self) -> Shape {
        match self.content {
            Content::Figure { decimals, .. } => Shape::Figure { decimals },
            Content::Serial(_) => Shape::Serial,
            Content::Truth(_) => Shape::Truth,
            Content::Id(_) => Shape::Id,
            Content::Word(..) | Content::Text(_) => Shape::Text,
        }
    }

    #[inline]
    pub fn datum(&self, level: &Measured) -> Datum {
        let datum = match self.content {
            Content::Figure { read, .. } => read(level).map(Datum::Number),
            Content::Serial(read) => Some(Datum::Number(read(level))),
            Content::Truth(read) => Some(Datum::Truth(read(level))),
            Content::Word(_, read) => read(level).map(|word| Datum::Text(word.into())),
            Content::Id(read) => Some(Datum::Id(read(level))),
            Content::Text(write) => {
                let mut text = String::new();
                write(level, &mut text).map(|()| Datum::Text(text.into()))
            }
        };
        datum.unwrap_or(Datum::Empty)
    }
}
