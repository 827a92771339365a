//! `keymaze pack --update`: a pack read back, edited by hand or with slots to refill.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::project::Project;
use super::{Args, write};
use crate::cli::exit::{Answer, Failure, Outcome};
use crate::cli::recipe::RecipeArgs;
use crate::cli::{console, folder, interrupt, select};
use crate::level::Level;
use crate::measure::Measured;
use crate::pack::{Scored, Slot, Stored};
use crate::run::config::CONFIG;
use crate::run::{LEVELS, Replace, StagedFolder};
use crate::view::layout::number;
use crate::words::counted;

pub fn run(args: &Args, path: &Path) -> Outcome {
    if !args.recipe.is_empty() {
        return Err(Failure::input(
            "--update uses the pack's own recipe; to change that, edit its config.toml",
        ));
    }
    folder::stored_pack(path)?;
    interrupt::defer();
    let staged = StagedFolder::open(path, Replace::EarlierRun, &[])?;
    // Read again under the lock: another update may have ended since.
    let stored = folder::stored_pack(path)?;
    let mut project = Project::new(args, RecipeArgs::of_file(path.join(CONFIG)).resolve()?)?;
    let mut levels = by_slot(path, &stored, &mut project.comments)?;
    let total = stored.slots().len() as u64;
    for &slot in &args.replace {
        if !(1..=total).contains(&slot) {
            return Err(Failure::Input(format!(
                "--replace: there is no slot {slot}; they run from 1 to {total}"
            )));
        }
        project.comments.remove(&slot);
        project.avoided.extend(levels.remove(&slot));
    }

    let unchanged = format!("{} was left as it was", path.display());
    if !restore(&mut project, &stored, levels)? {
        console::warn(unchanged);
        return Ok(Answer::No);
    }
    if !args.replace.is_empty() {
        project.fill(args.threads)?;
        if project.slots().any(|slot| slot.found.is_err() && args.replace.contains(&slot.number)) {
            project.warn_of_misses();
            console::warn(unchanged);
            return Ok(Answer::No);
        }
    }
    write::write(&mut project, staged)?;
    let empty: Vec<_> = project
        .slots()
        .filter(|slot| slot.found.is_err())
        .map(|slot| slot.number.to_string())
        .collect();
    if !empty.is_empty() {
        console::warn(format!(
            "the pack lacks {}; fill them with --replace {}",
            counted(empty.len(), "level"),
            empty.join(",")
        ));
    }
    Ok(Answer::yes_if(empty.is_empty()))
}

/// The levels of `levels.txt` by slot. While none is added or removed their order in the file
/// decides, so that they can be moved about; otherwise their `index` does.
fn by_slot(
    path: &Path,
    stored: &Stored,
    comments: &mut HashMap<u64, String>,
) -> Result<BTreeMap<u64, Level>, Failure> {
    let (levels, _) =
        select::read_all(&[path.to_owned()], &Default::default(), None, |level| level)?;
    let (file, total) = (path.join(LEVELS), stored.slots().len() as u64);
    let in_order = levels.len() == stored.levels.len();
    let mut remarks = remarks(&folder::read_text(&file)?).into_iter();
    let mut slots = BTreeMap::new();
    for (place, level) in levels.into_iter().enumerate() {
        let slot =
            if in_order { Some(stored.levels[place].place.slot) } else { level.labels().index };
        let Some(slot) =
            slot.filter(|slot| (1..=total).contains(slot) && !slots.contains_key(slot))
        else {
            let fix =
                format!("give it a free one with `index: N`, from 1 to {total}, or remove it");
            return Err(Failure::Input(format!(
                "{}: level number {} has no slot of its own; {fix}",
                file.display(),
                place + 1
            )));
        };
        comments.extend(remarks.next().map(|text| (slot, text)));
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
    remarks.last_mut().into_iter().for_each(|last| *last += &pending);
    remarks
}

/// Lays out the pack's slots with `levels` in them, measured afresh. False if one cannot be used.
fn restore(
    project: &mut Project,
    stored: &Stored,
    mut levels: BTreeMap<u64, Level>,
) -> Result<bool, Failure> {
    let places = stored.slots();
    if project.chapters.iter().map(|(chapter, _)| chapter.course.slots()).sum::<u64>()
        != places.len() as u64
    {
        return Err(Failure::input(
            "config.toml and pack.json differ in their number of slots; build a new pack to change it",
        ));
    }
    let (mut places, mut usable) = (places.into_iter(), true);
    for (chapter, slots) in &mut project.chapters {
        for (place, before) in places.by_ref().take(chapter.course.slots() as usize) {
            let mut slot = Slot::new(place.slot, place.target, project.tolerance);
            if let Some(level) = levels.remove(&place.slot) {
                let measured = Measured::new(&level, project.judge.solver);
                let value = measured
                    .reason()
                    .map_or(Ok(()), |reason| Err(format!("is unsolvable: {reason}")));
                match value.and_then(|()| {
                    project.judge.by.eval(&measured).ok_or(format!("has no {}", stored.by))
                }) {
                    Ok(value) => {
                        if !slot.window.contains(value) && before != Some(crate::stats::tidy(value))
                        {
                            console::warn(format!(
                                "slot {} is now at {}, off its target of {}",
                                slot.number,
                                number(value),
                                number(slot.target)
                            ));
                        }
                        slot.found = Ok(Scored { level, value });
                    }
                    Err(fault) => {
                        console::warn(format!(
                            "the level in slot {} {fault}; mend it, or --replace it",
                            slot.number
                        ));
                        usable = false;
                    }
                }
            }
            slots.push(slot);
        }
        if chapter.course.is_ramp() {
            fit_between_neighbours(slots);
        }
    }
    Ok(usable)
}

/// Narrows each empty slot's window so that the ramp will not go down. A neighbour that was edited
/// off its target has broken the ramp already, and sets no bound.
fn fit_between_neighbours(slots: &mut [Slot]) {
    let on_target = |slot: &Slot| {
        slot.found.as_ref().ok().map(|found| found.value).filter(|&v| slot.window.contains(v))
    };
    let values: Vec<_> = slots.iter().map(on_target).collect();
    for (place, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.found.is_err()) {
        slot.window.low = values[..place]
            .iter()
            .rev()
            .flatten()
            .take(1)
            .fold(slot.window.low, |low, &v| low.max(v));
        slot.window.high =
            values[place..].iter().flatten().take(1).fold(slot.window.high, |high, &v| high.min(v));
    }
}
