//! Putting kept levels in order.

use std::io;

use super::sink::{Kept, Sink};
use super::sorted_runs::{Ranked, SortedRuns};
use crate::job::{Error, OutputError};
use crate::store::scratch_file;

/// The bytes of levels that are held before they go to a scratch file, where there can be one.
const MOST_HELD: usize = 48 << 20;

/// Levels by a key, those without one last and equals in the order that they came.
pub struct Ranking {
    levels: Vec<Ranked>,
    /// About the memory that those take, and how much they may.
    held: usize,
    most_held: usize,
    spilled: Option<SortedRuns>,
    descending: bool,
    top: usize,
}

impl Ranking {
    /// With a `top`, it holds at most about twice that many levels at once.
    pub fn new(descending: bool, top: Option<u64>) -> Self {
        let top = top.and_then(|n| n.try_into().ok()).unwrap_or(usize::MAX);
        Self { levels: Vec::new(), held: 0, most_held: MOST_HELD, spilled: None, descending, top }
    }

    /// Gives `write` the text of each level in turn.
    pub fn finish(
        mut self,
        write: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.trim();
        let Some(mut spilled) = self.spilled else {
            return self.levels.iter().try_for_each(|level| write(&level.text));
        };
        spilled.add(self.levels).map_err(scratch_error)?;
        for level in spilled.merged().map_err(scratch_error)?.take(self.top) {
            write(&level.map_err(scratch_error)?.text)?;
        }
        Ok(())
    }

    fn trim(&mut self) {
        self.levels.sort_by_key(|level| level.rank);
        self.levels.truncate(self.top);
        self.held = self.levels.iter().map(Ranked::memory).sum();
    }

    fn spill(&mut self) -> io::Result<()> {
        self.trim();
        if self.spilled.is_none() {
            self.spilled = scratch_file().transpose()?.map(SortedRuns::new);
        }
        match &mut self.spilled {
            Some(spilled) => spilled.add(std::mem::take(&mut self.levels))?,
            None => self.most_held = usize::MAX,
        }
        self.held = 0;
        Ok(())
    }
}

fn scratch_error(error: io::Error) -> Error {
    OutputError::writing(&std::env::temp_dir())(error).into()
}

/// A number that sorts as `key` does.
fn rank(key: f64) -> u64 {
    if key.is_sign_negative() { !key.to_bits() } else { key.to_bits() | 1 << 63 }
}

impl Sink for Ranking {
    fn level(&mut self, kept: Kept) -> Result<(), Error> {
        let signed = |key: f64| if self.descending { 0.0 - key } else { key + 0.0 };
        let rank = rank(kept.sort_key.map_or(f64::INFINITY, signed));
        let level = Ranked { rank, text: kept.text.into() };
        self.held += level.memory();
        self.levels.push(level);
        if self.levels.len() / 2 > self.top.max(64) {
            self.trim();
        }
        if self.held > self.most_held {
            self.spill().map_err(scratch_error)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use engine::rng::Rng;

    use super::*;

    #[test]
    fn spilling_changes_no_order() {
        let mut rng = Rng::new(5, 0);
        let key = |_| Some(rng.below(40) as f64 / 4.0 - 5.0).filter(|&key| key != 1.0);
        let keys: Vec<_> = (0..3_000).map(key).collect();
        for (descending, top) in [(false, None), (true, None), (true, Some(700))] {
            let mut ranking = Ranking { most_held: 9_000, ..Ranking::new(descending, top) };
            for (place, &sort_key) in keys.iter().enumerate() {
                let text = place.to_string();
                ranking
                    .level(Kept { text: text.as_bytes(), sort_key, whole: None, data: &[] })
                    .unwrap();
            }
            assert_eq!(ranking.spilled.is_some(), cfg!(feature = "folders"));
            let mut places: Vec<usize> = Vec::new();
            let mut note = |text: &[u8]| {
                places.push(str::from_utf8(text).unwrap().parse().unwrap());
                Ok(())
            };
            ranking.finish(&mut note).unwrap();

            let mut expected: Vec<_> = (0..keys.len()).collect();
            let quarters = |key: f64| (key * if descending { -4.0 } else { 4.0 }) as i32;
            expected.sort_by_key(|&place| keys[place].map_or(i32::MAX, quarters));
            expected.truncate(top.unwrap_or(3_000) as usize);
            assert_eq!(places, expected);
        }
    }
}
