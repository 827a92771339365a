//! A run from its options over its config file over the defaults, and the making of its levels.

use std::ops::Range;
use std::path::PathBuf;

use engine::generate::Recipe;
use engine::measure::{Columns, Provenance, Split};

use super::settings::{RunOptions, RunSettings};
use crate::batch::{
    self, Binning, Counts, Filter, Rows, Sink, excluded_ids, parse_condition, resolve_split,
};
use crate::config::{chosen_exports, chosen_tileset, seed_or_random};
use crate::format::{ExportVersion, Style};
use crate::job::{Context, Error, Notice, OptionError, Unit};
use crate::search::{Balance, BinSearch};

const TRIES_PER_LEVEL: u64 = 100;

/// How many levels a run makes unless it is told.
struct Defaults {
    count: u64,
    balanced_levels: u64,
    least_tries: u64,
}

impl Defaults {
    fn of(recipe: &Recipe) -> Self {
        if recipe.mechanics().is_empty() {
            Self { count: 10_000, balanced_levels: 1_000, least_tries: 10_000_000 }
        } else {
            // Each level takes a search, and so thousands of times as long.
            Self { count: 100, balanced_levels: 50, least_tries: 2_000 }
        }
    }

    /// The most candidates to try for `keep` levels.
    fn tries(&self, keep: u64) -> u64 {
        keep.saturating_mul(TRIES_PER_LEVEL).clamp(self.least_tries, 1 << 62).max(keep)
    }
}

/// A run with every setting decided.
pub struct Run {
    pub recipe: Recipe,
    /// All of it again, for `config.toml`.
    pub settings: RunSettings,
    pub name: String,
    pub seed: u64,
    pub indices: Range<u64>,
    /// All the candidates, unless a run that was cancelled is made again.
    pub stop_after: u64,
    pub binning: Option<Binning>,
    /// How its exports are written.
    pub style: Style,
    /// The files that were read, and must not be overwritten.
    pub inputs: Vec<PathBuf>,
}

impl Run {
    /// The options over the config file's `[run]` over the defaults.
    pub fn resolve(options: &RunOptions, context: &Context) -> Result<Self, Error> {
        Self::resolve_in(ExportVersion::default(), options, context)
    }

