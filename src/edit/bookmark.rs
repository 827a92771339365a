//! Finding a level again after its file or pack has changed, by hashes of its parts.

use engine::level::{ChaserSpeed, Draft, KeysNeeded, Labels};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::format::LevelFile;
use crate::pack::PackReport;

/// One level of a file or a pack, as it was when it was opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bookmark {
    /// Its place among the file's levels or the pack's slots, from 0.
    pub place: usize,
    /// The level's grid, door rule and name.
    pub level: ContentHash,
    /// The whole file. A pack has none, since an update keeps whatever else has changed.
    pub file: ContentHash,
    /// Whether another level had the same grid, door rule and name.
    #[serde(default, rename = "hasCopies")]
    pub has_copies: bool,
    /// Version 1 of the drafts has neither this nor `base`.
    #[serde(default, rename = "traits")]
    identity: Option<Identity>,
    /// The level that the editor began with, which stays as the bookmark follows a changing file.
    #[serde(default)]
    base: Option<Parts>,
}

/// What a level can be known by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Identity {
    parts: Parts,
    /// By each of [`MatchBy::ALL`], whether no other level was like it.
    is_unique: [bool; MatchBy::ALL.len()],
    /// All the other levels, each in its place.
    others: ContentHash,
    levels: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
struct Parts {
    grid: ContentHash,
    name: ContentHash,
    fields: ContentHash,
    index: ContentHash,
}

impl Parts {
    fn of(draft: &Draft) -> Self {
        let labels = &draft.labels;
        Self {
            grid: ContentHash::of_grid(draft),
            name: ContentHash::of_name(labels),
            fields: ContentHash::of_fields(labels),
            index: ContentHash::of_index(labels),
        }
    }

    fn at(self, place: usize) -> ContentHash {
        ContentHash::at(place, &[self.grid, self.name, self.fields, self.index])
    }
}

/// The parts by which two levels are compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MatchBy {
    Whole,
    GridAndName,
    Grid,
    Name,
}

impl MatchBy {
    const ALL: [Self; 4] = [Self::Whole, Self::GridAndName, Self::Grid, Self::Name];

    fn of(self, parts: Parts) -> Parts {
        let Parts { grid, name, .. } = parts;
        match self {
            Self::Whole => parts,
            Self::GridAndName => Parts { grid, name, ..Parts::default() },
            Self::Grid => Parts { grid, ..Parts::default() },
            Self::Name => Parts { name, ..Parts::default() },
        }
    }
}

/// What has become of a level.
pub(super) enum Lookup {
    /// Its grid is as it was, at this bookmark.
    Unchanged(Bookmark),
    /// It has another grid.
    Redrawn(Bookmark),
    /// It may be any of these, or none.
    Ambiguous(Vec<Bookmark>),
    Gone,
}

impl Bookmark {
    /// Of the level at `place`, if there is a grid there.
    pub fn in_file(file: &LevelFile, place: usize) -> Option<Self> {
        Self::all_in(file).nth(place)?
    }

    /// The same for each place in turn.
    pub fn all_in(file: &LevelFile) -> impl Iterator<Item = Option<Self>> {
        let drafts = file.items().iter().map(|item| item.draft.as_ref());
        Self::all_of(drafts.collect(), ContentHash::of_file(file), Parts::of).into_iter()
    }

    /// Of each slot of a pack in turn, unless it is empty.
    pub fn all_in_pack(pack: &PackReport) -> Vec<Option<Self>> {
        let drafts = pack.slots.iter().map(|slot| Some(slot.found.as_ref()?.level.as_draft()));
        // An index is a slot's number, which passes to the level that moves up into it.
        let parts = |draft: &Draft| Parts { index: ContentHash::default(), ..Parts::of(draft) };
        Self::all_of(drafts.collect(), ContentHash::default(), parts)
    }

