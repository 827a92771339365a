//! Floods of a single bitboard, which holds a grid of up to 32x16.

use arrayvec::ArrayVec;

use super::vectors::{Targets, Vectors};
use crate::grid::{Bitboard, Pos};

/// A flood, with enough to trace a path back to its source.
pub(crate) struct Layers {
    pub reached: Bitboard,
    /// Of the squares reached, those whose steps are 2 or 3 modulo 4.
    pub second_bit: Bitboard,
}

#[inline(always)]
pub(super) fn fill<V: Vectors>(cpu: V, open: &Bitboard, source: Pos) -> Bitboard {
    let open = cpu.load(*open);
    let mut reached = cpu.spread(cpu.load(Bitboard::only(source)));
    loop {
        let before = cpu.spread(cpu.and(reached, open));
        reached = cpu.spread(cpu.and(before, open));
        if cpu.covers(before, reached) {
            return cpu.store(reached);
        }
    }
}

#[inline(always)]
pub(super) fn layers<V: Vectors>(cpu: V, open: &Bitboard, source: Pos, steps: usize) -> Layers {
    let open = cpu.load(*open);
    let mut reached = cpu.spread(cpu.load(Bitboard::only(source)));
    let mut second_bit = cpu.load(Bitboard::EMPTY);
    for round in 0..steps / 2 {
        let before = reached;
        reached = cpu.spread(cpu.and(cpu.spread(cpu.and(reached, open)), open));
        if round % 2 == 0 {
            second_bit = cpu.or(second_bit, cpu.xor(before, reached));
        }
    }
    Layers { reached: cpu.store(reached), second_bit: cpu.store(second_bit) }
}

/// One step waits on the last, so several boards side by side keep the CPU busy.
const SIDE_BY_SIDE: usize = 3;

/// For each source in turn, its steps to each target.
pub(crate) type StepRows = ArrayVec<[i16; Targets::MOST], { Targets::MOST }>;

/// Floods to run side by side, and the squares to read their distances at.
pub(crate) struct DistanceQuery<'a> {
    /// A square that is not open is a dead end: it is reached, but not passed through.
    pub open: &'a Bitboard,
    /// Open squares, which must all reach each other.
    pub sources: &'a [Pos],
    /// The other squares that they must reach.
    pub ends: &'a [Pos],
    pub targets: &'a Targets,
}

/// The steps between a few squares, by breadth-first search a whole layer at a time.
///
/// Every move changes the colour of its square on a chessboard, so the squares that a walk of
/// exactly `n` steps can end on are all of one colour. That leaves the other colour free for a
/// second flood on the same board, and one operation advances both:
///
/// ```text
/// .....      .a..b      a.ab.
/// .a..b      a.ab.      .abab     and so on: they swap colours, and never meet
/// .....      .a..b      a.ab.
/// ```
///
/// No square is ever given its distance. Once reached, it is in its flood on every second step, and
/// counting those for the targets alone tells how long ago that was.
#[inline(always)]
pub(super) fn distances<V: Vectors>(
    cpu: V,
    &DistanceQuery { open, sources, ends, targets }: &DistanceQuery,
    rows: &mut StepRows,
) -> bool {
    let open = cpu.load(*open);
    let mut wanted = cpu.load(Bitboard::EMPTY);
    for squares in [ends, if sources.len() > 1 { sources } else { &[] }] {
        for &pos in squares {
            wanted = cpu.or(wanted, cpu.load(Bitboard::only(pos)));
        }
    }
    // A target that is shut in on all four sides is common, and needs no flood to find.
    if sources.len() > 1 && !cpu.covers(cpu.around(open), wanted) {
        return false;
    }
    let search = Search { cpu, open, wanted, targets };
    for group in sources.chunks(2 * SIDE_BY_SIDE) {
        let complete = match group.len().div_ceil(2) {
            1 => search.run::<1>(group, rows),
            2 => search.run::<2>(group, rows),
            _ => search.run::<SIDE_BY_SIDE>(group, rows),
        };
        if !complete {
            return false;
        }
    }
    true
}

/// A row for each of `targets` and maybe a few more, with its steps to each of the others. None of them
/// need be open, or reach another.
#[inline(always)]
pub(super) fn distances_between<V: Vectors>(
    cpu: V,
    open: &Bitboard,
    targets: &Targets,
    rows: &mut StepRows,
) {
    let search = Search { cpu, open: cpu.load(*open), wanted: cpu.load(Bitboard::EMPTY), targets };
    for group in &targets.squares.as_chunks::<4>().0[..targets.count.div_ceil(4)] {
        search.flood::<2, true>(group, rows);
    }
}