    /// The same, with exports of this `version`.
    pub fn resolve_in(
        version: ExportVersion,
        options: &RunOptions,
        context: &Context,
    ) -> Result<Self, Error> {
        let config = options.recipe.load(context)?;
        let file = RunSettings::from_sections(&config.sections).map_err(config.to_error())?;
        if config.sections.contains_key("chapter") {
            context.notice(Notice::ChaptersIgnored);
        }
        file.versions.check_recipe(&config.recipe)?;
        let context = &file.versions.applied_to(context);
        let export = chosen_exports(&options.export, &file.export);
        let stored_tileset = file.tileset.map(|path| config.folder().join(path));
        let tileset = chosen_tileset(
            options.tileset.as_deref(),
            stored_tileset.as_deref(),
            &export,
            context,
        )?;
        let selection = &options.selection;
        let mut inputs = config.inputs;
        let mut excluded = selection.exclude.clone();
        excluded.options.closed_door =
            excluded.options.closed_door.or(options.recipe.closed_door());
        let mut exclude_ids = excluded_ids(&excluded, &mut inputs, context)?;
        exclude_ids.extend(file.exclude_ids);
        exclude_ids.sort_unstable();
        exclude_ids.dedup();

        let seed = seed_or_random(options.seed.or(file.seed))?;
        let condition = selection.condition.clone().or(file.condition);
        // Bins that were stored for one measure do not suit another.
        let stored_bins =
            file.bins.filter(|_| options.balance.is_none() || options.balance == file.balance);
        let balance = options.balance.clone().or(file.balance);
        let bins = options.bins.clone().or(stored_bins);
        let balanced = match &balance {
            Some(by) => {
                Some(Balance::new(by, bins, &config.recipe, seed, condition.as_deref(), context)?)
            }
            None if bins.is_some() => return Err(OptionError::Needs("bins", "balance").into()),
            None => None,
        };

        let defaults = Defaults::of(&config.recipe);
        // A count that was stored for another `keep`, or for none, would cut this run short.
        let was_chosen = |count: &u64| {
            file.keep.is_some_and(|keep| {
                ![keep.max(defaults.least_tries), defaults.tries(keep)].contains(count)
            })
        };
        let stored_count = file.count.filter(|count| options.keep.is_none() || was_chosen(count));
        let (count, keep) =
            match (options.count.or(stored_count), options.keep.or(file.keep), &balanced) {
                (count, None, None) => (count.unwrap_or(defaults.count), None),
                (count, Some(keep), None) => (count.unwrap_or(defaults.tries(keep)), Some(keep)),
                (Some(count), Some(keep), Some(_)) => (count, Some(keep)),
                (count, keep, Some(balanced)) => {
                    let keep = keep.or(count).unwrap_or(defaults.balanced_levels);
                    (balanced.candidates(keep, &config.recipe), Some(keep))
                }
            };
        let first = options.first_index.or(file.first_index).unwrap_or(0);
        if count == 0 || keep == Some(0) || first.saturating_add(count) > i64::MAX as u64 {
            return Err(OptionError::Count.into());
        }

        let stored_version = file.split_version.filter(|_| selection.split.is_none());
        let split = selection.split.clone().or(file.split);
        let split_version = split.as_ref().and(stored_version.or(Some(RunSettings::SPLIT_VERSION)));
        let columns = options.columns.clone().or(file.columns);
        let mut columns = columns.unwrap_or(Columns::default_for(Provenance::Generated));
        if split.is_some() {
            columns = columns.with("split");
        }
        if let Some(balanced) = &balanced {
            columns = balanced.shown_in(columns);
        }
        let default_rows = if keep.is_some() { Rows::Kept } else { Rows::All };
        let name = file.name.unwrap_or(config.name);
        let versions = file
            .versions
            .for_uses(&[&columns.to_string(), condition.as_deref().unwrap_or_default()])
            .for_exports(export.iter().any(|format| format.holds_trickiness(version)));
        let settings = RunSettings {
            name: Some(name.clone()),
            seed: Some(seed),
            first_index: Some(first),
            count: Some(count),
            keep,
            condition,
            include_unsolvable: selection.include_unsolvable || file.include_unsolvable,
            unique: selection.unique || file.unique,
            columns: Some(columns),
            split,
            split_by: selection.split_by.or(file.split_by),
            split_version,
            balance,
            bins: balanced.as_ref().map(Balance::bins),
            stats: Some(options.rows.or(file.stats).unwrap_or(default_rows)),
            no_levels: options.no_levels || file.no_levels,
            export,
            tileset: tileset.as_ref().map(|tileset| tileset.kept_name().into()),
            exclude_ids,
            versions,
        };
        Ok(Self {
            recipe: config.recipe,
            settings,
            name,
            seed,
            indices: first..first + count,
            stop_after: count,
            binning: balanced.map(|balanced| balanced.binning),
            style: Style { tileset, version, ..Style::default() },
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
            binning: self.binning.clone(),
            split: resolve_split(settings.split.as_ref(), settings.split_by)?,
            has_quotas: settings.split_version != Some(1),
            dump: !settings.no_levels,
            export: !settings.export.is_empty(),
            rates_in_full: settings.export.iter().any(|it| it.holds_trickiness(self.style.version)),
            ..Filter::new(settings.versions.applied_to(context).meter())
        })
    }

    /// Makes the levels, and hands them to `sink`.
    pub fn make<S: Sink>(
        &self,
        filter: Filter,
        sink: S,
        context: &Context,
    ) -> Result<(Counts, S), Error> {
        let indices = self.indices.start..self.indices.start + self.stop_after;
        let source = batch::generated(self.recipe.clone(), self.seed, indices);
        let progress = (Unit::Levels, Some(self.stop_after));
        let Some(search) = self.search(context)? else {
            return batch::collect(source, filter, sink, progress, context);
        };
        let least_share = filter.split.iter().flat_map(Split::shares).fold(1.0, f64::min);
        let mut random = Some(source);
        let mut searches = search.rounds(least_share);
        let mut next = |counts: &Counts| random.take().or_else(|| searches(&counts.bins));
        let made = batch::collect_in_rounds(&mut next, filter, sink, progress, context)?;
        // Part of a balanced set is not balanced, and no later run can carry it on.
        context.stop_if_cancelled()?;
        Ok(made)
    }

    /// What makes the levels that a balanced run's candidates leave missing.
    pub fn search(&self, context: &Context) -> Result<Option<BinSearch>, OptionError> {
        let Some(binning) = &self.binning else { return Ok(None) };
        let condition = self.settings.condition.as_deref();
        let context = &self.settings.versions.applied_to(context);
        BinSearch::new(&self.recipe, self.seed, self.indices.end, binning, condition, context)
            .map(Some)
    }

    pub fn candidates(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    pub fn is_complete(&self, counts: &Counts) -> bool {
        counts.candidates == self.candidates()
            || self.settings.keep == Some(counts.kept)
            || counts.gave_up
    }
}
