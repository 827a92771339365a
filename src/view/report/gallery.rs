//! Choosing a report's levels from any number: the extremes of each measure, and a sample of the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::grid::Pos;
use engine::level::{Level, text};
use engine::measure::{Measured, Rated};
use engine::solve::{Objective, Reason, Solver};
use serde::Serialize;
use serde_json::Map;

use crate::job::parallel;
use crate::view::page::{Card, script_json};

/// Up to so many levels are all shown. Of more, the sample is half as many.
const MOST_SHOWN_WHOLE: usize = 240;
const MOST_RANKED: usize = 10;
/// This keeps a report under 5 MB.
const MOST_BYTES: usize = 4_200_000;
/// A level of more squares cannot be made out in a gallery.
pub const LARGEST_SHOWN: usize = 65_536;

/// The columns that a gallery is sorted by.
pub const MEASURES: [&str; 9] = [
    "difficulty",
    "trickiness",
    "cheapest_cost",
    "safest_exposure",
    "steps",
    "keys",
    "exposure",
    "states",
    "doomed",
];
/// On a larger level, idle pieces take too long to find for a whole gallery.
const LARGEST_MARKED: usize = 16_384;

/// The column that holds par under `objective`.
pub fn par_column(objective: Objective) -> &'static str {
    match objective {
        Objective::Shortest => "steps",
        Objective::Cheapest => "cheapest_cost",
        Objective::Safest => "safest_exposure",
    }
}

/// A level's value of each of the [`MEASURES`].
pub type Figures = [Option<f64>; MEASURES.len()];

/// A level with its figures, which may come to be shown.
pub struct Surveyed {
    pub level: Level,
    /// Its place in the input.
    pub position: u64,
    pub file: Option<Arc<str>>,
    pub figures: Figures,
    /// It is shown, and not sorted by, as it orders levels as their trickiness does.
    pub surprise: Option<f64>,
    pub reason: Option<Reason>,
}

#[derive(Default)]
pub struct Gallery {
    seen: u64,
    too_large: u64,
    solvable: u64,
    /// For each measure, the levels that were ranked by it.
    ranked_counts: [u64; MEASURES.len()],
    first: Vec<Arc<Surveyed>>,
    /// The first level at each tenth of difficulty, and for each reason.
    by_difficulty: BTreeMap<(Option<u64>, Option<&'static str>), Arc<Surveyed>>,
    /// For each measure, the least and the greatest levels, best first. Of equals, the earlier is.
    extremes: [[Vec<Arc<Surveyed>>; 2]; MEASURES.len()],
}

/// The levels that were chosen, in the order of the input.
pub struct Shown {
    pub items: Vec<GalleryItem>,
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
    pub fn add(&mut self, surveyed: Surveyed) {
        self.seen += 1;
        self.solvable += u64::from(surveyed.reason.is_none());
        if surveyed.level.size().squares() > LARGEST_SHOWN {
            self.too_large += 1;
            return;
        }
        let surveyed = Arc::new(surveyed);
        if self.first.len() <= MOST_SHOWN_WHOLE {
            self.first.push(Arc::clone(&surveyed));
        }
        for (measure, ends) in self.extremes.iter_mut().enumerate() {
            let Some(value) = surveyed.figures[measure] else { continue };
            self.ranked_counts[measure] += 1;
            for (sign, ranked) in [1.0, -1.0].into_iter().zip(ends) {
                let is_ahead = |other: &Arc<Surveyed>| {
                    other.figures[measure].is_some_and(|other| sign * other <= sign * value)
                };
                if ranked.len() < MOST_RANKED || !ranked.last().is_some_and(is_ahead) {
                    ranked.insert(ranked.partition_point(is_ahead), Arc::clone(&surveyed));
                    ranked.truncate(MOST_RANKED);
                }
            }
        }
        let kind = (surveyed.figures[0].map(f64::to_bits), surveyed.reason.map(Reason::name));
        self.by_difficulty.entry(kind).or_insert(surveyed);
    }

    /// As many levels as fit, the extremes first, each converted by `to_item`.
    pub fn finish(self, to_item: impl Fn(&Surveyed) -> GalleryItem + Send + Sync) -> Shown {
        let is_few = self.first.len() <= MOST_SHOWN_WHOLE;
        let sample = if is_few { self.first.clone() } else { self.sample() };
        let all = self.extremes.iter().flatten().flatten().chain(&sample);
        let all = BTreeMap::from_iter(all.map(|surveyed| (surveyed.position, surveyed)));
        let made = parallel::map(all.into_iter().collect(), |(position, surveyed)| {
            (position, to_item(surveyed))
        });
        let mut items = BTreeMap::from_iter(made);
        for (surveyed, rank) in self.ranks() {
            items.entry(surveyed.position).and_modify(|item| item.ranks.push(rank));
        }

        let bytes = BTreeMap::from_iter(
            items.iter().map(|(&position, it)| (position, script_json(it).0.len())),
        );
        let choice = |ranked: usize, sampled: usize| {
            let extremes =
                self.ranks().filter(|(_, rank)| rank.rank <= ranked).map(|(surveyed, _)| surveyed);
            let chosen = extremes.chain(evenly(&sample, sampled));
            let chosen = BTreeMap::from_iter(chosen.map(|it| (it.position, bytes[&it.position])));
            (chosen.values().sum::<usize>() <= MOST_BYTES).then_some((ranked, chosen))
        };
        let fewer_sampled = (0..=sample.len()).rev().map(|sampled| (MOST_RANKED, sampled));
        let mut choices = fewer_sampled.chain((0..MOST_RANKED).rev().map(|ranked| (ranked, 0)));
        let (ranked, chosen) =
            choices.find_map(|(ranked, sampled)| choice(ranked, sampled)).unwrap_or_default();

        items.retain(|position, item| {
            item.ranks.retain(|rank| rank.rank <= ranked);
            chosen.contains_key(position)
        });
        let is_whole = items.len() as u64 == self.seen - self.too_large;
        let measured = MEASURES.into_iter().zip(self.ranked_counts).filter(|&(_, count)| count > 0);
        Shown {
            items: items.into_values().collect(),
            levels: self.seen,
            too_large: self.too_large,
            ranked: if is_whole { None } else { Some(ranked) },
            measures: measured.clone().map(|(measure, _)| measure).collect(),
            partly_ranked: measured.filter(|&(_, count)| count < self.solvable).collect(),
        }
    }

