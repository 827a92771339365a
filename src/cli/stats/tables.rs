//! Finding and reading the CSV files of runs.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::batch::field;
use crate::cli::exit::Failure;
use crate::cli::{console, folder};
use crate::expr::Value;
use crate::measure::Column;
use crate::run::{STATS, SUMMARY};
use crate::stats::{Field, Table, TableError};

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        Self::input(error)
    }
}

/// A file, or stdin for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Failure::reading(path, error))?))
}

/// Several tables as one, with the columns of the first.
pub struct Tables {
    first: Table,
    rest: Vec<PathBuf>,
}

impl Tables {
    pub fn open(first: &Path, rest: &[PathBuf]) -> Result<Self, Failure> {
        Ok(Self { first: table(first)?, rest: rest.to_vec() })
    }

    pub fn fields(&self) -> &[Field] {
        self.first.fields()
    }

    pub fn for_each_row(
        self,
        mut visit: impl FnMut(Vec<Value>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let fields = self.fields().to_vec();
        for table in [Ok(self.first)].into_iter().chain(self.rest.iter().map(|path| table(path))) {
            let mut table = table?;
            table.select(&fields)?;
            while let Some(row) = table.row()? {
                visit(row)?;
            }
        }
        Ok(())
    }
}

fn table(given: &Path) -> Result<Table, Failure> {
    let path = if given.is_dir() { given.join(STATS) } else { given.to_owned() };
    let advice =
        format!("for levels, run `keymaze analyze {} | keymaze stats -`", folder::quoted(given));
    if given.is_dir() && !path.exists() {
        return Err(Failure::Input(format!("{} holds no {STATS}; {advice}", given.display())));
    }
    let summary = std::fs::read(given.join(SUMMARY)).unwrap_or_default();
    if let Ok(summary) = serde_json::from_slice::<serde_json::Value>(&summary)
        && summary["candidates"].as_u64() > summary["stats"]["rows"].as_u64()
    {
        console::note(format!(
            "{} has rows for its kept levels only; --stats all writes them all.",
            given.display()
        ));
    }
    let known = |name: &str| Column::named(name).map(field);
    let expected = format!("a CSV with keymaze's columns; {advice}");
    Ok(Table::open(&path.to_string_lossy(), open(&path)?, known, &expected)?)
}
