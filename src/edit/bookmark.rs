//! Remembering what a level and its file were, to tell later whether someone has changed them.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::whole;
use crate::format::LevelFile;
use crate::job::{Context, Error};
use crate::level::Draft;
use crate::store::{CONFIG, Folder, LEVELS, PACK};

/// A hash of some contents. It is short enough for JavaScript to hold as a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct Stamp(u64);

impl Stamp {
    /// Of these stretches of bytes.
    pub fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = Xxh3::new();
        for part in parts {
            hasher.update(part.as_ref());
            hasher.update(&[0]);
        }
        Self(hasher.digest() >> 12)
    }

    /// Of a level's grid, door rule and name, which stay when it moves.
    pub fn of_level(draft: &Draft) -> Self {
        let costs = draft.hidden_costs().map(|(pos, cost)| format!("{pos}={cost}"));
        let name = draft.labels.name.as_ref().map(ToString::to_string);
        Self::of(draft.rows().chain(costs).chain([draft.closed_door.to_string()]).chain(name))
    }

    /// Of the files that say what the pack in `folder` is. It fails if they are too large to edit.
    pub fn of_pack(folder: &Folder, context: &Context) -> Result<Self, Error> {
        folder.recover(context);
        let read = |name| match folder.on_disk() {
            Some(path) => whole::read(&path.join(name), context),
            None => Ok(folder.read(name)?),
        };
        Ok(Self::of([read(PACK)?, read(LEVELS)?, read(CONFIG)?]))
    }

    /// Of a file, with the costs that may lie in another beside it.
    pub fn of_file(file: &LevelFile) -> Self {
        let drafts = file.items().iter().filter_map(|item| item.draft.as_ref());
        let costs =
            drafts.flat_map(|draft| draft.costs.iter().map(|cost| cost.get().to_le_bytes()));
        Self::of([file.bytes(), &Vec::from_iter(costs.flatten())])
    }
}

/// One level of a file or a pack, as it was when it was opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bookmark {
    /// Its place among the file's levels or the pack's slots, from 0.
    pub place: usize,
    /// The level.
    pub level: Stamp,
    /// The whole file. A pack has none, since an update keeps whatever else has changed.
    pub file: Stamp,
}

impl Bookmark {
    /// Of the level at `place`, if there is a grid there.
    pub fn in_file(file: &LevelFile, place: usize) -> Option<Self> {
        Self::all_in(file).nth(place)?
    }

    /// The same for each place in turn.
    pub fn all_in(file: &LevelFile) -> impl Iterator<Item = Option<Self>> {
        let stamp = Stamp::of_file(file);
        file.items().iter().enumerate().map(move |(place, item)| {
            Some(Self { place, level: Stamp::of_level(item.draft.as_ref()?), file: stamp })
        })
    }

    /// Of the `draft` at `place` in a pack.
    pub fn in_pack(place: usize, draft: &Draft) -> Self {
        Self { place, level: Stamp::of_level(draft), file: Stamp::default() }
    }

    /// Where its level is now among `drafts`, if it is still as it was.
    pub(super) fn find<'a>(self, drafts: impl Iterator<Item = Option<&'a Draft>>) -> Option<usize> {
        let same =
            drafts.enumerate().filter(|(_, draft)| draft.map(Stamp::of_level) == Some(self.level));
        same.map(|(place, _)| place).min_by_key(|place| place.abs_diff(self.place))
    }
}
