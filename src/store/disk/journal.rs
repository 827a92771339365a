//! One writer at a time, and a commit that can be undone at any point.
//!
//! Each new file is synced, and takes the old one's place in one rename, so after a power cut one of
//! the two is there, whole. The old one lives on as a link in `kept`, and a file that is deleted is
//! moved to `old`. While the journal exists a commit is under way. It lists the files that may have
//! arrived, each with its length and time, so that undoing can tell one that was edited since.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{fs, io};

use super::steps;
use super::steps::{keep_permissions, through_links};
use crate::boundary::OutOfBounds;
use crate::job::{Context, Notice, OutputError};
use crate::store::folder::{MANIFESTS, WORK, files_under, stays_inside};
use crate::store::rule::{Changes, by_top, top};

/// The hidden folder in which one writer at a time prepares a folder's new files.
///
/// Dropping it undoes any commit that has not finished, and clears up.
pub struct WorkFolder {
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

impl WorkFolder {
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

    /// Clears up what a killed writer left in `folder`, and returns whether there was anything.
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
        let Self { journal, .. } = self;
        let leftovers =
            [self.new_files(), journal.old_files(), journal.kept_files(), self.originals()];
        leftovers.iter().try_for_each(|leftover| steps::remove_folder(leftover))
    }
}

impl Drop for WorkFolder {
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

/// To recover an earlier write may move a file anywhere in the folder.
fn admit(folder: &Path, context: &Context) -> Result<(), OutOfBounds> {
    if folder.join(WORK).symlink_metadata().is_ok() {
        context.boundary().admit_all_in(folder)
    } else {
        context.boundary().admit(folder)
    }
}

/// Ends the line of a file that takes the place of another.
const REPLACES: &str = " replaces";

struct Journal {
    folder: PathBuf,
    /// The hidden folder that holds the journal, and the new and the old files.
    work: PathBuf,
}

impl Journal {
    fn new_files(&self) -> PathBuf {
        self.work.join("new")
    }

    fn old_files(&self) -> PathBuf {
        self.work.join("old")
    }

    fn kept_files(&self) -> PathBuf {
        self.work.join("kept")
    }

    fn path(&self) -> PathBuf {
        self.work.join("journal")
    }

    /// Where the file `name` really lies. A link stays, and its target changes.
    fn place(&self, name: &str) -> PathBuf {
        through_links(self.folder.join(name))
    }

    fn commit(&self, changes: &Changes) -> io::Result<()> {
        let mut arriving = changes.arriving.clone();
        arriving.sort_by_key(|name| is_manifest(name));
        for name in &changes.replaced {
            keep_permissions(&self.place(name), &self.new_files().join(name))?;
            steps::link(&self.place(name), &self.kept_files().join(name))?;
        }
        steps::sync_all_in(&self.new_files(), &arriving)?;
        steps::sync_folders_of(changes.replaced.iter().map(|name| self.kept_files().join(name)));

        let replaced = HashSet::<_>::from_iter(&changes.replaced);
        let line = |name: &String| {
            let replaces = if replaced.contains(name) { REPLACES } else { "" };
            Ok(format!("{name}\t{}{replaces}\n", stamp(&self.new_files().join(name))?))
        };
        self.record(&arriving.iter().map(line).collect::<io::Result<String>>()?)?;
        for name in &changes.deleted {
            steps::rename(&self.folder.join(name), &self.old_files().join(name))?;
        }
        self.remove_emptied_folders(changes.deleted.iter().map(String::as_str));
        let mut changed = Vec::from_iter(changes.deleted.iter().map(|name| self.place(name)));
        for names in by_top(&arriving) {
            let top = top(&names[0]);
            // An export can be very many files, and Ctrl-C must not wait for each to move.
            if self.folder.join(top).symlink_metadata().is_err() {
                steps::rename(&self.new_files().join(top), &self.folder.join(top))?;
                let one_of_each_folder = names.chunk_by(|a, b| parent(a) == parent(b));
                changed.extend(one_of_each_folder.map(|names| self.folder.join(&names[0])));
                continue;
            }
            for name in names {
                let place = self.place(name);
                steps::rename(&self.new_files().join(name), &place)?;
                changed.push(place);
            }
        }
        steps::sync_folders_of(changed.into_iter().chain([self.folder.clone()]));
        steps::remove_file(&self.path())
    }