struct Search<'a, V: Vectors> {
    cpu: V,
    open: V::Rows,
    wanted: V::Rows,
    targets: &'a Targets,
}

impl<V: Vectors> Search<'_, V> {
    /// Compiled apart from its caller, where the portable kernel would not be vectorised.
    #[inline(always)]
    fn run<const BOARDS: usize>(&self, sources: &[Pos], rows: &mut StepRows) -> bool {
        self.cpu.enabled(
            #[inline(always)]
            || self.flood::<BOARDS, false>(sources, rows),
        )
    }

    /// Sources that lie `APART` may be shut, and each flood goes as far as it can.
    // Closures would not inherit the CPU's instructions, hence the indexed loops.
    #[allow(clippy::needless_range_loop)]
    #[inline(always)]
    fn flood<const BOARDS: usize, const APART: bool>(
        &self,
        sources: &[Pos],
        rows: &mut StepRows,
    ) -> bool {
        let Self { cpu, open, wanted, targets } = *self;
        // A round is two steps. After an even number, a board's first flood is on white squares.
        let mut even = [open; BOARDS];
        // The sources that are in their floods after an even number, and after an odd one.
        let mut springs = [[cpu.load(Bitboard::EMPTY); 2]; BOARDS];
        for i in 0..BOARDS {
            // A flood whose source is of the other colour sets out one step ahead.
            let [a, b] = [sources[2 * i], sources[(2 * i + 1).min(sources.len() - 1)]];
            let on_white =
                cpu.and(cpu.spread(cpu.load(Bitboard::only(a))), cpu.load(Bitboard::WHITE));
            let on_black =
                cpu.and(cpu.spread(cpu.load(Bitboard::only(b))), cpu.load(!Bitboard::WHITE));
            even[i] = cpu.or(on_white, on_black);
            if APART {
                let [a, b] = [Bitboard::only(a), Bitboard::only(b)];
                let when_even = a & Bitboard::WHITE | b & !Bitboard::WHITE;
                springs[i] =
                    [cpu.load(when_even), cpu.load(a & !Bitboard::WHITE | b & Bitboard::WHITE)];
            }
        }
        let probe = cpu.probe(targets);
        let (mut tallies, mut rounds) = ([[cpu.no_tally(); 2]; BOARDS], 0);
        loop {
            rounds += 1;
            let before = even;
            let mut reached_by_all = wanted;
            let mut reached_by_first = wanted;
            for i in 0..BOARDS {
                let odd = cpu.around(cpu.or(cpu.and(even[i], open), springs[i][0]));
                tallies[i][0] = cpu.tally(tallies[i][0], &probe, even[i]);
                tallies[i][1] = cpu.tally(tallies[i][1], &probe, odd);
                reached_by_all = cpu.and(reached_by_all, cpu.and(even[i], odd));
                if i == 0 {
                    reached_by_first = reached_by_all;
                }
                even[i] = cpu.around(cpu.or(cpu.and(odd, open), springs[i][1]));
            }
            let mut is_done = APART || cpu.covers(reached_by_all, wanted);
            for i in 0..if APART { BOARDS } else { 0 } {
                is_done &= cpu.covers(before[i], even[i]);
            }
            if is_done {
                break;
            }
            // Moves can be undone, so what the first floods reach, all of them will.
            if !APART && cpu.covers(before[0], even[0]) && !cpu.covers(reached_by_first, wanted) {
                return false;
            }
        }
        let colours = targets.squares.map(Bitboard::colour);
        for i in 0..BOARDS {
            let [even, odd] = [cpu.counts(tallies[i][0]), cpu.counts(tallies[i][1])];
            for (side, &source) in (0..2).zip(&sources[2 * i..]) {
                let ahead = Bitboard::colour(source) ^ side;
                let mut steps = [0; Targets::MOST];
                for target in 0..Targets::MOST {
                    let late = colours[target] ^ side;
                    let seen = if late == 0 { even[target] } else { odd[target] };
                    steps[target] =
                        if seen == 0 { i16::MAX } else { 2 * (rounds - seen) + late + ahead };
                }
                rows.push(steps);
            }
        }
        true
    }
}
