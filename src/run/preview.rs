//! A quick look at what a recipe makes, and the config that makes just those levels again.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use engine::expr::{Condition, Formula, Rejections};
use engine::generate::{Recipe, RecipeError};
use engine::level::Level;
use engine::measure::Measured;
use serde::Serialize;

use super::settings::RunSettings;
use crate::batch::{parse_condition, parse_formula};
use crate::config::{self, Config, RecipeOptions, seed_or_random};
use crate::job::{Context, Error, Notice, OptionError, Progress, Unit, parallel};
use crate::search::{Scorer, decimals_needed};
use crate::stats::Distribution;

/// The most squares of one level, and of all together, since all are held.
const MOST_SQUARES: usize = 16_384;
const MOST_IN_ALL: usize = 30_000_000;
/// The default sample, in quick evaluations, and its least and greatest number of levels.
const SAMPLE: u64 = 300_000;
const DEFAULT_COUNTS: [u64; 2] = [48, 2_000];
const BARS: usize = 24;

/// What to look at.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PreviewOptions {
    /// What levels to make. A setting that no chosen algorithm uses is dropped, and a file's `[run]`
    /// gives the next six unless they are given here.
    pub recipe: RecipeOptions,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
    /// Where in the seed's sequence to begin: 0.
    pub first_index: Option<u64>,
    /// Levels to make: as many as take a moment. With `keep`, the most to try: as many as can be held.
    pub count: Option<u64>,
    /// Stop once this many levels are kept.
    pub keep: Option<u64>,
    /// Whether to drop a level that repeats an earlier one.
    pub unique: bool,
    /// An expression that a level must meet to be kept.
    pub condition: Option<String>,
    /// The columns or expressions to chart.
    pub charts: Vec<String>,
    /// One to sort the levels by, least first: their index.
    pub sort: Option<String>,
    /// Whether the greatest comes first instead. Equals keep their order either way.
    pub reverse: bool,
}

/// A stretch of a seed's levels.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Preview {
    /// Their recipe.
    pub recipe: Recipe,
    /// Their seed.
    pub seed: u64,
    /// The index of the first.
    pub first_index: u64,
    /// How many were to be made, at most.
    pub count: u64,
    /// How many were made. It is less than `count` if that was enough for `keep`.
    pub made: u64,
    /// How many were to be kept, if a number was asked for.
    pub keep: Option<u64>,
    /// Whether repeats were dropped.
    pub unique: bool,
    /// The settings of the file's `[run]` that choose levels, and that a preview cannot follow.
    pub ignored: Vec<&'static str>,
    /// The condition, if there is one.
    pub condition: Option<String>,
    /// How many of them can be won.
    pub solvable: u64,
    /// Those of them that meet the condition.
    pub kept: Vec<Level>,
    /// A line for each part of the condition: what it turned away, and the range that it saw.
    pub rejections: Vec<String>,
    /// A histogram for each of the charts.
    pub histograms: Vec<Vec<Band>>,
}

/// The solvable levels whose values are from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Band {
    /// The least value that it covers.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// How many there are.
    pub solvable: u64,
    /// How many of them are kept.
    pub kept: u64,
}

/// A solvable level's figures.
struct Sample {
    kept: Option<Level>,
    charted: Vec<Option<f64>>,
    rank: Option<f64>,
    rejections: Rejections,
}

