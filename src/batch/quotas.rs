//! The bins of a balanced set and the parts of a split, and how full each one is.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use engine::expr::{Formula, number};
use engine::level::LevelId;
use engine::measure::{Measured, Split, SplitBy};
use serde::Serialize;

use crate::job::Notice;
use crate::words::ValueError;

/// How a measure is cut into bins: `4`, or by their edges `0,25,50,100`.
#[derive(Debug, Clone, PartialEq)]
pub struct Bins(pub(crate) BinSpec);

#[derive(Debug, Clone, PartialEq)]
pub enum BinSpec {
    /// So many of equal width, over the values that a sample has.
    Evenly(usize),
    /// Two or more, rising. The last may repeat, for a bin of one value.
    At(Vec<f64>),
}

impl Bins {
    const MOST: usize = 1_000;
}

impl FromStr for Bins {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let malformed = || {
            ValueError::new(
                "write a number of bins from 1 to 1,000, or their rising edges, such as 0,25,50,100",
            )
        };
        if !text.contains(',') {
            let count = number::whole(text).filter(|count| (1..=Self::MOST as u64).contains(count));
            return Ok(Self(BinSpec::Evenly(count.ok_or_else(malformed)? as usize)));
        }
        let edge = |text| number::real(text).filter(|edge| edge.abs() < 1e15).ok_or_else(malformed);
        let edges = text.split(',').map(edge).collect::<Result<Vec<_>, _>>()?;
        let lows = &edges[..edges.len() - 1];
        if lows.len() > Self::MOST || !edges.is_sorted() || !lows.is_sorted_by(|a, b| a < b) {
            return Err(malformed());
        }
        Ok(Self(BinSpec::At(edges)))
    }
}

impl fmt::Display for Bins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            BinSpec::Evenly(count) => count.fmt(f),
            BinSpec::At(edges) => {
                f.write_str(&Vec::from_iter(edges.iter().map(f64::to_string)).join(","))
            }
        }
    }
}

/// One bin of a balanced set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// The least value that it takes.
    pub low: f64,
    /// Where the next bin begins. The last bin takes this value too.
    pub high: f64,
    /// Its share of the levels that were asked for.
    pub wanted: u64,
    /// The levels that it got.
    pub kept: u64,
    /// Those of them that came from a search.
    pub searched: u64,
    /// The searched levels that it turned away, as their part of the split was full.
    #[serde(skip)]
    pub(crate) turned_away: u64,
}

impl Bin {
    /// How many levels it lacks.
    pub fn missing(&self) -> u64 {
        self.wanted - self.kept
    }
}

/// A measure, and the edges of its bins.
#[derive(Debug, Clone)]
pub struct Binning {
    pub measure: Formula,
    pub edges: Vec<f64>,
}

impl Binning {
    pub fn bins(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn bin_of(&self, level: &Measured) -> Option<usize> {
        let value = self.measure.eval(level)?;
        let bins = self.bins();
        if value > self.edges[bins] {
            return None;
        }
        self.edges[..bins].partition_point(|&low| low <= value).checked_sub(1)
    }

    /// An expression that holds for just the levels of `bin`.
    pub fn condition(&self, bin: usize) -> String {
        let measure = self.measure.source();
        let low = self.edges[bin];
        let high = self.edges[bin + 1];
        let below = if bin + 1 == self.bins() { "<=" } else { "<" };
        format!("({measure}) >= {low} and ({measure}) {below} {high}")
    }

    /// The bins, with `levels` shared out among them. The first take what does not divide.
    pub fn empty_bins(&self, levels: u64) -> Vec<Bin> {
        let (each, left) = (levels / self.bins() as u64, levels % self.bins() as u64);
        let bin = |(number, edges): (u64, &[f64])| {
            let wanted = each + u64::from(number < left);
            Bin { low: edges[0], high: edges[1], wanted, kept: 0, searched: 0, turned_away: 0 }
        };
        (0..).zip(self.edges.windows(2)).map(bin).collect()
    }
}

/// Among more different layouts than this, the shares hold well enough.
const FEW_LAYOUTS: usize = 64;
/// After so many levels in a row for full parts, all of those few layouts, no other is likely to come.
const MOST_TURNED_AWAY: u64 = 10_000;

/// One part of a split.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// What the split calls it.
    pub name: String,
    /// Its share of the levels that were asked for, if a number of them was.
    pub quota: Option<u64>,
    /// The levels that it got.
    pub kept: u64,
}

impl Part {
    /// How many levels it lacks of its quota.
    pub fn missing(&self) -> u64 {
        self.quota.map_or(0, |quota| quota - self.kept)
    }
}

/// A count of the levels in each part.
pub struct Parts {
    split: Split,
    pub parts: Vec<Part>,
    /// What decided their parts, until there are more than [`FEW_LAYOUTS`].
    keys: HashSet<LevelId>,
    /// Since the last level that was kept.
    turned_away: u64,
}

impl Parts {
    /// With `levels`, each part takes just its share of so many.
    pub fn new(split: Split, levels: Option<u64>) -> Self {
        let quotas = levels.map(|levels| split.quotas(levels)).unwrap_or_default();
        let part = |(place, name): (usize, &str)| Part {
            name: name.to_owned(),
            quota: quotas.get(place).copied(),
            kept: 0,
        };
        Self {
            parts: split.names().enumerate().map(part).collect(),
            split,
            keys: HashSet::new(),
            turned_away: 0,
        }
    }

    /// Whether the part that `key` decides has all the levels that it takes.
    pub fn is_full(&self, key: LevelId) -> bool {
        let part = &self.parts[self.split.place(key)];
        part.quota == Some(part.kept)
    }

    /// Counts a level whose part was decided by `key`, and returns the place of that part.
    pub fn add(&mut self, key: LevelId) -> usize {
        let place = self.split.place(key);
        self.parts[place].kept += 1;
        self.turned_away = 0;
        self.note(key);
        place
    }

    /// Counts a level whose part is full.
    pub fn turn_away(&mut self, key: LevelId) {
        self.turned_away += 1;
        self.note(key);
    }

    /// Whether the parts that lack levels will never get them.
    pub fn are_stuck(&self) -> bool {
        self.turned_away >= MOST_TURNED_AWAY && self.keys.len() <= FEW_LAYOUTS
    }

    fn note(&mut self, key: LevelId) {
        if self.keys.len() <= FEW_LAYOUTS {
            self.keys.insert(key);
        }
    }

    /// A notice, if so few layouts decide the parts that their shares do not hold.
    pub fn too_alike(&self) -> Option<Notice> {
        let total: u64 = self.parts.iter().map(|part| part.kept).sum();
        let keys = self.keys.len();
        let is_exact = self.parts.iter().all(|part| part.quota == Some(part.kept));
        let are_few =
            self.parts.len() > 1 && (1..=FEW_LAYOUTS).contains(&keys) && total >= 2 * keys as u64;
        (are_few && !is_exact || self.are_stuck()).then(|| Notice::SplitOfFew {
            parts: self.parts.iter().map(|part| (part.name.clone(), part.kept)).collect(),
            different: keys,
            by_layout: self.split.decided_by() == SplitBy::Layout,
        })
    }
}
