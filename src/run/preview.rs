//! A quick look at what a recipe makes, and the config that makes just those levels again.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;

use super::settings::RunSettings;
use crate::batch::{parse_condition, parse_formula};
use crate::config::{self, Config, RecipeOptions, settle_seed};
use crate::expr::{Condition, Formula, Rejections};
use crate::generate::{Recipe, RecipeError};
use crate::job::{Context, Error, Notice, OptionError, Progress, Unit, parallel};
use crate::level::Level;
use crate::measure::Measured;
use crate::search::{Scorer, decimals_needed};
use crate::stats::Distribution;

/// The most squares of one level, and of all together, since all are held.
const MOST_SQUARES: usize = 16_384;
const MOST_IN_ALL: usize = 30_000_000;
/// The default sample, in quick evaluations, and its least and greatest number of levels.
const SAMPLE: u64 = 300_000;
const USUAL_COUNTS: [u64; 2] = [48, 2_000];
const BARS: usize = 24;

/// What to look at.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PreviewOptions {
    /// What levels to make. A setting that no chosen algorithm uses is dropped, and a file's `[run]`
    /// gives the next three unless they are given here.
    pub recipe: RecipeOptions,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
    /// Levels to make: as many as take a moment.
    pub count: Option<u64>,
    /// An expression that a level must meet to be kept.
    pub condition: Option<String>,
    /// The columns or expressions to chart.
    pub charts: Vec<String>,
    /// One to sort the levels by, least first: their index.
    pub sort: Option<String>,
}

/// The first levels of a seed.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Preview {
    /// Their recipe.
    pub recipe: Recipe,
    /// Their seed.
    pub seed: u64,
    /// How many were made.
    pub count: u64,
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
    let run = RunSettings::from_sections(&config.sections).map_err(config.fault())?;
    let Config { recipe, sections, .. } = config;
    if sections.contains_key("chapter") {
        context.notice(Notice::ChaptersIgnored);
    }
    let seed = settle_seed(options.seed.or(run.seed))?;
    let source = options.condition.clone().or(run.condition);
    let condition = parse_condition(source.as_deref())?;
    let charts = options.charts.iter().map(|chart| parse_formula("chart", chart));
    let charts: Vec<_> = charts.collect::<Result<_, _>>()?;
    let sort = options.sort.as_deref().map(|sort| parse_formula("sort", sort)).transpose()?;

    let most = (MOST_IN_ALL / recipe.size().squares().max(300)) as u64;
    let count = match options.count.or(run.count.filter(|&count| count <= most)) {
        Some(count) if (1..=most).contains(&count) => count,
        Some(_) => return Err(OptionError::OutOfRange("count", 1..=most).into()),
        None => usual_count(&recipe, charts.iter().chain(&sort), &condition, context).min(most),
    };

    let made = AtomicU64::new(0);
    let measure = |index| -> Option<Result<Sample, RecipeError>> {
        if context.is_cancelled() {
            return None;
        }
        let level = recipe.level_of_run(seed, index);
        let done = made.fetch_add(1, Ordering::Relaxed) + 1;
        context.progress(Progress::new(Unit::Levels, done, Some(count)));
        level
            .map(|level| Sample::of(level, &condition, &charts, sort.as_ref(), context))
            .transpose()
    };
    let samples = parallel::scope(context, || parallel::filter_map(0..count, measure))?;
    context.stop_if_cancelled()?;
    let mut samples: Vec<_> = samples.into_iter().collect::<Result<_, _>>()?;

    let mut rejections = Rejections::default();
    samples.iter().for_each(|sample| rejections.merge(&sample.rejections));
    let rank = |sample: &Sample| sample.rank.unwrap_or(f64::INFINITY);
    samples.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    Ok(Preview {
        solvable: samples.len() as u64,
        rejections: condition.explain(&rejections),
        histograms: (0..charts.len()).map(|chart| histogram(&samples, chart)).collect(),
        kept: samples.into_iter().filter_map(|sample| sample.kept).collect(),
        condition: source,
        recipe,
        seed,
        count,
    })
}

impl Preview {
    /// A config file with which `generate` keeps the same levels.
    pub fn config_text(&self) -> String {
        let mut run = toml::Table::new();
        run.insert("seed".into(), (self.seed as i64).into());
        run.insert("count".into(), (self.count as i64).into());
        run.extend(self.condition.clone().map(|condition| ("where".into(), condition.into())));
        let sections = toml::Table::from_iter([("run".to_owned(), run.into())]);
        config::text("A recipe for `keymaze generate --config`.", &self.recipe, &sections)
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
        let (measured, mut rejections) =
            (Measured::new(&level, context.solver()), Default::default());
        measured.tour()?;
        let is_kept = condition.admits(&measured, &mut rejections);
        let charted = charts.iter().map(|chart| chart.eval(&measured)).collect();
        let rank = sort.and_then(|sort| sort.eval(&measured));
        Some(Self { kept: is_kept.then_some(level), charted, rank, rejections })
    }
}

fn usual_count<'a>(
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
    figures.map(affordable).min().unwrap_or(SAMPLE).clamp(USUAL_COUNTS[0], USUAL_COUNTS[1])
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
