//! How alike two levels are, and an index that finds the near ones among many.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use engine::expr::number;
use engine::grid::{Pos, Size, set_bits};
use engine::level::{Level, LevelId, Mechanic, Orientation, Tile};
use engine::solve::{Objective, Solver};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::job::{Context, parallel};
use crate::words::ValueError;

/// The share of two levels' squares that differ, from 0 to 1. Written `0.05` or `5%`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Distance(pub(super) f64);

impl Distance {
    /// `share` as a distance, if it is from 0 to 1.
    pub fn new(share: f64) -> Option<Self> {
        (0.0..=1.0).contains(&share).then_some(Self(share))
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.0
    }
}

impl FromStr for Distance {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        number::share(text)
            .map(Self)
            .ok_or_else(|| ValueError::new("write a share from 0 to 1, such as 0.05 or 5%"))
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The least distances between any two levels. Random levels differ several times as much as the
/// defaults ask, so those turn few away.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Spacing {
    /// Between their walls, traps and enemies: 5%.
    pub layout: Option<Distance>,
    /// Between their shortest routes: 10%.
    pub route: Option<Distance>,
}

impl Spacing {
    /// By [`Aspect`](super::Aspect).
    pub(crate) fn or_default(self) -> [Distance; 2] {
        [self.layout.unwrap_or(Distance(0.05)), self.route.unwrap_or(Distance(0.1))]
    }
}

/// A way in which two levels can look alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aspect {
    /// The walls, traps and enemies; and the arrows, locks, movers and the floor beside ice.
    Layout,
    /// The squares that the shortest route stands on.
    Route,
}

impl Aspect {
    pub(super) const BOTH: [Self; 2] = [Self::Layout, Self::Route];

    /// `layout` or `route`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Layout => "layout",
            Self::Route => "route",
        }
    }
}

/// A set of squares of a level in its canonical orientation.
#[derive(Clone)]
pub struct Squares {
    pub size: Size,
    pub count: u32,
    words: Vec<u64>,
    /// The orientations in which its level plays the same. Those that only mirror it come first.
    turns: Vec<Orientation>,
}

impl Squares {
    fn of(level: &Level, squares: impl Iterator<Item = Pos>) -> Self {
        Self { turns: level.orientations().collect(), ..Self::new(level.size(), squares) }
    }

    fn new(size: Size, squares: impl Iterator<Item = Pos>) -> Self {
        let mut words = vec![0_u64; size.squares().div_ceil(64)];
        for index in squares.map(|pos| size.index(pos)) {
            words[index / 64] |= 1 << (index % 64);
        }
        Self {
            size,
            count: words.iter().map(|word| word.count_ones()).sum(),
            words,
            turns: Vec::new(),
        }
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(place, &word)| set_bits(word).map(move |bit| place * 64 + bit))
    }

    /// The set in every orientation of its level.
    pub fn orientations(&self) -> Vec<Self> {
        let size = self.size;
        let oriented = |orientation: &Orientation| {
            Self::new(size, self.indices().map(|i| orientation.pos(size, size.pos(i))))
        };
        self.turns.iter().map(oriented).collect()
    }

    /// The share of the two sets' squares that the other set lacks, at its least over `orientations`:
    /// 0 for equal sets, and 1 for sets with nothing in common or on different grids.
    pub fn distance(&self, orientations: &[Self]) -> f64 {
        let Some(other) = orientations.first().filter(|other| other.size == self.size) else {
            return 1.0;
        };
        let differing = |orientation: &Self| {
            orientation
                .words
                .iter()
                .zip(&self.words)
                .map(|(a, b)| (a ^ b).count_ones())
                .sum::<u32>()
        };
        // Only the orientations that both levels have count, so that the distance is symmetric.
        f64::from(orientations.iter().take(self.turns.len()).map(differing).min().unwrap_or(0))
            / f64::from((self.count + other.count).max(1))
    }
}

/// What makes two levels look alike: where their obstacles stand, and where their routes go.
#[derive(Clone)]
pub struct Footprint {
    pub id: LevelId,
    /// By [`Aspect`].
    pub squares: [Squares; 2],
}

impl Footprint {
    pub fn of_each(levels: Vec<&Level>, context: &Context) -> Vec<Self> {
        parallel::map(levels, |level| Self::of(level, context.solver()))
    }

    pub fn of(level: &Level, solver: Solver) -> Self {
        let canonical = level.canonical();
        let level = &*canonical.level;
        let route =
            solver.solve(level, Objective::Shortest).map(|best| best.route).unwrap_or_default();
        let layout =
            Squares::of(level, level.size().positions().filter(|&pos| shapes_layout(level, pos)));
        let route =
            Squares::of(level, level.replay(&route).squares.into_iter().chain([level.start()]));
        Self { id: canonical.id(), squares: [layout, route] }
    }
}

/// Ice is the ground of its level, so there it is the floor that stands out.
fn shapes_layout(level: &Level, pos: Pos) -> bool {
    match level.tile(pos) {
        tile if level.is_plain() => tile.is_obstacle(),
        Tile::Floor => level.size().neighbours(pos).any(|side| level.tile(side) == Tile::Ice),
        Tile::Ice | Tile::SmallKey => false,
        tile => tile.is_obstacle() || Mechanic::of(tile).is_some(),
    }
}

