//! Files that another file names.

use std::path::Path;
use std::{fs, io};

use crate::boundary::Boundary;
use crate::format::text::decode;

/// The text at `path`, which must be a plain file: a pipe or a device might never end.
pub(in crate::format) fn read_linked(path: &Path, boundary: &Boundary) -> io::Result<String> {
    boundary.admit(path).map_err(io::Error::other)?;
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    Ok(decode(&fs::read(path)?))
}