/// Makes and measures a sample in memory. Levels have at most 16,384 squares, and 30 million in all.
pub fn preview(options: &PreviewOptions, context: &Context) -> Result<Preview, Error> {
    let config = options.recipe.load_small(MOST_SQUARES, context)?;
    let run = RunSettings::from_sections(&config.sections).map_err(config.to_error())?;
    run.versions.check_recipe(&config.recipe)?;
    let context = &run.versions.applied_to(context);
    let Config { recipe, sections, .. } = config;
    if sections.contains_key("chapter") {
        context.notice(Notice::ChaptersIgnored);
    }
    let seed = seed_or_random(options.seed.or(run.seed))?;
    let most = (MOST_IN_ALL / recipe.size().squares().max(300)) as u64;
    let ignored = ignored_in(&run, most);
    let keep = options.keep.or(run.keep.filter(|&keep| keep <= most));
    let unique = options.unique || run.unique;
    let source = options.condition.clone().or(run.condition);
    let condition = parse_condition(source.as_deref())?;
    let charts = options.charts.iter().map(|chart| parse_formula("chart", chart));
    let charts: Vec<_> = charts.collect::<Result<_, _>>()?;
    let sort = options.sort.as_deref().map(|sort| parse_formula("sort", sort)).transpose()?;

    let count = match options.count.or(run.count.filter(|&count| count <= most)) {
        Some(count) if (1..=most).contains(&count) => count,
        Some(_) => return Err(OptionError::OutOfRange("count", 1..=most).into()),
        None if keep.is_some() => most,
        None => default_count(&recipe, charts.iter().chain(&sort), &condition, context).min(most),
    };

    if keep.is_some_and(|keep| !(1..=most).contains(&keep)) {
        return Err(OptionError::OutOfRange("keep", 1..=most).into());
    }
    let first_index = options.first_index.or(run.first_index).unwrap_or(0);
    let latest = i64::MAX as u64 - count;
    if first_index > latest {
        return Err(OptionError::OutOfRange("first-index", 0..=latest).into());
    }

    let measured = AtomicU64::new(0);
    let measure = |index| -> Option<Result<Option<Sample>, RecipeError>> {
        if context.is_cancelled() {
            return None;
        }
        let level = recipe.level_of_run(seed, first_index + index);
        let done = measured.fetch_add(1, Ordering::Relaxed) + 1;
        context.progress(Progress::new(Unit::Levels, done, Some(count)));
        Some(level.map(|level| Sample::of(level, &condition, &charts, sort.as_ref(), context)))
    };
    let (mut samples, mut seen) = (Vec::new(), HashSet::new());
    let (mut made, mut kept) = (0, 0);
    while made < count && keep != Some(kept) {
        // Each round doubles what is made, so at most half of the work comes after the last kept level.
        let end = keep.map_or(count, |keep| count.min(keep.max(2 * made)));
        let round = parallel::scope(context, || parallel::filter_map(made..end, measure))?;
        context.stop_if_cancelled()?;
        for sample in round {
            if keep == Some(kept) {
                break;
            }
            made += 1;
            let Some(mut sample) = sample? else { continue };
            sample.kept.take_if(|level| unique && !seen.insert(level.id()));
            kept += u64::from(sample.kept.is_some());
            samples.push(sample);
        }
    }

    let mut rejections = Rejections::default();
    samples.iter().for_each(|sample| rejections.merge(&sample.rejections));
    let sign = if options.reverse { -1.0 } else { 1.0 };
    let rank = |sample: &Sample| sample.rank.map_or(f64::INFINITY, |rank| sign * rank);
    samples.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    Ok(Preview {
        solvable: samples.len() as u64,
        rejections: condition.explain(&rejections),
        histograms: (0..charts.len()).map(|chart| histogram(&samples, chart)).collect(),
        kept: samples.into_iter().filter_map(|sample| sample.kept).collect(),
        condition: source,
        recipe,
        seed,
        first_index,
        count,
        made,
        keep,
        unique,
        ignored,
    })
}

fn ignored_in(run: &RunSettings, most_levels: u64) -> Vec<&'static str> {
    let settings = [
        ("count", run.count > Some(most_levels)),
        ("keep", run.keep > Some(most_levels)),
        ("include-unsolvable", run.include_unsolvable),
        ("balance", run.balance.is_some()),
        ("exclude-ids", !run.exclude_ids.is_empty()),
    ];
    settings.into_iter().filter_map(|(name, is_set)| is_set.then_some(name)).collect()
}

impl Preview {
    /// A config file with which `generate` keeps the same levels.
    pub fn config_text(&self) -> String {
        let sections = toml::Table::from_iter([("run".to_owned(), self.run_settings().into())]);
        config::text("A recipe for `keymaze generate --config`.", &self.recipe, &sections)
    }

    /// What chooses these levels among the recipe's. Each key is also a flag of `generate`.
    pub(crate) fn run_settings(&self) -> toml::Table {
        let whole = |number: u64| toml::Value::from(number as i64);
        let settings = [
            ("seed", Some(whole(self.seed))),
            ("first-index", (self.first_index > 0).then(|| whole(self.first_index))),
            ("count", Some(whole(self.count))),
            ("keep", self.keep.map(whole)),
            ("where", self.condition.as_deref().map(Into::into)),
            ("unique", self.unique.then_some(true.into())),
        ];
        settings.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }
}

impl Sample {
    fn of(
        level: Level,
        condition: &Condition,
        charts: &[Formula],
        sort: Option<&Formula>,
        context: &Context,
    ) -> Option<Self> {
        let measured = Measured::new(&level, context.meter());
        if !measured.find_route() {
            return None;
        }
        let mut rejections = Rejections::default();
        let is_kept = condition.admits(&measured, &mut rejections);
        let charted = charts.iter().map(|chart| chart.eval(&measured)).collect();
        let rank = sort.and_then(|sort| sort.eval(&measured));
        Some(Self { kept: is_kept.then_some(level), charted, rank, rejections })
    }
}

fn default_count<'a>(
    recipe: &Recipe,
    figures: impl Iterator<Item = &'a Formula>,
    condition: &Condition,
    context: &Context,
) -> u64 {
    let affordable = |by: &Formula| {
        let scorer =
            Scorer { by: by.clone(), condition: condition.clone(), context: context.clone() };
        scorer.samples(SAMPLE, recipe)
    };
    figures.map(affordable).min().unwrap_or(SAMPLE).clamp(DEFAULT_COUNTS[0], DEFAULT_COUNTS[1])
}

fn histogram(samples: &[Sample], chart: usize) -> Vec<Band> {
    let values = samples.iter().filter_map(|sample| Some((sample.charted[chart]?, sample)));
    let mut all = Distribution::new(decimals_needed(values.clone().map(|(value, _)| value)));
    values.clone().for_each(|(value, _)| all.add(value));
    let bars = all.bars(BARS).into_iter();
    let mut bands =
        Vec::from_iter(bars.map(|bar| Band { low: bar.low, high: bar.high, solvable: 0, kept: 0 }));
    for (value, sample) in values {
        let place = bands.partition_point(|band| band.low <= value).saturating_sub(1);
        bands[place].solvable += 1;
        bands[place].kept += u64::from(sample.kept.is_some());
    }
    bands
}
