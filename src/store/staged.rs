//! New files for a folder, kept apart until all of them are ready.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

#[cfg(feature = "folders")]
use super::disk::StagedFolder;
use super::folder::Folder;
use super::replace::{Replace, earlier_run};
use crate::format::{Destination, MemoryFiles};
use crate::job::OutputError;

/// What a call wrote into a folder.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The folder, unless it is in memory.
    pub folder: Option<PathBuf>,
    /// The files, with `/` between folders.
    pub files: Vec<String>,
    /// A sentence for each thing that an export could not hold.
    pub losses: Vec<String>,
}

/// Dropping it leaves the folder as it was.
pub struct Staged {
    pub folder: Folder,
    place: Place,
}

enum Place {
    Memory {
        new: MemoryFiles,
        held: MemoryFiles,
        replace: Replace,
    },
    #[cfg(feature = "folders")]
    Disk(StagedFolder),
}

impl Staged {
    /// Takes `folder` for one writer. None of `inputs` will be overwritten or removed.
    #[cfg_attr(not(feature = "folders"), expect(unused_variables))]
    pub fn open(
        folder: &Folder,
        replace: Replace,
        inputs: &[PathBuf],
    ) -> Result<Self, OutputError> {
        let place = match folder {
            Folder::Memory(held) if replace == Replace::Nothing && !held.names().is_empty() => {
                return Err(OutputError::Occupied(folder.path()));
            }
            Folder::Memory(held) => {
                Place::Memory { new: MemoryFiles::new(), held: held.clone(), replace }
            }
            #[cfg(feature = "folders")]
            Folder::Disk(path) => Place::Disk(StagedFolder::open(path, replace, inputs)?),
        };
        Ok(Self { folder: folder.clone(), place })
    }

    /// Where to write the new files.
    pub fn destination(&self) -> Arc<dyn Destination> {
        match &self.place {
            Place::Memory { new, .. } => Arc::new(new.clone()),
            #[cfg(feature = "folders")]
            Place::Disk(staged) => Arc::new(staged.staging()),
        }
    }

    /// Stages a whole file.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), OutputError> {
        let written = self.destination().write(name, bytes.as_ref());
        written.map_err(OutputError::writing(&self.folder.path_of(name)))
    }

    /// The new files as a folder of their own.
    pub fn staging(&self) -> Folder {
        match &self.place {
            Place::Memory { new, .. } => Folder::Memory(new.clone()),
            #[cfg(feature = "folders")]
            Place::Disk(staged) => Folder::Disk(staged.staging()),
        }
    }

    /// Takes back a staged file.
    pub fn withdraw(&self, name: &str) -> Result<(), OutputError> {
        match &self.place {
            Place::Memory { new, .. } => drop(new.remove(name)),
            #[cfg(feature = "folders")]
            Place::Disk(staged) => std::fs::remove_file(staged.staging().join(name))
                .map_err(OutputError::writing(&self.folder.path()))?,
        }
        Ok(())
    }

    /// Fails now, before any work is done, if a file called one of `names` could not be committed.
    pub fn reserve(&self, names: &[&str]) -> Result<(), OutputError> {
        match &self.place {
            Place::Memory { held, replace, .. } => displaced(held, *replace, names).map(drop),
            #[cfg(feature = "folders")]
            Place::Disk(staged) => staged.reserve(names),
        }
    }

    /// The files staged so far: relative, sorted, with `/` between folders.
    pub fn files(&self) -> Result<Vec<String>, OutputError> {
        match &self.place {
            Place::Memory { new, .. } => Ok(new.names()),
            #[cfg(feature = "folders")]
            Place::Disk(staged) => staged.files(),
        }
    }

    /// Moves the staged `files` into place.
    pub fn commit(self, files: Vec<String>) -> Result<(), OutputError> {
        match self.place {
            Place::Memory { new, held, replace } => {
                for name in displaced(&held, replace, &files)? {
                    held.remove(&name);
                }
                for name in files {
                    held.insert(&name, new.remove(&name).unwrap_or_default());
                }
                Ok(())
            }
            #[cfg(feature = "folders")]
            Place::Disk(staged) => staged.commit(files),
        }
    }
}

/// The files in memory that have to go when `new` ones come, provided that all of them may.
fn displaced(
    held: &MemoryFiles,
    replace: Replace,
    new: &[impl AsRef<str>],
) -> Result<Vec<String>, OutputError> {
    let own = if replace == Replace::EarlierRun {
        earlier_run(|name| held.get(name))
    } else {
        Vec::new()
    };
    for name in new.iter().map(|name| name.as_ref().to_owned()) {
        match replace {
            _ if held.get(&name).is_none() || own.binary_search(&name).is_ok() => {}
            Replace::SameNames => {}
            Replace::AddOnly => return Err(OutputError::Exists(name.into())),
            _ => return Err(OutputError::Foreign(name.into())),
        }
    }
    Ok(own)
}
