//! Breadth-first search, a whole layer at a time.
//!
//! No square is ever visited on its own, so none can be given its distance. Instead the flood
//! counts its rounds in Gray code, where each round flips exactly one bit, and XORs the squares
//! reached so far into that bit's plane. Afterwards a square's bits across the planes tell how
//! long it has been reached. A round is two steps: the last bit of a distance is the square's
//! colour on a chessboard.

use std::array::from_fn;
use std::ops::RangeInclusive;

use super::Vectors;
use crate::grid::scan::word_in_range;
use crate::grid::{Board, Pos, Size};

/// A shortest path holds at most three squares of any 2x2 block, so it is under 2 * 2^8 long.
const PLANES: usize = 8;
/// Enough for most floods.
const FEW_PLANES: usize = 5;

/// One step waits on the last, so several floods side by side keep the CPU busy.
const SIDE_BY_SIDE: usize = 5;

/// The steps from one source to every square that its flood reached.
pub(crate) struct Field<'a> {
    source: Pos,
    /// Bit `k` of half a square's distance is in plane `k`, flipped if `rounds` has that bit.
    planes: &'a [Board],
    rounds: u16,
    reached: Board,
}

impl<'a> Field<'a> {
    /// Turns the planes from Gray code to binary.
    #[inline(always)]
    fn decode(source: Pos, planes: &'a mut [Board], rounds: u16, reached: Board) -> Self {
        let mut above = Board::EMPTY;
        for plane in planes.iter_mut().rev() {
            above = above ^ *plane;
            *plane = above;
        }
        Self { source, planes, rounds, reached }
    }

    /// The steps to a square that was reached.
    #[inline(always)]
    pub fn steps(&self, pos: Pos) -> u16 {
        let bits = self.planes.iter().rfold(0, |bits, p| bits << 1 | u16::from(p.contains(pos)));
        (bits ^ self.rounds) << 1 | (pos.x ^ pos.y ^ self.source.x ^ self.source.y) & 1
    }

    #[inline(always)]
    pub fn reached(&self) -> Board {
        self.reached
    }

    /// Of the squares reached, those whose steps are 2 or 3 modulo 4.
    #[inline(always)]
    pub fn second_bit(&self) -> Board {
        if self.rounds & 1 == 0 { self.planes[0] } else { !self.planes[0] }
    }
}

#[inline(always)]
pub(super) fn select<V: Vectors>(
    cpu: V,
    size: Size,
    codes: &[u8],
    range: &RangeInclusive<u8>,
) -> Board {
    let mut board = Board::EMPTY;
    let width = usize::from(size.width());
    for (y, row) in board.0.iter_mut().enumerate().take(size.height().into()) {
        // Near the end, the window of 32 begins early so as to stay inside the grid.
        let from = (y * width).min(codes.len().saturating_sub(32));
        let window = match codes[from..].first_chunk() {
            Some(window) => cpu.in_range(window, range),
            None => word_in_range(codes, range) as u32,
        };
        *row = window >> (y * width - from);
    }
    board & Board::full(size)
}

#[inline(always)]
pub(super) fn fill<V: Vectors>(cpu: V, open: &Board, source: Pos) -> Board {
    let open = cpu.load(*open);
    let mut reached = cpu.spread(cpu.load(Board::only(source)));
    loop {
        let before = cpu.spread(cpu.and(reached, open));
        reached = cpu.spread(cpu.and(before, open));
        if cpu.covers(before, reached) {
            return cpu.store(reached);
        }
    }
}

#[inline(always)]
pub(super) fn flood_each<V: Vectors>(
    cpu: V,
    open: &Board,
    sources: &[Pos],
    targets: &[Pos],
    mut visit: impl FnMut(usize, &Field),
) -> bool {
    let mut wanted = Board::EMPTY;
    for target in targets {
        wanted.0[usize::from(target.y) % Board::HEIGHT] |= 1 << target.x;
    }
    let (open, wanted) = (cpu.load(*open), cpu.load(wanted));
    // A target that is shut in on all four sides is common, and needs no flood to find.
    if sources.len() > 1 && !cpu.covers(cpu.around(open), wanted) {
        return false;
    }
    for (number, group) in sources.chunks(SIDE_BY_SIDE).enumerate() {
        let first = number * SIDE_BY_SIDE;
        let complete = match *group {
            [a] => flood(cpu, open, wanted, [a], first, &mut visit),
            [a, b] => flood(cpu, open, wanted, [a, b], first, &mut visit),
            [a, b, c] => flood(cpu, open, wanted, [a, b, c], first, &mut visit),
            [a, b, c, d] => flood(cpu, open, wanted, [a, b, c, d], first, &mut visit),
            _ => flood::<V, SIDE_BY_SIDE>(
                cpu,
                open,
                wanted,
                from_fn(|i| group[i]),
                first,
                &mut visit,
            ),
        };
        if !complete {
            return false;
        }
    }
    true
}

// Closures would not inherit the CPU's instructions, hence the indexed loops.
#[allow(clippy::needless_range_loop)]
#[inline(always)]
fn flood<V: Vectors, const N: usize>(
    cpu: V,
    open: V::Rows,
    wanted: V::Rows,
    sources: [Pos; N],
    first_number: usize,
    visit: &mut impl FnMut(usize, &Field),
) -> bool {
    let mut planes = [[Board::EMPTY; PLANES]; N];
    let mut reached = [open; N];
    for i in 0..N {
        reached[i] = cpu.load(Board::only(sources[i]));
    }
    let mut rounds = 0_u16;
    loop {
        rounds += 1;
        let plane = rounds.trailing_zeros() as usize % PLANES;
        let (before, mut reached_by_all) = (reached[0], wanted);
        for i in 0..N {
            let halfway = cpu.spread(cpu.and(reached[i], open));
            planes[i][plane] = cpu.store(cpu.xor(cpu.load(planes[i][plane]), halfway));
            reached[i] = cpu.spread(cpu.and(halfway, open));
            reached_by_all = cpu.and(reached_by_all, reached[i]);
        }
        if cpu.covers(reached_by_all, wanted) {
            break;
        }
        // Moves can be undone, so what the first flood reaches, all of them will.
        if cpu.covers(before, reached[0]) && !cpu.covers(reached[0], wanted) {
            return false;
        }
    }
    for i in 0..N {
        // A number of planes that is known when compiling makes reading them far quicker.
        let (planes, reached) = (&mut planes[i], cpu.store(reached[i]));
        if rounds < 1 << FEW_PLANES {
            visit(
                first_number + i,
                &Field::decode(sources[i], &mut planes[..FEW_PLANES], rounds, reached),
            );
        } else {
            visit(first_number + i, &Field::decode(sources[i], planes, rounds, reached));
        }
    }
    true
}
