//! What a save may do, and what came of it.

use std::path::PathBuf;

use engine::level::{Draft, Label, Level};

use super::bookmark::{Bookmark, Lookup};
use crate::format::ReadOptions;

/// Nobody would choose among more.
const MOST_LOOKALIKES: usize = 100;

/// What the user has agreed to. By default, to no loss at all.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SaveOptions {
    /// How the file was read.
    pub reading: ReadOptions,
    /// Whether to go on where the answer would be [`Saved::WouldLose`].
    pub accept_losses: bool,
    /// Whether every file that is in the way is replaced: one of the same name, or a pack's edited
    /// export. Otherwise such a file is an error.
    pub force: bool,
    /// In place of `force`, the only files that may be replaced. If others are in the way, the answer
    /// is [`Saved::WouldReplace`].
    pub replace: Option<Vec<PathBuf>>,
}

impl SaveOptions {
    /// The question to ask, if some of the `files` that are in the way were not agreed to.
    pub(super) fn ask_about(&self, files: Vec<PathBuf>) -> Option<Saved> {
        let agreed = self.replace.as_ref()?;
        files.iter().any(|file| !agreed.contains(file)).then_some(Saved::WouldReplace(files))
    }
}

/// What came of a save. Unless it is done, nothing was written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Saved {
    /// The level is on disk.
    Done {
        /// Its file or pack.
        path: PathBuf,
        /// The level as it now reads there.
        draft: Box<Draft>,
        /// For the next save.
        bookmark: Bookmark,
        /// A sentence for each thing that the user may want to know.
        remarks: Vec<String>,
    },
    /// Someone else has changed the file, or the pack's level, since it was opened.
    Overtaken {
        /// Where the level is now, unless it is gone. Saving to this goes ahead.
        now: Option<Bookmark>,
        /// Whether its grid is as it was. If so, saving keeps any change to its name and fields.
        /// If not, saving replaces it.
        is_same_level: bool,
    },
    /// The level cannot be distinguished from its copies. It may be any of these, or none, and each comes
    /// with its name. Saving to one goes ahead.
    Unsure(Vec<(Bookmark, Option<Label>)>),
    /// A sentence for each thing that would be lost.
    WouldLose(Vec<String>),
    /// Every file that would be replaced or deleted. See [`SaveOptions::replace`].
    WouldReplace(Vec<PathBuf>),
}

impl Saved {
    pub(super) const GONE: Self = Self::Overtaken { now: None, is_same_level: false };

    /// [`Done`](Self::Done), if the level is there to be read back.
    pub(super) fn done(
        path: PathBuf,
        draft: Option<&Draft>,
        bookmark: Option<Bookmark>,
        remarks: Vec<String>,
    ) -> Self {
        let Some((draft, bookmark)) = draft.zip(bookmark) else { return Self::GONE };
        Self::Done { path, draft: draft.clone().into(), bookmark, remarks }
    }

    /// What to ask, after this `lookup` of the level that was `opened`.
    pub(super) fn question<'a>(
        lookup: Lookup,
        opened: Bookmark,
        draft_at: &dyn Fn(usize) -> Option<&'a Draft>,
    ) -> Self {
        match lookup {
            Lookup::Unchanged(now) => {
                Self::Overtaken { now: Some(now.with_labels_of(opened)), is_same_level: true }
            }
            Lookup::Redrawn(now) => Self::Overtaken { now: Some(now), is_same_level: false },
            Lookup::Gone => Self::GONE,
            Lookup::Ambiguous(mut copies) => {
                copies.sort_by_key(|copy| copy.place.abs_diff(opened.place));
                copies.truncate(MOST_LOOKALIKES);
                copies.sort_by_key(|copy| copy.place);
                let named = |copy: Bookmark| {
                    let name = draft_at(copy.place).and_then(|draft| draft.labels.name.clone());
                    (copy.with_labels_of(opened), name)
                };
                Self::Unsure(copies.into_iter().map(named).collect())
            }
        }
    }
}

/// An edited level, with what was done meanwhile to the name and fields of the stored one.
pub(super) struct Merged {
    pub level: Level,
    pub losses: Vec<String>,
    pub remarks: Vec<String>,
}

impl Merged {
    pub fn new(edited: &Level, opened: Bookmark, stored: &Draft) -> Self {
        let (labels, losses) = opened.merged(edited.labels(), &stored.labels);
        let mut remarks = Vec::new();
        if labels.name != edited.labels().name {
            remarks.push("the level was renamed on disk, and keeps that name".to_owned());
        }
        if !labels.fields_and_comments().eq(edited.labels().fields_and_comments()) {
            remarks.push("the level's fields were changed on disk, and are kept".to_owned());
        }
        let mut level = edited.clone();
        *level.labels_mut() = labels;
        Self { level, losses, remarks }
    }
}
