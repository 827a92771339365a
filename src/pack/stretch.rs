//! The size that each slot of a chapter is to have, and the recipe for it.

use std::ops::Range;

use engine::generate::{Recipe, RecipeError};
use engine::grid::Size;

use super::project::Chapter;
use crate::config::SizeRange;
use crate::job::parallel;
use crate::search::{Pool, Scorer};

/// The least levels to sample for a stretch, beyond one for each of its slots.
const SPARE_LEVELS: u64 = 5;

/// Slots in a row that have one size, some of them empty or yet to be added.
pub struct Stretch {
    /// In their chapter.
    pub places: Range<usize>,
    pub recipe: Recipe,
    /// How many levels they lack.
    pub lacking: u64,
}

impl Stretch {
    /// Those of `chapter`, in order. Unless its sizes grow, the whole chapter is one.
    pub fn all_of(chapter: &Chapter) -> Result<Vec<Self>, RecipeError> {
        let settings = &chapter.settings;
        let range = settings.sizing.range().filter(|_| chapter.criteria.given.is_none());
        let size_at =
            |place| range.map_or(settings.recipe.size(), |range| size_at(chapter, range, place));
        let is_empty = |place: &usize| chapter.slots.get(*place).is_none_or(|it| it.found.is_err());

        let places = Vec::from_iter(0..chapter.length() as usize);
        let rows = places.chunk_by(|&a, &b| size_at(a) == size_at(b));
        let wanted = Vec::from_iter(rows.filter(|row| row.iter().any(is_empty)));
        let stretch = |row: &[usize]| {
            Ok(Self {
                places: row[0]..row[0] + row.len(),
                recipe: settings.recipe_at(size_at(row[0]))?,
                lacking: row.iter().filter(|place| is_empty(place)).count() as u64,
            })
        };
        parallel::map(wanted, stretch).into_iter().collect()
    }

    /// How many random levels are enough for it: its share of those for its chapter, which has so many
    /// `slots` and is `lacking` so many levels.
    pub fn sample_size(&self, slots: u64, lacking: u64, scorer: &Scorer) -> u64 {
        let (own, all) = if self.has_mechanics() {
            (self.lacking, lacking)
        } else {
            (self.places.len() as u64, slots)
        };
        let enough = Pool::sample_size(&self.recipe, all, scorer);
        if own == all { enough } else { (enough * own / all).max(own + SPARE_LEVELS) }
    }

    pub fn has_mechanics(&self) -> bool {
        !self.recipe.mechanics().is_empty()
    }
}

/// A slot keeps the size of the level that it had, and those that extend a pack have the last size.
fn size_at(chapter: &Chapter, range: SizeRange, place: usize) -> Size {
    let slots = &chapter.slots;
    match slots.get(place) {
        Some(slot) => {
            let kept = slot.size.filter(|&size| range.contains(size));
            kept.unwrap_or_else(|| range.at(place as u64, slots.len() as u64))
        }
        None if slots.is_empty() => range.at(place as u64, chapter.length()),
        None => range.last,
    }
}
