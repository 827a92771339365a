//! Why output was not written.

use std::io;
use std::path::{Path, PathBuf};

use crate::format::ExportError;

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("cannot write {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("another keymaze is writing to {}; wait for it, or choose another --output", .0.display())]
    Busy(PathBuf),
    #[error(
        "{} already holds files; choose another --output, or pass --force to replace keymaze's own",
        .0.display()
    )]
    Occupied(PathBuf),
    #[error("{} already exists; choose another --output, or pass --force to replace it", .0.display())]
    Exists(PathBuf),
    #[error(
        "{} is not from an earlier run or pack, so --force leaves it alone; move it, or choose \
         another --output",
        .0.display()
    )]
    Foreign(PathBuf),
    #[error("{} is an input too, and would be overwritten; choose another --output", .0.display())]
    OwnInput(PathBuf),
    #[error("--export: {0}")]
    Unfit(ExportError),
}

impl OutputError {
    /// For `map_err`: ties a failed export to its folder.
    pub fn export(folder: &Path) -> impl FnOnce(ExportError) -> Self {
        move |error| match error {
            ExportError::Io(source) => Self::io(folder)(source),
            unfit => Self::Unfit(unfit),
        }
    }

    /// For `map_err`: ties an I/O error to the path that it concerns.
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}
