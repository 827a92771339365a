//! A few reworkings of a designer's own level, to take or leave.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use engine::generate::{add_or_remove_wall, mutate_freely};
use engine::grid::Pos;
use engine::level::Level;
use engine::measure::Trickiness;
use engine::rng::Rng;

use super::anneal::Annealer;
use super::scorer::Scored;
use super::tighten::{Tightener, looseness};
use crate::config::settle_seed;
use crate::job::{Context, Error, InputError, Progress, Unit, parallel};
use crate::review::work_to_solve;

/// For each walk, the trickiness that a changed square has to earn: from a touch to a new level.
const PRICES: [f64; 4] = [4.0, 1.5, 0.6, 0.15];
/// The work of one walk, in the units of [`work_to_solve`], and its least and most tries.
const WORK: u64 = 25_000_000;
const TRIES: [u64; 2] = [100, 12_000];
/// About how much the trickiness of like levels differs.
const SPREAD: f64 = 8.0;

/// What a variant is to be better at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wish {
    /// A greater [`Trickiness`]. Pieces and walls move, and walls come and go.
    Trickier,
    /// Fewer idle hazards and gates, and less floor out of reach. Idle pieces move to where they
    /// matter or else go, and that floor becomes wall.
    Tighter,
}

/// What [`variants`] searches for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct VariantOptions {
    /// What is to be better.
    pub wish: Wish,
    /// The squares that must stay as they are.
    pub locked: HashSet<Pos>,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
}

impl VariantOptions {
    /// The defaults, towards `wish`.
    pub fn new(wish: Wish) -> Self {
        Self { wish, locked: HashSet::new(), seed: None }
    }
}

/// A level that is better than the one that it came from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Variant {
    /// The level, which is solvable and has the first one's labels and costs.
    pub level: Level,
    /// The squares that differ, in reading order.
    pub changed: Vec<Pos>,
}

/// Up to four different variants of a solvable `level`, the least changed first.
///
/// ```
/// use keymaze::job::Context;
/// use keymaze::search::{VariantOptions, Wish, variants};
///
/// let level = "S.K.D\n^#.##\n.####".parse()?;
/// let found = variants(&level, &VariantOptions::new(Wish::Tighter), &Context::new())?;
/// assert_eq!(found[0].level.to_string(), "S.K.D\n.#.##\n.####\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn variants(
    level: &Level,
    options: &VariantOptions,
    context: &Context,
) -> Result<Vec<Variant>, Error> {
    let (solver, seed) = (context.solver(), settle_seed(options.seed)?);
    let Some(loose) = looseness(level, solver) else {
        return Err(InputError::Unsolvable("the level".into(), solver.reason(level)).into());
    };
    let tries = (WORK / work_to_solve(level)).clamp(TRIES[0], TRIES[1]);
    let (locked, ended) = (&options.locked, AtomicU64::new(0));
    let tell = |done| context.progress(Progress::new(Unit::Walks, done, Some(PRICES.len() as u64)));
    let walk = |(number, price): (u64, f64)| {
        let rng = &mut Rng::new(seed, number);
        // The first only takes away, which is the least change that tightens.
        let tightener = Tightener { locked, tries: if number == 0 { 0 } else { tries }, context };
        let found = match options.wish {
            Wish::Trickier => trickier(level, locked, (price, tries), rng, context),
            Wish::Tighter => Some(tightener.tighten(level, rng))
                .filter(|tight| looseness(tight, solver).is_some_and(|left| left < loose)),
        };
        tell(ended.fetch_add(1, Ordering::Relaxed) + 1);
        found
    };
    tell(0);
    let found = parallel::scope(context, || parallel::map((0..).zip(PRICES).collect(), walk))?;
    context.stop_if_cancelled()?;

    let mut variants = Vec::<Variant>::new();
    for new in found.into_iter().flatten() {
        if variants.iter().all(|known| known.level != new) {
            variants.push(Variant { changed: differences(level, &new).collect(), level: new });
        }
    }
    variants.sort_by_key(|variant| variant.changed.len());
    Ok(variants)
}

fn differences(old: &Level, new: &Level) -> impl Iterator<Item = Pos> {
    let squares = old.tiles().iter().zip(new.tiles()).enumerate();
    squares.filter(|(_, (old, new))| old != new).map(|(square, _)| old.size().pos(square))
}

/// The best level of one walk, where each changed square counts `price` against its trickiness.
fn trickier(
    first: &Level,
    locked: &HashSet<Pos>,
    (price, tries): (f64, u64),
    rng: &mut Rng,
    context: &Context,
) -> Option<Level> {
    let mutate = |level: &Level, rng: &mut Rng| {
        let next = if rng.chance(1, 4) {
            add_or_remove_wall(level, rng)
        } else {
            mutate_freely(level, false, rng)
        };
        next.filter(|next| !differences(level, next).any(|pos| locked.contains(&pos)))
    };
    let score = |level: Level| {
        let trickiness = Trickiness::of(&level, context.solver())?.value();
        Some(Scored {
            value: trickiness - price * differences(first, &level).count() as f64,
            level,
        })
    };
    let annealer = Annealer { mutate: &mutate, score: &score, context, spread: SPREAD };
    let start = score(first.clone())?;
    let (mut best_value, mut best) = (start.value, None);
    let keep_best = |here: &Scored| {
        if here.value > best_value {
            (best_value, best) = (here.value, Some(here.level.clone()));
        }
        true
    };
    annealer.walk(start, tries, rng, |value| -value, keep_best);
    best
}
