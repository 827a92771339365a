//! Where files lie: the folder of a run, a pack or an export, one file to read, and scratch space.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::boundary::OutOfBounds;
use crate::format::{Destination, MemoryFiles, decode};
use crate::job::{Context, Error, InputError, OutputError};

pub const CONFIG: &str = "config.toml";
pub const LEVELS: &str = "levels.txt";
pub const STATS: &str = "stats.csv";
pub const SUMMARY: &str = "summary.json";
pub const PACK: &str = "pack.json";
pub const AVOIDED: &str = "avoided.txt";
/// A copy of the levels that a pack was chosen from, if they could not be read again.
pub const GIVEN: &str = "given.txt";
pub const CHECKSUMS: &str = ".keymaze-checksums";
/// The hidden folder in which new files wait.
pub const WORK: &str = ".keymaze-work";

/// The files that mark a folder as a run or a pack. Each lists the files that go with it.
pub const MANIFESTS: [&str; 2] = [SUMMARY, PACK];
/// All but its exports.
pub const CORE: [&str; 7] = [CONFIG, LEVELS, STATS, SUMMARY, PACK, AVOIDED, GIVEN];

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

    /// Fails if it, or a link in it, leads past the context's boundary.
    pub(crate) fn keep_in_bounds(&self, context: &Context) -> Result<(), OutOfBounds> {
        self.on_disk().map_or(Ok(()), |path| context.boundary().admit_all_in(path))
    }

    /// What to call the file `name` in a message.
    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        self.on_disk().unwrap_or(Path::new("")).join(name)
    }

    /// What to call the folder itself.
    pub(crate) fn path(&self) -> PathBuf {
        self.on_disk().unwrap_or(Path::new("the folder in memory")).to_owned()
    }

    /// Whether `name` is a file.
    pub(crate) fn holds(&self, name: &str) -> bool {
        self.length(name).is_some()
    }

    /// Whether `name` is a file, a folder or a link.
    pub(crate) fn is_taken(&self, name: &str) -> bool {
        match self {
            Self::Memory(files) => {
                let is_within = |file: &String| {
                    file.strip_prefix(name).is_some_and(|rest| rest.starts_with('/'))
                };
                self.holds(name) || !name.contains('.') && files.names().iter().any(is_within)
            }
            #[cfg(feature = "folders")]
            Self::Disk(path) => path.join(name).symlink_metadata().is_ok(),
        }
    }

    pub(crate) fn length(&self, name: &str) -> Option<u64> {
        match self {
            Self::Memory(files) => files.get(name).map(|bytes| bytes.len() as u64),
            #[cfg(feature = "folders")]
            Self::Disk(path) => {
                path.join(name).metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
            }
        }
    }

    pub(crate) fn is_read_only(&self, name: &str) -> bool {
        let file = self.on_disk().and_then(|path| path.join(name).metadata().ok());
        file.is_some_and(|file| file.permissions().readonly())
    }

    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Memory(files) => files.names().is_empty(),
            #[cfg(feature = "folders")]
            Self::Disk(_) => {
                self.names_in("").iter().all(|name| [WORK, CHECKSUMS].contains(&name.as_str()))
            }
        }
    }

    /// Every file in it and below it, sorted.
    pub(crate) fn all_files(&self) -> io::Result<Vec<String>> {
        match self {
            Self::Memory(files) => Ok(files.names()),
            #[cfg(feature = "folders")]
            Self::Disk(path) => files_under(path),
        }
    }

    /// The files that its manifests list, and those manifests, sorted.
    pub(crate) fn listed_files(&self) -> Vec<String> {
        #[derive(Deserialize)]
        struct Listing {
            format: String,
            files: Vec<String>,
        }
        let mut listed = Vec::new();
        for name in MANIFESTS {
            if let Ok(Listing { format, files }) = self.read_json(name)
                && format.starts_with("keymaze")
            {
                listed.extend(files.into_iter().filter(|name| stays_inside(name)));
                listed.push(name.to_owned());
            }
        }
        listed.sort();
        listed.dedup();
        listed
    }

    /// Writes straight into it, which is for staging and scratch folders alone.
    pub(crate) fn destination(&self) -> Arc<dyn Destination> {
        match self {
            Self::Memory(files) => Arc::new(files.clone()),
            #[cfg(feature = "folders")]
            Self::Disk(path) => Arc::new(path.clone()),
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

    pub(super) fn open(&self, name: &str) -> io::Result<Box<dyn Read + Send>> {
        self.source(name).map_err(io::Error::other)?.open()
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
        decode(&self.read(name)?).map_err(InputError::reading(&self.path_of(name)))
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

/// A manifest may have been edited, and must not lead us out of its folder.
pub fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

#[cfg(feature = "folders")]
pub fn files_under(folder: &Path) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    if !folder.exists() {
        return Ok(files);
    }
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&entry.path())?.iter().map(|file| format!("{name}/{file}")));
        } else {
            files.push(name);
        }
    }
    files.sort();
    Ok(files)
}

/// Something to read.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Source {
    /// A file or folder on disk.
    Path(PathBuf),
    /// The standard input of the process.
    Stdin,
    /// A file in memory: its name, whose extension may show the format, and its bytes.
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
    #[cfg_attr(not(feature = "folders"), expect(unused_variables))]
    pub fn like(other: &Folder) -> Result<Self, OutputError> {
        #[cfg(feature = "folders")]
        if other.on_disk().is_some() {
            let directory = tempfile::Builder::new().prefix("keymaze-").tempdir();
            let directory = directory.map_err(OutputError::writing(&std::env::temp_dir()))?;
            let folder = Folder::Disk(directory.path().into());
            return Ok(Self { folder, _directory: Some(directory) });
        }
        Ok(Self {
            folder: Folder::Memory(MemoryFiles::new()),
            #[cfg(feature = "folders")]
            _directory: None,
        })
    }
}
