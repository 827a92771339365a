//! Verifying a pack: its levels against its manifest, its config and its exports.

use std::collections::HashMap;

use engine::level::Level;
use engine::measure::Measured;

use super::audit::{Audit, Difference, false_claims};
use crate::batch::{Input, parse_formula};
use crate::config::PackOutputs;
use crate::job::{Context, Error, InputError};
use crate::pack::{ExportJob, Exports, StoredPack, broken_rules};
use crate::review::describe;
use crate::search::{Spacing, closest_pairs};
use crate::stats::round_figure;
use crate::store::{CONFIG, Folder, LEVELS, PACK, STATS, Scratch};
use crate::words::short_list;

type BySlot = HashMap<u64, Level>;

pub fn verify(folder: &Folder, audit: &mut Audit, context: &Context) -> Result<(), Error> {
    let stored = StoredPack::read(folder)?;
    let (mut levels, mut listed) = (BySlot::new(), BySlot::new());
    if folder.holds(LEVELS) {
        levels = check_levels(&Input::stored(folder)?, LEVELS, &stored, audit)?;
    }
    audit.report.levels = levels.len() as u64;
    if !stored.levels.is_empty() {
        listed = check_levels(&Input::new([folder.source(PACK)?]), PACK, &stored, audit)?;
    }
    let level_at = |slot| levels.get(&slot).cloned();
    let outputs = folder.holds(CONFIG).then(|| PackOutputs::read(folder, context));
    let outputs = outputs.transpose()?.unwrap_or_default();
    let rows = audit.rows(&outputs.columns(), &level_at)?;
    audit.count(STATS, "row", rows, stored.levels.len() as u64)?;
    audit.errors(PACK, manifest_errors(&stored, &levels, &listed, context))?;

    if folder.holds(CONFIG) {
        match broken_rules(folder, &stored, &level_at, context) {
            Err(Error::Input(differ @ InputError::SlotsDiffer)) => {
                audit.errors(CONFIG, vec![differ.to_string()])?
            }
            violations => {
                for violation in violations? {
                    audit.errors(LEVELS, vec![violation.to_string()])?;
                }
            }
        }
    }
    // A level of the manifest that cannot be read has been reported, and leaves nothing to compare.
    if let Ok(levels) = stored.read_levels() {
        let scratch = Scratch::like(folder)?;
        let (members, new) = (stored.members(&levels), &scratch.folder);
        let job = ExportJob { title: &stored.name, members: &members, new, home: folder };
        let exports = Exports::as_stored(&outputs.export, &stored, folder, context)?;
        exports.write(&job, &|_, _| true, context)?;
        audit.exports(&stored.files, &scratch.folder)?;
    }
    Ok(())
}

/// Checks the levels of `file` against what the manifest says of each, and returns them.
fn check_levels(
    input: &Input,
    file: &str,
    stored: &StoredPack,
    audit: &mut Audit,
) -> Result<BySlot, Error> {
    let context = audit.context.clone();
    let mut formula = parse_formula("by", &stored.by)?;
    let (mut levels, mut found, mut latest_slot) = (BySlot::new(), 0, None);
    for entry in input.open(&context)?.with_invalid() {
        context.stop_if_cancelled()?;
        let by_place = stored.levels.get(found);
        found += 1;
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                audit.add(Difference::Invalid(error))?;
                continue;
            }
        };
        let measured = Measured::new(&entry.level, context.meter());
        let mut errors = false_claims(&measured, &entry.claims);
        // By slot if the level names one, so that one removed level does not fail all after it.
        let slot = entry.level.labels().index;
        let place =
            slot.and_then(|slot| stored.levels.binary_search_by_key(&slot, |it| it.slot).ok());
        match place.map(|place| &stored.levels[place]).or(by_place) {
            Some(claimed) if claimed.id != measured.id().to_string() => {
                errors.insert(0, "it was edited, as its id shows".into())
            }
            Some(claimed) => {
                let by = claimed.by.as_ref().unwrap_or(&stored.by);
                if formula.source() != by.trim() {
                    formula = parse_formula("by", by)?;
                }
                if formula.eval(&measured).map(round_figure) != claimed.value {
                    errors.push(format!("its `{by}` is not {}", claimed.value.unwrap_or_default()));
                }
            }
            None => {}
        }
        if slot <= latest_slot && file == LEVELS {
            errors.push("it is out of order".into());
        }
        latest_slot = latest_slot.max(slot);
        audit.errors(&describe(&entry), errors)?;
        levels.extend(slot.map(|slot| (slot, entry.level)));
    }
    audit.count(file, "level", found as u64, stored.levels.len() as u64)?;
    Ok(levels)
}

/// What is wrong with the manifest as a whole. `levels` are from `levels.txt`, and `listed` its own.
fn manifest_errors(
    stored: &StoredPack,
    levels: &BySlot,
    listed: &BySlot,
    context: &Context,
) -> Vec<String> {
    let mut errors = Vec::new();
    if !stored.missing.is_empty() {
        let empty = short_list(stored.missing.iter().map(|place| place.slot), 20);
        errors.push(format!("it is incomplete, with no level in slot {empty}"));
    } else if !stored.complete {
        errors.push("it says that it is incomplete, and lists no empty slot".into());
    }
    // The id does not show a level that was mirrored, or whose name or fields were changed.
    let differs = |slot: &u64| {
        levels.get(slot).zip(listed.get(slot)).is_some_and(|(a, b)| a != b && a.id() == b.id())
    };
    let filled = Vec::from_iter(stored.levels.iter().map(|place| place.slot));
    let differing = Vec::from_iter(filled.iter().copied().filter(differs));
    if !differing.is_empty() {
        let slots = short_list(differing, 20);
        errors.push(format!("slot {slots} is not drawn or labelled as in {LEVELS}"));
    }
    for pair in &stored.closest {
        let least_among = |slots: &[u64]| {
            let levels = Vec::from_iter(slots.iter().filter_map(|slot| listed.get(slot)));
            let pairs = closest_pairs(&levels, Spacing::default().or_default(), context);
            let found = pairs.iter().find(|found| found.aspect == pair.aspect)?;
            found.of_every_pair.then_some(found.distance)
        };
        if least_among(&[pair.first, pair.second]) != Some(pair.distance)
            || pair.of_every_pair && least_among(&filled).is_some_and(|least| least < pair.distance)
        {
            errors.push(format!("its closest {}s are not as it says", pair.aspect.name()));
        }
    }
    errors
}
