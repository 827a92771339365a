//! `keymaze verify`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::exit::{Answer, Failure, Outcome};
use super::input::{Input, ReadArgs};
use super::recipe::RecipeArgs;
use super::stats::tables::Tables;
use super::work::{self, Threads};
use super::{console, describe, folder, interrupt, select};
use crate::format::Entry;
use crate::level::Level;
use crate::measure::Measured;
use crate::pack::verify::{false_cells, false_claims};
use crate::run::config::CONFIG;
use crate::run::{LEVELS, PACK, RunSettings, STATS, SUMMARY};
use crate::solve::Solver;
use crate::stats::tidy;
use crate::words::{counted, grouped, printable, short_list};

/// Solve a pack or run again, and report each level whose claims no longer hold
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze verify output/world-1")]
pub struct Args {
    /// The folder of a pack or run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

/// Prints each difference as it is found.
#[derive(Default)]
struct Audit {
    levels: u64,
    differences: u64,
}

impl Audit {
    fn report(&mut self, subject: &str, faults: &[String]) -> Result<(), Failure> {
        if !faults.is_empty() {
            self.differences += 1;
            writeln!(
                std::io::stdout(),
                "{}",
                printable(&format!("{subject}: {}", faults.join("; ")))
            )?;
        }
        Ok(())
    }

    fn count(
        &mut self,
        file: &str,
        noun: &str,
        found: u64,
        claimed: Option<u64>,
    ) -> Result<(), Failure> {
        let wrong = claimed.filter(|&claimed| claimed != found);
        self.report(
            file,
            wrong
                .map(|n| format!("it holds {}, not {}", counted(found, noun), grouped(n)))
                .as_slice(),
        )
    }

    /// Holds each row against the level that `level_at` gives for its index, and counts the rows.
    fn rows(
        &mut self,
        folder: &Path,
        solver: Solver,
        level_at: impl Fn(u64) -> Option<Level>,
    ) -> Result<u64, Failure> {
        let (tables, mut rows) = (Tables::open(&folder.join(STATS), &[])?, 0);
        let fields = tables.fields().to_vec();
        let index = fields.iter().position(|field| field.name == "index");
        if index.is_none() {
            console::warn(format!("{STATS} has no index column, so its rows were only counted"));
        }
        tables.for_each_row(|row| {
            rows += 1;
            let Some(index) = index.and_then(|place| row[place].number()) else { return Ok(()) };
            let faults = level_at(index as u64)
                .map(|level| false_cells(&Measured::new(&level, solver), &fields, &row));
            self.report(
                &format!("level {index} in {STATS}"),
                &faults.unwrap_or(vec!["there is no such level".into()]),
            )?;
            interrupt::check()
        })?;
        Ok(rows)
    }
}

pub fn run(Args { folder, threads }: Args) -> Outcome {
    let audit = if folder.join(PACK).is_file() {
        pack(&folder, super::solver()?)?
    } else if folder.join(SUMMARY).is_file() {
        generated(&folder, super::solver()?, threads)?
    } else {
        return Err(Failure::Input(format!(
            "{} holds neither {PACK} nor {SUMMARY}; name the folder of a pack or run",
            folder.display()
        )));
    };
    let verdict = if audit.differences == 0 {
        "every claim holds".into()
    } else {
        counted(audit.differences, "difference")
    };
    console::note(format!("Checked {}: {verdict}.", counted(audit.levels, "level")));
    Ok(Answer::yes_if(audit.differences == 0))
}

fn open(path: PathBuf) -> Result<Input, Failure> {
    ReadArgs::default().open(&[path], None)
}

fn pack(folder: &Path, solver: Solver) -> Result<Audit, Failure> {
    let (stored, mut audit) = (folder::stored_pack(folder)?, Audit::default());
    let by = select::formula(PACK, &stored.by)?;
    let mut levels = BTreeMap::new();
    let listed = if stored.levels.is_empty() { None } else { Some(open(folder.join(PACK))?) };
    for (input, file) in
        [(open(folder.to_owned())?, LEVELS)].into_iter().chain(listed.map(|input| (input, PACK)))
    {
        let mut found = 0;
        for entry in input.with_invalid() {
            let claimed = stored.levels.get(found as usize);
            found += 1;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    audit.report("invalid", &[super::hints::read_error(&error)])?;
                    continue;
                }
            };
            let (measured, slot) =
                (Measured::new(&entry.level, solver), entry.level.labels().index);
            let mut faults = false_claims(&measured, &entry.claims);
            // By slot if the level names one, so that one removed level does not fault all after it.
            let by_slot = slot
                .and_then(|slot| stored.levels.binary_search_by_key(&slot, |l| l.place.slot).ok());
            match by_slot.map(|place| &stored.levels[place]).or(claimed) {
                Some(claimed) if claimed.id != measured.id().to_string() => {
                    faults.insert(0, "it was edited, as its id shows".into())
                }
                Some(claimed) if by.eval(&measured).map(tidy) != Some(claimed.value) => {
                    faults.push(format!("its `{}` is not {}", stored.by, claimed.value))
                }
                _ => {}
            }
            if slot <= levels.keys().next_back().copied() && file == LEVELS {
                faults.push("it is out of order".into());
            }
            audit.report(&describe(&entry), &faults)?;
            levels.extend(slot.filter(|_| file == LEVELS).map(|slot| (slot, entry.level)));
        }
        audit.count(file, "level", found, Some(stored.levels.len() as u64))?;
    }
    let rows = audit.rows(folder, solver, |slot| levels.get(&slot).cloned())?;
    audit.count(STATS, "row", rows, Some(stored.levels.len() as u64))?;
    let empty = short_list(stored.missing.iter().map(|place| place.slot), 20);
    audit.report(
        PACK,
        (!empty.is_empty())
            .then(|| format!("it is incomplete, with no level in slot {empty}"))
            .as_slice(),
    )?;
    if audit.differences > 0 {
        console::note(format!(
            "To accept edits made by hand: keymaze pack --update {}",
            folder::quoted(folder)
        ));
    }
    Ok(Audit { levels: levels.len() as u64, ..audit })
}

