//! Verifying a run: against itself, and against what its recipe and seed make, which shows any edit.

use std::ops::Range;
use std::sync::Arc;

use engine::generate::Recipe;
use engine::level::Level;
use engine::measure::Measured;
use serde_json::Value;

use super::audit::{Audit, Difference};
use super::claims::false_claims;
use super::exports;
use crate::batch::{Filter, Input, Invalid, Rows, each_level};
use crate::format::Entry;
use crate::job::{Context, Error};
use crate::review::describe;
use crate::run::{Run, StoredSummary, stored_run};
use crate::search::BinSearch;
use crate::store::{Folder, LEVELS, STATS, SUMMARY, Scratch};

pub fn verify(folder: &Folder, mut audit: Audit, context: &Context) -> Result<Audit, Error> {
    let (summary, run) = (StoredSummary::read(folder)?, stored_run(folder, context)?);
    let (filter, first) = (run.filter(context)?, run.indices.start);
    let (has_levels, rows) = (filter.dump, filter.rows);
    let indices = first..first.saturating_add(summary.candidates);
    let (recipe, search) = (run.recipe.clone(), run.search(context)?);
    let originals = Arc::new(Originals { recipe, seed: run.seed, indices, search, filter });

    if has_levels && folder.holds(LEVELS) {
        audit = levels(folder, Arc::clone(&originals), audit, context)?;
        audit.count(LEVELS, "level", audit.report.levels, summary.kept)?;
    }
    if let Some(claimed) = summary.rows() {
        let level_at = |index| {
            originals.level(index).filter(|level| rows != Rows::Kept || originals.is_kept(level))
        };
        let rows = audit.rows(
            folder,
            &run.settings.columns.clone().unwrap_or_default(),
            &level_at,
            context,
        )?;
        audit.count(STATS, "row", rows, claimed)?;
        audit.report.levels = audit.report.levels.max(rows);
    }
    remade(folder, &run, &mut audit, context)?;
    Ok(audit)
}

fn levels(
    folder: &Folder,
    originals: Arc<Originals>,
    audit: Audit,
    context: &Context,
) -> Result<Audit, Error> {
    let check = move |entry: Result<Entry, Invalid>| {
        Ok(entry
            .map(|entry| (entry.level.labels().index, describe(&entry), originals.faults(&entry))))
    };
    let entries = Input::stored(folder)?.open(context)?.skipping_none();
    let (audit, _) = each_level(
        entries,
        check,
        (audit, None),
        |(audit, latest), checked| {
            audit.report.levels += 1;
            let (index, subject, mut faults) = match checked {
                Ok(checked) => checked,
                Err(invalid) => return audit.add(Difference::Invalid(invalid.error)),
            };
            if index.is_some() && index <= *latest {
                faults.push("it is repeated, or out of order".into());
            }
            *latest = index.max(*latest);
            audit.faults(&subject, faults)
        },
        context,
    )?;
    Ok(audit)
}

/// Makes the run's summary and exports again, and compares them.
fn remade(folder: &Folder, run: &Run, audit: &mut Audit, context: &Context) -> Result<(), Error> {
    let originals = Scratch::like(folder)?;
    let counts = run.write_all_but_tables(&originals.folder, context)?;
    let (held, made): (Value, Value) =
        (folder.read_json(SUMMARY)?, originals.folder.read_json(SUMMARY)?);
    let mut faults = Vec::new();
    for (key, actual) in made.as_object().into_iter().flatten().filter(|(key, _)| *key != "files") {
        match &held[key] {
            claimed if claimed == actual => {}
            claimed if key == "stats" && *claimed == counts.summary.as_first_stored() => {}
            _ if actual.is_object() => {
                faults.push(format!("its `{key}` is not what the seed makes"))
            }
            claimed => faults.push(format!("its `{key}` is {actual}, not {claimed}")),
        }
    }
    audit.faults(SUMMARY, faults)?;
    exports::verify(folder, &folder.listed_files(), &originals.folder, audit, context)
}

/// The levels that the run's config makes.
struct Originals {
    recipe: Recipe,
    seed: u64,
    indices: Range<u64>,
    search: Option<BinSearch>,
    filter: Filter,
}

impl Originals {
    fn level(&self, index: u64) -> Option<Level> {
        let mut level = if self.indices.contains(&index) {
            self.recipe.level_of_run(self.seed, index).ok()?
        } else {
            self.search.as_ref()?.level(index)?
        };
        if let Some(split) = &self.filter.split {
            split.assign(&mut level);
        }
        Some(level)
    }

    /// Whether the run keeps it, if no earlier level is the same.
    fn is_kept(&self, level: &Level) -> bool {
        let (filter, measured) = (&self.filter, Measured::new(level, self.filter.solver));
        (filter.include_unsolvable || measured.steps().is_some())
            && filter.condition.holds(&measured)
            && (filter.exclude.is_empty() || !filter.exclude.contains(&measured.id()))
    }

    fn faults(&self, entry: &Entry) -> Vec<String> {
        let mut faults =
            false_claims(&Measured::new(&entry.level, self.filter.solver), &entry.claims);
        match entry.level.labels().index.and_then(|index| self.level(index)) {
            Some(made)
                if (made.tiles(), made.costs(), made.id())
                    == (entry.level.tiles(), entry.level.costs(), entry.level.id()) =>
            {
                if !self.is_kept(&made) {
                    faults.push("the run's config would not keep it".into());
                }
            }
            _ => faults.insert(0, "it is not what the seed makes".into()),
        }
        faults
    }
}
