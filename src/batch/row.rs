//! A level's row of CSV.

use engine::expr::Value;
use engine::measure::{Column, Columns, Measured};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::format::sheet_text;
use crate::stats::Field;

/// Which levels get a row of statistics.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rows {
    /// Every candidate.
    All,
    /// The kept levels.
    Kept,
    /// None.
    None,
}

impl Rows {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::All, Self::Kept, Self::None];

    /// As a config file writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Kept => "kept",
            Self::None => "none",
        }
    }

    #[inline]
    pub(super) fn include(self, is_kept: bool) -> bool {
        self == Self::All || self == Self::Kept && is_kept
    }
}

/// A value on its way to a summary. A short word takes no memory of its own.
pub(super) enum Cell {
    Empty,
    Number(f64),
    Word(SmolStr),
    Truth(bool),
}

impl From<Value<'_>> for Cell {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Empty => Self::Empty,
            Value::Number(number) => Self::Number(number),
            Value::Text(word) => Self::Word(SmolStr::new(word)),
            Value::Truth(truth) => Self::Truth(truth),
        }
    }
}

impl Cell {
    #[inline]
    pub fn value(&self) -> Value<'_> {
        match *self {
            Self::Empty => Value::Empty,
            Self::Number(number) => Value::Number(number),
            Self::Word(ref word) => Value::Text(word.as_str().into()),
            Self::Truth(truth) => Value::Truth(truth),
        }
    }
}

/// A column as summaries know it.
pub fn field(column: &Column) -> Field {
    let variable = column.variable();
    Field {
        name: column.name.to_owned(),
        kind: variable.kind,
        decimals: column.decimals(),
        choices: variable.choices,
        summarised: column.is_summarised(),
    }
}

/// Appends one row of CSV.
pub fn write_row(out: &mut String, columns: &Columns, measured: &Measured) {
    write_row_and_tell(out, columns, measured, &mut |_| {});
}

/// Like [`write_row`], and tells the value of each column that is summarised.
pub(super) fn write_row_and_tell(
    out: &mut String,
    columns: &Columns,
    measured: &Measured,
    tell: &mut dyn FnMut(Value),
) {
    let row = out.len();
    for column in columns.iter() {
        let cell = out.len();
        if let Some(value) = column.write(measured, out) {
            tell(value);
        }
        if column.is_free_text() && !is_plain(&out[cell..]) {
            let escaped = escaped(&out.split_off(cell));
            out.push_str(&escaped);
        }
        out.push(',');
    }
    out.pop();
    // A lone empty cell would read as a blank line.
    out.push_str(if out.len() == row { "\"\"\n" } else { "\n" });
}

/// Whether `text` is a cell as it stands, as nearly every one is.
fn is_plain(text: &str) -> bool {
    let needs_quotes = |any: bool, byte| any | matches!(byte, b',' | b'"' | b'\r' | b'\n');
    !text.bytes().fold(false, needs_quotes) && sheet_text(text).len() == text.len()
}

/// A user's text as a cell: quoted if need be, and no formula.
pub(super) fn escaped(text: &str) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(64).from_writer(Vec::new());
    let record = writer
        .write_record([sheet_text(text).as_bytes()])
        .ok()
        .and_then(|()| writer.into_inner().ok());
    let mut cell =
        record.and_then(|bytes| String::from_utf8(bytes).ok()).expect("text is written to memory");
    cell.pop();
    cell
}
