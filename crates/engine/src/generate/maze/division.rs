//! Recursive division: splits a chamber with a wall that has one gap, and then each half.
//!
//! A corridor is split like any other chamber, by walls that are all gap, so nothing branches on
//! chance. Most splits are of small chambers, whose every outcome is worked out once.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::cells::Cells;
use crate::buffer::{BranchlessVec, buffered};
use crate::rng::{Rng, SplitDraw};

/// The longest side of a small chamber.
const SMALL: usize = 3;
/// Every sequence of choices in a small chamber has a chance that is a multiple of one in this.
const OUTCOMES: usize = 384;

/// The links of a small chamber, in rows that are padded to a word.
type Stamp = [[u8; 4]; SMALL];

/// By rows and by columns, both from 1.
static STAMPS: LazyLock<[[Vec<Stamp>; SMALL]; SMALL]> =
    LazyLock::new(|| from_fn(|rows| from_fn(|columns| stamps(columns + 1, rows + 1))));

#[derive(Clone, Copy, Default)]
struct Chamber {
    corner: u32,
    columns: u16,
    rows: u16,
}

buffered!(Chamber);

pub(super) fn carve(cells: &mut Cells, rng: &mut Rng) {
    let stride = cells.stride;
    let whole = Chamber::new(cells.cell(0, 0), cells.columns, cells.rows);
    let mut large = BranchlessVec::new(cells.count());
    let mut small = BranchlessVec::new(cells.count());
    let (mut next, links) = (0, &mut cells.links[..]);
    large.push_if(!whole.is_small(), whole);
    small.push_if(whole.is_small(), whole);
    while let Some(chamber) = large.get(next) {
        next += 1;
        for half in chamber.split(links, stride, &mut rng.split_draw()) {
            large.push_if(!half.is_small(), half);
            small.push_if(half.is_small(), half);
        }
    }

    let stamps = &*STAMPS;
    let last_word = links.len() - 4;
    for &Chamber { corner, columns, rows } in small.iter() {
        let stamp = stamps[usize::from(rows) - 1][usize::from(columns) - 1][rng.below(OUTCOMES)];
        for (row, added) in stamp.into_iter().enumerate() {
            // A row that is past the grid is blank, and may land anywhere.
            let word =
                &mut links[last_word.min(corner as usize + row * stride)..].as_chunks_mut().0[0];
            *word = (u32::from_ne_bytes(*word) | u32::from_ne_bytes(added)).to_ne_bytes();
        }
    }
}

impl Chamber {
    fn new(corner: usize, columns: usize, rows: usize) -> Self {
        Self { corner: corner as u32, columns: columns as u16, rows: rows as u16 }
    }

    fn is_small(self) -> bool {
        usize::from(self.columns.max(self.rows)) <= SMALL
    }

    /// Cuts across the longer side, links the cells at the gap, and gives the two halves.
    #[inline(always)]
    fn split(self, links: &mut [u8], stride: usize, draw: &mut SplitDraw) -> [Self; 2] {
        let [corner, columns, rows] = [self.corner as usize, self.columns.into(), self.rows.into()];
        let upright = columns + draw.below(1 + usize::from(columns == rows)) > rows;
        let (long, short, step, along) =
            select_unpredictable(upright, (columns, rows, 1, stride), (rows, columns, stride, 1));
        let near = 1 + draw.below(long - 1);
        let gap = corner + (near - 1) * step + draw.below(short) * along;
        links[gap] |= select_unpredictable(upright, Cells::EAST, Cells::SOUTH);
        let half = |corner, long| {
            let (columns, rows) = select_unpredictable(upright, (long, short), (short, long));
            Self::new(corner, columns, rows)
        };
        [half(corner, near), half(corner + near * step, long - near)]
    }
}

/// Every way to divide a small chamber, each as often as it is likely.
fn stamps(columns: usize, rows: usize) -> Vec<Stamp> {
    let divided = |mut draw| {
        let mut stamp = Stamp::default();
        let mut pending = vec![Chamber::new(0, columns, rows)];
        while let Some(chamber) = pending.pop() {
            if chamber.columns * chamber.rows > 1 {
                pending.extend(chamber.split(stamp.as_flattened_mut(), 4, &mut draw));
            }
        }
        stamp
    };
    SplitDraw::evenly(OUTCOMES).map(divided).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn stamps_have_the_odds_of_dividing_by_chance() {
        let odds = |columns, rows| {
            let mut counts = BTreeMap::<Stamp, usize>::new();
            for stamp in stamps(columns, rows) {
                *counts.entry(stamp).or_default() += 1;
            }
            counts.into_values().collect::<Vec<_>>()
        };
        assert_eq!(odds(3, 1), [OUTCOMES]);
        // A 2x2 maze lacks one of its four links.
        assert_eq!(odds(2, 2), [OUTCOMES / 4; 4]);
        // A mirror image is as likely as its original, so no count can stand alone.
        let mut counts = odds(3, 3);
        counts.sort_unstable();
        assert!(counts.chunk_by(usize::eq).all(|equal| equal.len() % 2 == 0), "{counts:?}");
    }
}
