//! An output folder that changes all at once, or not at all.
//!
//! New files are written under `.keymaze-work/new` while a lock keeps other runs out. Committing
//! moves the files that they replace to `.keymaze-work/old`, manifest first, and the new ones
//! into place, manifest last: no moment shows a manifest beside files that are not its own.
//! A commit that is cut short is undone, at once or by the next run that takes the lock.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Component, Path, PathBuf};

use super::file::refuse_own_input;
use super::names::MANIFESTS;
use super::replace::{Replace, earlier_run};
use crate::job::OutputError;

const WORK: &str = ".keymaze-work";

pub struct StagedFolder {
    folder: PathBuf,
    replace: Replace,
    inputs: Vec<PathBuf>,
    made_folder: bool,
    _lock: File,
}

impl StagedFolder {
    /// Takes `folder` for one writer. None of `inputs` will be overwritten or removed.
    pub fn open(folder: &Path, replace: Replace, inputs: &[PathBuf]) -> Result<Self, OutputError> {
        let made_folder = !folder.exists();
        let _lock = lock(folder)?;
        let (folder, inputs) = (folder.to_owned(), inputs.to_vec());
        let staged = Self { folder, replace, inputs, made_folder, _lock };
        let occupied = staged.prepare().map_err(OutputError::writing(&staged.folder))?;
        if occupied && replace == Replace::Nothing {
            return Err(OutputError::Occupied(staged.folder.clone()));
        }
        staged.displaced_by(&[])?;
        Ok(staged)
    }

    /// The folder to write into. All that it holds at [`commit`](Self::commit) is moved into place.
    pub fn staging(&self) -> PathBuf {
        self.work("new")
    }

    /// Fails now, before any work is done, if a file called one of `names` could not be committed.
    pub fn reserve(&self, names: &[&str]) -> Result<(), OutputError> {
        self.displaced_by(&names.iter().map(|&name| name.into()).collect::<Vec<_>>()).map(drop)
    }

    /// The files staged so far, for a manifest: relative, sorted, with `/` between folders.
    pub fn files(&self) -> Result<Vec<String>, OutputError> {
        files_under(&self.staging()).map_err(OutputError::writing(&self.folder))
    }

    /// Moves the staged files into place.
    ///
    /// `new` lists them, as [`files`](Self::files) does.
    pub fn commit(self, mut new: Vec<String>) -> Result<(), OutputError> {
        let mut old = self.displaced_by(&new)?;
        old.sort_by_key(|name| !is_manifest(name));
        new.sort_by_key(|name| is_manifest(name));
        self.swap(&old, &new).map_err(OutputError::writing(&self.folder))
    }

    fn work(&self, name: &str) -> PathBuf {
        self.folder.join(WORK).join(name)
    }

    fn holds(&self, name: &str) -> bool {
        self.folder.join(name).symlink_metadata().is_ok()
    }

    /// Clears what a killed run left, and tells whether the folder holds files.
    fn prepare(&self) -> io::Result<bool> {
        self.roll_back()?;
        for leftover in [self.staging(), self.work("old")].iter().filter(|dir| dir.exists()) {
            fs::remove_dir_all(leftover)?;
        }
        fs::create_dir(self.staging())?;
        Ok(fs::read_dir(&self.folder)?.flatten().any(|entry| entry.file_name() != WORK))
    }

    /// The files that have to go when `new` ones come, provided that all of them may.
    fn displaced_by(&self, new: &[String]) -> Result<Vec<String>, OutputError> {
        let mut displaced = match self.replace {
            Replace::EarlierRun => self.earlier_run(),
            _ => Vec::new(),
        };
        let own = displaced.len();
        let taken = by_top(new).filter(|names| self.holds(top(&names[0])));
        for name in taken.flatten().filter(|name| self.holds(name)) {
            let path = self.folder.join(name);
            refuse_own_input(&path, &self.inputs)?;
            match self.replace {
                _ if displaced[..own].binary_search(name).is_ok() => {}
                Replace::SameNames if !path.is_dir() => displaced.push(name.clone()),
                Replace::AddOnly => return Err(OutputError::Exists(path)),
                _ => return Err(OutputError::Foreign(path)),
            }
        }
        for name in &displaced[..own] {
            refuse_own_input(&self.folder.join(name), &self.inputs)?;
        }
        Ok(displaced)
    }

