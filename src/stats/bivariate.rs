//! How two columns relate: correlations and heat maps.

use std::collections::BTreeMap;

use engine::expr::Value;
use serde::Serialize;

use super::distribution::round_width;

/// Pearson's correlation of two series, updated a pair at a time by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
struct Comoments {
    count: f64,
    mean: (f64, f64),
    squares: (f64, f64),
    products: f64,
}

impl Comoments {
    fn add(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        let (dx, dy) = (x - self.mean.0, y - self.mean.1);
        self.mean = (self.mean.0 + dx / self.count, self.mean.1 + dy / self.count);
        self.squares.0 += dx * (x - self.mean.0);
        self.squares.1 += dy * (y - self.mean.1);
        self.products += dx * (y - self.mean.1);
    }

    /// `None` if either series never varies.
    fn correlation(&self) -> Option<f64> {
        Some(self.products / (self.squares.0 * self.squares.1).sqrt()).filter(|r| r.is_finite())
    }
}

/// Pearson's correlation of every pair of some columns, over the rows in which both have a number.
#[derive(Debug, Clone)]
pub struct Correlations {
    columns: Vec<usize>,
    /// The lower triangle with its diagonal, row by row.
    pairs: Vec<Comoments>,
}

impl Correlations {
    /// `columns` are places in the rows to come.
    pub fn new(columns: Vec<usize>) -> Self {
        Self { pairs: vec![Comoments::default(); columns.len() * (columns.len() + 1) / 2], columns }
    }

    pub fn add(&mut self, row: &[Value]) {
        for (i, &a) in self.columns.iter().enumerate() {
            let Some(x) = row[a].number() else { continue };
            for (moments, &b) in self.pairs[i * (i + 1) / 2..].iter_mut().zip(&self.columns[..=i]) {
                if let Some(y) = row[b].number() {
                    moments.add(x, y);
                }
            }
        }
    }

    /// For each column that varies, its place and its correlation with each of those.
    pub fn matrix(&self) -> Vec<(usize, Vec<Option<f64>>)> {
        let between =
            |i: usize, j: usize| self.pairs[i.max(j) * (i.max(j) + 1) / 2 + i.min(j)].correlation();
        let varying = (0..self.columns.len()).filter(|&i| between(i, i).is_some());
        let row = |i| (self.columns[i], varying.clone().map(|j| between(i, j)).collect());
        varying.clone().map(row).collect()
    }
}

/// Spearman's correlation, with ties sharing their mean rank.
pub fn rank_correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    let (xs, ys): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let mut moments = Comoments::default();
    for (x, y) in ranks(&xs).into_iter().zip(ranks(&ys)) {
        moments.add(x, y);
    }
    moments.correlation()
}

/// Where each value stands among them all, between 0 and 1.
pub(super) fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|v| v < value) + sorted.partition_point(|v| v <= value)
    };
    values.iter().map(|value| rank(value) as f64 / (2 * values.len()) as f64).collect()
}

/// An axis is coarsened tenfold whenever it would pass this many cells, which bounds the memory.
const MOST_CELLS: i64 = 640;

#[derive(Debug, Clone, Copy)]
struct Axis {
    /// Units in 1.
    scale: f64,
    /// Units in a cell.
    cell: i64,
    least: i64,
    most: i64,
}

/// Counts over two columns at once: a generator's expressive range.
#[derive(Debug, Clone)]
pub struct Heat {
    axes: [Axis; 2],
    counts: BTreeMap<[i64; 2], u64>,
}

/// `counts[row][column]` covers `x[column]..x[column + 1]` and `y[row]..y[row + 1]`.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct HeatMap {
    /// The edges of the columns.
    pub x: Vec<f64>,
    /// The edges of the rows.
    pub y: Vec<f64>,
    /// The levels in each cell.
    pub counts: Vec<Vec<u64>>,
}

impl Heat {
    /// For columns with these many digits after the point.
    pub fn new(decimals: [u8; 2]) -> Self {
        let axis = |decimals: u8| Axis {
            scale: 10_u32.pow(decimals.into()).into(),
            cell: 1,
            least: i64::MAX,
            most: i64::MIN,
        };
        Self { axes: decimals.map(axis), counts: BTreeMap::new() }
    }

    /// Counts a row by its cells at `axes`, unless one is empty.
    pub fn add_row(&mut self, row: &[Value], axes: [usize; 2]) {
        let [Some(x), Some(y)] = axes.map(|axis| row[axis].number()) else { return };
        let mut cell = [0; 2];
        for (side, axis) in self.axes.iter_mut().enumerate() {
            let units = ([x, y][side] * axis.scale).round().clamp(-1e15, 1e15) as i64;
            (axis.least, axis.most) = (axis.least.min(units), axis.most.max(units));
            while (axis.most - axis.least) / axis.cell >= MOST_CELLS {
                axis.cell *= 10;
                for (mut coarser, count) in std::mem::take(&mut self.counts) {
                    coarser[side] = coarser[side].div_euclid(10);
                    *self.counts.entry(coarser).or_default() += count;
                }
            }
            cell[side] = units.div_euclid(axis.cell);
        }
        *self.counts.entry(cell).or_default() += 1;
    }

    /// The counts in at most `most` columns and rows, with round edges.
    pub fn map(&self, most: [usize; 2]) -> HeatMap {
        if self.counts.is_empty() {
            return HeatMap::default();
        }
        let (x, column_of) = self.axes[0].bins(most[0]);
        let (y, row_of) = self.axes[1].bins(most[1]);
        let mut counts = vec![vec![0; x.len() - 1]; y.len() - 1];
        for (cell, count) in &self.counts {
            counts[row_of(cell[1])][column_of(cell[0])] += count;
        }
        HeatMap { x, y, counts }
    }
}

impl Axis {
    /// The round edges of at most `most` bins, and the bin that each cell falls in.
    fn bins(self, most: usize) -> (Vec<f64>, impl Fn(i64) -> usize) {
        let (least, greatest) = (self.least.div_euclid(self.cell), self.most.div_euclid(self.cell));
        let width = round_width(least, greatest, most);
        let (first, last) = (least.div_euclid(width), greatest.div_euclid(width));
        let edges = (first..=last + 1).map(|bin| (bin * width * self.cell) as f64 / self.scale);
        (edges.collect(), move |cell| (cell.div_euclid(width) - first) as usize)
    }
}

impl HeatMap {
    /// How hot `count` is, from 0 for none to `shades` for the most. By square root, so that the
    /// thin edges of a cloud still show.
    pub fn shade(&self, count: u64, shades: usize) -> usize {
        let most = self.counts.iter().flatten().max().map_or(1, |&most| most.max(1));
        ((count as f64 / most as f64).sqrt() * shades as f64).ceil() as usize
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn ranks_ignore_the_curve_and_share_ties() {
        let close =
            |pairs: &[(f64, f64)], to: f64| (rank_correlation(pairs).unwrap() - to).abs() < 1e-12;
        assert!(close(&[(1.0, 1.0), (2.0, 100.0), (3.0, 101.0)], 1.0));
        assert!(close(&[(1.0, 5.0), (2.0, 5.0), (3.0, 0.0)], -(0.75_f64.sqrt())));
        assert_eq!(rank_correlation(&[(1.0, 5.0), (2.0, 5.0)]), None);
    }
}
