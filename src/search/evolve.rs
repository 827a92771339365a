//! The most extreme levels that a recipe can be mutated into.

use std::sync::atomic::{AtomicU64, Ordering};

use engine::generate::mutate_freely;
use engine::level::{Level, text};
use engine::measure::{Rated, rate};
use engine::rng::Rng;
use engine::solve::Solver;
use serde::Serialize;

use super::anneal::{Annealer, Scored, Scorer, approach, states_to_mutate, walk_to_condition};
use super::distance::{Distance, Spacing};
use super::pool::Pool;
use super::variety::Variety;
use crate::batch::Input;
use crate::config::{RecipeOptions, seed_or_random};
use crate::job::{Context, Error, InputError, OptionError, Progress, Unit, parallel};
use crate::review::describe;
use crate::stats::Distribution;

/// The default budget of the whole search, in quick evaluations.
const BUDGET: u64 = 4_000_000;
/// Walks beyond the levels wanted, so that an unlucky one or a look-alike can be dropped.
const SPARE_WALKS: usize = 3;

/// An expression over the columns, and which way to push it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// As great as can be.
    Maximize(String),
    /// As small as can be.
    Minimize(String),
}

/// What [`evolve`] searches for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct EvolveOptions {
    /// What makes one level better than another.
    pub goal: Goal,
    /// The levels to start from, whose size, amounts and look are kept.
    pub recipe: RecipeOptions,
    /// A designer's own levels to start from instead. Each keeps its size and its numbers of pieces.
    pub from: Input,
    /// Whether their walls stay where they are too.
    pub keep_walls: bool,
    /// Levels to find: 5.
    pub count: u16,
    /// An expression that every level must meet.
    pub condition: Option<String>,
    /// How unlike each other they must be.
    pub spacing: Spacing,
    /// Evaluations to search for in all: 4,000,000 for `steps` at 20x15, and fewer for measures that
    /// take longer and for larger grids.
    pub budget: Option<u64>,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
}

impl EvolveOptions {
    /// How many levels are found unless the options say otherwise.
    pub const DEFAULT_COUNT: u16 = 5;

    /// The defaults, towards `goal`.
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            recipe: RecipeOptions::default(),
            from: Input::default(),
            keep_walls: false,
            count: Self::DEFAULT_COUNT,
            condition: None,
            spacing: Spacing::default(),
            budget: None,
            seed: None,
        }
    }
}

/// What [`evolve`] found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct EvolveReport {
    /// The seed.
    pub seed: u64,
    /// The goal's expression.
    pub by: String,
    /// The levels, best first. There may be fewer than were asked for.
    pub levels: Vec<Scored>,
    /// The best value among the levels that the search started from.
    pub best_at_start: Option<f64>,
}

impl EvolveReport {
    /// The levels as text, each with its par and route.
    pub fn text(&self, solver: Solver) -> String {
        let mut dump = Vec::new();
        for Scored { level, .. } in &self.levels {
            text::write(&mut dump, level, rate(level, solver).as_ref().map(Rated::rating));
            dump.push(b'\n');
        }
        String::from_utf8_lossy(&dump).into_owned()
    }
}

/// Anneals a recipe's most extreme levels further, or a designer's own levels.
pub fn evolve(options: &EvolveOptions, context: &Context) -> Result<EvolveReport, Error> {
    let (option, by, sign) = match &options.goal {
        Goal::Maximize(by) => ("maximize", by, 1.0),
        Goal::Minimize(by) => ("minimize", by, -1.0),
    };
    let count = usize::from(options.count);
    let search = Evolution {
        scorer: Scorer::new(option, by, options.condition.as_deref(), context)?,
        seed: seed_or_random(options.seed)?,
        walks: count + count / 4 + SPARE_WALKS,
        sign,
        options,
    };
    let own = own_levels(options, &search.scorer)?;
    search.report_progress(0);
    let searched = parallel::scope(context, || {
        if own.levels.is_empty() { search.with_recipe() } else { Ok(search.with_levels(&own)) }
    })?;
    context.stop_if_cancelled()?;
    let (mut found, best_at_start) = searched?;

    search.sort_best_first(&mut found);
    let mut spacing = options.spacing;
    if options.keep_walls {
        spacing.layout.get_or_insert(Distance(0.0));
    }
    let mut variety = Variety::new(spacing.or_default(), Vec::new(), found.len(), context);
    let levels =
        found.into_iter().filter(|scored| variety.admit(&scored.level)).take(count).collect();
    Ok(EvolveReport {
        seed: search.seed,
        by: search.scorer.by.source().to_owned(),
        levels,
        best_at_start,
    })
}

/// The designer's levels to start from.
#[derive(Default)]
struct OwnLevels {
    levels: Vec<Level>,
    /// The most states that any with mechanics has.
    states: u64,
}

/// So many states take about as long to judge as a quick evaluation of a plain level.
const STATES_OF_AN_EVALUATION: u64 = 8;

