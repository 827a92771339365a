//! Loading a stored pack, with whatever the user has done to its `levels.txt`.

use std::collections::{HashMap, HashSet};

use engine::level::Level;

use super::fill::find_levels;
use super::manifest::{SlotRecord, StoredPack};
use super::project::{Additions, Miss, Project, Slot, Unusable};
use super::report::{Change, PackReport};
use super::resolve;
use super::settings::SearchOptions;
use crate::batch::Input;
use crate::format::Export;
use crate::job::{Context, Error, InputError, OptionError, parallel};
use crate::search::Scored;
use crate::stats::round_figure;
use crate::store::{Folder, LEVELS};

/// A pack as its folder has it now.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Contents {
    /// Its slots, with the levels of `levels.txt`. A broken one's value is NaN.
    pub pack: PackReport,
    /// What was done to those by hand, which the next update accepts.
    pub by_hand: Vec<Change>,
    /// How far each slot's level may be from its target.
    pub tolerances: Vec<f64>,
    /// The formats that it is exported in.
    pub exports: Vec<Export>,
}

/// Reads the pack in `folder`.
pub fn contents(folder: &Folder, context: &Context) -> Result<Contents, Error> {
    parallel::scope(context, || {
        let (project, stored, by_hand) = load(folder, None, context)?;
        let mut pack = PackReport::new(&project, stored.closest, None);
        pack.name = project.settings.name.clone().unwrap_or(stored.name);
        let tolerances =
            project.slots_with_chapters().map(|(chapter, _)| chapter.criteria.tolerance);
        let exports = project.settings.export.clone();
        Ok(Contents { pack, by_hand, tolerances: tolerances.collect(), exports })
    })?
}

/// Up to `count` levels that an update could put in `slot`: on its target, and unlike the pack's
/// levels and each other. Another seed in `search` gives others.
pub fn candidates(
    folder: &Folder,
    slot: u64,
    count: u8,
    search: &SearchOptions,
    context: &Context,
) -> Result<Vec<Scored>, Error> {
    parallel::scope(context, || {
        let (mut project, ..) = load(folder, Some(search), context)?;
        let slots = project.length();
        let old = project.slots().find(|own| own.number == slot).cloned();
        let old = old.ok_or(OptionError::NoSuchSlot { option: "replace", slot, slots })?;
        project.avoided.extend(old.level().cloned());
        let empty =
            Slot { found: Err(Miss::default()), unchanged_from: None, is_wanted: true, ..old };
        for chapter in &mut project.chapters {
            // No other empty slot is searched for.
            chapter.slots.retain(|own| own.found.is_ok() || own.number == slot);
            if let Some(place) = chapter.slots.iter().position(|own| own.number == slot) {
                chapter.slots.splice(place..=place, vec![empty.clone(); count.into()]);
            }
        }
        find_levels(&mut project)?;
        let wanted = project.slots().filter(|own| own.is_wanted);
        let mut found = Vec::from_iter(wanted.filter_map(|own| own.found.clone().ok()));
        for Scored { level, .. } in &mut found {
            level.set_objective(project.objective.unwrap_or(level.objective()), context.solver());
        }
        Ok(found)
    })?
}

fn load(
    folder: &Folder,
    search: Option<&SearchOptions>,
    context: &Context,
) -> Result<(Project, StoredPack, Vec<Change>), Error> {
    folder.keep_in_bounds(context)?;
    folder.recover(context);
    let stored = StoredPack::read(folder)?;
    let mut project = resolve::of_stored(folder, search, context)?;
    let found = read_levels(folder, &stored, context)?;
    let old = stored.read_levels()?;
    let by_hand = load_slots(&mut project, &stored, &old, found, &mut |_| Default::default())?;
    Ok((project, stored, by_hand))
}

/// A level of `levels.txt`.
pub struct Found {
    pub level: Level,
    slot: u64,
    /// The place among the stored levels of the one that it is, or was edited from.
    origin: Option<usize>,
}

