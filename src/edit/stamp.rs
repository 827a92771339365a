//! Hashes by which to tell later whether something has changed.

use engine::level::{Draft, Labels};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::whole;
use crate::format::LevelFile;
use crate::job::{Context, Error};
use crate::store::{CONFIG, Folder, LEVELS, PACK};

/// A hash of some contents. It is short enough for JavaScript to hold as a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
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
        Self::of(grid_parts(draft).chain(draft.labels.name.as_ref().map(ToString::to_string)))
    }

    pub(super) fn of_grid(draft: &Draft) -> Self {
        Self::of(grid_parts(draft))
    }

    pub(super) fn of_name(labels: &Labels) -> Self {
        Self::of(labels.name.as_ref().map(|name| name.as_str()))
    }

    pub(super) fn of_index(labels: &Labels) -> Self {
        Self::of(labels.index.map(u64::to_le_bytes))
    }

    /// Of all the labels but the name and the index.
    pub(super) fn of_fields(labels: &Labels) -> Self {
        let algorithm = labels.algorithm.as_ref().map_or("", |name| name.as_str());
        Self::of(
            labels.fields_and_comments().flat_map(|(name, value)| [name, value]).chain([algorithm]),
        )
    }

    /// Of a `level` at its `place`. These add up to the stamp of a row of levels, from which any one
    /// can be taken out again.
    pub(super) fn at(place: usize, level: &[Self]) -> Self {
        Self::of(level.iter().map(|part| part.0).chain([place as u64]).map(u64::to_le_bytes))
    }

    pub(super) fn toggled(self, part: Self) -> Self {
        Self(self.0 ^ part.0)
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
            drafts.flat_map(|draft| draft.costs().iter().map(|cost| cost.get().to_le_bytes()));
        Self::of([file.bytes(), &Vec::from_iter(costs.flatten())])
    }
}

fn grid_parts(draft: &Draft) -> impl Iterator<Item = String> {
    let costs = draft.hidden_costs().map(|(pos, cost)| format!("{pos}={cost}"));
    draft.rows().chain(costs).chain([draft.closed_door.to_string()])
}