    /// The files of the run or pack in the folder, sorted.
    fn earlier_run(&self) -> Vec<String> {
        let mut files = earlier_run(|name| fs::read(self.folder.join(name)).ok());
        files.retain(|name| stays_inside(name) && self.folder.join(name).is_file());
        files
    }

    fn swap(&self, old: &[String], new: &[String]) -> io::Result<()> {
        // While the journal exists a commit is under way. It lists the files that may have arrived.
        fs::write(self.work("journal"), "")?;
        move_all(old, &self.folder, &self.work("old"))?;
        for name in old {
            // Only folders that are now empty go.
            let parents = Path::new(name).ancestors().skip(1).filter(|parent| *parent != "");
            parents.for_each(|parent| drop(fs::remove_dir(self.folder.join(parent))));
        }
        fs::write(self.work("journal"), new.join("\n"))?;
        for names in by_top(new) {
            // An export can be very many files, and Ctrl-C must not wait for each to move.
            let top = top(&names[0]);
            if self.holds(top) {
                move_all(names, &self.staging(), &self.folder)?;
            } else {
                fs::rename(self.staging().join(top), self.folder.join(top))?;
            }
        }
        fs::remove_file(self.work("journal"))
    }

    /// Undoes a commit that did not finish, if the journal shows one.
    fn roll_back(&self) -> io::Result<()> {
        let journal = self.work("journal");
        if !journal.exists() {
            return Ok(());
        }
        let arriving = fs::read_to_string(&journal)?;
        let arrived = |name: &&str| stays_inside(name) && !self.staging().join(name).exists();
        for name in arriving.lines().rev().filter(arrived) {
            let path = self.folder.join(name);
            if path.is_file() {
                fs::remove_file(path)?;
            }
        }
        let mut old = files_under(&self.work("old"))?;
        old.sort_by_key(|name| is_manifest(name));
        fs::write(&journal, "")?;
        move_all(&old, &self.work("old"), &self.folder)?;
        fs::remove_file(journal)
    }
}

impl Drop for StagedFolder {
    fn drop(&mut self) {
        // If the earlier files cannot be put back now, they stay for the next run to restore.
        if self.roll_back().is_ok() {
            let _ = fs::remove_dir_all(self.folder.join(WORK));
        }
        if self.made_folder {
            let _ = fs::remove_dir(&self.folder);
        }
    }
}

/// The system drops this lock when its holder dies, so a killed run never blocks the next.
fn lock(folder: &Path) -> Result<File, OutputError> {
    let path = folder.join(WORK).join("lock");
    let file = fs::create_dir_all(folder.join(WORK)).and_then(|()| File::create(&path));
    let file = file.map_err(OutputError::writing(folder))?;
    let handle = file.try_clone().and_then(same_file::Handle::from_file).ok();
    match file.try_lock() {
        Err(TryLockError::Error(error)) => Err(OutputError::writing(folder)(error)),
        // A run that has just ended may have removed the file between the opening and the lock.
        Ok(()) if handle == same_file::Handle::from_path(&path).ok() => Ok(file),
        _ => Err(OutputError::Busy(folder.to_owned())),
    }
}

fn move_all(names: &[String], from: &Path, to: &Path) -> io::Result<()> {
    names.iter().try_for_each(|name| {
        let target = to.join(name);
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(from.join(name), target)
    })
}

/// The first part of a listed name: a file, or the folder that holds it.
fn top(name: &str) -> &str {
    name.split_once('/').map_or(name, |(folder, _)| folder)
}

/// Sorted `names`, in groups that have the same [`top`].
fn by_top(names: &[String]) -> impl Iterator<Item = &[String]> {
    names.chunk_by(|a, b| top(a) == top(b))
}

fn files_under(folder: &Path) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    if !folder.exists() {
        return Ok(files);
    }
    for entry in fs::read_dir(folder)? {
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

fn is_manifest(name: &str) -> bool {
    MANIFESTS.contains(&name)
}

/// A manifest may have been edited, and must not lead us out of its folder.
fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
