//! The one rule of every output: only what keymaze wrote, and nobody has changed since, is replaced.

use std::collections::HashMap;
use std::path::PathBuf;

use super::compare::{FileState, is_equivalent};
use super::folder::{CORE, Folder};
use crate::format::Export;
use crate::job::OutputError;

/// To rewrite a longer file of our own is quicker than to find that it has not changed.
const LONGEST_WORTH_COMPARING: u64 = 1 << 24;

/// What a new run or pack may replace.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
#[non_exhaustive]
pub enum Overwrite {
    /// Nothing: the folder must be empty.
    #[default]
    Nothing,
    /// An earlier run or pack, as long as its files are as keymaze wrote them.
    Unedited,
    /// An earlier run or pack, with any edits that were made to its files.
    Edited,
}

/// Which files of a folder may be replaced or deleted.
#[derive(Debug, Default)]
pub struct Permission {
    /// The files that are being read. They are never replaced.
    #[cfg_attr(not(feature = "folders"), expect(dead_code, reason = "only a disk has such files"))]
    pub inputs: Vec<PathBuf>,
    /// The files of an earlier output that this one takes the place of.
    pub earlier: HashMap<String, FileState>,
    /// Whether those are replaced even if they were edited.
    pub discards_edits: bool,
    pub others: Others,
}

/// What becomes of any other file that has the name of a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Others {
    /// It is not for this output to replace.
    #[default]
    Foreign,
    /// It would be replaced if the caller said so.
    Unforced,
    /// It is replaced, unless a run or pack needs it.
    Forced,
}

/// What a commit does to a folder.
#[derive(Debug, Default)]
pub struct Changes {
    /// The new files that go in, sorted.
    pub arriving: Vec<String>,
    /// The files that those replace.
    pub replaced: Vec<String>,
    pub deleted: Vec<String>,
    /// Files that are no longer wanted, and that stay because they were edited.
    pub spared: Vec<String>,
}

impl Permission {
    /// For an output whose files the caller names, and so can replace by `force`.
    pub fn to_named_files(force: bool, inputs: &[PathBuf]) -> Self {
        let others = if force { Others::Forced } else { Others::Unforced };
        Self { inputs: inputs.to_vec(), others, ..Self::default() }
    }

    /// Marks the file `name` for deletion, if a new file could replace it.
    pub fn delete(&mut self, folder: &Folder, name: String) -> Result<(), OutputError> {
        self.allows(folder, &name)?;
        self.earlier.insert(name, FileState::AsWritten);
        Ok(())
    }

    /// Fails if a new file called `name` could not go into `folder`.
    pub fn allows(&self, folder: &Folder, name: &str) -> Result<(), OutputError> {
        if !folder.is_taken(name) {
            return Ok(());
        }
        let path = folder.path_of(name);
        self.check_not_input(folder, name)?;
        match self.earlier.get(name) {
            _ if !folder.holds(name) => Err(OutputError::Foreign(path)),
            Some(FileState::Edited) if !self.discards_edits => Err(OutputError::Edited(path)),
            Some(FileState::Unknown) if !self.discards_edits => {
                Err(OutputError::PerhapsEdited(path))
            }
            Some(_) => is_writable(folder, name),
            None if CORE.contains(&name) && folder.listed_files().iter().any(|own| own == name) => {
                Err(OutputError::PartOfRun(path))
            }
            None => match self.others {
                Others::Foreign => Err(OutputError::Foreign(path)),
                Others::Unforced => Err(OutputError::Exists(path)),
                Others::Forced => is_writable(folder, name),
            },
        }
    }

