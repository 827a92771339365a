//! Counts over two columns at once: a generator's expressive range.

use std::collections::BTreeMap;

use engine::expr::Value;
use serde::Serialize;

use super::distribution::round_width;

/// An axis is coarsened tenfold whenever it would pass this many cells, which bounds the memory.
const MOST_CELLS: i64 = 640;

#[derive(Debug, Clone, Copy)]
struct Scale {
    /// Units in 1.
    scale: f64,
    /// Units in a cell.
    cell: i64,
    least: i64,
    most: i64,
}

#[derive(Debug, Clone)]
pub struct Heat {
    axes: [Scale; 2],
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
        let axis = |decimals: u8| Scale {
            scale: 10_u32.pow(decimals.into()).into(),
            cell: 1,
            least: i64::MAX,
            most: i64::MIN,
        };
        Self { axes: decimals.map(axis), counts: BTreeMap::new() }
    }

    /// Counts a row by its cells at `axes`, unless one is empty.
    pub fn add_row(&mut self, row: &[Value], axes: [usize; 2]) {
        if let [Some(x), Some(y)] = axes.map(|axis| row[axis].number()) {
            self.add([x, y]);
        }
    }

    fn add(&mut self, values: [f64; 2]) {
        let mut cell = [0; 2];
        for (side, axis) in self.axes.iter_mut().enumerate() {
            let units = (values[side] * axis.scale).round().clamp(-1e15, 1e15) as i64;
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
        let cuts = [0, 1].map(|side| {
            let Scale { scale, cell, least, most: greatest } = self.axes[side];
            let (least, greatest) = (least.div_euclid(cell), greatest.div_euclid(cell));
            let width = round_width(least, greatest, most[side]);
            let bins = least.div_euclid(width)..=greatest.div_euclid(width) + 1;
            (
                *bins.start(),
                width,
                bins.map(|bin| (bin * width * cell) as f64 / scale).collect::<Vec<_>>(),
            )
        });
        let mut counts = vec![vec![0; cuts[0].2.len() - 1]; cuts[1].2.len() - 1];
        for (cell, count) in &self.counts {
            let [x, y] =
                [0, 1].map(|side| (cell[side].div_euclid(cuts[side].1) - cuts[side].0) as usize);
            counts[y][x] += count;
        }
        let [x, y] = cuts.map(|(_, _, edges)| edges);
        HeatMap { x, y, counts }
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
