//! A folder that a call may not read or write outside of.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

/// Where files may be read and written. The default allows any place.
///
/// It holds for the files that other files name too: tilesets, templates, a pack's `from`.
///
/// ```
/// let boundary = keymaze::Boundary::around("src")?;
/// assert!(boundary.admit("src/not-there-yet.txt".as_ref()).is_ok());
/// assert!(boundary.admit("src/../Cargo.toml".as_ref()).is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Boundary(Option<Arc<Path>>);

/// A path that leads past a [`Boundary`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} leads outside {}; copy it in, or work in a folder that holds it", path.display(), folder.display())]
pub struct OutOfBounds {
    path: PathBuf,
    folder: Arc<Path>,
}

impl Boundary {
    /// Allows what lies below `folder`, which must exist.
    pub fn around(folder: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self(Some(folder.as_ref().canonicalize()?.into())))
    }

    /// The folder, with its links resolved, unless any place is allowed.
    pub fn folder(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// Fails unless `path` lies within once its links are resolved. It need not exist yet.
    pub fn admit(&self, path: &Path) -> Result<(), OutOfBounds> {
        match &self.0 {
            Some(folder) if !resolved(path).is_some_and(|real| real.starts_with(folder)) => {
                Err(OutOfBounds { path: path.to_owned(), folder: Arc::clone(folder) })
            }
            _ => Ok(()),
        }
    }

    /// Like [`admit`](Self::admit), for `folder` and every link below it.
    pub fn admit_all_in(&self, folder: &Path) -> Result<(), OutOfBounds> {
        self.admit(folder)?;
        let mut waiting = Vec::from_iter(self.0.is_some().then(|| folder.to_owned()));
        let mut followed = HashSet::new();
        while let Some(folder) = waiting.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let Ok(kind) = entry.file_type() else { continue };
                if kind.is_symlink() {
                    self.admit(&entry.path())?;
                    let target = entry.path().canonicalize().ok();
                    waiting.extend(target.filter(|target| followed.insert(target.clone())));
                } else if kind.is_dir() {
                    waiting.push(entry.path());
                }
            }
        }
        Ok(())
    }
}

/// Where `path` is, or would be made. Of a link to nowhere, that cannot be known.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    let only_descends = rest.components().all(|part| matches!(part, Component::Normal(_)));
    Some(existing.canonicalize().ok().filter(|_| only_descends)?.join(rest))
}
