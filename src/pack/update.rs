//! Revising a pack: reading it back, edited by hand or with slots to refill.

use std::collections::HashMap;

use serde::Serialize;

use super::manifest::StoredPack;
use super::options::{PackOptions, UpdateOptions};
use super::project::{Project, Purpose};
use super::report::PackReport;
use super::slot::Slot;
use super::write::write;
use crate::batch::Input;
use crate::config::RecipeOptions;
use crate::job::{Context, Error, InputError, OptionError, Progress, Unit};
use crate::level::Level;
use crate::measure::Measured;
use crate::search::Scored;
use crate::stats::tidy;
use crate::store::{CONFIG, Folder, LEVELS, Replace, Staged};

/// What came of an update.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct UpdateReport {
    /// The edits made by hand that miss their targets, or spoil their levels.
    pub edits: Vec<Edit>,
    /// The pack. It was not written if a level is spoilt, or if a slot could not be refilled.
    pub pack: PackReport,
}

/// An edit made by hand that the designer should hear of.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// The level is accepted, though it has left its target.
    OffTarget {
        /// Its slot.
        slot: u64,
        /// Its value now.
        value: f64,
        /// The slot's target.
        target: f64,
    },
    /// The level cannot stay in the pack.
    Spoilt {
        /// Its slot.
        slot: u64,
        /// What is wrong, such as `is unsolvable: ...`.
        fault: String,
    },
}

/// Accepts the edits made to a pack's `levels.txt`, and refills the slots to be replaced. An update
/// that fails leaves the pack as it was.
pub fn update(
    folder: &Folder,
    options: &UpdateOptions,
    context: &Context,
) -> Result<UpdateReport, Error> {
    let total = StoredPack::read(folder)?.slots().len() as u64;
    context.progress(Progress::new(Unit::Slots, 0, Some(total)));
    let staged = Staged::open(folder, Replace::EarlierRun, &[])?;
    // Read again under the lock: another update may have ended since.
    let stored = StoredPack::read(folder)?;
    let UpdateOptions { replace, search, columns, export } = options.clone();
    let recipe = RecipeOptions::file(folder.source(CONFIG)?);
    let purpose = Purpose::Update { folder, refills: !replace.is_empty() };
    let options = PackOptions { recipe, search, columns, export, ..PackOptions::default() };
    let mut project = Project::new(&options, purpose, context)?;

    let mut levels = by_slot(folder, &stored, &mut project.comments, context)?;
    for &slot in &replace {
        if !(1..=total).contains(&slot) {
            return Err(OptionError::NoSuchSlot { slot, slots: total }.into());
        }
        project.comments.remove(&slot);
        project.avoided.extend(levels.remove(&slot));
    }
    let edits = restore(&mut project, &stored, levels)?;
    let mut succeeds = !edits.iter().any(|edit| matches!(edit, Edit::Spoilt { .. }));
    if succeeds && !replace.is_empty() {
        project.fill()?;
        succeeds =
            project.slots().all(|slot| slot.found.is_ok() || !replace.contains(&slot.number));
    }
    let pack = if succeeds {
        write(&mut project, staged)?
    } else {
        PackReport::new(&project, Vec::new(), None)
    };
    Ok(UpdateReport { edits, pack })
}

/// The levels of `levels.txt` by slot. While none is added or removed their order in the file
/// decides, so that they can be moved about; otherwise their `index` does.
fn by_slot(
    folder: &Folder,
    stored: &StoredPack,
    comments: &mut HashMap<u64, String>,
    context: &Context,
) -> Result<HashMap<u64, Level>, Error> {
    let levels = Input::stored(folder)?.read_all(&mut Vec::new(), context, |level| level)?;
    let (total, in_order) = (stored.slots().len() as u64, levels.len() == stored.levels.len());
    let mut remarks = remarks(&folder.read_text(LEVELS)?).into_iter();
    let mut slots = HashMap::new();
    for (place, level) in levels.into_iter().enumerate() {
        let slot =
            if in_order { Some(stored.levels[place].place.slot) } else { level.labels().index };
        let Some(slot) =
            slot.filter(|slot| (1..=total).contains(slot) && !slots.contains_key(slot))
        else {
            let (file, place) = (folder.path_of(LEVELS), place + 1);
            return Err(InputError::LevelWithoutSlot { file, place, slots: total }.into());
        };
        if let Some(text) = remarks.next() {
            comments.insert(slot, text);
        }
        slots.insert(slot, level);
    }
    Ok(slots)
}

/// For each level in `text`, the comment lines in or before its paragraph. Any after the last
/// level go with that one.
fn remarks(text: &str) -> Vec<String> {
    let (mut remarks, mut pending) = (Vec::<String>::new(), String::new());
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    for paragraph in lines.split(|line| line.is_empty()) {
        pending.extend(
            paragraph.iter().filter(|line| line.starts_with(';')).map(|line| format!("{line}\n")),
        );
        if paragraph.join("\n").parse::<Level>().is_ok() {
            remarks.push(std::mem::take(&mut pending));
        }
    }
    if let Some(last) = remarks.last_mut() {
        *last += &pending;
    }
    remarks
}

/// Lays out the pack's slots with `levels` in them, measured afresh.
fn restore(
    project: &mut Project,
    stored: &StoredPack,
    mut levels: HashMap<u64, Level>,
) -> Result<Vec<Edit>, InputError> {
    let places = stored.slots();
    if project.length() != places.len() as u64 {
        return Err(InputError::SlotsDiffer);
    }
    let (mut places, mut edits, scorer) = (places.into_iter(), Vec::new(), &project.scorer);
    let measure = |level: &Level| {
        let measured = Measured::new(level, scorer.context.solver());
        match measured.reason() {
            Some(reason) => Err(format!("is unsolvable: {reason}")),
            None => scorer.by.eval(&measured).ok_or(format!("has no {}", stored.by)),
        }
    };
    for chapter in &mut project.chapters {
        for (place, before) in places.by_ref().take(chapter.course.slots() as usize) {
            let mut slot = Slot::new(place.slot, place.target, project.tolerance);
            if let Some(level) = levels.remove(&place.slot) {
                match measure(&level) {
                    Ok(value) => {
                        if !slot.window.contains(value) && before != Some(tidy(value)) {
                            edits.push(Edit::OffTarget {
                                slot: slot.number,
                                value,
                                target: slot.target,
                            });
                        }
                        slot.found = Ok(Scored { level, value });
                    }
                    Err(fault) => edits.push(Edit::Spoilt { slot: slot.number, fault }),
                }
            }
            chapter.slots.push(slot);
        }
        if chapter.course.is_ramp() {
            fit_between_neighbours(&mut chapter.slots);
        }
    }
    Ok(edits)
}

/// Narrows each empty slot's window so that the ramp will not go down. A neighbour that was edited
/// off its target has broken the ramp already, and sets no bound.
fn fit_between_neighbours(slots: &mut [Slot]) {
    let on_target = |slot: &Slot| slot.value().filter(|&value| slot.window.contains(value));
    let values: Vec<_> = slots.iter().map(on_target).collect();
    for (place, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.found.is_err()) {
        if let Some(&before) = values[..place].iter().flatten().next_back() {
            slot.window.low = slot.window.low.max(before);
        }
        if let Some(&after) = values[place..].iter().flatten().next() {
            slot.window.high = slot.window.high.min(after);
        }
    }
}
