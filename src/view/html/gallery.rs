//! Levels as the pages' script takes them, and a sample of any number of them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::level::ClosedDoor;
use crate::measure::Measured;

/// These keep a report under 5 MB.
const MOST_CARDS: usize = 240;
const MOST_BYTES: usize = 3_500_000;
const LARGEST_LEVEL: usize = 65_536;
const LONGEST_NAME: usize = 120;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    name: String,
    id: String,
    rows: Vec<String>,
    door_blocks: bool,
    keys: usize,
    reason: Option<&'static str>,
    route: Option<String>,
    exposure: Option<u64>,
    difficulty: Option<f64>,
    tier: Option<&'static str>,
}

impl Card {
    pub fn of(measured: &Measured) -> Self {
        let (level, route, difficulty) = (measured.level, measured.route(), measured.difficulty());
        let name = level.name().map(|name| name.chars().take(LONGEST_NAME).collect());
        Self {
            name: name.unwrap_or_else(|| format!("Level {}", measured.index())),
            id: measured.id().to_string(),
            rows: level.rows().collect(),
            door_blocks: level.closed_door() == ClosedDoor::Blocks,
            keys: level.keys().len(),
            reason: measured.reason().map(|reason| reason.name()),
            route: route.map(|route| route.to_string()),
            exposure: measured.tour().map(|tour| tour.figures.exposure),
            difficulty: difficulty.map(|difficulty| difficulty.value()),
            tier: difficulty.map(|difficulty| difficulty.tier().name()),
        }
    }

    /// Like [`of`](Self::of), unless the level is too large to be made out in a gallery.
    pub fn for_gallery(measured: &Measured) -> Option<Self> {
        (measured.level.size().squares() <= LARGEST_LEVEL).then(|| Self::of(measured))
    }

    /// At least its length as JSON.
    fn bytes(&self) -> usize {
        let rows: usize = self.rows.iter().map(|row| row.len() + 3).sum();
        rows + self.route.as_ref().map_or(0, String::len) + self.name.len() * 6 + 200
    }
}

/// All the levels while they are few, and otherwise some from the whole range of difficulty.
#[derive(Default)]
pub struct Gallery {
    pub seen: u64,
    first: Vec<Card>,
    /// The first level at each tenth of difficulty, and for each reason.
    by_difficulty: BTreeMap<(Option<u64>, Option<&'static str>), Card>,
}

impl Gallery {
    pub fn add(&mut self, card: Option<Card>) {
        self.seen += 1;
        let Some(card) = card else { return };
        if self.first.len() <= MOST_CARDS {
            self.first.push(card.clone());
        }
        self.by_difficulty.entry((card.difficulty.map(f64::to_bits), card.reason)).or_insert(card);
    }

    pub fn finish(self) -> Vec<Card> {
        let fits = |cards: &[Card]| {
            cards.len() <= MOST_CARDS && cards.iter().map(Card::bytes).sum::<usize>() <= MOST_BYTES
        };
        if fits(&self.first) {
            return self.first;
        }
        let mut all: Vec<_> = self.by_difficulty.into_values().collect();
        // Large levels all rate near 100, and would leave the gallery nearly bare.
        let others: Vec<_> = self
            .first
            .into_iter()
            .filter(|card| all.iter().all(|other| other.id != card.id))
            .collect();
        all.extend(others.into_iter().take((MOST_CARDS / 2).saturating_sub(all.len())));
        all.sort_by_key(|card| card.difficulty.map(f64::to_bits));
        let evenly = |count: usize| {
            (0..count)
                .map(|n| all[n * (all.len() - 1) / (count - 1).max(1)].clone())
                .collect::<Vec<_>>()
        };
        (1..=all.len().min(MOST_CARDS / 2))
            .rev()
            .map(evenly)
            .find(|cards| fits(cards))
            .unwrap_or_default()
    }
}
