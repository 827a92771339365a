//! Keeping look-alikes out.

use std::collections::HashMap;

use engine::level::{Level, LevelId};

use super::footprint::{Aspect, Footprint};
use super::index::Index;
use super::spacing::Distance;
use crate::job::Context;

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

/// How a level is too like an earlier one.
pub struct Likeness {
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
        self.likeness(&Footprint::of(level, self.context.solver())).is_none()
    }

    /// Adds the level if it is allowed, and tells whether it was.
    pub fn admit(&mut self, level: &Level) -> bool {
        let footprint = Footprint::of(level, self.context.solver());
        let is_new = self.likeness(&footprint).is_none();
        if is_new {
            self.insert(footprint);
        }
        is_new
    }

    /// Adds the level, and tells why it should not have been.
    pub fn add_anyway(&mut self, level: &Level) -> Option<Likeness> {
        let footprint = Footprint::of(level, self.context.solver());
        let likeness = self.likeness(&footprint);
        self.insert(footprint);
        likeness
    }

    fn likeness(&self, footprint: &Footprint) -> Option<Likeness> {
        if let Some(&other) = self.numbers.get(&footprint.id) {
            return Some(Likeness { other, near: None });
        }
        Aspect::BOTH.into_iter().find_map(|aspect| {
            let (other, distance) =
                self.indices[aspect as usize].near(&footprint.squares[aspect as usize])?;
            Some(Likeness { other, near: Some((aspect, distance)) })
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
