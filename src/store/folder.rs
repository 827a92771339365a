//! The home of a run, a pack or an export.

use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::names::PACK;
use super::source::Source;
use crate::format::{MemoryFiles, file_name};
use crate::job::{Error, InputError};
use crate::level::text::decode;

/// Files that belong together: a run, a pack or an export.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Folder {
    /// In memory.
    Memory(MemoryFiles),
    /// On disk, where it changes all at once or not at all.
    #[cfg(feature = "folders")]
    Disk(PathBuf),
}

/// Where a new run or pack goes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Output {
    /// Into this folder.
    Into(Folder),
    /// Into a folder below this one, named after the recipe and the seed.
    #[cfg(feature = "folders")]
    Below(PathBuf),
}

impl From<Folder> for Output {
    fn from(folder: Folder) -> Self {
        Self::Into(folder)
    }
}

impl Output {
    /// The folder. If it is left to us, it is called after a `recipe` and a `suffix`.
    #[cfg_attr(not(feature = "folders"), expect(unused_variables))]
    pub(crate) fn folder(self, recipe: &str, suffix: &str) -> Folder {
        // The name may come from a file, so it is kept from steering the path.
        let name = format!("{}-{suffix}", file_name::RUN.clean(recipe));
        match self {
            Self::Into(folder) => folder,
            #[cfg(feature = "folders")]
            Self::Below(parent) => Folder::Disk(parent.join(name)),
        }
    }
}

impl Folder {
    /// The folder at `path`, if folders on disk are a feature of this build.
    #[cfg_attr(not(feature = "folders"), expect(unused_variables))]
    pub(crate) fn if_supported(path: &Path) -> Option<Self> {
        #[cfg(feature = "folders")]
        return Some(Self::Disk(path.to_owned()));
        #[cfg(not(feature = "folders"))]
        None
    }

    /// Its path, unless it is in memory.
    pub fn on_disk(&self) -> Option<&Path> {
        match self {
            Self::Memory(_) => None,
            #[cfg(feature = "folders")]
            Self::Disk(path) => Some(path),
        }
    }

    /// What to call the file `name` in a message.
    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.on_disk().unwrap_or(Path::new("")).join(name)
    }

    /// What to call the folder itself.
    pub(crate) fn path(&self) -> PathBuf {
        self.on_disk().unwrap_or(Path::new("the folder in memory")).to_owned()
    }

    pub(crate) fn holds(&self, name: &str) -> bool {
        match self {
            Self::Memory(files) => files.get(name).is_some(),
            #[cfg(feature = "folders")]
            Self::Disk(path) => path.join(name).is_file(),
        }
    }

    /// The names of what lies directly in `subfolder`, which is empty or ends in `/`.
    pub(crate) fn names_in(&self, subfolder: &str) -> Vec<String> {
        match self {
            Self::Memory(files) => {
                let is_within = |name: &String| {
                    name.strip_prefix(subfolder).is_some_and(|rest| !rest.contains('/'))
                };
                files.names().into_iter().filter(is_within).collect()
            }
            #[cfg(feature = "folders")]
            Self::Disk(path) => {
                let entries =
                    std::fs::read_dir(path.join(subfolder)).into_iter().flatten().flatten();
                entries.map(|entry| format!("{subfolder}{}", entry.file_name().display())).collect()
            }
        }
    }

    pub(crate) fn source(&self, name: &str) -> Result<Source, Error> {
        Ok(match self.on_disk() {
            Some(path) => Source::Path(path.join(name)),
            None => Source::Bytes(name.into(), self.read(name)?.into()),
        })
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>, InputError> {
        let bytes = match self {
            Self::Memory(files) => files.get(name).ok_or(io::ErrorKind::NotFound.into()),
            #[cfg(feature = "folders")]
            Self::Disk(path) => std::fs::read(path.join(name)),
        };
        bytes.map_err(InputError::reading(&self.path_of(name)))
    }

    /// A file's text, in whatever encoding an editor has saved it.
    pub(crate) fn read_text(&self, name: &str) -> Result<String, InputError> {
        Ok(decode(&self.read(name)?))
    }

    pub(crate) fn read_json<T: DeserializeOwned>(&self, name: &str) -> Result<T, InputError> {
        let parsed = serde_json::from_str(&self.read_text(name)?);
        parsed.map_err(|error| InputError::Damaged(self.path_of(name), error))
    }

    /// The name of the pack in it, if there is one.
    pub(crate) fn pack_name(&self) -> Option<String> {
        #[derive(Deserialize)]
        struct Named {
            name: String,
        }
        self.read_json(PACK).ok().map(|Named { name }| name)
    }
}

/// A folder's name, or a file's without its extension.
pub fn file_stem(path: &Path) -> String {
    let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
    match if whole.is_file() { whole.file_stem() } else { whole.file_name() } {
        Some(name) if name != "-" => name.to_string_lossy().into_owned(),
        _ => "levels".into(),
    }
}
