//! Keeping look-alikes out without comparing every pair.
//!
//! Say two near sets differ in at most `d` squares. Deal the grid's squares into more than `d / 2`
//! piles, and in some pile the two differ by one square or none. So each set is filed under a hash
//! of each of its piles, and a newcomer looks up its own piles, as they are and with each square
//! flipped. It is compared only with the sets found, and no near one is missed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::footprint::{Aspect, Footprint, Squares};
use super::spacing::Distance;
use crate::level::{Level, LevelId};
use crate::solve::Solver;

/// Up to this many levels, the closest pair is sought among all pairs.
const EVERY_PAIR: usize = 1_000;

#[derive(Clone)]
struct Index {
    least: f64,
    sets: Vec<Squares>,
    by_pile: HashMap<u64, Vec<u32>>,
    /// For each number of piles in use, the sizes of the sets that were dealt so.
    dealings: BTreeMap<u32, RangeInclusive<u32>>,
}

impl Index {
    fn new(Distance(least): Distance) -> Self {
        Self { least, sets: Vec::new(), by_pile: HashMap::new(), dealings: BTreeMap::new() }
    }

    /// Over half the squares by which a set of `count` can differ from one that is too near:
    /// `d < least * (count + other)`, and `other <= count + d`.
    fn piles(&self, count: u32) -> u32 {
        (self.least * f64::from(count) / (1.0 - self.least) + 1.0 + 1e-9) as u32
    }

    /// Past this the piles are too small to tell sets apart, and a plain scan is faster.
    fn is_scan(&self) -> bool {
        self.least >= 1.0 / 3.0
    }

    fn add(&mut self, set: Squares) {
        if !self.is_scan() && self.least > 0.0 {
            let piles = self.piles(set.count);
            for hash in pile_hashes(&set, piles) {
                self.by_pile.entry(hash).or_default().push(self.sets.len() as u32);
            }
            let counts = self.dealings.entry(piles).or_insert(set.count..=set.count);
            *counts = set.count.min(*counts.start())..=set.count.max(*counts.end());
        }
        self.sets.push(set);
    }

    /// The numbers of all the sets that might be too near to one, given in all its `turns`.
    fn suspects(&self, turns: &[Squares]) -> Vec<u32> {
        if self.is_scan() {
            return (0..self.sets.len() as u32).collect();
        }
        let mut suspects = Vec::new();
        for (&piles, counts) in &self.dealings {
            let is_alike = |set: &&Squares| {
                set.count.abs_diff(set.count.clamp(*counts.start(), *counts.end())) < 2 * piles
            };
            for set in turns.iter().filter(is_alike) {
                let hashes = pile_hashes(set, piles);
                let flipped = (0..set.size.squares())
                    .map(|index| deal(index, piles))
                    .map(|(pile, hash)| hashes[pile] ^ hash);
                suspects.extend(
                    hashes
                        .iter()
                        .copied()
                        .chain(flipped)
                        .filter_map(|hash| self.by_pile.get(&hash))
                        .flatten(),
                );
            }
        }
        suspects.sort_unstable();
        suspects.dedup();
        suspects
    }

    fn has_near(&self, set: &Squares) -> bool {
        let turns = set.turns();
        self.suspects(&turns)
            .into_iter()
            .any(|other| self.sets[other as usize].distance(&turns) < self.least)
    }
}

/// The pile that the square at `index` belongs to, and the square's share of that pile's hash.
fn deal(index: usize, piles: u32) -> (usize, u64) {
    let hash = xxh3_64_with_seed(&(index as u32).to_le_bytes(), 0);
    ((((hash >> 32) * u64::from(piles)) >> 32) as usize, hash)
}

fn pile_hashes(set: &Squares, piles: u32) -> Vec<u64> {
    let mut hashes: Vec<_> =
        (0..piles).map(|pile| xxh3_64_with_seed(&pile.to_le_bytes(), piles.into())).collect();
    for (pile, hash) in set.indices().map(|index| deal(index, piles)) {
        hashes[pile] ^= hash;
    }
    hashes
}

/// The levels that a new one must differ from.
#[derive(Clone)]
pub struct Variety {
    solver: Solver,
    ids: HashSet<LevelId>,
    indices: [Index; 2],
}

