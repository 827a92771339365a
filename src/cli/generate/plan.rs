//! A run as its flags and config file describe it.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use super::Args;
use crate::batch::{Counts, Rows, Sieve};
use crate::cli::exit::Failure;
use crate::cli::input::ReadArgs;
use crate::cli::recipe::Loaded;
use crate::cli::{console, folder, select, solver, values};
use crate::generate::Recipe;
use crate::measure::{Columns, Source};
use crate::run::RunSettings;

const COUNT: u64 = 10_000;
const COUNT_WITH_KEEP: u64 = 10_000_000;

/// A run with nothing left open.
pub struct Run {
    pub recipe: Recipe,
    /// All of it again, for `config.toml`.
    pub settings: RunSettings,
    pub name: String,
    pub seed: u64,
    pub indices: Range<u64>,
    pub inputs: Vec<PathBuf>,
    pub started: Instant,
}

impl Run {
    /// The flags over the config file's `[run]` over the defaults.
    pub fn resolve(args: &Args) -> Result<Self, Failure> {
        let Loaded { recipe, name, sections, mut inputs } = args.recipe.resolve()?;
        let file = RunSettings::from_sections(&sections)
            .map_err(|error| Failure::in_config(&inputs, error))?;
        if sections.contains_key("chapter") {
            console::warn(
                "the config's chapters are for `keymaze pack`; this uses only the settings above them",
            );
        }
        let (mut exclude_ids, excluded_files) =
            args.select.excluded(&ReadArgs::default(), args.recipe.closed_door())?;
        inputs.extend(excluded_files);
        exclude_ids.extend(file.exclude_ids);
        exclude_ids.sort_unstable();
        exclude_ids.dedup();

        // A stored count was meant for a run without `--keep`, and would cut this one short.
        let stored_count = file.count.filter(|_| args.keep.is_none() || file.keep.is_some());
        let keep = args.keep.or(file.keep);
        let count = args
            .count
            .or(stored_count)
            .unwrap_or(keep.map_or(COUNT, |keep| keep.max(COUNT_WITH_KEEP)));
        let first = args.first_index.or(file.first_index).unwrap_or(0);
        if count == 0 || keep == Some(0) || first.saturating_add(count) > i64::MAX as u64 {
            return Err(Failure::input(
                "count and keep must be 1 or more, and indices stay under 2^63",
            ));
        }
        let seed = args.seed.or(file.seed).unwrap_or_else(values::fresh_seed);
        let split = args.select.split.clone().or(file.split);
        let columns = args
            .columns
            .clone()
            .or(file.columns)
            .unwrap_or(Columns::default_for(Source::Generated));
        let name = file.name.unwrap_or(name);
        let settings = RunSettings {
            name: Some(name.clone()),
            seed: Some(seed),
            first_index: Some(first),
            count: Some(count),
            keep,
            condition: args.select.condition.clone().or(file.condition),
            include_unsolvable: args.select.include_unsolvable || file.include_unsolvable,
            unique: args.select.unique || file.unique,
            columns: Some(if split.is_some() { columns.with("split") } else { columns }),
            split,
            stats: args.stats.or(file.stats).or(Some(if keep.is_some() {
                Rows::Kept
            } else {
                Rows::All
            })),
            no_levels: args.no_levels || file.no_levels,
            export: folder::exports(&args.export, file.export),
            exclude_ids,
            versions: file.versions,
        };
        Ok(Self {
            recipe,
            settings,
            name,
            seed,
            indices: first..first + count,
            inputs,
            started: Instant::now(),
        })
    }

    pub fn sieve(&self) -> Result<Sieve, Failure> {
        let settings = &self.settings;
        Ok(Sieve {
            columns: settings.columns.clone().unwrap_or_default(),
            rows: settings.stats.unwrap_or(Rows::All),
            summarise: true,
            condition: select::condition(settings.condition.as_deref())?,
            include_unsolvable: settings.include_unsolvable,
            exclude: settings.exclude_ids.iter().copied().collect(),
            unique: settings.unique,
            keep: settings.keep,
            split: settings.split.clone(),
            dump: !settings.no_levels,
            export: !settings.export.is_empty(),
            ..Sieve::new(solver()?)
        })
    }

    pub fn total(&self) -> u64 {
        self.settings.keep.unwrap_or(self.indices.end - self.indices.start)
    }

    pub fn is_complete(&self, counts: &Counts) -> bool {
        self.indices.start + counts.candidates == self.indices.end
            || self.settings.keep == Some(counts.kept)
    }
}