    fn all_of(
        drafts: Vec<Option<&Draft>>,
        file: ContentHash,
        parts_of: fn(&Draft) -> Parts,
    ) -> Vec<Option<Self>> {
        let all = Vec::from_iter(drafts.iter().map(|draft| draft.map(parts_of)));
        let (mut row, mut counts) = (ContentHash::default(), FxHashMap::<_, usize>::default());
        for (place, parts) in all.iter().enumerate() {
            row = row.toggled(parts.unwrap_or_default().at(place));
            for by in parts.iter().flat_map(|&parts| MatchBy::ALL.map(|s| (s, s.of(parts)))) {
                *counts.entry(by).or_default() += 1;
            }
        }
        let bookmark = |place: usize| {
            let (draft, parts) = drafts[place].zip(all[place])?;
            let is_unique = MatchBy::ALL.map(|by| {
                counts[&(by, by.of(parts))] == 1
                    && (by != MatchBy::Name || draft.labels.name.is_some())
            });
            let has_copies = !is_unique[MatchBy::GridAndName as usize];
            let others = row.toggled(parts.at(place));
            let identity = Some(Identity { parts, is_unique, others, levels: all.len() });
            Some(Self {
                place,
                level: ContentHash::of_level(draft),
                file,
                has_copies,
                identity,
                base: Some(parts),
            })
        };
        (0..all.len()).map(bookmark).collect()
    }

    /// Looks for its level among those that are there `now`. A place alone proves nothing, and
    /// neither does a similarity that another level shares, or shared.
    pub(super) fn find(self, now: &[Option<Self>]) -> Lookup {
        let in_place = now.get(self.place).copied().flatten();
        let is_same_file =
            |now: &Self| now.file == self.file && self.file != ContentHash::default();
        if let Some(now) = in_place.filter(|now| is_same_file(now) && now.level == self.level) {
            return Lookup::Unchanged(now);
        }
        let Some(then) = self.identity else {
            let alike = Vec::from_iter(now.iter().flatten().filter(|now| now.level == self.level));
            return match alike[..] {
                [] => Lookup::Gone,
                [&only] => Lookup::Unchanged(only),
                _ => Lookup::Ambiguous(alike.into_iter().copied().collect()),
            };
        };
        let alike = |by: MatchBy| {
            let is_alike = |own: Identity| by.of(own.parts) == by.of(then.parts);
            Vec::from_iter(
                now.iter().flatten().copied().filter(|now| now.identity.is_some_and(is_alike)),
            )
        };
        let only = |by: MatchBy| match alike(by)[..] {
            [only] if then.is_unique[by as usize] => Some(only),
            _ => None,
        };
        let by_elimination =
            in_place.filter(|now| now.identity.is_some_and(|own| own.others == then.others));
        // When a level goes, LDtk and people alike renumber the rest, and hand its name on.
        let by_name = || only(MatchBy::Name).filter(|_| now.len() >= then.levels);
        let found = by_elimination
            .or_else(|| {
                [MatchBy::Whole, MatchBy::GridAndName, MatchBy::Grid].into_iter().find_map(only)
            })
            .or_else(by_name);
        match (found, alike(MatchBy::Grid)) {
            (Some(found), same_grid) if same_grid.contains(&found) => Lookup::Unchanged(found),
            (Some(found), _) => Lookup::Redrawn(found),
            (None, same_grid) if same_grid.is_empty() => Lookup::Gone,
            (None, same_grid) => Lookup::Ambiguous(same_grid),
        }
    }

    /// This bookmark, for an editor that still holds the labels of the level that it `opened`.
    pub(super) fn with_labels_of(self, opened: Self) -> Self {
        Self { base: opened.base, ..self }
    }

