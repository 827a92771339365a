//! A commit that can be undone at any point.
//!
//! Each new file is synced, and takes the old one's place in one rename, so after a power cut one of
//! the two is there, whole. The old one lives on as a link in `kept`, and a file that is deleted is
//! moved to `old`. While the journal exists a commit is under way. It lists the files that may have
//! arrived, each with its length and time, so that undoing can tell one that was edited since.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{fs, io};

use super::steps::{self, keep_permissions, through_links};
use crate::store::folder::{files_under, stays_inside};
use crate::store::names::MANIFESTS;
use crate::store::rule::{Changes, by_top, top};

/// Ends the line of a file that takes the place of another.
const REPLACES: &str = " replaces";

pub struct Journal {
    pub folder: PathBuf,
    /// The hidden folder that holds the journal, and the new and the old files.
    pub work: PathBuf,
}

impl Journal {
    pub fn new_files(&self) -> PathBuf {
        self.work.join("new")
    }

    pub fn old_files(&self) -> PathBuf {
        self.work.join("old")
    }

    pub fn kept_files(&self) -> PathBuf {
        self.work.join("kept")
    }

    fn path(&self) -> PathBuf {
        self.work.join("journal")
    }

    /// Where the file `name` really lies. A link stays, and its target changes.
    fn place(&self, name: &str) -> PathBuf {
        through_links(self.folder.join(name))
    }

    pub fn commit(&self, changes: &Changes) -> io::Result<()> {
        let mut arriving = changes.arriving.clone();
        arriving.sort_by_key(|name| is_manifest(name));
        for name in &changes.replaced {
            keep_permissions(&self.place(name), &self.new_files().join(name))?;
            steps::link(&self.place(name), &self.kept_files().join(name))?;
        }
        steps::sync_all_in(&self.new_files(), &arriving)?;
        steps::sync_folders_of(changes.replaced.iter().map(|name| self.kept_files().join(name)));

        let line = |name: &String| {
            let replaces = if self.kept_files().join(name).exists() { REPLACES } else { "" };
            Ok(format!("{name}\t{}{replaces}\n", stamp(&self.new_files().join(name))?))
        };
        self.record(&arriving.iter().map(line).collect::<io::Result<String>>()?)?;
        for name in &changes.deleted {
            steps::rename(&self.folder.join(name), &self.old_files().join(name))?;
        }
        self.remove_emptied_folders(&changes.deleted);
        for names in by_top(&arriving) {
            // An export can be very many files, and Ctrl-C must not wait for each to move.
            let top = top(&names[0]);
            if self.folder.join(top).symlink_metadata().is_err() {
                steps::rename(&self.new_files().join(top), &self.folder.join(top))?;
                continue;
            }
            for name in names {
                steps::rename(&self.new_files().join(name), &self.place(name))?;
            }
        }
        let changed = arriving.iter().chain(&changes.deleted).map(|name| self.place(name));
        steps::sync_folders_of(changed.chain([self.folder.clone()]));
        steps::remove_file(&self.path())
    }

    /// Undoes a commit that was cut short, unless all its files had arrived. A file that was edited
    /// since stays; the old one is then put beside it, and returned.
    pub fn settle(&self) -> io::Result<Vec<PathBuf>> {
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
            self.remove_emptied_folders(&Vec::from_iter(
                arrived.iter().map(|(name, _)| name.to_string()),
            ));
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
        let (mut old, mut set_aside) = (files_under(&self.old_files())?, Vec::new());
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

    fn remove_emptied_folders(&self, gone: &[String]) {
        let mut parents: Vec<_> = gone.iter().filter_map(|name| Path::new(name).parent()).collect();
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

fn is_manifest(name: &str) -> bool {
    MANIFESTS.contains(&name)
}
