//! Reading a file whole, as far as that is safe.

use std::fs;
use std::path::Path;

use crate::job::{Context, Error, InputError};

/// The most bytes of a file that is opened to be edited.
pub const LARGEST_FILE: u64 = 32 << 20;

pub(super) fn read(path: &Path, context: &Context) -> Result<Vec<u8>, Error> {
    context.boundary().admit(path)?;
    let file = fs::metadata(path).map_err(InputError::reading(path))?;
    if !file.is_file() {
        return Err(InputError::NotAFile(path.to_owned()).into());
    }
    if file.len() > LARGEST_FILE {
        return Err(InputError::TooLargeToEdit(path.to_owned(), LARGEST_FILE >> 20).into());
    }
    Ok(fs::read(path).map_err(InputError::reading(path))?)
}
