//! A file of tasks or of answers as rows of text, whether it is JSON Lines, JSON or CSV.

use std::io::{self, Cursor};

use engine::expr::{Kind, Value};

use crate::format::json::{Record, records};
use crate::format::{ReadError, decoding, unfenced};
use crate::job::{Context, Error, InputError, TableError};
use crate::stats::{Field, Table, column_name};
use crate::store::Source;

pub struct Sheet {
    pub file: String,
    pub rows: Vec<Record>,
}

impl Sheet {
    pub fn read(source: &Source, context: &Context) -> Result<Self, Error> {
        if let Source::Path(path) = source {
            context.boundary().admit(path)?;
        }
        let text = source.open().and_then(|bytes| io::read_to_string(decoding(bytes)));
        let text = unfenced(text.map_err(InputError::reading(source.name()))?);
        let file = source.name().to_string_lossy().into_owned();
        let extension = source.name().extension().unwrap_or_default();
        let is_json = ["json", "jsonl"].iter().any(|it| extension.eq_ignore_ascii_case(it))
            || text.trim_start().chars().next().is_none_or(|first| "{[".contains(first));
        let rows = if is_json {
            records(&text).map_err(|error| ReadError::new(&file.as_str().into(), error))?
        } else {
            csv_rows(&file, text)?
        };
        Ok(Self { file, rows })
    }

    /// The names of its columns, in the order that they first come.
    pub fn columns(&self) -> Vec<String> {
        let mut columns = Vec::new();
        for (name, _) in self.rows.iter().flat_map(|row| &row.cells) {
            let name = column_name(name);
            if !columns.contains(&name) {
                columns.push(name);
            }
        }
        columns
    }

    pub fn error(&self, line: Option<u64>, message: String) -> TableError {
        TableError::new(&self.file, line, message)
    }
}

impl Record {
    /// The text in `column`, which is named as [`column_name`] names it.
    pub(super) fn get(&self, column: &str) -> Option<&str> {
        self.cells.iter().find(|(name, _)| column_name(name) == column)?.1.as_deref()
    }
}

fn csv_rows(file: &str, text: String) -> Result<Vec<Record>, TableError> {
    let as_text = |name: &str| Field {
        name: name.to_owned(),
        kind: Kind::Text,
        decimals: 0,
        choices: &[],
        summarised: false,
    };
    let known = |name: &str| (name == "id").then(|| as_text(name));
    let expected = "JSON Lines, or a CSV file with the column `id`";
    let mut table = Table::open(file, Cursor::new(text), known, expected)?;
    let fields = Vec::from_iter(table.fields().iter().map(|field| as_text(&field.name)));
    table.select(&fields)?;
    let mut rows = Vec::new();
    while let Some(row) = table.row()? {
        let text = |cell| if let Value::Text(text) = cell { Some(text.into()) } else { None };
        let names = fields.iter().map(|field| field.name.clone());
        let cells = names.zip(row.into_iter().map(text)).collect();
        rows.push(Record { line: table.line().unwrap_or_default(), cells });
    }
    Ok(rows)
}
