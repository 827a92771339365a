//! Scoring levels, and simulated annealing over small changes that keep a level's look.

use engine::expr::{Condition, Formula};
use engine::generate::Recipe;
use engine::grid::Size;
use engine::level::Level;
use engine::measure::{COLUMNS, Effort, Measured, TrickinessVersion};
use engine::rng::Rng;
use engine::solve::Solver;
use serde::{Serialize, Serializer};

use crate::batch::{parse_condition, parse_formula, plain_only_column};
use crate::job::{Context, InputError, OptionError, parallel};
use crate::review::StateCounts;
use crate::stats::Distribution;

pub struct Scorer {
    pub by: Formula,
    pub condition: Condition,
    /// Once its monitor cancels, searches end at once and their results mean nothing.
    pub context: Context,
}

/// A solvable level, with the value that a search gave it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Scored {
    /// The level. It is serialised as its text.
    #[serde(serialize_with = "as_text")]
    pub level: Level,
    /// Its value.
    pub value: f64,
}

fn as_text<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(level)
}

impl Scorer {
    /// `by` is the expression that `option` gave.
    pub fn new(
        option: &'static str,
        by: &str,
        condition: Option<&str>,
        context: &Context,
    ) -> Result<Self, OptionError> {
        let by = parse_formula(option, by)?;
        let condition = parse_condition(condition)?;
        Ok(Self { by, condition, context: context.clone() })
    }

    /// `None` for a level that is unsolvable, fails the condition or has no value.
    pub fn score(&self, level: Level) -> Option<Scored> {
        let measured = Measured::new(&level, self.context.meter());
        if self.condition.is_empty() && self.by.effort() == Effort::Route as u8 {
            measured.find_route();
        }
        if measured.steps().is_none() || !self.condition.holds(&measured) {
            return None;
        }
        let value = self.by.eval(&measured)? + 0.0;
        Some(Scored { level, value })
    }

    /// The column that it ranks by and that `level` lacks because of its mechanics, if there is one.
    pub fn missing_column(&self, level: &Level) -> Option<&'static str> {
        let is_old = self.context.meter().trickiness == TrickinessVersion::One;
        let mut names = self.by.variables().into_iter().map(|place| COLUMNS[place].name);
        let old_trickiness = names.find(|&name| is_old && name == "trickiness");
        plain_only_column(&self.by).or(old_trickiness).filter(|_| !level.is_plain())
    }

    /// A solvable level with how far it is from meeting the condition.
    pub fn shortfall(&self, level: Level) -> Option<Scored> {
        let measured = Measured::new(&level, self.context.meter());
        measured.steps()?;
        let value = self.condition.shortfall(&measured);
        Some(Scored { level, value })
    }

    /// How many changes to levels of `recipe` take about as long to score as `quick` evaluations.
    pub fn changes(&self, quick: u64, recipe: &Recipe) -> u64 {
        self.at_cost(quick, recipe.size(), recipe.mutation_cost())
    }

    /// Like [`changes`](Self::changes), for levels that are made afresh.
    pub fn samples(&self, quick: u64, recipe: &Recipe) -> u64 {
        self.at_cost(quick, recipe.size(), recipe.level_cost())
    }

    /// How many evaluations on levels of `size` take about as long as `quick` ones that only count
    /// steps at 20x15. Default budgets are scaled so, without a clock. The `cost` of getting
    /// each level is in the same units.
    pub fn at_cost(&self, quick: u64, size: Size, cost: u64) -> u64 {
        let weight = [1, 1, 3, 10, 200][usize::from(self.by.effort().max(self.condition.effort()))];
        (quick / weight.max(cost) / (size.squares() as u64 / 300).max(1)).max(8)
    }
}

/// The most states of a level with mechanics that a search starts from, as it solves every change.
const MOST_STATES: u64 = 50_000;

/// The states that each change to `level` takes to judge; none on a plain level. Fails unless it can
/// be won, and is small enough to be solved over and over.
pub fn states_to_mutate(
    level: &Level,
    title: impl Fn() -> String,
    solver: Solver,
) -> Result<u64, InputError> {
    let measured = Measured::new(level, solver);
    if let Some(reason) = measured.reason() {
        return Err(InputError::Unsolvable(title(), reason));
    }
    if level.is_plain() {
        return Ok(0);
    }
    let states = StateCounts::of(&measured).map(|counts| counts.states);
    let states = states.filter(|&states| states <= MOST_STATES);
    states.ok_or_else(|| InputError::TooManyStatesToMutate(title(), MOST_STATES))
}

/// The first temperature, as a share of how much the values of random levels spread.
const HEAT: f64 = 0.15;
/// The quick evaluations that [`approach`] spends on choosing where to start, and by default on one walk.
const SAMPLE: u64 = 6_000;
const BUDGET: u64 = 1_000_000;
/// The stretches of a walk to a condition, in 64ths of its budget. It ends after one with no gain.
const STRETCHES: [u64; 4] = [1, 3, 12, 48];
const LAST_SHORT_STRETCH: u64 = STRETCHES[1];
/// If none of the first walks succeeds, the condition is taken to be out of reach.
const FIRST_WALKS: usize = 4;

/// Makes one small change, if this attempt at one applies.
pub type Mutate<'a> = dyn Fn(&Level, &mut Rng) -> Option<Level> + Sync + 'a;