    fn ranks(&self) -> impl Iterator<Item = (&Arc<Surveyed>, Rank)> {
        MEASURES.into_iter().zip(&self.extremes).flat_map(|(measure, ends)| {
            [false, true].into_iter().zip(ends).flat_map(move |(is_greatest, ranked)| {
                (1..)
                    .zip(ranked)
                    .map(move |(rank, surveyed)| (surveyed, Rank { measure, is_greatest, rank }))
            })
        })
    }

    /// Levels from the whole range of difficulty.
    fn sample(&self) -> Vec<Arc<Surveyed>> {
        let mut all: Vec<_> = self.by_difficulty.values().cloned().collect();
        // Large levels all rate near 100, and would leave the gallery nearly bare.
        let is_new = |surveyed: &&Arc<Surveyed>| {
            self.by_difficulty.values().all(|other| !Arc::ptr_eq(other, surveyed))
        };
        let room = (MOST_SHOWN_WHOLE / 2).saturating_sub(all.len());
        all.extend(self.first.iter().filter(is_new).take(room).cloned());
        all.sort_by_key(|surveyed| surveyed.figures[0].map(f64::to_bits));
        evenly(&all, MOST_SHOWN_WHOLE / 2).cloned().collect()
    }
}

/// At most `count` of the `items`, spread from the first to the last.
fn evenly<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |n| &items[n * (items.len() - 1) / (count - 1).max(1)])
}

/// A level as the gallery shows it. `html/modules/gallery-item.js` describes its fields.
#[derive(Serialize)]
pub struct GalleryItem {
    #[serde(flatten)]
    card: Card,
    figures: Map<String, serde_json::Value>,
    tier: Option<&'static str>,
    pub ranks: Vec<Rank>,
    #[serde(flatten)]
    marks: Marks,
    header: String,
    command: Option<Command>,
}

/// The squares that are pointed out on a level.
#[derive(Default, Serialize)]
struct Marks {
    lures: Vec<usize>,
    idle: Vec<usize>,
    /// A sentence on those that were not looked for.
    unmarked: Option<String>,
}

impl Marks {
    fn of(measured: &Measured, solver: Solver) -> Self {
        let level = measured.level;
        let size = level.size();
        let squares = |places: &[Pos]| Vec::from_iter(places.iter().map(|&pos| size.index(pos)));
        let none = |why| Self {
            unmarked: Some(format!("No lures or idle pieces are marked: {why}.")),
            ..Self::default()
        };
        if level.objective() != Objective::Shortest {
            none("they are of the shortest route")
        } else if size.squares() > LARGEST_MARKED {
            none("the level is too large")
        } else if measured.reason().is_some() {
            Self::default()
        } else if let Some(found) = measured.challenge() {
            let idle = squares(&[found.idle_hazards, found.idle_gates].concat());
            Self { lures: squares(&found.lures), idle, unmarked: None }
        } else if let Some(idle) = solver.idle_pieces(level) {
            let unmarked = Some("No lures are marked: the level has mechanics.".into());
            Self { lures: Vec::new(), idle: squares(&idle), unmarked }
        } else {
            none("the level has too many states")
        }
    }
}

/// A place among all the levels, from 1.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rank {
    pub measure: &'static str,
    /// Whether it is counted from the greatest, and not from the least.
    pub is_greatest: bool,
    pub rank: usize,
}

/// A command line that prints one level.
#[derive(Serialize)]
pub struct Command {
    pub line: String,
    /// Whether it makes the level from its seed, and does not take it from a file.
    pub makes: bool,
}

impl GalleryItem {
    pub fn new(surveyed: &Surveyed, command: Option<Command>, solver: Solver) -> Self {
        let Surveyed { level, figures, surprise, .. } = surveyed;
        let measured = &Measured::new(level, solver);
        let rated = measured.rated();
        let mut header = Vec::new();
        text::write_fields(&mut header, level, rated.as_ref().map(Rated::rating));
        let named = MEASURES.into_iter().zip(*figures).chain([("surprise", *surprise)]);
        Self {
            card: Card::new(measured, rated.as_ref().map(|rated| &rated.route), measured.index()),
            figures: named.map(|(name, figure)| (name.into(), figure.into())).collect(),
            tier: rated.map(|rated| rated.difficulty.tier().name()),
            ranks: Vec::new(),
            marks: Marks::of(measured, solver),
            header: String::from_utf8_lossy(&header).into_owned(),
            command,
        }
    }
}
