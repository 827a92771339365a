//! Where a pipeline's levels come from.

use std::ops::Range;
use std::sync::Arc;

use crate::format::Entry;
use crate::generate::{Recipe, RecipeError};
use crate::level::Level;

/// A chunk of about this many squares outweighs the locks round it, and still fits a cache.
const CHUNK_SQUARES: usize = 40_000;
const CHUNK_LEVELS: usize = 256;

/// A level on its way through. It always has an index.
pub struct Candidate {
    pub level: Level,
    pub file: Option<Arc<str>>,
}

impl From<Entry> for Candidate {
    fn from(Entry { mut level, file, position, .. }: Entry) -> Self {
        level.labels_mut().index.get_or_insert(position);
        Self { level, file: Some(file) }
    }
}

/// Some of a seed's levels. Each is made when a worker asks for it, outside any lock.
pub struct Unmade {
    recipe: Arc<Recipe>,
    seed: u64,
    indices: Range<u64>,
}

impl Iterator for Unmade {
    type Item = Result<Candidate, RecipeError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let level = self.recipe.level(self.seed, self.indices.next()?);
        Some(level.map(|level| Candidate { level, file: None }))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

/// A pipeline source of the levels at `indices`.
pub fn generated(
    recipe: Recipe,
    seed: u64,
    mut indices: Range<u64>,
) -> impl FnMut(usize) -> Option<Unmade> + Send {
    let longest = (CHUNK_SQUARES / recipe.size().squares()).clamp(1, CHUNK_LEVELS);
    let recipe = Arc::new(recipe);
    move |most| {
        let taken = indices.start..indices.end.min(indices.start + most.min(longest) as u64);
        indices.start = taken.end;
        (!taken.is_empty()).then(|| Unmade { recipe: Arc::clone(&recipe), seed, indices: taken })
    }
}

/// A pipeline source of levels that are being read.
pub fn in_chunks<E: Send>(
    entries: impl Iterator<Item = Result<Entry, E>> + Send,
) -> impl FnMut(usize) -> Option<Vec<Result<Entry, E>>> + Send {
    let mut entries = entries.fuse();
    move |most| {
        let (mut chunk, mut squares) = (Vec::new(), 0);
        while chunk.len() < most.min(CHUNK_LEVELS)
            && squares < CHUNK_SQUARES
            && let Some(entry) = entries.next()
        {
            squares += entry.as_ref().map_or(CHUNK_SQUARES, |entry| entry.level.size().squares());
            chunk.push(entry);
        }
        (!chunk.is_empty()).then_some(chunk)
    }
}
