//! A level's row of CSV.

use serde::{Deserialize, Serialize};

use crate::format::sheet_text;
use crate::measure::{Column, Columns, Measured};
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
    let row = out.len();
    for column in columns.iter() {
        let cell = out.len();
        column.write(measured, out);
        // Numbers and our own words, which is nearly every cell, need no care.
        let is_plain =
            |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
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