    /// The labels to save: what the editor has changed since the level was opened, and otherwise
    /// what is `stored` now. With them comes a sentence for each change on disk that is lost.
    pub(super) fn merged(self, edited: &Labels, stored: &Labels) -> (Labels, Vec<String>) {
        let Some(then) = self.base else {
            // In version 1 of the drafts only the name can be edited, and the level was found by it.
            let mut labels = stored.clone();
            labels.name.clone_from(&edited.name);
            return (labels, Vec::new());
        };
        let mut losses = Vec::new();
        let mut pick =
            |hash: fn(&Labels) -> ContentHash, then: ContentHash, loss: Option<String>| {
                if hash(edited) == then {
                    return stored;
                }
                let is_contested = hash(stored) != then && hash(stored) != hash(edited);
                losses.extend(loss.filter(|_| is_contested));
                edited
            };
        let name = stored.name.as_ref();
        let name = name.map(|name| format!("the name `{name}`, which it was given on disk"));
        let fields = "the changes that were made to its fields on disk".to_owned();
        let mut labels = pick(ContentHash::of_fields, then.fields, Some(fields)).clone();
        labels.name.clone_from(&pick(ContentHash::of_name, then.name, name).name);
        labels.index = pick(ContentHash::of_index, then.index, None).index;
        (labels, losses)
    }
}

/// A hash by which to detect a change. It is short enough for JavaScript to hold as a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
pub struct ContentHash(u64);

impl ContentHash {
    /// Of these stretches of bytes.
    pub(crate) fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = Xxh3::new();
        for part in parts {
            hasher.update(part.as_ref());
            hasher.update(&[0]);
        }
        Self(hasher.digest() >> 12)
    }

    /// Of a level's grid, door rule and name, which stay when it moves.
    fn of_level(draft: &Draft) -> Self {
        Self::of(grid_parts(draft).chain(draft.labels.name.as_ref().map(ToString::to_string)))
    }

    pub(super) fn of_grid(draft: &Draft) -> Self {
        Self::of(grid_parts(draft))
    }

    fn of_name(labels: &Labels) -> Self {
        Self::of(labels.name.as_ref().map(|name| name.as_str()))
    }

    fn of_index(labels: &Labels) -> Self {
        Self::of(labels.index.map(u64::to_le_bytes))
    }

    /// Of all the labels but the name and the index.
    fn of_fields(labels: &Labels) -> Self {
        let algorithm = labels.algorithm.as_ref().map_or("", |name| name.as_str());
        Self::of(
            labels.fields_and_comments().flat_map(|(name, value)| [name, value]).chain([algorithm]),
        )
    }

    /// Of a `level` at its `place`. These add up to the hash of a row of levels, from which any one
    /// can be taken out again.
    fn at(place: usize, level: &[Self]) -> Self {
        Self::of(level.iter().map(|part| part.0).chain([place as u64]).map(u64::to_le_bytes))
    }

    fn toggled(self, part: Self) -> Self {
        Self(self.0 ^ part.0)
    }

    /// Of a file, with the costs that may lie in another beside it.
    fn of_file(file: &LevelFile) -> Self {
        let drafts = file.items().iter().filter_map(|item| item.draft.as_ref());
        let costs =
            drafts.flat_map(|draft| draft.costs().iter().map(|cost| cost.get().to_le_bytes()));
        Self::of([file.bytes(), &Vec::from_iter(costs.flatten())])
    }
}

fn grid_parts(draft: &Draft) -> impl Iterator<Item = String> {
    let costs = draft.hidden_costs().map(|(pos, cost)| format!("{pos}={cost}"));
    // The usual settings add nothing, as stored bookmarks hold the hashes of plain levels.
    let keys_needed = (draft.keys_needed != KeysNeeded::default())
        .then(|| format!("keys-needed: {}", draft.keys_needed));
    let chaser_speed = (draft.chaser_speed != ChaserSpeed::default())
        .then(|| format!("chaser-speed: {}", draft.chaser_speed));
    let rules = [Some(draft.closed_door.to_string()), keys_needed, chaser_speed];
    draft.rows().chain(costs).chain(rules.into_iter().flatten())
}