    /// Undoes a commit that was cut short, unless all its files had arrived. A file that was edited
    /// since stays; the old one is then put beside it, and returned.
    fn settle(&self) -> io::Result<Vec<PathBuf>> {
        if !self.path().exists() {
            return Ok(Vec::new());
        }
        let text = fs::read_to_string(self.path())?;
        let listed = text.lines().map(|line| line.split_once('\t').unwrap_or((line, "")));
        let (waiting, arrived): (Vec<_>, Vec<_>) = listed
            .filter(|(name, _)| stays_inside(name))
            .partition(|(name, _)| self.new_files().join(name).exists());
        let mut set_aside = Vec::new();
        if arrived.is_empty() || !waiting.is_empty() {
            for &(name, stamp) in arrived.iter().rev() {
                self.take_back(name, stamp)?;
            }
            self.remove_emptied_folders(arrived.iter().map(|&(name, _)| name));
            self.record("")?;
            set_aside = self.restore()?;
        }
        steps::remove_file(&self.path())?;
        Ok(set_aside)
    }

    /// Undoes the arrival of the file `name`, which its line in the journal `describes`.
    fn take_back(&self, name: &str, describes: &str) -> io::Result<()> {
        let (place, kept) = (self.place(name), self.kept_files().join(name));
        match describes.strip_suffix(REPLACES) {
            // An earlier attempt has put it back.
            Some(_) if !kept.exists() => Ok(()),
            Some(stamp) if self.is_unchanged(&place, stamp)? => steps::rename(&kept, &place),
            Some(_) => steps::rename(&kept, &self.old_files().join(name)),
            None if self.is_unchanged(&place, describes)? => steps::remove_file(&place),
            None => Ok(()),
        }
    }

    fn restore(&self) -> io::Result<Vec<PathBuf>> {
        let mut old = files_under(&self.old_files())?;
        let mut set_aside = Vec::new();
        old.sort_by_key(|name| is_manifest(name));
        for name in old {
            let mut place = self.place(&name);
            if place.exists() {
                while place.exists() {
                    place.as_mut_os_string().push(".before");
                }
                set_aside.push(place.clone());
            }
            steps::rename(&self.old_files().join(name), &place)?;
        }
        Ok(set_aside)
    }

    /// A journal of version 1 has no stamps, but was written after the files that it lists.
    fn is_unchanged(&self, path: &Path, recorded: &str) -> io::Result<bool> {
        Ok(match recorded {
            _ if !path.is_file() => false,
            "" => path.metadata()?.modified()? <= self.path().metadata()?.modified()?,
            _ => stamp(path)? == recorded,
        })
    }

    /// The journal is never seen half written.
    fn record(&self, text: &str) -> io::Result<()> {
        let draft = self.work.join("journal.part");
        steps::write(&draft, text)?;
        steps::rename(&draft, &self.path())?;
        steps::sync_folders_of([self.path(), self.work.clone()]);
        Ok(())
    }

    fn remove_emptied_folders<'a>(&self, gone: impl Iterator<Item = &'a str>) {
        let mut parents = Vec::from_iter(gone.map(|name| Path::new(parent(name))));
        parents.dedup();
        for folder in parents.into_iter().flat_map(Path::ancestors) {
            if !folder.as_os_str().is_empty() {
                // This fails, as it should, unless the folder is empty.
                let _ = fs::remove_dir(self.folder.join(folder));
            }
        }
    }
}

fn stamp(path: &Path) -> io::Result<String> {
    let file = path.metadata()?;
    let time = file.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} {}", file.len(), time.as_nanos()))
}

fn parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn is_manifest(name: &str) -> bool {
    MANIFESTS.contains(&name)
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn a_claim_keeps_others_out_until_the_work_ends() {
        let folder = tempfile::tempdir().unwrap();
        for _ in 0..2 {
            let _work = WorkFolder::begin(folder.path(), &Context::new()).unwrap();
            claim(folder.path()).unwrap();
            assert!(matches!(claim(folder.path()), Err(OutputError::Claimed(_))));
        }
    }
}
