//! Emptying, removing, moving, inserting and adding slots.

use std::collections::{BTreeMap, HashSet, VecDeque};

use engine::level::Level;

use super::progression::Progression;
use super::project::{Additions, Chapter, Criteria, Miss, Project, Slot};
use super::report::Change;
use super::settings::UpdateOptions;
use crate::job::{Error, OptionError};
use crate::review::describe;
use crate::search::Span;

/// A level on its way to a slot.
enum Incoming {
    /// From this chapter.
    Moved(usize, Box<Slot>),
    /// With what to call it in a message.
    Inserted(Box<Level>, String),
}

/// Makes the edits of `options`, short of finding levels, and returns them as changes.
pub fn apply_edits(project: &mut Project, options: &UpdateOptions) -> Result<Vec<Change>, Error> {
    check_slots(options, project.length())?;
    // Every slot with its chapter. One that leaves becomes `None`, so that the rest keep their places.
    let mut row = Vec::new();
    for (number, chapter) in project.chapters.iter_mut().enumerate() {
        row.extend(chapter.slots.drain(..).map(|slot| Some((number, slot))));
    }
    let chapter_at: Vec<_> = row.iter().flatten().map(|(chapter, _)| *chapter).collect();
    let mut changes = Vec::new();

    for &number in options.replace.iter().chain(&options.remove) {
        let Some((_, slot)) = &mut row[number as usize - 1] else { continue };
        if let Ok(found) = std::mem::replace(&mut slot.found, Err(Miss::default())) {
            project.avoid(found.level);
        }
        slot.additions = Additions::default();
        slot.unchanged_from = None;
        if options.remove.contains(&number) {
            row[number as usize - 1] = None;
            changes.push(Change::Removed { slot: number });
        } else if !std::mem::replace(&mut slot.is_wanted, true) {
            changes.push(Change::Replaced { slot: number });
        }
    }
    for (number, level) in &options.put {
        let (chapter, slot) =
            row[*number as usize - 1].as_mut().ok_or(OptionError::SlotNamedTwice(*number))?;
        changes.extend(put(level.clone(), slot, &project.chapters[*chapter].criteria)?);
    }

    let mut incoming_at = BTreeMap::new();
    let mut arrive = |option, to, incoming| match incoming_at.insert(to, (option, incoming)) {
        None => Ok(()),
        Some(_) => Err(OptionError::SlotNamedTwice(to)),
    };
    for &(from, to) in &options.moves {
        let (chapter, slot) =
            row[from as usize - 1].take().ok_or(OptionError::SlotNamedTwice(from))?;
        arrive("move", to, Incoming::Moved(chapter, Box::new(slot)))?;
        changes.push(Change::Moved { from, to });
    }
    for (first, input) in &options.insert {
        let entries = input.open(&project.context)?;
        project.inputs.extend_from_slice(entries.files());
        for (more, entry) in (0..).zip(entries) {
            let entry = entry?;
            let slot = first.saturating_add(more);
            let title = describe(&entry);
            arrive("insert", slot, Incoming::Inserted(Box::new(entry.level), title))?;
            changes.push(Change::Inserted { slot });
        }
    }

    let mut row: Vec<_> = row.into_iter().flatten().collect();
    let slots = (row.len() + incoming_at.len()) as u64;
    for (to, (option, incoming)) in incoming_at {
        if !(1..=slots).contains(&to) {
            return Err(OptionError::NoSuchSlot { option, slot: to, slots }.into());
        }
        let place = (to as usize - 1).min(row.len());
        let entry = match incoming {
            Incoming::Moved(chapter, slot) => (chapter, *slot),
            Incoming::Inserted(level, title) => {
                // It joins the chapter that the slot was in, as far as its neighbours allow.
                let earliest = place.checked_sub(1).map_or(0, |before| row[before].0);
                let latest = row.get(place).map_or(project.chapters.len() - 1, |after| after.0);
                let chapter = chapter_at[place.min(chapter_at.len() - 1)].max(earliest).min(latest);
                let file_id = project.new_file_id();
                let criteria = &project.chapters[chapter].criteria;
                (chapter, criteria.slot_for(criteria.accept(*level, &title)?, to, file_id))
            }
        };
        row.insert(place, entry);
    }
    assign_chapters(project, row)?;
    if let Some(progression) = &options.extend {
        let first = project.length() + 1;
        extend(project, progression)?;
        changes.push(Change::Extended { first, last: project.length() });
    }
    project.check_length()?;
    Ok(changes)
}

