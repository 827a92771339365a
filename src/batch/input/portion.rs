//! A worker's share of an input.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::reading::{Invalid, Reading, placed};
use super::remarks::{Remark, Teller};
use crate::batch::pipeline::{CHUNK_LEVELS, CHUNK_SQUARES};
use crate::format::{Entry, Levels};
use crate::job::Error;

/// Some levels in a row. Only finding them takes the input's lock; as far as their format allows,
/// they are read by whoever iterates over this. What there is to say of them waits for its turn.
pub struct Portion {
    parts: VecDeque<Part>,
    levels: usize,
    remarks: Vec<Remark>,
    teller: Arc<Mutex<Teller>>,
    skip_invalid: bool,
}

#[allow(clippy::large_enum_variant)]
enum Part {
    Remark(Remark),
    Read(Result<Entry, Invalid>),
    /// With the position of the next one.
    Unread(Box<Levels>, u64),
}

impl Portion {
    pub(super) fn new(teller: Arc<Mutex<Teller>>, skip_invalid: bool) -> Self {
        Self { parts: VecDeque::new(), levels: 0, remarks: Vec::new(), teller, skip_invalid }
    }

    /// Takes up to `most` levels from `reading`, unless that has ended.
    pub(super) fn fill(mut self, reading: &mut Reading, most: usize, claims: bool) -> Option<Self> {
        let (most, mut squares) = (most.min(CHUNK_LEVELS), 0);
        while self.levels < most && squares < CHUNK_SQUARES {
            if let Some((split, position)) = reading.split_off(most - self.levels, claims) {
                (self.levels, squares) = (self.levels + split.count, squares + split.bytes);
                self.parts.push_back(Part::Unread(split.levels, position));
                continue;
            }
            let read = reading.next(&mut |remark| self.parts.push_back(Part::Remark(remark)));
            let Some(read) = read else { break };
            squares += read.as_ref().map_or(CHUNK_SQUARES, |entry| entry.level.size().squares());
            self.levels += 1;
            self.parts.push_back(Part::Read(read));
        }
        if self.parts.is_empty() { None } else { Some(self) }
    }

    /// Tells what there was to say of the levels that were read.
    pub fn tell(&mut self) -> Result<(), Error> {
        let mut teller = self.teller.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(self.remarks.drain(..).try_for_each(|remark| teller.tell(remark))?)
    }

    fn read(&mut self) -> Option<Result<Entry, Invalid>> {
        loop {
            if let Part::Unread(levels, position) = self.parts.front_mut()?
                && let Some(read) = levels.next()
            {
                self.remarks.extend(levels.warnings().iter().cloned().map(Remark::Doubt));
                *position += 1;
                return Some(placed(read, *position - 1));
            }
            match self.parts.pop_front()? {
                Part::Remark(remark) => self.remarks.push(remark),
                Part::Read(read) => return Some(read),
                Part::Unread(..) => {}
            }
        }
    }
}

impl Iterator for Portion {
    type Item = Result<Entry, Invalid>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read()? {
                Err(invalid) if self.skip_invalid => {
                    self.remarks.push(Remark::Skipped(invalid.error))
                }
                read => return Some(read),
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.levels))
    }
}
