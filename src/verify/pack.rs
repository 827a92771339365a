//! Verifying a pack.

use std::collections::HashMap;

use engine::level::Level;
use engine::measure::Measured;

use super::audit::{Audit, Difference};
use super::claims::false_claims;
use super::exports;
use crate::batch::{Input, parse_formula};
use crate::job::{Context, Error, InputError, parallel};
use crate::pack::broken_rules;
use crate::pack::stored::{Choices, StoredPack, export};
use crate::review::describe;
use crate::search::{Spacing, closest_pairs};
use crate::stats::tidy;
use crate::store::{CONFIG, Folder, LEVELS, PACK, STATS, Scratch};
use crate::words::short_list;

pub fn verify(folder: &Folder, mut audit: Audit, context: &Context) -> Result<Audit, Error> {
    parallel::scope(context, || check_all(folder, &mut audit, context))??;
    Ok(audit)
}

fn check_all(folder: &Folder, audit: &mut Audit, context: &Context) -> Result<(), Error> {
    let stored = StoredPack::read(folder)?;
    let claims = Listed { stored: &stored, context };
    let levels = if folder.holds(LEVELS) {
        claims.check(&Input::stored(folder)?, LEVELS, audit)?
    } else {
        HashMap::new()
    };
    audit.report.levels = levels.len() as u64;
    let mut listed = HashMap::new();
    if !stored.levels.is_empty() {
        listed = claims.check(&Input::new([folder.source(PACK)?]), PACK, audit)?;
    }
    let level_at = |slot| levels.get(&slot).cloned();
    let choices = folder.holds(CONFIG).then(|| Choices::read(folder, context)).transpose()?;
    let Choices { columns, export: formats } = choices.unwrap_or_default();
    let rows = audit.rows(
        folder,
        &columns.unwrap_or_else(Choices::default_columns),
        &level_at,
        context,
    )?;
    audit.count(STATS, "row", rows, stored.levels.len() as u64)?;
    audit.faults(PACK, claims.false_claims_of_the_whole(&levels, &listed))?;

    if folder.holds(CONFIG) {
        match broken_rules(folder, &stored, &level_at, context) {
            Err(Error::Input(differ @ InputError::SlotsDiffer)) => {
                audit.faults(CONFIG, vec![differ.to_string()])?
            }
            breaches => {
                for breach in breaches? {
                    audit.faults(LEVELS, vec![breach.to_string()])?;
                }
            }
        }
    }
    // A level of the manifest that cannot be read has been reported, and leaves nothing to compare.
    if let Ok(levels) = stored.read_levels() {
        let originals = Scratch::like(folder)?;
        let folders = (&originals.folder, &originals.folder);
        export((&formats, &stored.name), &stored.members(&levels), &|_, _| true, folders, context)?;
        exports::verify(folder, &stored.files, &originals.folder, audit, context)?;
    }
    Ok(())
}

/// What the manifest says of each level.
struct Listed<'a> {
    stored: &'a StoredPack,
    context: &'a Context,
}

impl Listed<'_> {
    /// `levels` are those of `levels.txt` by slot, and `listed` those of the manifest.
    fn false_claims_of_the_whole(
        &self,
        levels: &HashMap<u64, Level>,
        listed: &HashMap<u64, Level>,
    ) -> Vec<String> {
        let (stored, mut faults) = (self.stored, Vec::new());
        if !stored.missing.is_empty() {
            let empty = short_list(stored.missing.iter().map(|place| place.slot), 20);
            faults.push(format!("it is incomplete, with no level in slot {empty}"));
        } else if !stored.complete {
            faults.push("it says that it is incomplete, and lists no empty slot".into());
        }
        // The id does not show a level that was mirrored, or whose name or fields were changed.
        let differs = |slot: &u64| {
            levels.get(slot).zip(listed.get(slot)).is_some_and(|(a, b)| a != b && a.id() == b.id())
        };
        let differing =
            Vec::from_iter(stored.levels.iter().map(|place| place.slot).filter(differs));
        if !differing.is_empty() {
            faults.push(format!(
                "slot {} is not drawn or labelled as in {LEVELS}",
                short_list(differing, 20)
            ));
        }
        for pair in &stored.closest {
            let two: Vec<_> =
                [pair.first, pair.second].iter().filter_map(|slot| listed.get(slot)).collect();
            let all = || stored.levels.iter().filter_map(|place| listed.get(&place.slot)).collect();
            let distance_among = |levels: Vec<&Level>| {
                let pairs = closest_pairs(&levels, Spacing::default().or_default(), self.context);
                pairs
                    .iter()
                    .find(|found| found.aspect == pair.aspect)
                    .filter(|found| found.of_every_pair)
                    .map(|found| found.distance)
            };
            let is_beaten = || {
                pair.of_every_pair
                    && distance_among(all()).is_some_and(|least| least < pair.distance)
            };
            if distance_among(two) != Some(pair.distance) || is_beaten() {
                faults.push(format!("its closest {}s are not as it says", pair.aspect.name()));
            }
        }
        faults
    }

    /// Holds the levels of `file` against the list, and returns them by slot.
    fn check(
        &self,
        input: &Input,
        file: &str,
        audit: &mut Audit,
    ) -> Result<HashMap<u64, Level>, Error> {
        let (listed, mut levels) = (&self.stored.levels, HashMap::new());
        let mut formula = parse_formula("by", &self.stored.by)?;
        let (mut found, mut latest_slot) = (0, None);
        for entry in input.open(self.context)?.with_invalid() {
            self.context.stop_if_cancelled()?;
            let by_place = listed.get(found);
            found += 1;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    audit.add(Difference::Invalid(error))?;
                    continue;
                }
            };
            let measured = Measured::new(&entry.level, self.context.solver());
            let (slot, mut faults) =
                (entry.level.labels().index, false_claims(&measured, &entry.claims));
            // By slot if the level names one, so that one removed level does not fault all after it.
            let by_slot =
                slot.and_then(|slot| listed.binary_search_by_key(&slot, |level| level.slot).ok());
            match by_slot.map(|place| &listed[place]).or(by_place) {
                Some(claimed) if claimed.id != measured.id().to_string() => {
                    faults.insert(0, "it was edited, as its id shows".into())
                }
                Some(claimed) => {
                    let by = claimed.by.as_ref().unwrap_or(&self.stored.by);
                    if formula.source() != by.trim() {
                        formula = parse_formula("by", by)?;
                    }
                    if formula.eval(&measured).map(tidy) != claimed.value {
                        faults.push(format!(
                            "its `{by}` is not {}",
                            claimed.value.unwrap_or_default()
                        ));
                    }
                }
                None => {}
            }
            if slot <= latest_slot && file == LEVELS {
                faults.push("it is out of order".into());
            }
            latest_slot = latest_slot.max(slot);
            audit.faults(&describe(&entry), faults)?;
            if let Some(slot) = slot {
                levels.insert(slot, entry.level);
            }
        }
        audit.count(file, "level", found as u64, listed.len() as u64)?;
        Ok(levels)
    }
}
