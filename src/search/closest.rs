//! The most alike levels of a pack. A level's `index` is its slot.

use engine::level::Level;
use serde::{Deserialize, Serialize};

use super::footprint::{Aspect, Footprint};
use super::index::Index;
use super::spacing::Distance;
use crate::job::Context;
use crate::stats::tidy;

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
    /// Whether all pairs were compared. If not, it is the nearest of the pairs that could have been nearer than the limit.
    pub of_every_pair: bool,
}

impl Pair {
    fn new(aspect: Aspect, levels: [&Level; 2], distance: f64, of_every_pair: bool) -> Self {
        let [a, b] = levels.map(|level| level.labels().index.unwrap_or(0));
        Self { aspect, first: a.min(b), second: a.max(b), distance: tidy(distance), of_every_pair }
    }
}

/// The closest pair in each aspect. Once the monitor cancels, the result means nothing.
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
            let turns = set(newcomer).turns();
            for other in (0..levels.len()).filter(|&other| other != newcomer) {
                let distance = set(other).distance(&turns);
                if tidy(distance) < best.distance {
                    best = Pair::new(
                        pair.aspect,
                        [levels[newcomer], levels[other]],
                        distance,
                        pair.of_every_pair,
                    );
                }
            }
        }
        *pair = best;
    }
    Some(before)
}
