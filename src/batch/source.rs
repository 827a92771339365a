//! Where a pipeline's levels come from.

use std::ops::Range;
use std::sync::Arc;

use engine::generate::Recipe;
use engine::level::Level;

use super::entries::{Entries, EntryChunk};
use super::pipeline::{CHUNK_LEVELS, CHUNK_SQUARES};
use crate::format::Entry;
use crate::job::Error;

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

/// Some levels. Each is made or read when a worker asks for it, outside any lock.
pub trait Chunk: Send {
    fn most_levels(&self) -> usize;

    fn next_level(&mut self) -> Option<Result<Candidate, Error>>;

    /// Called for each chunk in order, once a worker is through with it.
    fn delivered(&mut self) -> Result<(), Error> {
        Ok(())
    }
}

/// Gives chunks of at most so many levels.
pub type Chunks = Box<dyn FnMut(usize) -> Option<Box<dyn Chunk>> + Send>;

/// Some of a seed's levels, still to be generated.
struct SeedChunk {
    recipe: Arc<Recipe>,
    seed: u64,
    indices: Range<u64>,
}

impl Chunk for SeedChunk {
    fn most_levels(&self) -> usize {
        self.indices.size_hint().0
    }

    fn next_level(&mut self) -> Option<Result<Candidate, Error>> {
        match self.recipe.level_of_run(self.seed, self.indices.next()?) {
            Ok(level) => Some(Ok(Candidate { level, file: None })),
            Err(error) => Some(Err(error.into())),
        }
    }
}

impl Chunk for EntryChunk {
    fn most_levels(&self) -> usize {
        self.levels
    }

    fn next_level(&mut self) -> Option<Result<Candidate, Error>> {
        Some(self.next()?.map(Candidate::from).map_err(Error::from))
    }

    fn delivered(&mut self) -> Result<(), Error> {
        self.report()
    }
}

/// The levels at `indices`.
pub fn generated(recipe: Recipe, seed: u64, mut indices: Range<u64>) -> Chunks {
    let longest = (CHUNK_SQUARES / recipe.size().squares()).clamp(1, CHUNK_LEVELS);
    let recipe = Arc::new(recipe);
    Box::new(move |most| {
        let taken = indices.start..indices.end.min(indices.start + most.min(longest) as u64);
        if taken.is_empty() {
            return None;
        }
        indices.start = taken.end;
        Some(Box::new(SeedChunk { recipe: Arc::clone(&recipe), seed, indices: taken }))
    })
}

/// The levels that are being read.
pub fn read(entries: Entries) -> Chunks {
    let mut chunks = entries.into_chunks(false);
    Box::new(move |most| Some(Box::new(chunks(most)?)))
}
