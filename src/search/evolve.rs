//! The most extreme levels that a recipe can be bent to.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;

use super::anneal::Annealer;
use super::pool::Pool;
use super::scorer::{Scored, Scorer};
use super::spacing::Spacing;
use super::variety::Variety;
use crate::config::{RecipeOptions, settle_seed};
use crate::job::{Context, Error, Progress, Unit, parallel};
use crate::level::text;
use crate::measure::{Rated, rate};
use crate::rng::Rng;
use crate::solve::Solver;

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

/// Anneals a recipe's most extreme levels further.
pub fn evolve(options: &EvolveOptions, context: &Context) -> Result<EvolveReport, Error> {
    let (option, by, sign) = match &options.goal {
        Goal::Maximize(by) => ("maximize", by, 1.0),
        Goal::Minimize(by) => ("minimize", by, -1.0),
    };
    let scorer = Scorer::new(option, by, options.condition.as_deref(), context)?;
    let (recipe, count) = (options.recipe.load(context)?.recipe, usize::from(options.count));
    let seed = settle_seed(options.seed)?;
    let walks = count + count / 4 + SPARE_WALKS;
    let tell = |ended| context.progress(Progress::new(Unit::Walks, ended, Some(walks as u64)));

    tell(0);
    let search = || -> Result<_, Error> {
        let mut pool = Pool::sample(&recipe, seed, count, &scorer)?;
        let extreme = pool.values.percentile(if sign > 0.0 { 100 } else { 0 });
        let annealer = Annealer { recipe: &recipe, scorer: &scorer, spread: pool.spread() };
        let starts = std::iter::from_fn(|| pool.take(extreme?, |_| true)).take(walks);
        let budget = options.budget.unwrap_or_else(|| scorer.affordable(BUDGET, recipe.size()));
        let ended = AtomicU64::new(0);
        let found = parallel::map((0..).zip(starts).collect(), |(number, start): (u64, _)| {
            let rng = &mut Rng::new(seed, 1 << 63 | number);
            let best = climb(&annealer, start, sign, budget / walks as u64, rng);
            tell(ended.fetch_add(1, Ordering::Relaxed) + 1);
            best
        });
        Ok((found, extreme))
    };
    let searched = parallel::scope(context, search)?;
    context.stop_if_cancelled()?;
    let (mut found, best_at_start) = searched?;

    found.sort_by(|a, b| (sign * b.value).total_cmp(&(sign * a.value)));
    let mut variety = Variety::new(options.spacing.or_default(), context.solver());
    let levels =
        found.into_iter().filter(|scored| variety.admit(&scored.level)).take(count).collect();
    Ok(EvolveReport { seed, by: scorer.by.source().to_owned(), levels, best_at_start })
}

/// The best level that one walk comes across. `sign` is 1 to maximise and -1 to minimise.
fn climb(annealer: &Annealer, start: Scored, sign: f64, budget: u64, rng: &mut Rng) -> Scored {
    let mut best = start.clone();
    let keep_best = |here: &Scored| {
        if sign * here.value > sign * best.value {
            best = here.clone();
            best.level.labels_mut().index = None;
        }
        true
    };
    annealer.walk(start, budget, rng, |value| -sign * value, keep_best);
    best
}