/// The levels of `levels.txt`. While none is added or removed their order in the file gives their
/// slots, so that they can be moved about; otherwise their `index` does.
pub fn read_levels(
    folder: &Folder,
    stored: &StoredPack,
    context: &Context,
) -> Result<Vec<Found>, Error> {
    let mut levels = Input::stored(folder)?.read_all(&mut Vec::new(), context, |level| level)?;
    let total = stored.levels.len() + stored.missing.len();
    let in_order = levels.len() == stored.levels.len();
    if let Some(last) = levels.last_mut() {
        for line in closing_comments(&folder.read_text(LEVELS)?) {
            last.labels_mut().add_comment(line);
        }
    }
    let (mut found, mut taken) = (Vec::new(), HashSet::new());
    for (place, level) in levels.into_iter().enumerate() {
        let slot =
            if in_order { stored.levels[place].slot } else { level.labels().index.unwrap_or(0) };
        if !(1..=total as u64).contains(&slot) || !taken.insert(slot) {
            let (file, place) = (folder.path_of(LEVELS), place + 1);
            return Err(InputError::LevelWithoutSlot { file, place, slots: total as u64 }.into());
        }
        found.push(Found { level, slot, origin: None });
    }
    Ok(found)
}

/// The comments in paragraphs of their own at the end of `text`, which belong to no level.
fn closing_comments(text: &str) -> Vec<&str> {
    let from_the_end = text.lines().rev().map(str::trim);
    let tail =
        Vec::from_iter(from_the_end.take_while(|line| line.is_empty() || line.starts_with(';')));
    tail.into_iter()
        .rev()
        .skip_while(|line| !line.is_empty())
        .filter(|line| !line.is_empty())
        .collect()
}

/// Detects which of the `old` levels each found one is, by the surest key that it still has.
fn match_to_stored(found: &mut [Found], stored: &StoredPack, old: &[Level]) {
    type Key = fn(&Level, u64) -> Option<String>;
    let keys: [Key; 5] = [
        |level, slot| Some(format!("{slot} {}", level.name()?)),
        |level, _| level.name().map(String::from),
        |level, _| Some(level.id().to_string()),
        |level, _| Some(level.labels().index?.to_string()),
        |_, slot| Some(slot.to_string()),
    ];
    let mut is_claimed = vec![false; old.len()];
    for key in keys {
        let unclaimed = (0..old.len()).rev().filter(|&place| !is_claimed[place]);
        let mut by_key: HashMap<_, _> = unclaimed
            .filter_map(|place| Some((key(&old[place], stored.levels[place].slot)?, place)))
            .collect();
        for level in found.iter_mut().filter(|level| level.origin.is_none()) {
            level.origin = key(&level.level, level.slot).and_then(|key| by_key.remove(&key));
            if let Some(place) = level.origin {
                is_claimed[place] = true;
            }
        }
    }
}

