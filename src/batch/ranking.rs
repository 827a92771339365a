//! Sorting kept levels, through a scratch file if they are too many for memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io;
use std::io::{BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use super::collector::{Kept, Sink};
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

    /// Gives `write` each level in turn.
    pub fn finish(
        mut self,
        write: &mut dyn FnMut(&Ranked) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.trim();
        let Some(mut spilled) = self.spilled else {
            return self.levels.iter().try_for_each(write);
        };
        spilled.add(self.levels).map_err(scratch_error)?;
        for level in spilled.merged().map_err(scratch_error)?.take(self.top) {
            write(&level.map_err(scratch_error)?)?;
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
        let level = Ranked { rank, part: kept.part, text: kept.text.into() };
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

const BUFFER: usize = 1 << 16;

/// A level's text and where it belongs.
pub struct Ranked {
    pub rank: u64,
    pub part: Option<usize>,
    pub text: Box<[u8]>,
}

impl Ranked {
    /// With what the list that it is in, and the allocator, may add.
    fn memory(&self) -> usize {
        self.text.len() + 3 * size_of::<Self>()
    }
}

/// Levels that are too many to sort in memory: sorted runs in one file, merged as they are read.
/// In the file, a level is its rank, its length, its part counted from 1 (or 0), and its text.
struct SortedRuns {
    file: File,
    /// Where each run begins, and how many levels it has.
    runs: Vec<(u64, usize)>,
}

impl SortedRuns {
    fn new(file: File) -> Self {
        Self { file, runs: Vec::new() }
    }

    /// Adds `levels`, which are in order.
    fn add(&mut self, levels: Vec<Ranked>) -> io::Result<()> {
        self.runs.push((self.file.stream_position()?, levels.len()));
        let mut writer = BufWriter::with_capacity(BUFFER, &self.file);
        for Ranked { rank, part, text } in levels {
            let part = part.map_or(0, |part| part as u64 + 1);
            writer.write_all(bytemuck::cast_slice(&[rank, text.len() as u64, part]))?;
            writer.write_all(&text)?;
        }
        writer.flush()
    }

    /// All the levels in order. Of equals, those of an earlier run come first.
    fn merged(&self) -> io::Result<impl Iterator<Item = io::Result<Ranked>>> {
        let (mut runs, mut heads) = (Vec::new(), BinaryHeap::new());
        for (number, &(position, left)) in self.runs.iter().enumerate() {
            let reader = BufReader::with_capacity(BUFFER, Cursor { file: &self.file, position });
            runs.push(Run { reader, left });
            heads.extend(runs[number].head(number)?);
        }
        Ok(std::iter::from_fn(move || {
            let Reverse(Head { rank, run, length, part }) = heads.pop()?;
            let mut text = vec![0; length].into_boxed_slice();
            Some(runs[run].reader.read_exact(&mut text).and_then(|()| {
                heads.extend(runs[run].head(run)?);
                Ok(Ranked { rank, part, text })
            }))
        }))
    }
}

/// A run's next level, whose text is still to be read.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Head {
    rank: u64,
    run: usize,
    length: usize,
    part: Option<usize>,
}

struct Run<'a> {
    reader: BufReader<Cursor<'a>>,
    left: usize,
}

impl Run<'_> {
    fn head(&mut self, run: usize) -> io::Result<Option<Reverse<Head>>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        let mut head = [0_u64; 3];
        self.reader.read_exact(bytemuck::cast_slice_mut(&mut head))?;
        let [rank, length, part] = head;
        let part = (part as usize).checked_sub(1);
        Ok(Some(Reverse(Head { rank, run, length: length as usize, part })))
    }
}

/// One of several places from which a file is read.
struct Cursor<'a> {
    file: &'a File,
    position: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.position))?;
        let count = self.file.read(out)?;
        self.position += count as u64;
        Ok(count)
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
                let (text, part) = (text.as_bytes(), place.checked_sub(1));
                ranking.level(Kept { text, sort_key, part, whole: None, data: &[] }).unwrap();
            }
            assert_eq!(ranking.spilled.is_some(), cfg!(feature = "folders"));
            let mut places: Vec<usize> = Vec::new();
            let mut note = |level: &Ranked| {
                let place: usize = str::from_utf8(&level.text).unwrap().parse().unwrap();
                assert_eq!(level.part, place.checked_sub(1));
                places.push(place);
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
