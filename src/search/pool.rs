//! Levels to choose from by value, and ranges of values.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;
use std::ops::Bound::{Included, Unbounded};
use std::str::FromStr;

use engine::expr::number;
use engine::generate::{Recipe, RecipeError};
use engine::level::Level;
use engine::measure::Measured;

use super::anneal::{Scored, Scorer};
use crate::job::{Error, InputError, Notice, parallel};
use crate::stats::Distribution;
use crate::words::ValueError;

/// How many quick evaluations a sample may take, and the least that it has for each level wanted.
const SAMPLE: u64 = 60_000;
const SAMPLE_PER_LEVEL: u64 = 20;
/// A level with mechanics takes a search of its own, so their sample is only this many, and a quarter,
/// more than are wanted.
const SPARE_WITH_MECHANICS: u64 = 16;
/// A seed's own levels have indices under this.
const ADDED: u64 = 1 << 63;

/// A value, ordered. There is no NaN among them.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Key(f64);

impl Eq for Key {}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Copy)]
enum Supply<'a> {
    /// A level is made again when it is taken, so that only its value and index are held.
    Seed(&'a Recipe, u64),
    Given(&'a [Level]),
}

#[derive(Clone)]
pub struct Pool<'a> {
    supply: Supply<'a>,
    /// How many of the supply's levels have been scored.
    sampled: u64,
    /// Levels that a search added. Their indices have [`ADDED`] set.
    added: Vec<Level>,
    /// The levels with mechanics that were sampled, by index. They are few, and slow to make again.
    held: HashMap<u64, Level>,
    /// The value and index of each level not yet taken.
    left: BTreeSet<(Key, u64)>,
    pub values: Distribution,
    /// The digits after the point that the values need, up to 3.
    pub decimals: u8,
}

impl<'a> Pool<'a> {
    /// How many random levels of `recipe` are enough to find `wanted` among.
    pub fn sample_size(recipe: &Recipe, wanted: u64, scorer: &Scorer) -> u64 {
        if !recipe.mechanics().is_empty() {
            return wanted + wanted / 4 + SPARE_WITH_MECHANICS;
        }
        // A level that is slow to make is quicker to mutate than to make again.
        let per_level = if recipe.level_cost() > 1 { 2 } else { SAMPLE_PER_LEVEL };
        scorer.samples(SAMPLE, recipe).max(wanted * per_level)
    }

    /// The first `size` levels of a seed.
    pub fn sample(
        recipe: &'a Recipe,
        seed: u64,
        size: u64,
        scorer: &Scorer,
    ) -> Result<Self, RecipeError> {
        Self::new(Supply::Seed(recipe, seed)).grown_to(size, scorer)
    }

    /// Warns of the `levels` that are left out because of their mechanics.
    pub fn of(levels: &'a [Level], scorer: &Scorer) -> Result<Self, Error> {
        let pool = Self::new(Supply::Given(levels)).grown_to(levels.len() as u64, scorer)?;
        let taken = HashSet::<u64>::from_iter(pool.left.iter().map(|&(_, index)| index));
        let left_out =
            (0..).zip(levels).filter(|(index, it)| !it.is_plain() && !taken.contains(index));
        let left_out = Vec::from_iter(left_out.map(|(_, level)| level));
        let context = &scorer.context;
        if let Some(column) = left_out.first().and_then(|level| scorer.missing_column(level)) {
            if left_out.len() == levels.len() {
                return Err(InputError::PlainOnly("every level".into(), column).into());
            }
            context.notice(Notice::Unranked { column, levels: left_out.len() as u64 });
            return Ok(pool);
        }
        let is_undecided = |level| {
            !context.is_cancelled() && Measured::new(level, context.solver()).solvable().is_none()
        };
        let undecided = parallel::map(left_out, is_undecided).into_iter().map(u64::from).sum();
        if undecided > 0 {
            context.notice(Notice::Undecided(undecided));
        }
        Ok(pool)
    }

    fn new(supply: Supply<'a>) -> Self {
        Self {
            supply,
            sampled: 0,
            added: Vec::new(),
            held: HashMap::new(),
            left: BTreeSet::new(),
            values: Distribution::coarse(0),
            decimals: 0,
        }
    }

    /// With the supply's levels up to `size`.
    pub fn grown_to(mut self, size: u64, scorer: &Scorer) -> Result<Self, RecipeError> {
        let holds_levels = self.has_mechanics();
        let score = |index| {
            if scorer.context.is_cancelled() {
                return None;
            }
            match self.supply.level(index) {
                Ok(level) => {
                    let Scored { level, value } = scorer.score(level)?;
                    Some(Ok((Key(value), index, holds_levels.then(|| Box::new(level)))))
                }
                Err(error) => Some(Err(error)),
            }
        };
        let scored = parallel::filter_map(self.sampled..size, score);
        let scored: Vec<_> = scored.into_iter().collect::<Result<_, _>>()?;
        self.left.append(&mut scored.iter().map(|&(value, index, _)| (value, index)).collect());
        self.held.extend(scored.into_iter().filter_map(|(_, index, level)| Some((index, *level?))));
        self.sampled = size;
        self.summarise();
        Ok(self)
    }