/// Puts the `found` levels into the project's slots, and returns what was done by hand. The user's
/// `additions` are taken by stored slot.
pub fn load_slots(
    project: &mut Project,
    stored: &StoredPack,
    old: &[Level],
    mut found: Vec<Found>,
    additions: &mut dyn FnMut(u64) -> Additions,
) -> Result<Vec<Change>, InputError> {
    let places = stored.slots();
    let counts =
        Vec::from_iter(project.chapters.iter().map(|chapter| chapter.settings.progression.slots()));
    let is_numbered = (1..).zip(&places).all(|(number, place)| place.slot == number);
    if counts.iter().fold(0, |sum: u64, &count| sum.saturating_add(count)) != places.len() as u64
        || !is_numbered
    {
        return Err(InputError::SlotsDiffer);
    }
    match_to_stored(&mut found, stored, old);
    let mut by_slot: Vec<Option<Found>> = places.iter().map(|_| None).collect();
    for level in found {
        let place = level.slot as usize - 1;
        by_slot[place] = Some(level);
    }
    let origins = origins(&by_slot, stored);

    let mut rows = places.iter().zip(origins).zip(by_slot);
    let mut changes = Vec::new();
    for (chapter, count) in project.chapters.iter_mut().zip(counts) {
        let criteria = &chapter.criteria;
        let measure = |(places, found): (_, Option<Found>)| {
            (places, found.map(|found| (criteria.value_of(&found.level), found)))
        };
        for ((place, origin), found) in
            parallel::map(rows.by_ref().take(count as usize).collect(), measure)
        {
            let mut slot =
                Slot::new(place.slot, origin.file_id(), place.target, criteria.tolerance);
            slot.additions = additions(origin.slot);
            if let Some((value, Found { level, origin: old_place, .. })) = found {
                let is_unchanged =
                    old_place.is_some_and(|old_place| is_same(&level, &old[old_place]));
                slot.unchanged_from = is_unchanged.then_some(origin.slot);
                changes.extend(changes_by_hand(&slot, place, origin, &value, criteria.by()));
                // Another chapter has other rules.
                slot.unchanged_from.take_if(|_| origin.chapter != place.chapter);
                slot.size = Some(level.size());
                slot.found = Ok(Scored { level, value: value.unwrap_or(f64::NAN) });
            } else {
                let deleted = stored.levels.binary_search_by_key(&origin.slot, |it| it.slot);
                slot.size = deleted.ok().map(|place| old[place].size());
            }
            chapter.slots.push(slot);
        }
    }
    Ok(changes)
}

/// The stored slot that each slot takes its file id from: that of its level. A slot that no stored
/// level has come to keeps its own, or else takes one that is left.
fn origins<'a>(by_slot: &[Option<Found>], stored: &'a StoredPack) -> Vec<&'a SlotRecord> {
    let of_level = |found: &Option<Found>| Some(&stored.levels[found.as_ref()?.origin?]);
    let mut free = Vec::from_iter(stored.slots().into_iter().map(Some));
    for origin in by_slot.iter().filter_map(of_level) {
        free[origin.slot as usize - 1] = None;
    }
    let kept =
        by_slot.iter().zip(&mut free).map(|(found, own)| of_level(found).or_else(|| own.take()));
    let kept = Vec::from_iter(kept);
    let mut left = free.into_iter().flatten();
    kept.into_iter().filter_map(|origin| origin.or_else(|| left.next())).collect()
}

fn changes_by_hand(
    slot: &Slot,
    place: &SlotRecord,
    origin: &SlotRecord,
    value: &Result<f64, Unusable>,
    by: &str,
) -> Vec<Change> {
    let number = slot.number;
    let mut changes = Vec::new();
    if slot.unchanged_from.is_none() {
        changes.push(Change::Edited { slot: number });
    } else if origin.slot != number {
        changes.push(Change::Moved { from: origin.slot, to: number });
    }
    match *value {
        Ok(value) if slot.window.contains(value) || place.value == Some(round_figure(value)) => {}
        Ok(value) => changes.push(Change::OffTarget { slot: number, value, target: slot.target }),
        Err(Unusable::Unsolvable(reason)) => {
            let error = format!("is {}: {reason}", reason.verdict());
            changes.push(Change::Broken { slot: number, error })
        }
        Err(Unusable::PlainOnly(column)) => {
            let version = if column == "trickiness" { " in its version 1" } else { "" };
            let error = format!("has mechanics, and `{column}` is empty with those{version}");
            changes.push(Change::Broken { slot: number, error })
        }
        Err(Unusable::NoValue) => {
            changes.push(Change::Broken { slot: number, error: format!("has no {by}") })
        }
    }
    changes
}

/// Whether two levels differ in their slots at most.
pub fn is_same(a: &Level, b: &Level) -> bool {
    let (labels, others) = (a.labels(), b.labels());
    (a.size(), a.tiles(), a.costs(), a.closed_door())
        == (b.size(), b.tiles(), b.costs(), b.closed_door())
        && a.rules() == b.rules()
        && (&labels.name, &labels.algorithm) == (&others.name, &others.algorithm)
        && labels.fields().eq(others.fields())
}