/// Finds near sets of squares without comparing every pair.
///
/// Say two near sets differ in at most `d` squares. Split the grid's squares into more than `d / 2`
/// buckets, and in some bucket the two differ by one square or none. So each set is stored under a
/// hash of each of its buckets, and a new one looks up its own buckets, as they are and with each
/// square flipped. It is compared only with the sets found, and no near one is missed.
#[derive(Clone)]
pub struct Index {
    least: f64,
    is_scan: bool,
    sets: Vec<Squares>,
    by_bucket: FxHashMap<u64, Vec<u32>>,
    /// For each number of buckets in use, the sizes of the sets that were split into that many.
    set_sizes: BTreeMap<u32, RangeInclusive<u32>>,
}

impl Index {
    /// One that is made for `few_lookups` stores no hashes, and compares with every set.
    pub fn new(Distance(least): Distance, few_lookups: bool) -> Self {
        // From a third up the buckets are too small to separate sets, and a plain scan is faster.
        let is_scan = few_lookups || least >= 1.0 / 3.0;
        Self {
            least,
            is_scan,
            sets: Vec::new(),
            by_bucket: FxHashMap::default(),
            set_sizes: BTreeMap::new(),
        }
    }

    /// Over half the squares by which a set of `count` can differ from one that is too near:
    /// `d < least * (count + other)`, and `other <= count + d`.
    fn buckets(&self, count: u32) -> u32 {
        (self.least * f64::from(count) / (1.0 - self.least) + 1.0 + 1e-9) as u32
    }

    pub fn add(&mut self, set: Squares) {
        if !self.is_scan && self.least > 0.0 {
            let buckets = self.buckets(set.count);
            for hash in bucket_hashes(&set, buckets) {
                self.by_bucket.entry(hash).or_default().push(self.sets.len() as u32);
            }
            let counts = self.set_sizes.entry(buckets).or_insert(set.count..=set.count);
            *counts = set.count.min(*counts.start())..=set.count.max(*counts.end());
        }
        self.sets.push(set);
    }

    /// The numbers of all the sets that might be too near to one, given in all its `orientations`.
    fn candidates(&self, orientations: &[Squares]) -> Vec<u32> {
        if self.is_scan {
            return (0..self.sets.len() as u32).collect();
        }
        let mut candidates = Vec::new();
        for (&buckets, counts) in &self.set_sizes {
            let is_alike = |set: &&Squares| {
                set.count.abs_diff(set.count.clamp(*counts.start(), *counts.end())) < 2 * buckets
            };
            for set in orientations.iter().filter(is_alike) {
                let hashes = bucket_hashes(set, buckets);
                let flipped = (0..set.size.squares())
                    .map(|index| bucket_of(index, buckets))
                    .map(|(bucket, hash)| hashes[bucket] ^ hash);
                let keys = hashes.iter().copied().chain(flipped);
                candidates.extend(keys.filter_map(|hash| self.by_bucket.get(&hash)).flatten());
            }
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }

    /// The number and the distance of each set that is compared with `set`. No near one is left out.
    pub fn compared(&self, set: &Squares) -> impl Iterator<Item = (usize, f64)> {
        let orientations = set.orientations();
        let others = self.candidates(&orientations).into_iter().map(|other| other as usize);
        others.map(move |other| (other, self.sets[other].distance(&orientations)))
    }

    /// The first set that is too near to `set`.
    pub fn near(&self, set: &Squares) -> Option<(usize, f64)> {
        self.compared(set).find(|&(_, distance)| distance < self.least)
    }

    pub fn compares_all(&self) -> bool {
        self.is_scan
    }
}

/// The bucket that the square at `index` belongs to, and the square's share of that bucket's hash.
fn bucket_of(index: usize, buckets: u32) -> (usize, u64) {
    let hash = xxh3_64_with_seed(&(index as u32).to_le_bytes(), 0);
    ((((hash >> 32) * u64::from(buckets)) >> 32) as usize, hash)
}

fn bucket_hashes(set: &Squares, buckets: u32) -> Vec<u64> {
    let mut hashes: Vec<_> = (0..buckets)
        .map(|bucket| xxh3_64_with_seed(&bucket.to_le_bytes(), buckets.into()))
        .collect();
    for (bucket, hash) in set.indices().map(|index| bucket_of(index, buckets)) {
        hashes[bucket] ^= hash;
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

    #[test]
    fn the_index_misses_no_near_set_and_skips_most_far_ones() {
        let recipe = Recipe::preset("classic").unwrap();
        let rng = &mut Rng::new(1, 0);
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
                let orientations = variant.orientations();
                let by_scan = index.sets.iter().any(|other| other.distance(&orientations) < least);
                assert_eq!(index.near(&variant).is_some(), by_scan);
                (near, compared) =
                    (near + usize::from(by_scan), compared + index.candidates(&orientations).len());
            }
            assert!(
                near >= 10 && compared < 300 * 300 / 10,
                "{aspect:?}: {near} near, {compared} compared"
            );
        }
    }
}
