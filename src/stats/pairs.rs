//! Finding the levels that two samples share.

use engine::expr::Value;
use engine::named_choice;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

/// Each row takes 8 bytes for each column, so a longer sample is not paired.
pub const MOST_ROWS: usize = 2_000_000;

/// Which row of one sample goes with which of the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Pairing {
    /// By `index` for runs of one seed, not at all for runs of two, and otherwise by `id`.
    #[default]
    Auto,
    /// The rows with the same `id`.
    Id,
    /// The rows with the same `index`.
    Index,
    /// The samples are independent.
    None,
}

impl Pairing {
    /// Every way.
    pub const ALL: [Self; 4] = [Self::Auto, Self::Id, Self::Index, Self::None];

    /// `auto`, `id`, `index` or `none`.
    pub const fn name(self) -> &'static str {
        ["auto", "id", "index", "none"][self as usize]
    }

    /// The columns to pair by, best first, for samples of these `seeds`.
    pub(super) fn keys(self, seeds: [Option<u64>; 2]) -> &'static [&'static str] {
        match (self, seeds) {
            (Self::Auto, [Some(a), Some(b)]) if a == b => &["index", "id"],
            // Such runs have a level in common only by chance, and are independent all the same.
            (Self::Auto, [Some(_), Some(_)]) | (Self::None, _) => &[],
            (Self::Auto | Self::Id, _) => &["id"],
            (Self::Index, _) => &["index"],
        }
    }
}

named_choice!(Pairing, "a way to pair levels");

/// The cells of one column in the order of its rows, each as a number. An empty one is NaN.
#[derive(Debug, Clone, Default)]
pub struct Cells(Vec<f64>);

impl Cells {
    pub fn push(&mut self, value: &Value) {
        if self.0.len() <= MOST_ROWS {
            self.0.push(match value {
                Value::Empty => f64::NAN,
                Value::Number(number) => *number,
                Value::Truth(truth) => f64::from(*truth),
                Value::Text(word) => code(word),
            });
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The row of each value that only one row has.
    fn unique_rows(&self) -> FxHashMap<u64, Option<usize>> {
        let mut rows = FxHashMap::default();
        for (row, cell) in self.0.iter().enumerate().filter(|(_, cell)| !cell.is_nan()) {
            // Whole floats differ only in their high bits, which this hasher spreads badly.
            rows.entry(cell.to_bits().swap_bytes())
                .and_modify(|it| *it = None)
                .or_insert(Some(row));
        }
        rows
    }
}

/// A word as a number, in whatever case it is. A float holds 53 bits of its hash.
pub fn code(word: &str) -> f64 {
    (xxh3_64(word.to_ascii_lowercase().as_bytes()) >> 11) as f64
}

/// For each level that two samples share, its row in each.
#[derive(Default)]
pub struct Pairs(Vec<[usize; 2]>);

impl Pairs {
    /// A key that several rows of one sample have pairs none of them.
    pub fn by([first, second]: [&Cells; 2]) -> Self {
        let second = second.unique_rows();
        let pair = |(key, row): (u64, Option<usize>)| Some([row?, (*second.get(&key)?)?]);
        let mut pairs = Vec::from_iter(first.unique_rows().into_iter().filter_map(pair));
        pairs.sort_unstable();
        Self(pairs)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The values of one column, for the pairs that have both.
    pub fn values(&self, [first, second]: [&Cells; 2]) -> Vec<[f64; 2]> {
        let values = self.0.iter().map(|&[a, b]| [first.0[a], second.0[b]]);
        values.filter(|[a, b]| !a.is_nan() && !b.is_nan()).collect()
    }
}
