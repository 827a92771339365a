//! Trickier or tighter variants of a designer's own level.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use engine::generate::{add_or_remove_wall, is_gap_at, mutate_freely};
use engine::grid::Pos;
use engine::level::{Level, Tile};
use engine::measure::Trickiness;
use engine::rng::Rng;
use engine::solve::{Objective, Region, Solver};

use super::anneal::{Annealer, Scored, states_to_mutate};
use crate::config::seed_or_random;
use crate::job::{Context, Error, Progress, Unit, parallel};
use crate::review::work_to_solve;

/// For each walk, the trickiness that a changed square has to earn: from a touch to a new level.
const PRICES: [f64; 4] = [2.0, 0.75, 0.3, 0.08];
/// The work of one walk, in the units of [`work_to_solve`], and its least and most tries.
const WORK: u64 = 25_000_000;
const TRIES: [u64; 2] = [100, 12_000];
/// The same work for each state of a level with mechanics.
const WORK_OF_A_STATE: u64 = 100;
/// About how much the trickiness of similar levels differs.
const SPREAD: f64 = 4.0;

/// What a variant is to be better at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Improvement {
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
    pub improvement: Improvement,
    /// The squares that must stay as they are.
    pub locked: HashSet<Pos>,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
}

impl VariantOptions {
    /// The defaults, for this kind of improvement.
    pub fn new(improvement: Improvement) -> Self {
        Self { improvement, locked: HashSet::new(), seed: None }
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
/// use keymaze::search::{VariantOptions, Improvement, variants};
///
/// let level = "S.K.D\n^#.##\n.####".parse()?;
/// let found = variants(&level, &VariantOptions::new(Improvement::Tighter), &Context::new())?;
/// assert_eq!(found[0].level.to_string(), "S.K.D\n.#.##\n.####\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn variants(
    level: &Level,
    options: &VariantOptions,
    context: &Context,
) -> Result<Vec<Variant>, Error> {
    let solver = context.solver();
    let seed = seed_or_random(options.seed)?;
    let title = || "the level".to_owned();
    let states = states_to_mutate(level, title, solver)?;
    let loose = looseness(level, solver);
    let tries =
        (WORK / work_to_solve(level).max(states * WORK_OF_A_STATE)).clamp(TRIES[0], TRIES[1]);
    let locked = &options.locked;
    let ended = AtomicU64::new(0);
    let progress =
        |done| context.progress(Progress::new(Unit::Walks, done, Some(PRICES.len() as u64)));
    let walk = |(number, price): (u64, f64)| {
        let rng = &mut Rng::new(seed, number);
        // The first only takes away, which is the least change that tightens.
        let tightener = Tightener { locked, tries: if number == 0 { 0 } else { tries }, context };
        let found = match options.improvement {
            Improvement::Trickier => trickier(level, locked, price, tries, rng, context),
            Improvement::Tighter => Some(tightener.tighten(level, rng))
                .filter(|tight| looseness(tight, solver).is_some_and(|left| Some(left) < loose)),
        };
        progress(ended.fetch_add(1, Ordering::Relaxed) + 1);
        found
    };
    progress(0);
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
    price: f64,
    tries: u64,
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
        let value = trickiness - price * differences(first, &level).count() as f64;
        Some(Scored { level, value })
    };
    let annealer = Annealer { mutate: &mutate, score: &score, context, spread: SPREAD };
    Some(annealer.climb(&score(first.clone())?, 1.0, tries, rng)?.level)
}

/// The most places to try for one piece.
const MOST_PLACES: u64 = 200;

/// How far a solvable level is from tight: its idle pieces, and then its floor out of reach.
fn looseness(level: &Level, solver: Solver) -> Option<[usize; 2]> {
    Some([solver.idle_pieces(level)?.len(), unreachable_floor(level).len()])
}

fn unreachable_floor(level: &Level) -> Vec<Pos> {
    // Floor that the player cannot reach may be there for a mover.
    if level.has_movers() {
        return Vec::new();
    }
    let Ok(region) = Region::of(level) else { return Vec::new() };
    let floor = level.size().positions().filter(|&pos| level.tile(pos) == Tile::Floor);
    floor.filter(|&pos| !region.contains(pos)).collect()
}

struct Tightener<'a> {
    locked: &'a HashSet<Pos>,
    /// How many places may be tried for all the pieces together.
    tries: u64,
    context: &'a Context,
}

impl Tightener<'_> {
    /// Each round leaves one idle piece fewer, or one piece fewer, so the rounds come to an end.
    fn tighten(&self, level: &Level, rng: &mut Rng) -> Level {
        let (mut level, mut tries) = (level.clone(), self.tries);
        while !self.context.is_cancelled() {
            let idle = self.idle(&level);
            let Some(pos) = rng.pick(&idle) else { break };
            let Some(without) = level.with_tiles(&[pos], Tile::Floor) else { break };
            let mut places = self.places(&without, level.tile(pos));
            rng.shuffle(&mut places);
            let mut untried = places.into_iter().take(tries.min(MOST_PLACES) as usize);
            let moved = untried.find_map(|place| {
                tries -= 1;
                let moved = without.with_tiles(&[place], level.tile(pos))?;
                let is_better = self.context.solver().steps(&moved).is_some()
                    && self.idle(&moved).len() < idle.len()
                    && unreachable_floor(&moved).len() <= unreachable_floor(&without).len();
                is_better.then_some(moved)
            });
            level = moved.unwrap_or(without);
        }
        let mut filled = unreachable_floor(&level);
        filled.retain(|pos| !self.locked.contains(pos));
        level.with_tiles(&filled, Tile::Wall).unwrap_or(level)
    }

    /// The idle pieces that may be touched.
    fn idle(&self, level: &Level) -> Vec<Pos> {
        let idle = self.context.solver().idle_pieces(level).unwrap_or_default();
        idle.iter().copied().filter(|pos| !self.locked.contains(pos)).collect()
    }

    /// Where `piece` might matter: on the route, or in a wall that could hide a shortcut. A gate
    /// looks like one only between two walls.
    fn places(&self, level: &Level, piece: Tile) -> Vec<Pos> {
        let Ok(best) = self.context.solver().solve(level, Objective::Shortest) else {
            return Vec::new();
        };
        let walked: HashSet<_> = level.replay(&best.route).squares.into_iter().collect();
        let suits = |&pos: &Pos| match level.tile(pos) {
            Tile::Floor => walked.contains(&pos) && (piece.is_hazard() || is_gap_at(level, pos)),
            Tile::Wall => is_gap_at(level, pos),
            _ => false,
        };
        level.size().positions().filter(|pos| !self.locked.contains(pos)).filter(suits).collect()
    }
}
