//! Verifying a pack.

use std::collections::HashMap;

use super::audit::{Audit, Difference};
use super::claims::false_claims;
use crate::batch::{Input, parse_formula};
use crate::expr::Formula;
use crate::job::{Context, Error};
use crate::level::Level;
use crate::measure::Measured;
use crate::pack::StoredPack;
use crate::review::describe;
use crate::stats::tidy;
use crate::store::{Folder, LEVELS, PACK, STATS};
use crate::words::short_list;

pub fn verify(folder: &Folder, mut audit: Audit, context: &Context) -> Result<Audit, Error> {
    let stored = StoredPack::read(folder)?;
    let claims = Listed { by: parse_formula("by", &stored.by)?, stored: &stored, context };
    let levels = claims.check(&Input::stored(folder)?, LEVELS, &mut audit)?;
    if !stored.levels.is_empty() {
        claims.check(&Input::new([folder.source(PACK)?]), PACK, &mut audit)?;
    }
    let rows = audit.rows(folder, &|slot| levels.get(&slot).cloned(), context)?;
    audit.count(STATS, "row", rows, stored.levels.len() as u64)?;
    if !stored.missing.is_empty() {
        let empty = short_list(stored.missing.iter().map(|place| place.slot), 20);
        audit.faults(PACK, vec![format!("it is incomplete, with no level in slot {empty}")])?;
    }
    audit.report.levels = levels.len() as u64;
    Ok(audit)
}

/// What the manifest says of each level.
struct Listed<'a> {
    stored: &'a StoredPack,
    by: Formula,
    context: &'a Context,
}

impl Listed<'_> {
    /// Holds the levels of `file` against the list, and returns them by slot.
    fn check(
        &self,
        input: &Input,
        file: &str,
        audit: &mut Audit,
    ) -> Result<HashMap<u64, Level>, Error> {
        let (listed, mut levels) = (&self.stored.levels, HashMap::new());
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
            let by_slot = slot
                .and_then(|slot| listed.binary_search_by_key(&slot, |level| level.place.slot).ok());
            match by_slot.map(|place| &listed[place]).or(by_place) {
                Some(claimed) if claimed.id != measured.id().to_string() => {
                    faults.insert(0, "it was edited, as its id shows".into())
                }
                Some(claimed) if self.by.eval(&measured).map(tidy) != Some(claimed.value) => {
                    faults.push(format!("its `{}` is not {}", self.stored.by, claimed.value))
                }
                _ => {}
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
