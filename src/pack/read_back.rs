//! Laying a stored pack's slots out again, with whatever the user has done to its `levels.txt`.

use std::collections::HashMap;

use engine::level::Level;

use super::aim::Unfit;
use super::change::Change;
use super::project::Project;
use super::slot::{Additions, Slot};
use crate::batch::Input;
use crate::job::{Context, Error, InputError, parallel};
use crate::pack::stored::{Placed, StoredPack};
use crate::search::Scored;
use crate::stats::tidy;
use crate::store::{Folder, LEVELS};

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
    let (total, in_order) =
        (stored.levels.len() + stored.missing.len(), levels.len() == stored.levels.len());
    if let Some(last) = levels.last_mut() {
        for line in closing_comments(&folder.read_text(LEVELS)?) {
            last.labels_mut().add_comment(line);
        }
    }
    let (mut found, mut is_taken) = (Vec::new(), vec![false; total]);
    for (place, level) in levels.into_iter().enumerate() {
        let slot =
            if in_order { stored.levels[place].slot } else { level.labels().index.unwrap_or(0) };
        let Some(is_taken @ false) = is_taken.get_mut((slot as usize).wrapping_sub(1)) else {
            let (file, place) = (folder.path_of(LEVELS), place + 1);
            return Err(InputError::LevelWithoutSlot { file, place, slots: total as u64 }.into());
        };
        *is_taken = true;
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

/// Tells which of the `old` levels each found one is, by the surest sign that it still has.
fn trace(found: &mut [Found], stored: &StoredPack, old: &[Level]) {
    type Sign = fn(&Level, u64) -> Option<String>;
    let signs: [Sign; 5] = [
        |level, slot| Some(format!("{slot} {}", level.name()?)),
        |level, _| level.name().map(String::from),
        |level, _| Some(level.id().to_string()),
        |level, _| Some(level.labels().index?.to_string()),
        |_, slot| Some(slot.to_string()),
    ];
    let mut is_claimed = vec![false; old.len()];
    for sign in signs {
        let unclaimed = (0..old.len()).rev().filter(|&place| !is_claimed[place]);
        let mut by_sign: HashMap<_, _> = unclaimed
            .filter_map(|place| Some((sign(&old[place], stored.levels[place].slot)?, place)))
            .collect();
        for level in found.iter_mut().filter(|level| level.origin.is_none()) {
            level.origin = sign(&level.level, level.slot).and_then(|sign| by_sign.remove(&sign));
            if let Some(place) = level.origin {
                is_claimed[place] = true;
            }
        }
    }
}

/// Puts the `found` levels into the project's slots, and tells what was done by hand. The user's
/// `additions` are taken by stored slot.
pub fn lay_out(
    project: &mut Project,
    (stored, old): (&StoredPack, &[Level]),
    mut found: Vec<Found>,
    mut additions: impl FnMut(u64) -> Additions,
) -> Result<Vec<Change>, InputError> {
    let places = stored.slots();
    let counts =
        Vec::from_iter(project.chapters.iter().map(|chapter| chapter.settings.course.slots()));
    let is_numbered = (1..).zip(&places).all(|(number, place)| place.slot == number);
    if counts.iter().fold(0, |sum: u64, &count| sum.saturating_add(count)) != places.len() as u64
        || !is_numbered
    {
        return Err(InputError::SlotsDiffer);
    }
    trace(&mut found, stored, old);
    let mut free: Vec<_> = places.iter().map(|&place| Some(place)).collect();
    let mut by_slot: Vec<Option<Found>> = places.iter().map(|_| None).collect();
    for level in found {
        if let Some(origin) = level.origin {
            free[stored.levels[origin].slot as usize - 1] = None;
        }
        let place = level.slot as usize - 1;
        by_slot[place] = Some(level);
    }
    // A slot that no stored level has come to keeps its own filing, or else takes one that is left.
    let stays: Vec<_> = (by_slot.iter().zip(&mut free))
        .map(|(level, own)| {
            level
                .as_ref()
                .and_then(|level| level.origin)
                .map(|origin| &stored.levels[origin])
                .or_else(|| own.take())
        })
        .collect();
    let mut left = free.into_iter().flatten();
    let origins: Vec<&Placed> =
        stays.into_iter().filter_map(|origin| origin.or_else(|| left.next())).collect();

    let (mut rows, mut changes) = (places.iter().zip(origins).zip(by_slot), Vec::new());
    for (chapter, count) in project.chapters.iter_mut().zip(counts) {
        let aim = &chapter.aim;
        let measure = |(places, found): (_, Option<Found>)| {
            (places, found.map(|found| (aim.value_of(&found.level), found)))
        };
        for ((place, origin), found) in
            parallel::map(rows.by_ref().take(count as usize).collect(), measure)
        {
            let mut slot = Slot::new(place.slot, origin.filing(), place.target, aim.tolerance);
            slot.additions = additions(origin.slot);
            if let Some((value, Found { level, origin: old_place, .. })) = found {
                let is_unchanged =
                    old_place.is_some_and(|old_place| is_same(&level, &old[old_place]));
                slot.unchanged_from = is_unchanged.then_some(origin.slot);
                changes.extend(by_hand(&slot, (place, origin), &value, aim.by()));
                // Another chapter has other rules.
                slot.unchanged_from.take_if(|_| origin.chapter != place.chapter);
                slot.found = Ok(Scored { level, value: value.unwrap_or(f64::NAN) });
            }
            chapter.slots.push(slot);
        }
    }
    Ok(changes)
}

fn by_hand(
    slot: &Slot,
    (place, origin): (&Placed, &Placed),
    value: &Result<f64, Unfit>,
    by: &str,
) -> Vec<Change> {
    let (mut changes, number) = (Vec::new(), slot.number);
    if slot.unchanged_from.is_none() {
        changes.push(Change::Edited { slot: number });
    } else if origin.slot != number {
        changes.push(Change::Moved { from: origin.slot, to: number });
    }
    match *value {
        Ok(value) if slot.window.contains(value) || place.value == Some(tidy(value)) => {}
        Ok(value) => changes.push(Change::OffTarget { slot: number, value, target: slot.target }),
        Err(Unfit::Unsolvable(reason)) => {
            changes.push(Change::Spoilt { slot: number, fault: format!("is unsolvable: {reason}") })
        }
        Err(Unfit::NoValue) => {
            changes.push(Change::Spoilt { slot: number, fault: format!("has no {by}") })
        }
    }
    changes
}

/// Whether two levels differ in their slots at most.
pub fn is_same(a: &Level, b: &Level) -> bool {
    let (labels, others) = (a.labels(), b.labels());
    (a.size(), a.tiles(), a.costs(), a.closed_door())
        == (b.size(), b.tiles(), b.costs(), b.closed_door())
        && (&labels.name, &labels.algorithm) == (&others.name, &others.algorithm)
        && labels.fields().eq(others.fields())
}
