//! Finding and opening the CSV file of a run or a pack.

use std::io::Read;

use crate::batch::field;
use crate::job::{Context, Error, InputError};
use crate::measure::Column;
use crate::stats::Table;
use crate::store::{STATS, Source, recover};

pub fn bytes(source: &Source) -> Result<Box<dyn Read + Send>, InputError> {
    source.open().map_err(InputError::reading(source.name()))
}

/// A CSV file, or the one in a folder.
pub fn table(given: &Source, context: &Context) -> Result<Table, Error> {
    let source = match given {
        Source::Path(folder) if folder.is_dir() => {
            recover(folder, context);
            if !folder.join(STATS).exists() {
                return Err(InputError::NoStats(folder.clone()).into());
            }
            &Source::Path(folder.join(STATS))
        }
        _ => given,
    };
    let (name, known) =
        (source.name().to_string_lossy(), |name: &str| Column::named(name).map(field));
    match Table::open(&name, bytes(source)?, known, "a CSV with keymaze's columns") {
        Err(error) if error.is_foreign() => {
            Err(InputError::NotStats(given.name().into(), error).into())
        }
        opened => Ok(opened?),
    }
}
