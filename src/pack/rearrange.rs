//! Emptying, removing, moving, inserting and adding slots.

use std::collections::{BTreeMap, HashSet};

use super::aim::Aim;
use super::change::Change;
use super::course::Course;
use super::options::UpdateOptions;
use super::project::Project;
use super::slot::{Miss, Slot};
use crate::job::{Error, OptionError};
use crate::level::Level;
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
            project.avoid(found.level, &slot.comments);
        }
        (slot.comments, slot.cells, slot.unchanged_from) = Default::default();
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
        // It joins the chapter that the slot was in, as far as its neighbours allow.
        let earliest = place.checked_sub(1).map_or(0, |before| row[before].0);
        let latest = row.get(place).map_or(project.chapters.len() - 1, |after| after.0);
        let chapter = chapter_at[place.min(chapter_at.len() - 1)].clamp(earliest, latest);
        row.insert(place, (chapter, settle(project, arrival, chapter)?));
    }
    for (number, (chapter, slot)) in (1..).zip(row) {
        project.chapters[chapter].slots.push(Slot { number, ..slot });
    }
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

/// The slot of a level that has come to `chapter`. It brings its target along, unless it has none in
/// this chapter's measure: then its own value becomes its target.
fn settle(project: &mut Project, arrival: Arrival, chapter: usize) -> Result<Slot, Error> {
    match arrival {
        Arrival::Inserted(level, title) => {
            let filing = project.new_filing();
            project.chapters[chapter].aim.slot_for(*level, (0, filing), &title)
        }
        Arrival::Moved(from, mut slot) => {
            let aim = &project.chapters[chapter].aim;
            if from != chapter {
                slot.unchanged_from = None;
            }
            if let Some(level) =
                slot.level().filter(|_| aim.by() != project.chapters[from].aim.by())
            {
                let title = format!("the level in slot {}", slot.number);
                let Slot { target, window, found, .. } =
                    aim.slot_for(level.clone(), (0, slot.filing), &title)?;
                *slot = Slot { target, window, found, ..*slot };
            }
            Ok(*slot)
        }
    }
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
    let (own, mut course) = (&mut chapter.settings.course, asked.clone());
    let targets = Vec::from_iter(chapter.slots.iter().map(|slot| slot.target));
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
