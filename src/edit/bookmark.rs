//! Finding a level again after its file or pack has changed.

use engine::level::{Draft, Labels};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::stamp::Stamp;
use crate::format::LevelFile;
use crate::pack::PackReport;

/// One level of a file or a pack, as it was when it was opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bookmark {
    /// Its place among the file's levels or the pack's slots, from 0.
    pub place: usize,
    /// The level's grid, door rule and name.
    pub level: Stamp,
    /// The whole file. A pack has none, since an update keeps whatever else has changed.
    pub file: Stamp,
    /// Whether another level had the same grid, door rule and name.
    #[serde(default, rename = "hasCopies")]
    pub has_copies: bool,
    /// Unsaved work of the first release has neither of these.
    #[serde(default)]
    traits: Option<Traits>,
    /// The level that the editor began with, which stays as the bookmark follows a changing file.
    #[serde(default)]
    base: Option<Parts>,
}

/// What a level can be known by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Traits {
    parts: Parts,
    /// By each of [`Sign::ALL`], whether no other level was like it.
    is_unique: [bool; Sign::ALL.len()],
    /// All the other levels, each in its place.
    others: Stamp,
    levels: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
struct Parts {
    grid: Stamp,
    name: Stamp,
    fields: Stamp,
    index: Stamp,
}

impl Parts {
    fn of(draft: &Draft) -> Self {
        let labels = &draft.labels;
        Self {
            grid: Stamp::of_grid(draft),
            name: Stamp::of_name(labels),
            fields: Stamp::of_fields(labels),
            index: Stamp::of_index(labels),
        }
    }

    fn at(self, place: usize) -> Stamp {
        Stamp::at(place, &[self.grid, self.name, self.fields, self.index])
    }
}

/// The parts by which two levels are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Whole,
    GridAndName,
    Grid,
    Name,
}

impl Sign {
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
pub(super) enum Fate {
    /// Its grid is as it was, at this bookmark.
    Kept(Bookmark),
    /// It has another grid.
    Redrawn(Bookmark),
    /// It may be any of these, or none.
    Unsure(Vec<Bookmark>),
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
        Self::all_of(drafts.collect(), Stamp::of_file(file), Parts::of).into_iter()
    }

    /// Of each slot of a pack in turn, unless it is empty.
    pub fn all_in_pack(pack: &PackReport) -> Vec<Option<Self>> {
        let drafts = pack.slots.iter().map(|slot| Some(slot.found.as_ref()?.level.as_draft()));
        // An index is a slot's number, which passes to the level that moves up into it.
        let parts = |draft: &Draft| Parts { index: Stamp::default(), ..Parts::of(draft) };
        Self::all_of(drafts.collect(), Stamp::default(), parts)
    }

    fn all_of(
        drafts: Vec<Option<&Draft>>,
        file: Stamp,
        parts_of: fn(&Draft) -> Parts,
    ) -> Vec<Option<Self>> {
        let all = Vec::from_iter(drafts.iter().map(|draft| draft.map(parts_of)));
        let (mut row, mut counts) = (Stamp::default(), FxHashMap::<_, usize>::default());
        for (place, parts) in all.iter().enumerate() {
            row = row.toggled(parts.unwrap_or_default().at(place));
            for sign in parts.iter().flat_map(|&parts| Sign::ALL.map(|s| (s, s.of(parts)))) {
                *counts.entry(sign).or_default() += 1;
            }
        }
        let bookmark = |place: usize| {
            let (draft, parts) = drafts[place].zip(all[place])?;
            let is_unique = Sign::ALL.map(|sign| {
                counts[&(sign, sign.of(parts))] == 1
                    && (sign != Sign::Name || draft.labels.name.is_some())
            });
            let has_copies = !is_unique[Sign::GridAndName as usize];
            let others = row.toggled(parts.at(place));
            let traits = Some(Traits { parts, is_unique, others, levels: all.len() });
            Some(Self {
                place,
                level: Stamp::of_level(draft),
                file,
                has_copies,
                traits,
                base: Some(parts),
            })
        };
        (0..all.len()).map(bookmark).collect()
    }

    /// Looks for its level among those that are there `now`. A place alone proves nothing, and
    /// neither does a likeness that another level shares, or shared.
    pub(super) fn find(self, now: &[Option<Self>]) -> Fate {
        let in_place = now.get(self.place).copied().flatten();
        let is_same_file = |now: &Self| now.file == self.file && self.file != Stamp::default();
        if let Some(now) = in_place.filter(|now| is_same_file(now) && now.level == self.level) {
            return Fate::Kept(now);
        }
        let Some(then) = self.traits else {
            let alike = Vec::from_iter(now.iter().flatten().filter(|now| now.level == self.level));
            return match alike[..] {
                [] => Fate::Gone,
                [&only] => Fate::Kept(only),
                _ => Fate::Unsure(alike.into_iter().copied().collect()),
            };
        };
        let alike = |sign: Sign| {
            let is_alike = |own: Traits| sign.of(own.parts) == sign.of(then.parts);
            Vec::from_iter(
                now.iter().flatten().copied().filter(|now| now.traits.is_some_and(is_alike)),
            )
        };
        let only = |sign: Sign| match alike(sign)[..] {
            [only] if then.is_unique[sign as usize] => Some(only),
            _ => None,
        };
        let by_elimination =
            in_place.filter(|now| now.traits.is_some_and(|own| own.others == then.others));
        // When a level goes, LDtk and people alike renumber the rest, and hand its name on.
        let by_name = || only(Sign::Name).filter(|_| now.len() >= then.levels);
        let found = by_elimination
            .or_else(|| [Sign::Whole, Sign::GridAndName, Sign::Grid].into_iter().find_map(only))
            .or_else(by_name);
        match (found, alike(Sign::Grid)) {
            (Some(found), same_grid) if same_grid.contains(&found) => Fate::Kept(found),
            (Some(found), _) => Fate::Redrawn(found),
            (None, same_grid) if same_grid.is_empty() => Fate::Gone,
            (None, same_grid) => Fate::Unsure(same_grid),
        }
    }

    /// This bookmark, for an editor that still holds the labels of the level that it `opened`.
    pub(super) fn with_labels_of(self, opened: Self) -> Self {
        Self { base: opened.base, ..self }
    }

    /// The labels to save: what the editor has changed since the level was opened, and otherwise
    /// what is `stored` now. With them comes a sentence for each change on disk that gives way.
    pub(super) fn merged(self, edited: &Labels, stored: &Labels) -> (Labels, Vec<String>) {
        let Some(then) = self.base else {
            // That editor could change only the name, which the level was found by.
            let mut labels = stored.clone();
            labels.name.clone_from(&edited.name);
            return (labels, Vec::new());
        };
        let mut losses = Vec::new();
        let mut pick = |stamp: fn(&Labels) -> Stamp, then: Stamp, loss: Option<String>| {
            if stamp(edited) == then {
                return stored;
            }
            let is_contested = stamp(stored) != then && stamp(stored) != stamp(edited);
            losses.extend(loss.filter(|_| is_contested));
            edited
        };
        let name = stored.name.as_ref();
        let name = name.map(|name| format!("the name `{name}`, which it was given on disk"));
        let fields = "the changes that were made to its fields on disk".to_owned();
        let mut labels = pick(Stamp::of_fields, then.fields, Some(fields)).clone();
        labels.name.clone_from(&pick(Stamp::of_name, then.name, name).name);
        labels.index = pick(Stamp::of_index, then.index, None).index;
        (labels, losses)
    }
}
