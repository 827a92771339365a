//! A run with nothing left open.

use std::ops::Range;
use std::path::PathBuf;

use super::options::RunOptions;
use super::settings::RunSettings;
use super::writer::chosen_exports;
use crate::batch::{Counts, Filter, Rows, parse_condition};
use crate::config::settle_seed;
use crate::generate::Recipe;
use crate::job::{Context, Error, Notice, OptionError};
use crate::measure::{Columns, Provenance};

const COUNT: u64 = 10_000;
const COUNT_WITH_KEEP: u64 = 10_000_000;

pub struct Run {
    pub recipe: Recipe,
    /// All of it again, for `config.toml`.
    pub settings: RunSettings,
    pub name: String,
    pub seed: u64,
    pub indices: Range<u64>,
    /// The files that were read, and must not be overwritten.
    pub inputs: Vec<PathBuf>,
}

impl Run {
    /// The options over the config file's `[run]` over the defaults.
    pub fn resolve(options: &RunOptions, context: &Context) -> Result<Self, Error> {
        let config = options.recipe.load(context)?;
        let file = RunSettings::from_sections(&config.sections).map_err(config.fault())?;
        if config.sections.contains_key("chapter") {
            context.notice(Notice::ChaptersIgnored);
        }
        let (selection, mut inputs) = (&options.selection, config.inputs);
        let mut excluded = selection.exclude.clone();
        excluded.options.closed_door =
            excluded.options.closed_door.or(options.recipe.closed_door());
        let mut exclude_ids = excluded.read_all(&mut inputs, context, |level| level.id())?;
        exclude_ids.extend(file.exclude_ids);
        exclude_ids.sort_unstable();
        exclude_ids.dedup();

        // A count that was stored for a run without `keep` would cut one with it short.
        let stored_count =
            if options.keep.is_some() && file.keep.is_none() { None } else { file.count };
        let keep = options.keep.or(file.keep);
        let default_count = keep.map_or(COUNT, |keep| keep.max(COUNT_WITH_KEEP));
        let count = options.count.or(stored_count).unwrap_or(default_count);
        let first = options.first_index.or(file.first_index).unwrap_or(0);
        if count == 0 || keep == Some(0) || first.saturating_add(count) > i64::MAX as u64 {
            return Err(OptionError::Count.into());
        }
        let seed = settle_seed(options.seed.or(file.seed))?;

        let split = selection.split.clone().or(file.split);
        let columns = options.columns.clone().or(file.columns);
        let columns = columns.unwrap_or(Columns::default_for(Provenance::Generated));
        let default_rows = if keep.is_some() { Rows::Kept } else { Rows::All };
        let name = file.name.unwrap_or(config.name);
        let settings = RunSettings {
            name: Some(name.clone()),
            seed: Some(seed),
            first_index: Some(first),
            count: Some(count),
            keep,
            condition: selection.condition.clone().or(file.condition),
            include_unsolvable: selection.include_unsolvable || file.include_unsolvable,
            unique: selection.unique || file.unique,
            columns: Some(if split.is_some() { columns.with("split") } else { columns }),
            split,
            stats: Some(options.rows.or(file.stats).unwrap_or(default_rows)),
            no_levels: options.no_levels || file.no_levels,
            export: chosen_exports(&options.export, &file.export),
            exclude_ids,
            versions: file.versions,
        };
        Ok(Self {
            recipe: config.recipe,
            settings,
            name,
            seed,
            indices: first..first + count,
            inputs,
        })
    }

    pub fn filter(&self, context: &Context) -> Result<Filter, OptionError> {
        let settings = &self.settings;
        Ok(Filter {
            columns: settings.columns.clone().unwrap_or_default(),
            rows: settings.stats.unwrap_or(Rows::All),
            summarise: true,
            condition: parse_condition(settings.condition.as_deref())?,
            include_unsolvable: settings.include_unsolvable,
            exclude: settings.exclude_ids.iter().copied().collect(),
            unique: settings.unique,
            keep: settings.keep,
            split: settings.split.clone(),
            dump: !settings.no_levels,
            export: !settings.export.is_empty(),
            ..Filter::new(context.solver())
        })
    }

    pub fn candidates(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    pub fn is_complete(&self, counts: &Counts) -> bool {
        counts.candidates == self.candidates() || self.settings.keep == Some(counts.kept)
    }
}