fn put(level: Level, slot: &mut Slot, criteria: &Criteria) -> Result<Vec<Change>, Error> {
    let Slot { number, target, .. } = *slot;
    slot.found = Ok(criteria.accept(level, &format!("the level for slot {number}"))?);
    let mut changes = Vec::from_iter((!slot.is_wanted).then_some(Change::Edited { slot: number }));
    slot.is_wanted = false;
    slot.unchanged_from = None;
    let off_target = slot.value().filter(|&value| !slot.window.contains(value));
    changes.extend(off_target.map(|value| Change::OffTarget { slot: number, value, target }));
    Ok(changes)
}

fn check_slots(options: &UpdateOptions, slots: u64) -> Result<(), OptionError> {
    let moved = Vec::from_iter(options.moves.iter().map(|(from, _)| *from));
    let put = Vec::from_iter(options.put.iter().map(|(slot, _)| *slot));
    for (option, named) in [
        ("replace", &options.replace),
        ("remove", &options.remove),
        ("move", &moved),
        ("put", &put),
    ] {
        if let Some(&slot) = named.iter().find(|slot| !(1..=slots).contains(slot)) {
            return Err(OptionError::NoSuchSlot { option, slot, slots });
        }
    }
    let removed: HashSet<_> = options.remove.iter().collect();
    match options.replace.iter().find(|slot| removed.contains(slot)) {
        Some(&slot) => Err(OptionError::SlotNamedTwice(slot)),
        None => Ok(()),
    }
}

/// Assigns the slots of `row`, each with the chapter that it comes from, to the chapters in order.
/// A chapter keeps its length and its targets: a level that comes from another takes the target of
/// one that has left. So moving a level back undoes its move.
fn assign_chapters(project: &mut Project, row: Vec<(usize, Slot)>) -> Result<(), Error> {
    let mut homes = Vec::from_iter(row.iter().map(|(chapter, _)| *chapter));
    homes.sort_unstable();
    let mut vacated = vec![VecDeque::new(); project.chapters.len()];
    for ((from, slot), home) in row.iter().zip(&homes) {
        if from != home {
            vacated[*from].push_back((slot.target, slot.window));
        }
    }
    for (number, ((from, mut slot), home)) in (1..).zip(row.into_iter().zip(homes)) {
        let chapter = &mut project.chapters[home];
        if from != home {
            (slot.target, slot.window) = vacated[home].pop_front().expect("as many come as leave");
            slot.unchanged_from = None;
            if let Some(level) = slot.level() {
                let title = format!("the level in slot {}", slot.number);
                slot.found = Ok(chapter.criteria.accept(level.clone(), &title)?);
            }
        }
        chapter.slots.push(Slot { number, ..slot });
    }
    Ok(())
}

/// The chapter's targets as its curve laid them out, wherever their levels have moved since.
fn own_targets(chapter: &Chapter) -> Vec<f64> {
    let mut slots = Vec::from_iter(&chapter.slots);
    if chapter.settings.progression.is_ramp() {
        slots.sort_by(|a, b| a.target.total_cmp(&b.target));
    } else {
        slots.sort_by_key(|slot| slot.file_id.number);
    }
    slots.into_iter().map(|slot| slot.target).collect()
}

/// Plans more slots at the end of the last chapter.
fn extend(project: &mut Project, asked: &Progression) -> Result<(), OptionError> {
    if let Some(error) = asked.error() {
        return Err(OptionError::Progression(error));
    }
    let last = project.chapters.len() - 1;
    project.chapters[last].pending = Some(asked.clone());
    project.check_length()?;

    let chapter = &mut project.chapters[last];
    let targets = own_targets(chapter);
    let own = &mut chapter.settings.progression;
    let mut progression = asked.clone();
    if progression.span().is_none() && !targets.is_empty() {
        let curve = progression.curve.or(own.curve).unwrap_or_default();
        progression = Progression {
            targets: curve.continued(&targets, progression.slots() as usize),
            ..Progression::default()
        };
    } else if progression.targets.is_empty() {
        progression.curve = progression.curve.or(own.curve);
        progression.range = progression.range.or(own.range);
    }
    if let Some(span) = progression.span() {
        chapter.criteria.check_reach(span, true)?;
        if let Some(range) = &mut own.range {
            *range = Span { low: range.low.min(span.low), high: range.high.max(span.high) };
        }
    }
    chapter.pending = Some(progression);
    Ok(())
}
