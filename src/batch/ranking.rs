//! Putting kept levels in order.

use super::sink::{Kept, Sink};
use crate::job::Error;

/// Levels by a key, those without one last and equals in the order that they came.
pub struct Ranking {
    /// Each key, negated for a descending order, with its level's text.
    levels: Vec<(f64, Box<[u8]>)>,
    descending: bool,
    top: usize,
}

impl Ranking {
    /// With a `top`, it holds at most about twice that many levels at once.
    pub fn new(descending: bool, top: Option<u64>) -> Self {
        Self {
            levels: Vec::new(),
            descending,
            top: top.and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX),
        }
    }

    pub fn finish(mut self) -> impl Iterator<Item = Box<[u8]>> {
        self.trim();
        self.levels.into_iter().map(|(_, text)| text)
    }

    fn trim(&mut self) {
        self.levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.levels.truncate(self.top);
    }
}

impl Sink for Ranking {
    fn level(&mut self, kept: Kept) -> Result<(), Error> {
        let signed = |key: f64| if self.descending { 0.0 - key } else { key + 0.0 };
        self.levels.push((kept.sort_key.map_or(f64::INFINITY, signed), kept.text.into()));
        if self.levels.len() / 2 > self.top.max(64) {
            self.trim();
        }
        Ok(())
    }
}