    /// What it takes to bring the sorted `files` from `new` into `folder`, provided that all of it
    /// is allowed. A file that is there already, and does the new one's job, is left as it is.
    pub fn changes(
        &self,
        folder: &Folder,
        new: &Folder,
        files: &[String],
    ) -> Result<Changes, OutputError> {
        let mut changes = Changes::default();
        for names in by_top(files) {
            // An export can be very many files, and is usually new as a whole.
            if !folder.is_taken(top(&names[0])) {
                changes.arriving.extend_from_slice(names);
                continue;
            }
            for name in names {
                let allowed = self.allows(folder, name);
                let may_stay = matches!(allowed, Ok(()) | Err(OutputError::ReadOnly(_)))
                    || Export::any_shares(name);
                let is_long_and_ours = self.earlier.get(name) == Some(&FileState::AsWritten)
                    && new.length(name) > Some(LONGEST_WORTH_COMPARING);
                if may_stay && !is_long_and_ours && is_equivalent(name, folder, new) {
                    continue;
                }
                allowed?;
                if folder.is_taken(name) {
                    self.spare_identity(folder, name)?;
                    changes.replaced.push(name.clone());
                }
                changes.arriving.push(name.clone());
            }
        }
        for (name, &state) in &self.earlier {
            if files.binary_search(name).is_ok() || !folder.holds(name) {
                continue;
            }
            if state == FileState::AsWritten || self.discards_edits {
                self.check_not_input(folder, name)?;
                is_writable(folder, name)?;
                changes.deleted.push(name.clone());
            } else {
                changes.spared.push(name.clone());
            }
        }
        changes.deleted.sort();
        changes.spared.sort();
        distinct_in_any_case(folder, &changes.arriving, &changes.deleted)?;
        Ok(changes)
    }

    /// Fails if the file `name` is an input, by whatever path.
    #[cfg_attr(not(feature = "folders"), expect(unused_variables))]
    pub fn check_not_input(&self, folder: &Folder, name: &str) -> Result<(), OutputError> {
        // Comparing opens both, which would hang on a named pipe.
        #[cfg(feature = "folders")]
        if folder.on_disk().is_some() && folder.holds(name) {
            let path = folder.path_of(name);
            let is_it = |input: &PathBuf| {
                input.is_file() && same_file::is_same_file(&path, input).unwrap_or(false)
            };
            if self.inputs.iter().any(is_it) {
                return Err(OutputError::OwnInput(path));
            }
        }
        Ok(())
    }

    /// A game's scenes link to what such a file names, so another pack may not take its place.
    fn spare_identity(&self, folder: &Folder, name: &str) -> Result<(), OutputError> {
        if !self.earlier.contains_key(name) && Export::any_identifies(name) {
            return Err(OutputError::AnotherPack(folder.path_of(name)));
        }
        Ok(())
    }
}

/// A rename would replace a read-only file without a word.
fn is_writable(folder: &Folder, name: &str) -> Result<(), OutputError> {
    if folder.is_read_only(name) {
        Err(OutputError::ReadOnly(folder.path_of(name)))
    } else {
        Ok(())
    }
}

/// The first part of a name: a file, or the folder that holds it.
pub fn top(name: &str) -> &str {
    name.split_once('/').map_or(name, |(folder, _)| folder)
}

/// Sorted `names`, in groups that have the same [`top`].
pub fn by_top(names: &[String]) -> impl Iterator<Item = &[String]> {
    names.chunk_by(|a, b| top(a) == top(b))
}

/// Fails if one of the `arriving` names, or a folder on the way to it, differs only in case from
/// another of them or from something that `folder` holds. The `leaving` names are sorted.
fn distinct_in_any_case(
    folder: &Folder,
    arriving: &[String],
    leaving: &[String],
) -> Result<(), OutputError> {
    let mut siblings = HashMap::<&str, HashMap<String, String>>::new();
    for name in arriving {
        let mut start = 0;
        for part in name.split('/') {
            let (parent, path) = (&name[..start], &name[..start + part.len()]);
            let by_lower_case = siblings.entry(parent).or_insert_with(|| {
                let stays = |held: &String| leaving.binary_search(held).is_err();
                let held = folder.names_in(parent).into_iter().filter(stays);
                held.map(|held| (held.to_lowercase(), held)).collect()
            });
            let twin = by_lower_case.entry(path.to_lowercase()).or_insert_with(|| path.to_owned());
            if twin != path {
                return Err(OutputError::SameButForCase(
                    folder.path_of(path),
                    folder.path_of(twin),
                ));
            }
            start = path.len() + 1;
        }
    }
    Ok(())
}
