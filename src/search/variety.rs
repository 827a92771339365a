//! Keeping look-alikes out of a set of levels, and finding its closest pair.

use std::collections::HashMap;

use engine::level::{Level, LevelId};
use serde::{Deserialize, Serialize};

use super::distance::{Aspect, Distance, Footprint, Index};
use crate::job::Context;
use crate::stats::round_figure;

/// To look this many levels up, comparing each with all is quicker than to build an index.
const FEW_LOOKUPS: usize = 64;

/// The levels that a new one must differ from, numbered from 0 as they are added.
#[derive(Clone)]
pub struct Variety {
    context: Context,
    numbers: HashMap<LevelId, usize>,
    levels: usize,
    indices: [Index; 2],
}

/// How a level is too similar to an earlier one.
pub struct Similarity {
    /// The earlier one's number.
    pub other: usize,
    /// In which aspect and at what distance, unless they are the same level.
    pub near: Option<(Aspect, f64)>,
}

impl Variety {
    /// Of the `known` levels, for about so many `newcomers`. `least` is by [`Aspect`].
    pub fn new(
        least: [Distance; 2],
        known: Vec<Footprint>,
        newcomers: usize,
        context: &Context,
    ) -> Self {
        let indices = least.map(|least| Index::new(least, newcomers <= FEW_LOOKUPS));
        let mut variety =
            Self { context: context.clone(), numbers: HashMap::new(), levels: 0, indices };
        for footprint in known {
            variety.insert(footprint);
        }
        variety
    }

    /// Whether the call that it serves was cancelled. One look-up in a large pack takes long.
    pub fn is_cancelled(&self) -> bool {
        self.context.is_cancelled()
    }

    pub fn allows(&self, level: &Level) -> bool {
        self.similarity(&Footprint::of(level, self.context.solver())).is_none()
    }

    /// Adds the level if it is allowed, and returns whether it was.
    pub fn admit(&mut self, level: &Level) -> bool {
        let footprint = Footprint::of(level, self.context.solver());
        let is_new = self.similarity(&footprint).is_none();
        if is_new {
            self.insert(footprint);
        }
        is_new
    }

    /// Adds the level, and returns how it is too similar to another, if it is.
    pub fn add_anyway(&mut self, level: &Level) -> Option<Similarity> {
        let footprint = Footprint::of(level, self.context.solver());
        let similarity = self.similarity(&footprint);
        self.insert(footprint);
        similarity
    }

    fn similarity(&self, footprint: &Footprint) -> Option<Similarity> {
        if let Some(&other) = self.numbers.get(&footprint.id) {
            return Some(Similarity { other, near: None });
        }
        Aspect::BOTH.into_iter().find_map(|aspect| {
            let (other, distance) =
                self.indices[aspect as usize].near(&footprint.squares[aspect as usize])?;
            Some(Similarity { other, near: Some((aspect, distance)) })
        })
    }

    fn insert(&mut self, footprint: Footprint) {
        self.numbers.entry(footprint.id).or_insert(self.levels);
        self.levels += 1;
        for (index, set) in self.indices.iter_mut().zip(footprint.squares) {
            index.add(set);
        }
    }
}

/// Up to this many levels, the closest pair is sought among all pairs.
const EVERY_PAIR: usize = 1_000;

/// The two levels of a pack that are nearest in one aspect.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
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
    /// Whether all pairs were compared. If not, it is the nearest of those that could have been
    /// nearer than the limit.
    pub of_every_pair: bool,
}

impl Pair {
    fn new(aspect: Aspect, levels: [&Level; 2], distance: f64, of_every_pair: bool) -> Self {
        let [a, b] = levels.map(|level| level.labels().index.unwrap_or(0));
        Self {
            aspect,
            first: a.min(b),
            second: a.max(b),
            distance: round_figure(distance),
            of_every_pair,
        }
    }
}

/// The closest pair in each aspect. A level's `index` is its slot.
/// Once the monitor cancels, the result means nothing.
pub fn closest_pairs(levels: &[&Level], least: [Distance; 2], context: &Context) -> Vec<Pair> {
    let footprints = Footprint::of_each(levels.to_vec(), context);
    let closest = |aspect: Aspect| {
        let mut index = Index::new(least[aspect as usize], levels.len() <= EVERY_PAIR);
        let mut best: Option<(f64, [usize; 2])> = None;
        for (second, footprint) in
            footprints.iter().enumerate().take_while(|_| !context.is_cancelled())
        {
            let set = &footprint.squares[aspect as usize];
            for (first, distance) in index.compared(set) {
                if best.is_none_or(|(least, _)| distance < least) {
                    best = Some((distance, [first, second]));
                }
            }
            index.add(set.clone());
        }
        let (distance, places) = best?;
        Some(Pair::new(aspect, places.map(|place| levels[place]), distance, index.compares_all()))
    };
    Aspect::BOTH.into_iter().filter_map(closest).collect()
}

/// Like [`closest_pairs`], if the pairs were `before` until the `newcomers` joined, and that saves
/// time. The levels' `footprints` are asked for only if they are needed.
pub fn closest_pairs_since(
    levels: &[&Level],
    footprints: impl FnOnce() -> Vec<Footprint>,
    newcomers: &[usize],
    mut before: Vec<Pair>,
    context: &Context,
) -> Option<Vec<Pair>> {
    if levels.len() <= EVERY_PAIR || newcomers.len() > EVERY_PAIR {
        return None;
    }
    if newcomers.is_empty() {
        return Some(before);
    }
    let footprints = footprints();
    for pair in &mut before {
        let set = |place: usize| &footprints[place].squares[pair.aspect as usize];
        let mut best = *pair;
        for &newcomer in newcomers.iter().take_while(|_| !context.is_cancelled()) {
            let orientations = set(newcomer).orientations();
            for other in (0..levels.len()).filter(|&other| other != newcomer) {
                let distance = set(other).distance(&orientations);
                if round_figure(distance) < best.distance {
                    let both = [levels[newcomer], levels[other]];
                    best = Pair::new(pair.aspect, both, distance, pair.of_every_pair);
                }
            }
        }
        *pair = best;
    }
    Some(before)
}
