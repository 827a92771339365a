//! Finding near sets of squares without comparing every pair.
//!
//! Say two near sets differ in at most `d` squares. Deal the grid's squares into more than `d / 2`
//! piles, and in some pile the two differ by one square or none. So each set is filed under a hash
//! of each of its piles, and a newcomer looks up its own piles, as they are and with each square
//! flipped. It is compared only with the sets found, and no near one is missed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::footprint::Squares;
use super::spacing::Distance;

#[derive(Clone)]
pub struct Index {
    least: f64,
    is_scan: bool,
    sets: Vec<Squares>,
    by_pile: FxHashMap<u64, Vec<u32>>,
    /// For each number of piles in use, the sizes of the sets that were dealt so.
    dealings: BTreeMap<u32, RangeInclusive<u32>>,
}

impl Index {
    /// One that is made for a `few_lookups` files nothing, and compares with every set.
    pub fn new(Distance(least): Distance, few_lookups: bool) -> Self {
        // From a third up the piles are too small to tell sets apart, and a plain scan is faster.
        let is_scan = few_lookups || least >= 1.0 / 3.0;
        Self {
            least,
            is_scan,
            sets: Vec::new(),
            by_pile: FxHashMap::default(),
            dealings: BTreeMap::new(),
        }
    }

    /// Over half the squares by which a set of `count` can differ from one that is too near:
    /// `d < least * (count + other)`, and `other <= count + d`.
    fn piles(&self, count: u32) -> u32 {
        (self.least * f64::from(count) / (1.0 - self.least) + 1.0 + 1e-9) as u32
    }

    pub fn add(&mut self, set: Squares) {
        if !self.is_scan && self.least > 0.0 {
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
        if self.is_scan {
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

    /// The number and the distance of each set that is compared with `set`. No near one is left out.
    pub fn compared(&self, set: &Squares) -> impl Iterator<Item = (usize, f64)> {
        let turns = set.turns();
        let others = self.suspects(&turns).into_iter().map(|other| other as usize);
        others.map(move |other| (other, self.sets[other].distance(&turns)))
    }

    /// The first set that is too near to `set`.
    pub fn near(&self, set: &Squares) -> Option<(usize, f64)> {
        self.compared(set).find(|&(_, distance)| distance < self.least)
    }

    pub fn compares_all(&self) -> bool {
        self.is_scan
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

#[cfg(test)]
mod tests {
    use engine::generate::Recipe;
    use engine::level::Level;
    use engine::rng::Rng;
    use engine::solve::Solver;

    use super::*;
    use crate::search::footprint::{Aspect, Footprint};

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
            let mut index = Index::new(Distance(least), false);
            originals.iter().for_each(|level| index.add(set(level)));
            let (mut near, mut compared) = (0, 0);
            for variant in variants.iter().map(set) {
                let turns = variant.turns();
                let by_scan = index.sets.iter().any(|other| other.distance(&turns) < least);
                assert_eq!(index.near(&variant).is_some(), by_scan);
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
