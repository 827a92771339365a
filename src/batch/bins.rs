//! The bins of a balanced set, and how full each one is.

use std::fmt;
use std::str::FromStr;

use engine::expr::{Formula, number};
use engine::measure::Measured;
use serde::Serialize;

/// How a measure is cut into bins: `4`, or by their edges `0,25,50,100`.
#[derive(Debug, Clone, PartialEq)]
pub struct Bins(pub(crate) Cut);

#[derive(Debug, Clone, PartialEq)]
pub enum Cut {
    /// So many of equal width, over the values that a sample has.
    Evenly(usize),
    /// Two or more, rising. The last may repeat, for a bin of one value.
    At(Vec<f64>),
}

impl Bins {
    const MOST: usize = 1_000;
}

/// Text that is not [`Bins`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("write a number of bins from 1 to 1,000, or their rising edges, such as 0,25,50,100")]
#[non_exhaustive]
pub struct BinsError;

impl FromStr for Bins {
    type Err = BinsError;

    fn from_str(text: &str) -> Result<Self, BinsError> {
        if !text.contains(',') {
            let count = number::whole(text).filter(|count| (1..=Self::MOST as u64).contains(count));
            return Ok(Self(Cut::Evenly(count.ok_or(BinsError)? as usize)));
        }
        let edge = |text| number::real(text).filter(|edge| edge.abs() < 1e15).ok_or(BinsError);
        let edges = text.split(',').map(edge).collect::<Result<Vec<_>, _>>()?;
        let lows = &edges[..edges.len() - 1];
        if lows.len() > Self::MOST || !edges.is_sorted() || !lows.is_sorted_by(|a, b| a < b) {
            return Err(BinsError);
        }
        Ok(Self(Cut::At(edges)))
    }
}

impl fmt::Display for Bins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Cut::Evenly(count) => count.fmt(f),
            Cut::At(edges) => {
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
        let (value, bins) = (self.measure.eval(level)?, self.bins());
        if value > self.edges[bins] {
            return None;
        }
        self.edges[..bins].partition_point(|&low| low <= value).checked_sub(1)
    }

    /// An expression that holds for just the levels of `bin`.
    pub fn condition(&self, bin: usize) -> String {
        let (measure, low, high) = (self.measure.source(), self.edges[bin], self.edges[bin + 1]);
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
