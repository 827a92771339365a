//! Finding the rows that come twice, as those of overlapping shards do, in bounded memory.

use std::collections::HashSet;

use engine::expr::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::summary::Field;

const MOST_REMEMBERED: usize = 1_500_000;
const MOST_ENDS: usize = 100_000;

/// What is known of a row.
#[derive(Debug, PartialEq, Eq)]
pub enum Occurrence {
    First,
    /// It came before, and every such row is being found.
    Repeat,
    /// It came before, and so may others that will not be found.
    RepeatAmongUnknown,
}

/// A row repeats another if it has the same `index`, the same `id`, and all else the same but `file`.
pub struct Repeats {
    index: usize,
    file: Option<usize>,
    /// The hashes of rows. Once there are too many, only those that end in so many zero bits.
    seen: HashSet<u64>,
    zero_bits: u32,
    room: usize,
    /// The first and last rows of each stretch of indices. A short overlap holds one of them.
    ends: HashSet<u64>,
    /// The index and hash of the row before.
    previous: Option<(Option<f64>, u64)>,
    bytes: Vec<u8>,
}

impl Repeats {
    /// Without `index` and `id`, equal rows may be of different levels.
    pub fn of(fields: &[Field]) -> Option<Self> {
        let place = |name| fields.iter().position(|field| field.name == name);
        place("id")?;
        Some(Self {
            index: place("index")?,
            file: place("file"),
            seen: HashSet::new(),
            zero_bits: 0,
            room: MOST_REMEMBERED,
            ends: HashSet::new(),
            previous: None,
            bytes: Vec::new(),
        })
    }

    pub fn see(&mut self, row: &[Value]) -> Occurrence {
        let (index, hash) = (row[self.index].number(), self.hash(row));
        let before = self.previous.replace((index, hash));
        let follows = before.is_some_and(|(before, _)| before.map(|it| it + 1.0) == index);
        let is_end = !follows && self.ends.len() < MOST_ENDS;
        if is_end {
            self.ends.extend(before.map(|(_, hash)| hash));
        }
        let is_sampled = hash.trailing_zeros() >= self.zero_bits;
        let is_repeat = is_sampled && !self.seen.insert(hash) || self.ends.contains(&hash);
        if is_end {
            self.ends.insert(hash);
        }
        if self.seen.len() > self.room {
            self.zero_bits += 1;
            self.seen.retain(|hash| hash.trailing_zeros() >= self.zero_bits);
        }
        match (is_repeat, self.zero_bits) {
            (false, _) => Occurrence::First,
            (true, 0) => Occurrence::Repeat,
            (true, _) => Occurrence::RepeatAmongUnknown,
        }
    }

    fn hash(&mut self, row: &[Value]) -> u64 {
        self.bytes.clear();
        for (_, cell) in row.iter().enumerate().filter(|&(place, _)| Some(place) != self.file) {
            match cell {
                Value::Empty => {}
                Value::Number(number) => self.bytes.extend(number.to_le_bytes()),
                Value::Text(text) => self.bytes.extend(text.as_bytes()),
                Value::Truth(truth) => self.bytes.push(u8::from(*truth)),
            }
            self.bytes.push(b',');
        }
        xxh3_64(&self.bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use engine::expr::Kind;

    use super::*;

    fn finds_a_repeat(shards: &[Range<u32>]) -> bool {
        let field = |name: &str| Field {
            name: name.into(),
            kind: Kind::Number,
            decimals: 0,
            choices: &[],
            summarised: false,
        };
        let mut repeats =
            Repeats { room: 100, ..Repeats::of(&["index", "id"].map(field)).unwrap() };
        let rows = shards.iter().cloned().flatten().map(|n| vec![Value::Number(n.into()); 2]);
        let found = rows.filter(|row| repeats.see(row) == Occurrence::RepeatAmongUnknown).count();
        assert!(repeats.seen.len() <= 100);
        found > 0
    }

    #[test]
    fn past_its_memory_it_still_finds_shards_that_overlap() {
        assert!(!finds_a_repeat(&[0..5_000, 9_000..12_000, 5_000..9_000]));
        assert!(finds_a_repeat(&[0..5_001, 5_000..9_000]));
        assert!(finds_a_repeat(&[0..5_001, 9_000..12_000, 5_000..9_000]));
        assert!(finds_a_repeat(&[5_000..9_000, 0..5_001]));
        assert!(finds_a_repeat(&[0..9_000, 3_000..5_000]));
    }
}