fn own_levels(options: &EvolveOptions, scorer: &Scorer) -> Result<OwnLevels, Error> {
    let context = &scorer.context;
    if !options.from.sources.is_empty()
        && (options.recipe.shapes_levels() || options.recipe.config.is_some())
    {
        return Err(OptionError::RecipeBesideLevels.into());
    }
    let mut own = OwnLevels::default();
    let mut from = options.from.clone();
    from.options.closed_door = from.options.closed_door.or(options.recipe.closed_door());
    for entry in from.open(context)? {
        let entry = entry?;
        if let Some(column) = scorer.missing_column(&entry.level) {
            return Err(InputError::PlainOnly(describe(&entry), column).into());
        }
        let states = states_to_mutate(&entry.level, || describe(&entry), context.solver())?;
        own.states = own.states.max(states);
        own.levels.push(entry.level);
    }
    Ok(own)
}

struct Evolution<'a> {
    options: &'a EvolveOptions,
    scorer: Scorer,
    seed: u64,
    walks: usize,
    /// 1 to maximise, and -1 to minimise.
    sign: f64,
}

/// The end of each walk, and the best value at their starts.
type Ends = (Vec<Scored>, Option<f64>);

impl Evolution<'_> {
    fn with_recipe(&self) -> Result<Ends, Error> {
        let scorer = &self.scorer;
        let recipe = self.options.recipe.load(&scorer.context)?.recipe;
        let size = Pool::sample_size(&recipe, self.options.count.into(), scorer);
        let mut pool = Pool::sample(&recipe, self.seed, size, scorer)?;
        let best_at_start = pool.values.percentile(self.best_percentile());
        if pool.values.count() < self.options.count.into() && !scorer.condition.is_empty() {
            let each = self.options.budget.map(|budget| budget / self.walks as u64);
            pool.add(approach(&recipe, self.seed, 0, self.walks as u64, each, scorer));
        }
        let extreme = pool.values.percentile(self.best_percentile());
        let starts =
            std::iter::from_fn(|| pool.take(extreme?, |_| true)).take(self.walks).collect();
        let annealer = Annealer {
            mutate: &|level, rng| recipe.mutate(level, rng),
            score: &|level| scorer.score(level),
            context: &scorer.context,
            spread: pool.spread(),
        };
        let budget = self.options.budget.unwrap_or_else(|| scorer.changes(BUDGET, &recipe));
        Ok((self.climb_all(&annealer, starts, budget), best_at_start))
    }

    /// The walks take the best of the `own` levels in turn.
    fn with_levels(&self, OwnLevels { levels: own, states }: &OwnLevels) -> Ends {
        let cost = (states / STATES_OF_AN_EVALUATION).max(1);
        let scorer = &self.scorer;
        let budget =
            self.options.budget.unwrap_or_else(|| scorer.at_cost(BUDGET, own[0].size(), cost));
        let mutate =
            &|level: &Level, rng: &mut Rng| mutate_freely(level, self.options.keep_walls, rng);
        let mut starts: Vec<_> =
            own.iter().filter_map(|level| scorer.score(level.clone())).collect();
        self.sort_best_first(&mut starts);
        let best_at_start = starts.first().map(|best| best.value);
        if starts.is_empty() {
            let walk = |(number, level): (u64, &Level)| {
                let start = scorer.shortfall(level.clone())?;
                let rng = &mut Rng::new(self.seed, 1 << 62 | number);
                let each = budget / self.walks as u64;
                scorer.score(walk_to_condition(scorer, mutate, 0.0, start, each, rng)?)
            };
            let tries = (0..).zip(own.iter().cycle().take(self.walks)).collect();
            starts.extend(parallel::map(tries, walk).into_iter().flatten());
        }
        let score = &|level| scorer.score(level);
        let mut annealer = Annealer { mutate, score, context: &scorer.context, spread: 0.0 };
        annealer.spread =
            starts.first().map_or(0.0, |start| spread_around(&annealer, start, self.seed));
        let starts = starts.iter().cycle().take(self.walks).cloned().collect();
        (self.climb_all(&annealer, starts, budget), best_at_start)
    }

    fn climb_all(&self, annealer: &Annealer, starts: Vec<Scored>, budget: u64) -> Vec<Scored> {
        let ended = AtomicU64::new(0);
        parallel::map((0..).zip(starts).collect(), |(number, start): (u64, _)| {
            let rng = &mut Rng::new(self.seed, 1 << 63 | number);
            let mut better = annealer.climb(&start, self.sign, budget / self.walks as u64, rng);
            if let Some(better) = &mut better {
                // The seed no longer makes it.
                better.level.labels_mut().index = None;
            }
            let mut best = better.unwrap_or(start);
            best.level.refresh_par(annealer.context.solver());
            self.report_progress(ended.fetch_add(1, Ordering::Relaxed) + 1);
            best
        })
    }

    fn sort_best_first(&self, levels: &mut [Scored]) {
        levels.sort_by(|a, b| (self.sign * b.value).total_cmp(&(self.sign * a.value)));
    }

    fn best_percentile(&self) -> u64 {
        if self.sign > 0.0 { 100 } else { 0 }
    }

    fn report_progress(&self, ended: u64) {
        self.scorer.context.progress(Progress::new(Unit::Walks, ended, Some(self.walks as u64)));
    }
}

/// How much the values vary on a short aimless walk from `start`. One level has no spread of its own.
fn spread_around(annealer: &Annealer, start: &Scored, seed: u64) -> f64 {
    const STEPS: u64 = 200;
    let mut values = Distribution::coarse(3);
    annealer.walk(start.clone(), STEPS, &mut Rng::new(seed, 1 << 61), &|_| 0.0, &mut |here| {
        values.add(here.value);
        true
    });
    values.deviation().unwrap_or(0.0)
}
