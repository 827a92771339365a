//! The hidden folder in which one writer at a time prepares a folder's new files.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::steps;
use crate::boundary::OutOfBounds;
use crate::job::{Context, Notice, OutputError};
use crate::store::names::WORK;
use crate::store::rule::Changes;

/// Dropping it undoes any commit that has not finished, and clears up.
pub struct Work {
    journal: Journal,
    made_folder: bool,
    /// The system drops the lock when its holder dies, so a killed run never blocks the next.
    _lock: File,
}

enum Lock {
    Held(File),
    Busy,
    /// The file system has no locks.
    Unsupported(File),
}

impl Work {
    pub fn begin(folder: &Path, context: &Context) -> Result<Self, OutputError> {
        admit(folder, context)?;
        let made_folder = !folder.exists();
        let made = fs::create_dir_all(folder.join(WORK));
        let lock = match made.and_then(|()| lock(folder)).map_err(OutputError::writing(folder))? {
            Lock::Held(file) => file,
            Lock::Busy => return Err(OutputError::Busy(folder.to_owned())),
            Lock::Unsupported(file) => {
                claim(folder)?;
                file
            }
        };
        let work = Self::holding(folder, lock, made_folder);
        let cleared = work.clear(context).and_then(|()| fs::create_dir(work.new_files()));
        cleared.map_err(OutputError::writing(folder))?;
        Ok(work)
    }

    /// Puts right what a killed writer left in `folder`, and tells whether there was anything.
    pub fn recover(folder: &Path, context: &Context) -> bool {
        if folder.join(WORK).is_dir()
            && admit(folder, context).is_ok()
            && let Ok(Lock::Held(lock)) = lock(folder)
        {
            return Self::holding(folder, lock, false).clear(context).is_ok();
        }
        false
    }

    /// Recovers each folder in `parent`. One that was named after a random seed is never written again.
    pub fn recover_all_in(parent: &Path, context: &Context) {
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            if Self::recover(&entry.path(), context) {
                // This fails, as it should, unless the killed run was all that it held.
                let _ = fs::remove_dir(entry.path());
            }
        }
    }

    pub fn new_files(&self) -> PathBuf {
        self.journal.new_files()
    }

    pub fn originals(&self) -> PathBuf {
        self.journal.work.join("originals")
    }

    pub fn commit(self, changes: &Changes) -> io::Result<()> {
        if changes.arriving.is_empty() && changes.deleted.is_empty() {
            return Ok(());
        }
        self.journal.commit(changes)
    }

    fn holding(folder: &Path, lock: File, made_folder: bool) -> Self {
        let journal = Journal { folder: folder.to_owned(), work: folder.join(WORK) };
        Self { journal, made_folder, _lock: lock }
    }

    fn clear(&self, context: &Context) -> io::Result<()> {
        for path in self.journal.settle()? {
            context.notice(Notice::SetAside(path));
        }
        for leftover in [
            self.new_files(),
            self.journal.old_files(),
            self.journal.kept_files(),
            self.originals(),
        ] {
            steps::remove_folder(&leftover)?;
        }
        Ok(())
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        // If the earlier files cannot be put back now, they stay for the next call to restore.
        if self.journal.settle().is_ok() {
            let _ = steps::remove_folder(&self.journal.work);
        }
        if self.made_folder {
            let _ = fs::remove_dir(&self.journal.folder);
        }
    }
}

fn lock(folder: &Path) -> io::Result<Lock> {
    let path = folder.join(WORK).join("lock");
    let file = File::create(&path)?;
    let handle = file.try_clone().and_then(same_file::Handle::from_file).ok();
    Ok(match file.try_lock() {
        Err(TryLockError::Error(_)) => Lock::Unsupported(file),
        // A writer that has just ended may have removed the file between the opening and the lock.
        Ok(()) if handle == same_file::Handle::from_path(&path).ok() => Lock::Held(file),
        _ => Lock::Busy,
    })
}

/// Keeps a second writer out without a lock. The claim goes with the hidden folder, so only a writer
/// that is killed leaves it behind.
fn claim(folder: &Path) -> Result<(), OutputError> {
    let mark = folder.join(WORK).join("claimed");
    match File::create_new(&mark) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(OutputError::Claimed(mark))
        }
        made => made.map(drop).map_err(OutputError::writing(folder)),
    }
}

/// To put an earlier write right may move a file anywhere in the folder.
fn admit(folder: &Path, context: &Context) -> Result<(), OutOfBounds> {
    if folder.join(WORK).symlink_metadata().is_ok() {
        context.boundary().admit_all_in(folder)
    } else {
        context.boundary().admit(folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_keeps_others_out_until_the_work_ends() {
        let folder = tempfile::tempdir().unwrap();
        for _ in 0..2 {
            let _work = Work::begin(folder.path(), &Context::new()).unwrap();
            claim(folder.path()).unwrap();
            assert!(matches!(claim(folder.path()), Err(OutputError::Claimed(_))));
        }
    }
}
