//! Choosing a report's levels from any number: the extremes of each measure, and a sample of the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::level::Level;
use engine::solve::Reason;

use super::exhibit::{Exhibit, Figures, MEASURES, Rank};
use super::page::script_json;
use crate::job::parallel;

/// Up to so many levels are all shown. Of more, the sample is half as many.
const MOST_SHOWN_WHOLE: usize = 240;
const MOST_RANKED: usize = 10;
/// This keeps a report under 5 MB.
const MOST_BYTES: usize = 4_200_000;
/// A level of more squares cannot be made out in a gallery.
pub const LARGEST_SHOWN: usize = 65_536;

/// A level that may be shown.
pub struct Entrant {
    pub level: Level,
    /// Its place in the input.
    pub position: u64,
    pub file: Option<Arc<str>>,
    pub figures: Figures,
    pub reason: Option<Reason>,
}

#[derive(Default)]
pub struct Gallery {
    seen: u64,
    too_large: u64,
    solvable: u64,
    /// For each measure, the levels that were ranked by it.
    entered: [u64; MEASURES.len()],
    first: Vec<Arc<Entrant>>,
    /// The first level at each tenth of difficulty, and for each reason.
    by_difficulty: BTreeMap<(Option<u64>, Option<&'static str>), Arc<Entrant>>,
    /// For each measure, the least and the greatest levels, best first. Of equals, the earlier is.
    extremes: [[Vec<Arc<Entrant>>; 2]; MEASURES.len()],
}

/// The levels that were chosen, in the order of the input.
pub struct Shown {
    pub exhibits: Vec<Exhibit>,
    /// How many they were chosen from, and how many of those were too large.
    pub levels: u64,
    pub too_large: u64,
    /// How many of the least and of the greatest by each measure are there, unless all levels are.
    pub ranked: Option<usize>,
    /// The measures that any level has.
    pub measures: Vec<&'static str>,
    /// Those that some solvable level was not ranked by, each with the number that were.
    pub partly_ranked: BTreeMap<&'static str, u64>,
}

impl Gallery {
    pub fn add(&mut self, entrant: Entrant) {
        self.seen += 1;
        self.solvable += u64::from(entrant.reason.is_none());
        if entrant.level.size().squares() > LARGEST_SHOWN {
            self.too_large += 1;
            return;
        }
        let entrant = Arc::new(entrant);
        if self.first.len() <= MOST_SHOWN_WHOLE {
            self.first.push(Arc::clone(&entrant));
        }
        for (measure, ends) in self.extremes.iter_mut().enumerate() {
            let Some(value) = entrant.figures[measure] else { continue };
            self.entered[measure] += 1;
            for (sign, ranked) in [1.0, -1.0].into_iter().zip(ends) {
                let is_ahead = |other: &Arc<Entrant>| {
                    other.figures[measure].is_some_and(|other| sign * other <= sign * value)
                };
                if ranked.len() < MOST_RANKED || !ranked.last().is_some_and(is_ahead) {
                    ranked.insert(ranked.partition_point(is_ahead), Arc::clone(&entrant));
                    ranked.truncate(MOST_RANKED);
                }
            }
        }
        let kind = (entrant.figures[0].map(f64::to_bits), entrant.reason.map(Reason::name));
        self.by_difficulty.entry(kind).or_insert(entrant);
    }

    /// As many levels as fit, the extremes first, each made into an `exhibit`.
    pub fn finish(self, exhibit: impl Fn(&Entrant) -> Exhibit + Send + Sync) -> Shown {
        let is_few = self.first.len() <= MOST_SHOWN_WHOLE;
        let sample = if is_few { self.first.clone() } else { self.sample() };
        let all = self.extremes.iter().flatten().flatten().chain(&sample);
        let all = BTreeMap::from_iter(all.map(|entrant| (entrant.position, entrant)));
        let made = parallel::map(all.into_iter().collect(), |(position, entrant)| {
            (position, exhibit(entrant))
        });
        let mut exhibits = BTreeMap::from_iter(made);
        for (entrant, rank) in self.ranks() {
            exhibits.entry(entrant.position).and_modify(|exhibit| exhibit.ranks.push(rank));
        }

        let bytes = BTreeMap::from_iter(
            exhibits.iter().map(|(&position, it)| (position, script_json(it).len())),
        );
        let choice = |ranked: usize, sampled: usize| {
            let extremes =
                self.ranks().filter(|(_, rank)| rank.rank <= ranked).map(|(entrant, _)| entrant);
            let chosen = extremes.chain(evenly(&sample, sampled));
            let chosen = BTreeMap::from_iter(chosen.map(|it| (it.position, bytes[&it.position])));
            (chosen.values().sum::<usize>() <= MOST_BYTES).then_some((ranked, chosen))
        };
        let fewer_sampled = (0..=sample.len()).rev().map(|sampled| (MOST_RANKED, sampled));
        let mut choices = fewer_sampled.chain((0..MOST_RANKED).rev().map(|ranked| (ranked, 0)));
        let (ranked, chosen) =
            choices.find_map(|(ranked, sampled)| choice(ranked, sampled)).unwrap_or_default();

        exhibits.retain(|position, exhibit| {
            exhibit.ranks.retain(|rank| rank.rank <= ranked);
            chosen.contains_key(position)
        });
        let is_whole = exhibits.len() as u64 == self.seen - self.too_large;
        let measured = MEASURES.into_iter().zip(self.entered).filter(|&(_, count)| count > 0);
        Shown {
            exhibits: exhibits.into_values().collect(),
            levels: self.seen,
            too_large: self.too_large,
            ranked: if is_whole { None } else { Some(ranked) },
            measures: measured.clone().map(|(measure, _)| measure).collect(),
            partly_ranked: measured.filter(|&(_, count)| count < self.solvable).collect(),
        }
    }

    fn ranks(&self) -> impl Iterator<Item = (&Arc<Entrant>, Rank)> {
        MEASURES.into_iter().zip(&self.extremes).flat_map(|(measure, ends)| {
            [false, true].into_iter().zip(ends).flat_map(move |(is_greatest, ranked)| {
                (1..)
                    .zip(ranked)
                    .map(move |(rank, entrant)| (entrant, Rank { measure, is_greatest, rank }))
            })
        })
    }

    /// Levels from the whole range of difficulty.
    fn sample(&self) -> Vec<Arc<Entrant>> {
        let mut all: Vec<_> = self.by_difficulty.values().cloned().collect();
        // Large levels all rate near 100, and would leave the gallery nearly bare.
        let is_new = |entrant: &&Arc<Entrant>| {
            self.by_difficulty.values().all(|other| !Arc::ptr_eq(other, entrant))
        };
        let room = (MOST_SHOWN_WHOLE / 2).saturating_sub(all.len());
        all.extend(self.first.iter().filter(is_new).take(room).cloned());
        all.sort_by_key(|entrant| entrant.figures[0].map(f64::to_bits));
        evenly(&all, MOST_SHOWN_WHOLE / 2).cloned().collect()
    }
}

/// At most `count` of the `items`, spread from the first to the last.
fn evenly<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |n| &items[n * (items.len() - 1) / (count - 1).max(1)])
}
