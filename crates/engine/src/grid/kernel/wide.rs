//! The steps to every square of a grid of up to 64x64.
//!
//! As in [`distances`](super::distances), two floods share the boards, one on each colour, and a
//! round is two steps. Here every square learns its distance, at the price of one operation for
//! each board and step. The Gray code of a number differs from the last in a single bit. So each
//! round flips that bit for all the squares that are reached by then, and a square ends with the
//! codes of the round that reached it and of the last round, one over the other.

use arrayvec::ArrayVec;

use super::mosaic::{Mosaic, with_mosaic};
use super::vectors::Vectors;
use crate::buffer::Buffer;
use crate::grid::{Bitboard, Pos, Size, Wideboard};

/// Enough for the rounds of a path over every square.
const CODE_BITS: usize = 12;

/// What floods from two sources found. Each reaches the rim of squares beside its open ones too.
pub(crate) struct WideFlood {
    sources: [Pos; 2],
    rounds: u32,
    /// The bitboards in a row of the mosaic, and in all of it.
    across: usize,
    parts: usize,
    /// Each bit of the squares' codes, as two mosaics: for the even
    /// steps and for the odd ones. On an even step the first flood is on white squares.
    planes: Buffer<Bitboard>,
}

impl WideFlood {
    /// The steps from the first source or the second to `pos`, if it was reached.
    #[inline]
    pub fn steps(&self, source: usize, pos: Pos) -> Option<u16> {
        let (x, y) = (usize::from(pos.x), usize::from(pos.y));
        let late = Bitboard::colour(pos) as usize ^ source;
        let part = late * self.parts + y / Bitboard::HEIGHT * self.across + x / Bitboard::WIDTH;
        let (mut code, mut plane) = (0, self.planes.len() + part);
        // From the highest bit down, so that the Gray code is undone on the way.
        while plane >= 2 * self.parts {
            plane -= 2 * self.parts;
            let bit = self.planes[plane].0[y % Bitboard::HEIGHT] >> (x % Bitboard::WIDTH);
            code = code << 1 | (code ^ bit) & 1;
        }
        let ahead = Bitboard::colour(self.sources[source]) as usize ^ source;
        match code {
            _ if pos == self.sources[source] => Some(0),
            0 => None,
            _ => Some((2 * (code ^ self.rounds) as usize + late + ahead) as u16),
        }
    }
}

/// Where to flood, from where, and how far.
pub(super) struct Query<'a> {
    pub size: Size,
    pub open: &'a Wideboard,
    pub sources: [Pos; 2],
    pub wanted: &'a Wideboard,
}

#[inline(always)]
pub(super) fn flood<V: Vectors>(cpu: V, query: &Query) -> WideFlood {
    with_mosaic!(cpu, query.size, mosaic => flood_mosaic(mosaic, query))
}

/// Where the floods stand after one even and one odd step. One whose source is of the other colour
/// sets out a step ahead. No source need be open, as it is left here.
fn first_round(size: Size, sources: [Pos; 2]) -> [Wideboard; 2] {
    let mut boards = [Wideboard::EMPTY; 2];
    for (number, source) in sources.into_iter().enumerate() {
        let step = Bitboard::colour(source) as usize ^ number;
        boards[step].insert(source);
        for next in size.neighbours(source) {
            boards[step ^ 1].insert(next);
        }
    }
    boards
}

// Closures would not inherit the CPU's instructions, hence the indexed loops.
#[allow(clippy::needless_range_loop)]
#[inline(always)]
fn flood_mosaic<V: Vectors, const ACROSS: usize, const PARTS: usize>(
    mosaic: Mosaic<V, ACROSS, PARTS>,
    query: &Query,
) -> WideFlood {
    let (cpu, first) = (mosaic.0, first_round(query.size, query.sources));
    let (open, wanted) = (mosaic.load(query.open), mosaic.load(query.wanted));
    let (mut even, mut odd) = (mosaic.load(&first[0]), mosaic.load(&first[1]));
    let (nothing, mut rounds) = (cpu.load(Bitboard::EMPTY), 0_u32);
    let mut codes = ArrayVec::<[[V::Rows; PARTS]; 2], CODE_BITS>::new();
    loop {
        rounds += 1;
        odd = mosaic.step(&even, &open, &odd);
        match codes.get_mut(rounds.trailing_zeros() as usize) {
            None => codes.push([even, odd]),
            Some([when_even, when_odd]) => {
                for part in 0..PARTS {
                    when_even[part] = cpu.xor(when_even[part], even[part]);
                    when_odd[part] = cpu.xor(when_odd[part], odd[part]);
                }
            }
        }
        let next = mosaic.step(&odd, &open, &even);
        let (mut gained, mut missing) = (nothing, nothing);
        for part in 0..PARTS {
            let reached_by_both = cpu.and(wanted[part], cpu.and(even[part], odd[part]));
            missing = cpu.or(missing, cpu.xor(wanted[part], reached_by_both));
            gained = cpu.or(gained, cpu.xor(even[part], next[part]));
        }
        if cpu.covers(nothing, missing) | cpu.covers(nothing, gained) {
            break;
        }
        even = next;
    }
    let mut planes = Buffer::new();
    for &part in codes.as_flattened().as_flattened() {
        planes.push(cpu.store(part));
    }
    WideFlood { sources: query.sources, rounds, across: ACROSS, parts: PARTS, planes }
}