impl Variety {
    /// `least` is by [`Aspect`].
    pub fn new(least: [Distance; 2], solver: Solver) -> Self {
        Self { solver, ids: HashSet::new(), indices: least.map(Index::new) }
    }

    pub fn add(&mut self, level: &Level) {
        self.insert(Footprint::of(level, self.solver));
    }

    pub fn allows(&self, level: &Level) -> bool {
        self.is_new(&Footprint::of(level, self.solver))
    }

    /// Adds the level if it is allowed, and tells whether it was.
    pub fn admit(&mut self, level: &Level) -> bool {
        let footprint = Footprint::of(level, self.solver);
        let is_new = self.is_new(&footprint);
        if is_new {
            self.insert(footprint);
        }
        is_new
    }

    fn is_new(&self, footprint: &Footprint) -> bool {
        let mut aspects = self.indices.iter().zip(&footprint.squares);
        !self.ids.contains(&footprint.id) && !aspects.any(|(index, set)| index.has_near(set))
    }

    fn insert(&mut self, footprint: Footprint) {
        self.ids.insert(footprint.id);
        for (index, set) in self.indices.iter_mut().zip(footprint.squares) {
            index.add(set);
        }
    }
}

/// The two levels of a pack that are nearest in one aspect.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// The aspect.
    pub aspect: Aspect,
    /// The slot of one.
    pub first: u64,
    /// The slot of the other.
    pub second: u64,
    /// Their distance, from 0 to 1.
    pub distance: f64,
    /// Whether all pairs were compared. If not, it is the nearest of the pairs that could have been nearer than the limit.
    pub of_every_pair: bool,
}

pub fn closest_pairs(levels: &[&Level], least: [Distance; 2], solver: Solver) -> Vec<Pair> {
    let footprints: Vec<_> = levels.iter().map(|level| Footprint::of(level, solver)).collect();
    let closest = |aspect: Aspect| {
        let mut index = Index::new(if levels.len() <= EVERY_PAIR {
            Distance(1.0)
        } else {
            least[aspect as usize]
        });
        let mut best: Option<(f64, usize, usize)> = None;
        for (second, footprint) in footprints.iter().enumerate() {
            let set = &footprint.squares[aspect as usize];
            let turns = set.turns();
            for first in index.suspects(&turns).into_iter().map(|first| first as usize) {
                let distance = index.sets[first].distance(&turns);
                if best.is_none_or(|(least, ..)| distance < least) {
                    best = Some((distance, first, second));
                }
            }
            index.add(set.clone());
        }
        let (distance, first, second) = best?;
        let [first, second] =
            [first, second].map(|place| levels[place].labels().index.unwrap_or(0));
        Some(Pair {
            aspect,
            first,
            second,
            distance: crate::stats::tidy(distance),
            of_every_pair: index.is_scan(),
        })
    };
    Aspect::BOTH.into_iter().filter_map(closest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Recipe;
    use crate::rng::Rng;

    #[test]
    fn the_index_misses_no_near_set_and_skips_most_far_ones() {
        let (recipe, rng) = (Recipe::preset("classic").unwrap(), &mut Rng::new(1, 0));
        let originals = (0..).map(|index| recipe.level(1, index).unwrap());
        let originals: Vec<_> =
            originals.filter(|level| Solver::new().steps(level).is_some()).take(300).collect();
        let mut vary =
            |level: &Level| (0..8).fold(level.clone(), |l, _| recipe.mutate(&l, rng).unwrap_or(l));
        let variants: Vec<_> = originals.iter().map(&mut vary).collect();

        for (aspect, least) in [(Aspect::Layout, 0.05), (Aspect::Route, 0.1)] {
            let set = |level| Footprint::of(level, Solver::new()).squares[aspect as usize].clone();
            let mut index = Index::new(Distance(least));
            originals.iter().for_each(|level| index.add(set(level)));
            let (mut near, mut compared) = (0, 0);
            for variant in variants.iter().map(set) {
                let turns = variant.turns();
                let by_scan = index.sets.iter().any(|other| other.distance(&turns) < least);
                assert_eq!(index.has_near(&variant), by_scan);
                (near, compared) =
                    (near + usize::from(by_scan), compared + index.suspects(&turns).len());
            }
            assert!(
                near >= 10 && compared < 300 * 300 / 10,
                "{aspect:?}: {near} near, {compared} compared"
            );
        }
    }
}
