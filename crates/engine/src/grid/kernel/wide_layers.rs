//! Flooding a grid of up to 64x64 from one source.

use super::mosaic::{Mosaic, with_mosaic};
use super::vectors::Vectors;
use crate::grid::{Bitboard, Pos, Size, Wideboard};

/// What a flood tells of the way back to its source.
pub(crate) struct WideLayers {
    /// With the rim of squares beside the open ones.
    pub reached: Wideboard,
    /// Of the squares reached, those whose steps are 2 or 3 modulo 4.
    pub second_bit: Wideboard,
    /// The most steps that it went, which is an odd number.
    pub(super) steps: u32,
}

impl WideLayers {
    /// The steps from the `source` to the one square that was `wanted`, if it was reached.
    pub fn steps_to_last(&self, source: Pos, wanted: Pos) -> Option<u32> {
        let steps = self.steps - 1 + source.manhattan(wanted) % 2;
        if self.reached.contains(wanted) { Some(steps) } else { None }
    }
}

/// Where to flood, from where, and how far.
pub(super) struct Query<'a> {
    pub size: Size,
    pub open: &'a Wideboard,
    pub source: Pos,
    pub wanted: &'a [Pos],
}

#[inline(always)]
pub(super) fn layers<V: Vectors>(cpu: V, query: &Query, layers: &mut WideLayers) {
    with_mosaic!(cpu, query.size, mosaic => flood(mosaic, query, layers));
}

#[allow(clippy::needless_range_loop)]
#[inline(always)]
fn flood<V: Vectors, const ACROSS: usize, const PARTS: usize>(
    mosaic: Mosaic<V, ACROSS, PARTS>,
    query: &Query,
    layers: &mut WideLayers,
) {
    let (cpu, open, source) = (mosaic.0, mosaic.load(query.open), mosaic.of(&[query.source]));
    let (nothing, wanted) = (cpu.load(Bitboard::EMPTY), mosaic.of(query.wanted));
    let mut reached = mosaic.step(&source, &source, &source);
    // Each round of two steps flips all that is reached, so the flips tell the round's parity.
    let (mut flips, mut steps) = (reached, 1);
    loop {
        let before = mosaic.step(&reached, &open, &reached);
        let next = mosaic.step(&before, &open, &before);
        let (mut gained, mut missing) = (nothing, nothing);
        for part in 0..PARTS {
            missing = cpu.or(missing, cpu.xor(wanted[part], cpu.and(wanted[part], reached[part])));
            gained = cpu.or(gained, cpu.xor(reached[part], next[part]));
        }
        if !query.wanted.is_empty() && cpu.covers(nothing, missing) || cpu.covers(nothing, gained) {
            break;
        }
        for part in 0..PARTS {
            flips[part] = cpu.xor(flips[part], next[part]);
        }
        (reached, steps) = (next, steps + 2);
    }
    if steps % 4 == 1 {
        for part in 0..PARTS {
            flips[part] = cpu.xor(flips[part], reached[part]);
        }
    }
    mosaic.store(&reached, &mut layers.reached);
    mosaic.store(&flips, &mut layers.second_bit);
    layers.steps = steps;
}
