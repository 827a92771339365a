//! Verifying a run. Its levels are also held against what its recipe and seed make, which shows any
//! edit.

use super::audit::{Audit, Difference};
use super::claims::false_claims;
use crate::batch::{Input, each_level};
use crate::config::RecipeOptions;
use crate::format::{Entry, ReadError};
use crate::generate::Recipe;
use crate::job::{Context, Error};
use crate::level::Level;
use crate::measure::{Measured, Split};
use crate::review::describe;
use crate::run::{RunSettings, StoredSummary};
use crate::solve::Solver;
use crate::store::{CONFIG, Folder, LEVELS, STATS};

pub fn verify(folder: &Folder, mut audit: Audit, context: &Context) -> Result<Audit, Error> {
    let config = RecipeOptions::file(folder.source(CONFIG)?).load(context)?;
    let settings = RunSettings::from_sections(&config.sections).map_err(config.fault())?;
    let summary = StoredSummary::read(folder)?;
    let originals = Originals { recipe: config.recipe, seed: settings.seed, split: settings.split };

    if !settings.no_levels {
        let (originals, solver) = (originals.clone(), context.solver());
        let check = move |entry: Result<Entry, ReadError>| {
            Ok(match entry {
                Ok(entry) => originals.check(&entry, solver),
                Err(error) => Some(Difference::Invalid(error)),
            })
        };
        let add = |audit: &mut Audit, difference: Option<Difference>| {
            audit.report.levels += 1;
            difference.map_or(Ok(()), |difference| audit.add(difference))
        };
        let entries = Input::stored(folder)?.open(context)?.with_invalid();
        audit = each_level(entries, check, audit, add, context)?;
        audit.count(LEVELS, "level", audit.report.levels, summary.kept)?;
    }
    if let Some(claimed) = summary.rows() {
        let rows = audit.rows(folder, &|index| originals.level(index), context)?;
        audit.count(STATS, "row", rows, claimed)?;
        audit.report.levels = audit.report.levels.max(rows);
    }
    Ok(audit)
}

/// The levels that the run's config makes.
#[derive(Clone)]
struct Originals {
    recipe: Recipe,
    seed: Option<u64>,
    split: Option<Split>,
}

impl Originals {
    fn level(&self, index: u64) -> Option<Level> {
        let mut level = self.recipe.level(self.seed?, index).ok()?;
        if let Some(split) = &self.split {
            split.assign(&mut level);
        }
        Some(level)
    }

    fn check(&self, entry: &Entry, solver: Solver) -> Option<Difference> {
        let measured = Measured::new(&entry.level, solver);
        let mut faults = false_claims(&measured, &entry.claims);
        let made = entry.level.labels().index.and_then(|index| self.level(index));
        if made.is_none_or(|made| made.id() != measured.id()) {
            faults.insert(0, "it is not what the seed makes".into());
        }
        if faults.is_empty() {
            None
        } else {
            Some(Difference::FalseClaims { subject: describe(entry), faults })
        }
    }
}