    /// Adds levels that a search found.
    pub fn add(&mut self, levels: Vec<Scored>) {
        for Scored { level, value } in levels {
            self.left.insert((Key(value), ADDED | self.added.len() as u64));
            self.added.push(level);
        }
        self.summarise();
    }

    fn summarise(&mut self) {
        self.decimals = decimals_needed(self.left.iter().map(|&(Key(value), _)| value));
        self.values = Distribution::coarse(self.decimals);
        for (Key(value), _) in &self.left {
            self.values.add(*value);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.left.is_empty()
    }

    /// The recipe that more levels can be searched from, and its seed.
    pub fn origin(&self) -> Option<(&'a Recipe, u64)> {
        if let Supply::Seed(recipe, seed) = self.supply { Some((recipe, seed)) } else { None }
    }

    /// Whether its levels come from a recipe with mechanics.
    fn has_mechanics(&self) -> bool {
        self.origin().is_some_and(|(recipe, _)| !recipe.mechanics().is_empty())
    }

    /// What the supply yields: all of given levels, and of random ones all but the rarest.
    pub fn range(&self) -> Option<Span> {
        let rare = match self.origin() {
            None => 0,
            Some(_) if self.has_mechanics() => 5,
            Some(_) => 1,
        };
        Some(Span { low: self.values.percentile(rare)?, high: self.values.percentile(100 - rare)? })
    }

    /// How much the values vary; 1 if they all agree, which gives a search nothing to go by.
    pub fn spread(&self) -> f64 {
        self.values.deviation().filter(|&deviation| deviation > 0.0).unwrap_or(1.0)
    }

    /// The value left that is nearest to `value`.
    pub fn nearest(&self, value: f64) -> Option<f64> {
        self.find(value, |_| true).map(|(Key(found), _)| found)
    }

    /// Removes the level nearest to `value` among those whose value is `allowed`.
    pub fn take(&mut self, value: f64, allowed: impl Fn(f64) -> bool) -> Option<Scored> {
        let (Key(value), index) = self.left.take(&self.find(value, allowed)?)?;
        let level = match index.checked_sub(ADDED) {
            Some(place) => self.added[place as usize].clone(),
            None => self.held.remove(&index).or_else(|| self.supply.level(index).ok())?,
        };
        Some(Scored { level, value })
    }

    fn find(&self, value: f64, allowed: impl Fn(f64) -> bool) -> Option<(Key, u64)> {
        let below = self.left.range((Unbounded, Included((Key(value), 0)))).next_back();
        let above = self.left.range((Key(value), 0)..).next();
        let both = above.into_iter().chain(below).filter(|(Key(found), _)| allowed(*found));
        both.min_by_key(|(Key(found), _)| Key((found - value).abs())).copied()
    }
}

impl Supply<'_> {
    fn level(self, index: u64) -> Result<Level, RecipeError> {
        match self {
            Self::Seed(recipe, seed) => recipe.level(seed, index),
            Self::Given(levels) => Ok(levels[index as usize].clone()),
        }
    }
}

/// The digits after the point that `values` need, up to 3.
pub fn decimals_needed(values: impl Iterator<Item = f64> + Clone) -> u8 {
    let needs_more = |decimals: &u8| {
        let scale = f64::from(10_u32.pow((*decimals).into()));
        values.clone().any(|value| (value * scale - (value * scale).round()).abs() > 1e-6)
    };
    (0..3).take_while(needs_more).count() as u8
}

/// `20..85`, both ends included, or one number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span {
    /// The least value.
    pub low: f64,
    /// The greatest.
    pub high: f64,
}

impl Span {
    /// Beyond this, whole numbers cannot all be distinguished once they are scaled for rounding.
    pub(crate) const LARGEST: f64 = 1e15;

    /// Whether `value` is in it. It forgives the last bit, which sums of tenths do not keep.
    pub fn contains(self, value: f64) -> bool {
        self.low - 1e-9 <= value && value <= self.high + 1e-9
    }

    pub(crate) fn is_ordinary(self) -> bool {
        -Self::LARGEST < self.low && self.low <= self.high && self.high < Self::LARGEST
    }
}

impl FromStr for Span {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let span = number::real_range(text).map(|(low, high)| Self { low, high });
        span.filter(|span| span.is_ordinary()).ok_or_else(|| {
            ValueError::new(format!(
                "{text:?} is not a range; write LOW..HIGH with the lower first, such as 20..85"
            ))
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}..{}", self.low, self.high)
    }
}
