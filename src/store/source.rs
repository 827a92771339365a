//! One file to read.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something to read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Source {
    /// A file or folder on disk.
    Path(PathBuf),
    /// The standard input of the process.
    Stdin,
    /// A file in memory: its name, whose extension may tell the format, and its bytes.
    Bytes(PathBuf, Arc<[u8]>),
}

impl Source {
    /// Its path or name, and `-` for stdin.
    pub fn name(&self) -> &Path {
        match self {
            Self::Path(name) | Self::Bytes(name, _) => name,
            Self::Stdin => Path::new("-"),
        }
    }

    pub(crate) fn on_disk(&self) -> Option<PathBuf> {
        if let Self::Path(path) = self { Some(path.clone()) } else { None }
    }

    pub(crate) fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Path(path) => Box::new(File::open(path)?),
            Self::Stdin => Box::new(io::stdin()),
            Self::Bytes(_, bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
        })
    }
}
