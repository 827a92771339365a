//! Floods of a grid of up to 64x64, which is cut into a mosaic of bitboards.

use arrayvec::ArrayVec;

use super::vectors::Vectors;
use crate::buffer::Buffer;
use crate::grid::{Bitboard, Pos, Size, Wideboard};

/// Evaluates `$work` with `$mosaic` bound to the least [`Mosaic`] that holds a grid of `$size`.
macro_rules! with_mosaic {
    ($cpu:expr, $size:expr, $mosaic:ident => $work:expr) => {
        match ($size.width(), $size.height()) {
            (..=32, ..=16) => with_mosaic!($cpu, 1, 1, $mosaic => $work),
            (..=32, ..=32) => with_mosaic!($cpu, 1, 2, $mosaic => $work),
            (_, ..=32) => with_mosaic!($cpu, 2, 4, $mosaic => $work),
            _ => with_mosaic!($cpu, 2, 8, $mosaic => $work),
        }
    };
    ($cpu:expr, $across:literal, $parts:literal, $mosaic:ident => $work:expr) => {{
        let $mosaic = Mosaic::<_, $across, $parts>($cpu);
        $work
    }};
}

/// Bitboards in reading order, `ACROSS` to a row.
struct Mosaic<V, const ACROSS: usize, const PARTS: usize>(pub V);

// Closures would not inherit the CPU's instructions, hence the indexed loops.
#[allow(clippy::needless_range_loop)]
impl<V: Vectors, const ACROSS: usize, const PARTS: usize> Mosaic<V, ACROSS, PARTS> {
    #[inline(always)]
    pub fn load(&self, board: &Wideboard) -> [V::Rows; PARTS] {
        let mut parts = [self.0.load(Bitboard::EMPTY); PARTS];
        for part in 0..PARTS {
            parts[part] = self.0.load(board.part(part % ACROSS, part / ACROSS));
        }
        parts
    }

    #[inline(always)]
    pub fn store(&self, parts: &[V::Rows; PARTS], board: &mut Wideboard) {
        for part in 0..PARTS {
            board.add_part(part % ACROSS, part / ACROSS, self.0.store(parts[part]));
        }
    }

    #[inline(always)]
    pub fn of(&self, squares: &[Pos]) -> [V::Rows; PARTS] {
        let mut parts = [self.0.load(Bitboard::EMPTY); PARTS];
        for &Pos { x, y } in squares {
            for part in 0..PARTS {
                let (across, down) = ((part % ACROSS) as u16, (part / ACROSS) as u16);
                // A row that the part does not have adds nothing.
                let row = if x / 32 == across { y.wrapping_sub(16 * down) } else { u16::MAX };
                parts[part] =
                    self.0.or(parts[part], self.0.load(Bitboard::only(Pos::new(x % 32, row))));
            }
        }
        parts
    }

    /// The `known` squares, and those beside the `open` ones of `from`.
    #[inline(always)]
    pub fn step(
        &self,
        from: &[V::Rows; PARTS],
        open: &[V::Rows; PARTS],
        known: &[V::Rows; PARTS],
    ) -> [V::Rows; PARTS] {
        let cpu = self.0;
        let mut leaving = *from;
        let mut reached = *known;
        let nothing = cpu.load(Bitboard::EMPTY);
        for part in 0..PARTS {
            leaving[part] = cpu.and(from[part], open[part]);
        }
        for part in 0..PARTS {
            let above = if part >= ACROSS { leaving[part - ACROSS] } else { nothing };
            let below = if part + ACROSS < PARTS { leaving[part + ACROSS] } else { nothing };
            let over_the_seam = match (ACROSS, part % 2) {
                (1, _) => nothing,
                (_, 0) => cpu.first_column_to_last(leaving[(part + 1) % PARTS]),
                _ => cpu.last_column_to_first(leaving[part - 1]),
            };
            let around = cpu.around_between(above, leaving[part], below);
            reached[part] = cpu.or(around, cpu.or(known[part], over_the_seam));
        }
        reached
    }
}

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

/// The steps to every square of a grid of up to 64x64.
///
/// As in [`distances`](super::flood::distances), two floods share the boards, one on each colour,
/// and a round is two steps. Here every square learns its distance, at the price of one operation
/// for each board and step. The Gray code of a number differs from the last in a single bit. So
/// each round flips that bit for all the squares that are reached by then, and a square ends with
/// the codes of the round that reached it and of the last round, one over the other.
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
    let cpu = mosaic.0;
    let first = first_round(query.size, query.sources);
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

/// A flood, with enough to trace a path back to its source.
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
pub(super) struct LayersQuery<'a> {
    pub size: Size,
    pub open: &'a Wideboard,
    pub source: Pos,
    pub wanted: &'a [Pos],
}

/// Floods from one source.
#[inline(always)]
pub(super) fn layers<V: Vectors>(cpu: V, query: &LayersQuery, layers: &mut WideLayers) {
    with_mosaic!(cpu, query.size, mosaic => layers_on_mosaic(mosaic, query, layers));
}

#[allow(clippy::needless_range_loop)]
#[inline(always)]
fn layers_on_mosaic<V: Vectors, const ACROSS: usize, const PARTS: usize>(
    mosaic: Mosaic<V, ACROSS, PARTS>,
    query: &LayersQuery,
    layers: &mut WideLayers,
) {
    let cpu = mosaic.0;
    let open = mosaic.load(query.open);
    let source = mosaic.of(&[query.source]);
    let nothing = cpu.load(Bitboard::EMPTY);
    let wanted = mosaic.of(query.wanted);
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
