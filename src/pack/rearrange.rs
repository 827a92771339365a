//! Emptying, removing, moving, inserting and adding slots.

use std::collections::{BTreeMap, HashSet, VecDeque};

use engine::level::Level;

use super::aim::Aim;
use super::change::Change;
use super::chapter::Chapter;
use super::course::Course;
use super::options::UpdateOptions;
use super::project::Project;
use super::slot::{Miss, Slot};
use crate::job::{Error, OptionError};
use crate::review::describe;

/// A level on its way to a slot.
enum Arrival {
    /// From this chapter.
    Moved(usize, Box<Slot>),
    /// With what to call it in a message.
    Inserted(Box<Level>, String),
}

/// Makes the edits of `options`, short of finding levels, and tells what they are.
pub fn rearrange(project: &mut Project, options: &UpdateOptions) -> Result<Vec<Change>, Error> {
    check_slots(options, project.length())?;
    let mut row = Vec::new();
    for (number, chapter) in project.chapters.iter_mut().enumerate() {
        row.extend(chapter.slots.drain(..).map(|slot| Some((number, slot))));
    }
    let chapter_at: Vec<_> = row.iter().flatten().map(|(chapter, _)| *chapter).collect();
    let (mut changes, mut arrivals) = (Vec::new(), BTreeMap::new());

    for &number in options.replace.iter().chain(&options.remove) {
        let Some((_, slot)) = &mut row[number as usize - 1] else { continue };
        if let Ok(found) = std::mem::replace(&mut slot.found, Err(Miss::default())) {
            project.avoid(found.level);
        }
        (slot.additions, slot.unchanged_from) = Default::default();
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
        changes.extend(put(level.clone(), slot, &project.chapters[*chapter].aim)?);
    }
    let mut arrive = |option, to, arrival| match arrivals.insert(to, (option, arrival)) {
        None => Ok(()),
        Some(_) => Err(OptionError::SlotNamedTwice(to)),
    };
    for &(from, to) in &options.moves {
        let (chapter, slot) =
            row[from as usize - 1].take().ok_or(OptionError::SlotNamedTwice(from))?;
        arrive("move", to, Arrival::Moved(chapter, Box::new(slot)))?;
        changes.push(Change::Moved { from, to });
    }
    for (first, input) in &options.insert {
        let entries = input.open(&project.context)?;
        project.inputs.extend_from_slice(entries.files());
        for (more, entry) in (0..).zip(entries) {
            let (entry, slot) = (entry?, first.saturating_add(more));
            let title = describe(&entry);
            arrive("insert", slot, Arrival::Inserted(Box::new(entry.level), title))?;
            changes.push(Change::Inserted { slot });
        }
    }

    let mut row: Vec<_> = row.into_iter().flatten().collect();
    let slots = (row.len() + arrivals.len()) as u64;
    for (to, (option, arrival)) in arrivals {
        if !(1..=slots).contains(&to) {
            return Err(OptionError::NoSuchSlot { option, slot: to, slots }.into());
        }
        let place = (to as usize - 1).min(row.len());
        let entry = match arrival {
            Arrival::Moved(chapter, slot) => (chapter, *slot),
            Arrival::Inserted(level, title) => {
                // It joins the chapter that the slot was in, as far as its neighbours allow.
                let earliest = place.checked_sub(1).map_or(0, |before| row[before].0);
                let latest = row.get(place).map_or(project.chapters.len() - 1, |after| after.0);
                let chapter = chapter_at[place.min(chapter_at.len() - 1)].max(earliest).min(latest);
                let filing = project.new_filing();
                (chapter, project.chapters[chapter].aim.slot_for(*level, (0, filing), &title)?)
            }
        };
        row.insert(place, entry);
    }
    deal(project, row)?;
    if let Some(course) = &options.extend {
        let first = project.length() + 1;
        extend(project, course)?;
        changes.push(Change::Extended { first, last: project.length() });
    }
    project.check_length()?;
    Ok(changes)
}

fn put(level: Level, slot: &mut Slot, aim: &Aim) -> Result<Vec<Change>, Error> {
    let Slot { number, target, .. } = *slot;
    let found =
        aim.slot_for(level, (number, slot.filing), &format!("the level for slot {number}"))?.found;
    let mut changes = Vec::from_iter((!slot.is_wanted).then_some(Change::Edited { slot: number }));
    (slot.found, slot.is_wanted, slot.unchanged_from) = (found, false, None);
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

/// Deals the slots of `row`, each with the chapter that it comes from, out to the chapters in order.
/// A chapter keeps its length and its targets: a level that comes from another takes the target of
/// one that has left. So moving a level back undoes its move.
fn deal(project: &mut Project, row: Vec<(usize, Slot)>) -> Result<(), Error> {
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
                slot.found = chapter.aim.slot_for(level.clone(), (0, slot.filing), &title)?.found;
            }
        }
        chapter.slots.push(Slot { number, ..slot });
    }
    Ok(())
}

/// The chapter's targets as its curve laid them out, wherever their levels have moved since.
fn own_targets(chapter: &Chapter) -> Vec<f64> {
    let mut slots = Vec::from_iter(&chapter.slots);
    if chapter.settings.course.is_ramp() {
        slots.sort_by(|a, b| a.target.total_cmp(&b.target));
    } else {
        slots.sort_by_key(|slot| slot.filing.number);
    }
    slots.into_iter().map(|slot| slot.target).collect()
}

/// Has slots come at the end of the last chapter.
fn extend(project: &mut Project, asked: &Course) -> Result<(), OptionError> {
    if let Some(fault) = asked.fault() {
        return Err(OptionError::Course(fault));
    }
    let last = project.chapters.len() - 1;
    project.chapters[last].coming = Some(asked.clone());
    project.check_length()?;

    let chapter = &mut project.chapters[last];
    let targets = own_targets(chapter);
    let (own, mut course) = (&mut chapter.settings.course, asked.clone());
    if course.span().is_none() && !targets.is_empty() {
        let curve = course.curve.or(own.curve).unwrap_or_default();
        course = Course {
            targets: curve.continued(&targets, course.slots() as usize),
            ..Course::default()
        };
    } else if course.targets.is_empty() {
        (course.curve, course.range) = (course.curve.or(own.curve), course.range.or(own.range));
    }
    if let Some(span) = course.span() {
        chapter.aim.check_reach(span, true, &project.context)?;
        if let Some(range) = &mut own.range {
            (range.low, range.high) = (range.low.min(span.low), range.high.max(span.high));
        }
    }
    chapter.coming = Some(course);
    Ok(())
}
