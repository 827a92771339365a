//! Files that are needed only for a moment.

use std::fs::File;
use std::io;

use super::folder::Folder;
use crate::format::MemoryFiles;
use crate::job::OutputError;

/// A nameless file among the system's temporary ones, unless this build writes no files.
pub fn scratch_file() -> Option<io::Result<File>> {
    #[cfg(feature = "folders")]
    return Some(tempfile::tempfile());
    #[cfg(not(feature = "folders"))]
    None
}

/// A folder for files that are made only to be compared. It is gone when it is dropped.
pub struct Scratch {
    pub folder: Folder,
    #[cfg(feature = "folders")]
    _directory: Option<tempfile::TempDir>,
}

impl Scratch {
    /// In memory if `other` is, and otherwise among the system's temporary files.
    pub fn like(other: &Folder) -> Result<Self, OutputError> {
        match other {
            Folder::Memory(_) => Ok(Self {
                folder: Folder::Memory(MemoryFiles::new()),
                #[cfg(feature = "folders")]
                _directory: None,
            }),
            #[cfg(feature = "folders")]
            Folder::Disk(_) => {
                let directory = tempfile::Builder::new().prefix("keymaze-").tempdir();
                let directory = directory.map_err(OutputError::writing(&std::env::temp_dir()))?;
                Ok(Self {
                    folder: Folder::Disk(directory.path().into()),
                    _directory: Some(directory),
                })
            }
        }
    }
}
