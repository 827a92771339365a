//! Finding and opening the CSV file of a run or a pack.

use std::io::Read;

use engine::measure::{Column, Columns};

use crate::batch::field;
use crate::job::{Context, Error, InputError};
use crate::pack::stored::Choices;
use crate::stats::Table;
use crate::store::{Folder, PACK, STATS, Source, recover};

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
    let (name, listed) = (source.name().to_string_lossy(), columns_of_pack(source, context));
    let is_ours = |column: &&Column| listed.as_ref().is_none_or(|listed| listed.has(column.name));
    let known = |name: &str| Column::named(name).filter(is_ours).map(field);
    match Table::open(&name, bytes(source)?, known, "a CSV with keymaze's columns") {
        Err(error) if error.is_foreign() => {
            Err(InputError::NotStats(given.name().into(), error).into())
        }
        opened => Ok(opened?),
    }
}

/// If `source` is a pack's table, the columns that its config lists. Any other is the user's, whatever
/// it is called.
fn columns_of_pack(source: &Source, context: &Context) -> Option<Columns> {
    let path = source.on_disk().filter(|path| path.ends_with(STATS))?;
    let folder = Folder::if_supported(path.parent()?).filter(|folder| folder.holds(PACK))?;
    Some(Choices::read(&folder, context).ok()?.columns.unwrap_or_else(Choices::default_columns))
}