pub struct Annealer<'a> {
    pub mutate: &'a Mutate<'a>,
    /// A level's value, if it may be moved to.
    pub score: &'a (dyn Fn(Level) -> Option<Scored> + Sync),
    pub context: &'a Context,
    /// The standard deviation of random levels' values.
    pub spread: f64,
}

impl Annealer<'_> {
    /// Walks from `start` towards less `loss` for `budget` tries. `visit` sees `start` and every
    /// level moved to, and ends the walk by returning false.
    pub fn walk(
        &self,
        start: Scored,
        budget: u64,
        rng: &mut Rng,
        loss: &dyn Fn(f64) -> f64,
        visit: &mut dyn FnMut(&Scored) -> bool,
    ) {
        let (mut here, mut left) = (start, budget);
        let mut going = visit(&here);
        while going && left > 0 && !self.context.is_cancelled() {
            let temperature = self.spread * HEAT * left as f64 / budget as f64;
            left -= 1;
            let next = (self.mutate)(&here.level, rng).and_then(self.score);
            if let Some(next) = next
                && loss(next.value) - loss(here.value) <= temperature * halvings(rng)
            {
                here = next;
                going = visit(&here);
            }
        }
    }

    /// The best level of one walk, if any beats `start`. `sign` is 1 to maximise and -1 to minimise.
    pub fn climb(&self, start: &Scored, sign: f64, budget: u64, rng: &mut Rng) -> Option<Scored> {
        let mut best = None;
        self.walk(start.clone(), budget, rng, &|value| -sign * value, &mut |here| {
            if sign * here.value > sign * best.as_ref().unwrap_or(start).value {
                best = Some(here.clone());
            }
            true
        });
        best
    }
}

/// Nearly `-log2` of a uniform draw, without a logarithm, whose last bit differs between platforms.
fn halvings(rng: &mut Rng) -> f64 {
    let bits = rng.bits();
    f64::from(bits.leading_zeros()) + f64::from(bits as u16) / 65_536.0
}

/// Up to `wanted` levels of `recipe`, mutated until they meet the scorer's condition, which random
/// ones seldom or never do. Each `round` gives other ones.
pub fn approach(
    recipe: &Recipe,
    seed: u64,
    round: u64,
    wanted: u64,
    budget: Option<u64>,
    scorer: &Scorer,
) -> Vec<Scored> {
    let seed = Rng::new(seed, 1 << 62 | round).bits();
    let sample = |index| {
        if scorer.context.is_cancelled() {
            return None;
        }
        scorer.shortfall(recipe.level(seed, index).ok()?)
    };
    let mut starts =
        parallel::filter_map(0..scorer.samples(SAMPLE, recipe).max(2 * wanted), sample);
    let mut shortfalls = Distribution::coarse(3);
    for start in &starts {
        shortfalls.add(start.value);
    }
    starts.sort_by(|a, b| a.value.total_cmp(&b.value));
    starts.truncate(wanted as usize);

    let mutate = |level: &Level, rng: &mut Rng| recipe.mutate(level, rng);
    let spread = shortfalls.deviation().unwrap_or(0.0);
    let budget = budget.unwrap_or_else(|| scorer.changes(BUDGET, recipe));
    let walk = |(number, start): (u64, Scored)| {
        let rng = &mut Rng::new(seed, 1 << 63 | number);
        let mut level = walk_to_condition(scorer, &mutate, spread, start, budget, rng)?;
        level.labels_mut().index = None;
        scorer.score(level)
    };
    let mut first: Vec<_> = (0..).zip(starts).collect();
    let rest = first.split_off(FIRST_WALKS.min(first.len()));
    let mut found: Vec<_> = parallel::map(first, walk).into_iter().flatten().collect();
    if !found.is_empty() {
        found.extend(parallel::map(rest, walk).into_iter().flatten());
    }
    found
}

/// Anneals until the scorer's condition holds. `start` and `spread` are of shortfalls.
pub fn walk_to_condition(
    scorer: &Scorer,
    mutate: &Mutate,
    spread: f64,
    start: Scored,
    budget: u64,
    rng: &mut Rng,
) -> Option<Level> {
    walk_while_hopeful(scorer, mutate, spread, start, budget, rng, &mut |_| true)
}

/// Where a walk stands before its long stretches.
#[derive(Debug, Clone, Copy)]
pub struct Outlook {
    pub shortfall: f64,
    /// How much that fell in the last short stretch.
    pub gain: f64,
}

/// The same walk, which takes its long stretches only if it `is_hopeful`.
pub fn walk_while_hopeful(
    scorer: &Scorer,
    mutate: &Mutate,
    spread: f64,
    mut best: Scored,
    budget: u64,
    rng: &mut Rng,
    is_hopeful: &mut dyn FnMut(Outlook) -> bool,
) -> Option<Level> {
    let score = &|level| scorer.shortfall(level);
    let annealer = Annealer { mutate, score, context: &scorer.context, spread };
    for stretch in STRETCHES {
        let before = best.value;
        annealer.walk(best.clone(), budget / 64 * stretch, rng, &|value| value, &mut |here| {
            if here.value < best.value {
                best = here.clone();
            }
            best.value > 0.0
        });
        if best.value == 0.0 {
            return Some(best.level);
        }
        let outlook = Outlook { shortfall: best.value, gain: before - best.value };
        if best.value >= before || stretch == LAST_SHORT_STRETCH && !is_hopeful(outlook) {
            break;
        }
    }
    None
}
