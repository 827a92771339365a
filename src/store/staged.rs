//! New files for a folder, kept apart until all of them are ready.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::compare::Checksums;
#[cfg(feature = "folders")]
use super::compare::is_equivalent;
#[cfg(feature = "folders")]
use super::disk::WorkFolder;
#[cfg(feature = "folders")]
use super::folder::CHECKSUMS;
use super::folder::Folder;
use super::rule::{Changes, Overwrite, Permission};
use crate::boundary::Boundary;
use crate::format::{MemoryFiles, file_name};
use crate::job::{Context, OutputError};

/// Where a new run or pack goes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Output {
    /// Into this folder.
    Into(Folder),
    /// Into a folder below this one, named after the recipe and the seed.
    #[cfg(feature = "folders")]
    Below(std::path::PathBuf),
}

impl From<Folder> for Output {
    fn from(folder: Folder) -> Self {
        Self::Into(folder)
    }
}

impl Output {
    /// The folder. If it is left to us, it is called after a `recipe` and a `suffix`.
    #[cfg_attr(not(feature = "folders"), expect(unused_variables))]
    pub(crate) fn folder(self, recipe: &str, suffix: &str, context: &Context) -> Folder {
        // The name may come from a file, so it is kept from steering the path.
        let name = format!("{}-{suffix}", file_name::RUN.clean(recipe));
        match self {
            Self::Into(folder) => folder,
            #[cfg(feature = "folders")]
            Self::Below(parent) => {
                super::disk::WorkFolder::recover_all_in(&parent, context);
                // On macOS and Windows, a name in another case is that same folder.
                let held = Folder::Disk(parent.clone()).names_in("");
                let twin = held.iter().find(|held| held.to_lowercase() == name.to_lowercase());
                Folder::Disk(parent.join(twin.filter(|_| !held.contains(&name)).unwrap_or(&name)))
            }
        }
    }
}

/// What a call did to a folder, or in a dry run would do. Names have `/` between folders.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The folder, unless it is in memory.
    pub folder: Option<PathBuf>,
    /// The files that are new or have changed.
    pub files: Vec<String>,
    /// The files that are gone.
    pub deleted: Vec<String>,
    /// Files that are no longer wanted, and that stay because someone has edited them.
    pub spared: Vec<String>,
    /// A sentence for each thing that an export could not hold.
    pub losses: Vec<String>,
}

/// Dropping it leaves the folder as it was.
pub struct Staged {
    pub folder: Folder,
    /// Where to write. All that it holds at the commit goes into the folder.
    pub new: Folder,
    /// Where the files of an earlier output can be made again, to find which have been edited.
    pub originals: Folder,
    pub permission: Permission,
    /// Of the files that are there, if the folder is to have checksums. The commit adds the new ones.
    pub checksums: Option<Checksums>,
    /// The new files that carry the user's own work over, and so must go on counting as edited.
    pub revised: Vec<&'static str>,
    boundary: Boundary,
    commit: Commit,
}

enum Commit {
    DryRun,
    Memory(MemoryFiles),
    #[cfg(feature = "folders")]
    Disk(WorkFolder),
}

impl Staged {
    /// Takes `folder` for one writer, after any write into it that was cut short is recovered.
    pub fn open(
        folder: &Folder,
        permission: Permission,
        context: &Context,
    ) -> Result<Self, OutputError> {
        let staged = Self::in_memory(folder, permission, context);
        Ok(match folder {
            Folder::Memory(files) => Self { commit: Commit::Memory(files.clone()), ..staged },
            #[cfg(feature = "folders")]
            Folder::Disk(path) => {
                let work = WorkFolder::begin(path, context)?;
                let new = Folder::Disk(work.new_files());
                let originals = Folder::Disk(work.originals());
                Self { new, originals, commit: Commit::Disk(work), ..staged }
            }
        })
    }

    /// Like [`open`](Self::open), but in a `dry_run` the commit only reports what it would do.
    pub fn open_unless(
        dry_run: bool,
        folder: &Folder,
        permission: Permission,
        context: &Context,
    ) -> Result<Self, OutputError> {
        if !dry_run {
            return Self::open(folder, permission, context);
        }
        folder.recover(context);
        Ok(Self::in_memory(folder, permission, context))
    }

    fn in_memory(folder: &Folder, permission: Permission, context: &Context) -> Self {
        Self {
            folder: folder.clone(),
            new: Folder::Memory(MemoryFiles::new()),
            originals: Folder::Memory(MemoryFiles::new()),
            permission,
            checksums: None,
            revised: Vec::new(),
            boundary: context.boundary().clone(),
            commit: Commit::DryRun,
        }
    }