/// A run's levels are also held against what its recipe and seed make, which shows any edit.
fn generated(folder: &Path, solver: Solver, threads: Threads) -> Result<Audit, Failure> {
    let loaded = RecipeArgs::of_file(folder.join(CONFIG)).resolve()?;
    let settings = RunSettings::from_sections(&loaded.sections)
        .map_err(|error| Failure::in_config(&loaded.inputs, error))?;
    let path = folder.join(SUMMARY);
    let summary: serde_json::Value = serde_json::from_str(&folder::read_text(&path)?)
        .map_err(|error| Failure::reading(&path, error))?;
    let RunSettings { seed, split, no_levels, .. } = settings;
    let original = move |index| {
        let mut level = loaded.recipe.level(seed?, index).ok()?;
        split.iter().for_each(|split| split.assign(&mut level));
        Some(level)
    };

    let mut audit = Audit::default();
    if !no_levels {
        let original = original.clone();
        let check = move |entry: Result<Entry, crate::format::ReadError>| {
            Ok(entry.map_or_else(
                |error| ("invalid".to_owned(), vec![super::hints::read_error(&error)]),
                |entry| {
                    let measured = Measured::new(&entry.level, solver);
                    let made = entry.level.labels().index.and_then(&original);
                    let edited = made
                        .is_none_or(|made| made.id() != measured.id())
                        .then(|| "it is not what the seed makes".to_owned());
                    (
                        describe(&entry),
                        edited.into_iter().chain(false_claims(&measured, &entry.claims)).collect(),
                    )
                },
            ))
        };
        let report = |audit: &mut Audit, (subject, faults): (String, Vec<String>)| {
            audit.levels += 1;
            audit.report(&subject, &faults)
        };
        audit = work::each_level(
            open(folder.to_owned())?.with_invalid(),
            threads,
            check,
            audit,
            report,
        )?;
        audit.count(LEVELS, "level", audit.levels, summary["kept"].as_u64())?;
    }
    if let Some(claimed) = summary["stats"]["rows"].as_u64() {
        let rows = audit.rows(folder, solver, original)?;
        audit.count(STATS, "row", rows, Some(claimed))?;
        audit.levels = audit.levels.max(rows);
    }
    Ok(audit)
}
