//! Verifying a run: against itself, and against what its recipe and seed make, which shows any edit.

use std::ops::Range;
use std::sync::Arc;

use engine::generate::Recipe;
use engine::level::Level;
use engine::measure::Measured;
use serde_json::Value;

use super::audit::{Audit, Difference, false_claims};
use crate::batch::{Filter, Input, Invalid, Rows, each_level};
use crate::format::Entry;
use crate::job::{Context, Error};
use crate::review::describe;
use crate::run::{Remake, Run, StoredSummary, stored_run};
use crate::search::BinSearch;
use crate::store::{Folder, LEVELS, STATS, SUMMARY, Scratch};

pub fn verify(folder: &Folder, mut audit: Audit, context: &Context) -> Result<Audit, Error> {
    let summary = StoredSummary::read(folder)?;
    let run = stored_run(folder, context)?;
    let originals = Arc::new(Originals {
        recipe: run.recipe.clone(),
        seed: run.seed,
        indices: run.indices.start..run.indices.start.saturating_add(summary.candidates),
        filter: run.filter(context)?,
        search: run.search(context)?,
    });
    let filter = &originals.filter;

    if filter.dump && folder.holds(LEVELS) {
        audit = check_levels(Arc::clone(&originals), audit, context)?;
        audit.count(LEVELS, "level", audit.report.levels, summary.kept)?;
    }
    if let Some(claimed) = summary.rows() {
        let has_row = |level: &Level| filter.rows != Rows::Kept || originals.is_kept(level);
        let rows = audit.rows(&filter.columns, &|index| originals.level(index).filter(has_row))?;
        audit.count(STATS, "row", rows, claimed)?;
        audit.report.levels = audit.report.levels.max(rows);
    }
    check_summary_and_exports(folder, &run, &mut audit, context)?;
    Ok(audit)
}

fn check_levels(
    originals: Arc<Originals>,
    audit: Audit,
    context: &Context,
) -> Result<Audit, Error> {
    let entries = Input::stored(&audit.folder)?.open(context)?.skipping_none();
    let check = move |entry: Result<Entry, Invalid>| {
        Ok(entry.map(|it| (it.level.labels().index, describe(&it), originals.errors(&it))))
    };
    let (audit, _) = each_level(
        entries,
        check,
        (audit, None),
        |(audit, latest), checked| {
            audit.report.levels += 1;
            let (index, subject, mut errors) = match checked {
                Ok(checked) => checked,
                Err(invalid) => return audit.add(Difference::Invalid(invalid.error)),
            };
            if index.is_some() && index <= *latest {
                errors.push("it is repeated, or out of order".into());
            }
            *latest = index.max(*latest);
            audit.errors(&subject, errors)
        },
        context,
    )?;
    Ok(audit)
}

/// Makes the run's summary and exports again, and compares them.
fn check_summary_and_exports(
    folder: &Folder,
    run: &Run,
    audit: &mut Audit,
    context: &Context,
) -> Result<(), Error> {
    let originals = Scratch::like(folder)?;
    let counts = run.remake(&originals.folder, Remake::AllButTables, context)?;
    let held: Value = folder.read_json(SUMMARY)?;
    let made: Value = originals.folder.read_json(SUMMARY)?;
    let mut errors = Vec::new();
    for (key, actual) in made.as_object().into_iter().flatten().filter(|(key, _)| *key != "files") {
        match &held[key] {
            claimed if claimed == actual => {}
            claimed if key == "stats" && *claimed == counts.summary.with_coarse_buckets() => {}
            _ if actual.is_object() => {
                errors.push(format!("its `{key}` is not what the seed makes"))
            }
            claimed => errors.push(format!("its `{key}` is {actual}, not {claimed}")),
        }
    }
    audit.errors(SUMMARY, errors)?;
    audit.exports(&folder.listed_files(), &originals.folder)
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
        let (filter, measured) = (&self.filter, Measured::new(level, self.filter.meter));
        (filter.include_unsolvable || measured.steps().is_some())
            && filter.condition.holds(&measured)
            && (filter.exclude.is_empty() || !filter.exclude.contains(&measured.id()))
    }

    fn errors(&self, entry: &Entry) -> Vec<String> {
        let level = &entry.level;
        let mut errors = false_claims(&Measured::new(level, self.filter.meter), &entry.claims);
        let is_same = |made: &Level| {
            (made.tiles(), made.costs(), made.id()) == (level.tiles(), level.costs(), level.id())
        };
        match level.labels().index.and_then(|index| self.level(index)).filter(is_same) {
            Some(made) if self.is_kept(&made) => {}
            Some(_) => errors.push("the run's config would not keep it".into()),
            None => errors.insert(0, "it is not what the seed makes".into()),
        }
        errors
    }
}