    /// The files of the run or pack that a new one is to take the place of.
    pub fn earlier_files(&mut self, overwrite: Overwrite) -> Result<Vec<String>, OutputError> {
        if overwrite == Overwrite::Nothing && !self.folder.is_empty() {
            return Err(OutputError::Occupied(self.folder.path()));
        }
        self.permission.discards_edits = overwrite == Overwrite::Edited;
        let files = self.folder.listed_files();
        for name in &files {
            self.permission.check_not_input(&self.folder, name)?;
        }
        Ok(files)
    }

    /// Stages a whole file.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), OutputError> {
        #[cfg(feature = "folders")]
        super::disk::steps::fault::inject().map_err(OutputError::writing(&self.folder.path()))?;
        let written = self.new.destination().write(name, bytes.as_ref());
        written.map_err(OutputError::writing(&self.folder.path_of(name)))
    }

    /// Fails now, before any work is done, if a file called one of `names` could not be committed.
    /// Files that exports share are often there already, and are judged by what they hold.
    pub fn reserve(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), OutputError> {
        for name in names {
            if !crate::format::Export::any_shares(name.as_ref()) {
                self.permission.allows(&self.folder, name.as_ref())?;
            }
        }
        Ok(())
    }

    /// The files staged so far, sorted.
    pub fn files(&self) -> Result<Vec<String>, OutputError> {
        self.new.all_files().map_err(OutputError::writing(&self.folder.path()))
    }

    /// Moves the staged `files` into place, and takes away what they leave behind.
    #[cfg_attr(not(feature = "folders"), expect(unused_mut))]
    pub fn commit(self, mut files: Vec<String>) -> Result<Written, OutputError> {
        files.sort();
        if let Some(folder) = self.folder.on_disk() {
            files.iter().try_for_each(|name| self.boundary.admit(&folder.join(name)))?;
        }
        let mut changes = self.permission.changes(&self.folder, &self.new, &files)?;
        let arriving = changes.arriving.clone();
        #[cfg(feature = "folders")]
        self.stage_checksums(&files, &mut changes)?;
        match self.commit {
            Commit::DryRun => {}
            Commit::Memory(held) => {
                for name in &changes.deleted {
                    held.remove(name);
                }
                for name in &changes.arriving {
                    held.insert(name, self.new.read(name).unwrap_or_default());
                }
            }
            #[cfg(feature = "folders")]
            Commit::Disk(work) => {
                work.commit(&changes).map_err(OutputError::writing(&self.folder.path()))?;
            }
        }
        let Changes { deleted, spared, .. } = changes;
        let folder = self.folder.on_disk().map(PathBuf::from);
        Ok(Written { folder, files: arriving, deleted, spared, losses: Vec::new() })
    }

    /// Adds the file of checksums to `changes`, which bring the staged `files` into the folder.
    #[cfg(feature = "folders")]
    fn stage_checksums(&self, files: &[String], changes: &mut Changes) -> Result<(), OutputError> {
        let (Some(mut checksums), Some(new)) = (self.checksums.clone(), self.new.on_disk()) else {
            return Ok(());
        };
        let mut unrevised = files.iter().filter(|name| !self.revised.contains(&name.as_str()));
        let record = || unrevised.try_for_each(|name| checksums.record(&self.new, name));
        let recorded = super::disk::steps::while_syncing(new, changes.arriving.len(), record);
        recorded.map_err(OutputError::writing(&self.folder.path()))?;
        for name in changes.deleted.iter().chain(&changes.spared) {
            checksums.forget(name);
        }
        self.write(CHECKSUMS, checksums.text())?;
        if !is_equivalent(CHECKSUMS, &self.folder, &self.new) {
            self.boundary.admit(&self.folder.path_of(CHECKSUMS))?;
            changes.arriving.push(CHECKSUMS.into());
            changes.replaced.extend(self.folder.holds(CHECKSUMS).then(|| CHECKSUMS.into()));
        }
        Ok(())
    }
}

impl Folder {
    /// See [`recover`].
    pub(crate) fn recover(&self, context: &Context) {
        if let Some(path) = self.on_disk() {
            recover(path, context);
        }
    }
}

/// Finishes or undoes a write into `folder` that was cut short, so that it can be read. If that
/// fails, or another keymaze is at work there, the folder is read as it is.
#[cfg_attr(not(feature = "folders"), expect(unused_variables))]
pub fn recover(folder: &Path, context: &Context) {
    #[cfg(feature = "folders")]
    WorkFolder::recover(folder, context);
}
