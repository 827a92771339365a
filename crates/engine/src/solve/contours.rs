//! The best of the shortest ways that a bit-parallel flood leaves.

use super::Objective;
use crate::buffer::{Buffer, buffered};
use crate::grid::{Direction, Pos, Steps, Wideboard, set_bits};
use crate::level::{Cost, Level};

/// One row of a flood, a bit for each square.
#[derive(Clone, Copy, Default)]
pub(super) struct FloodRow {
    pub walked: u64,
    /// Of those, the squares whose steps are 2 or 3 modulo 4.
    pub second_bit: u64,
    pub exposed: u64,
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// For each direction, the squares from which it leads back towards the flood's source.
    back: [u64; 4],
    exposed: u64,
}

buffered!(Row);

const OFF_THE_WAY: u64 = u64::MAX;

/// Finds the legs of one level. Its squares are numbered with a spare row above and below.
pub(super) struct Contours<'a> {
    level: &'a Level,
    /// The bits of a square's number that hold its column.
    column_bits: u32,
    rows: Buffer<Row>,
    /// For each square on a shortest way: the least tie-break after it, above two bits for the
    /// first direction that has it.
    onward: Buffer<u64>,
    /// Those squares, from the goal back.
    queue: Buffer<u16>,
}

impl<'a> Contours<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (width, rows) = (level.size().width(), usize::from(level.size().height()) + 2);
        let column_bits = width.next_power_of_two().ilog2();
        Self {
            level,
            column_bits,
            rows: Buffer::filled(Row::default(), rows),
            onward: Buffer::filled(OFF_THE_WAY, rows << column_bits),
            queue: Buffer::filled(0, level.size().squares() + 1),
        }
    }

    /// Takes in a flood from `source`.
    ///
    /// Neighbours differ by exactly one step, so the second bit of their steps tells which is the
    /// nearer: from an odd number it stays the same going back, and from an even number it flips.
    #[inline(always)]
    pub fn survey(&mut self, source: Pos, flood: impl Fn(usize) -> FloodRow) {
        let height = self.rows.len() - 2;
        let (mut above, mut here) = (FloodRow::default(), flood(0));
        for (y, row) in self.rows[1..=height].iter_mut().enumerate() {
            let below = if y + 1 < height { flood(y + 1) } else { FloodRow::default() };
            let nearer_bit = here.second_bit ^ Wideboard::row_coloured_like(source, y);
            let is_nearer = |walked: u64, second_bit: u64| walked & !(second_bit ^ nearer_bit);
            let back = [
                is_nearer(below.walked, below.second_bit),
                is_nearer(here.walked << 1, here.second_bit << 1),
                is_nearer(here.walked >> 1, here.second_bit >> 1),
                is_nearer(above.walked, above.second_bit),
            ];
            (*row, above, here) = (Row { back, exposed: here.exposed }, here, below);
        }
    }

    /// Appends the way from the source `to` a square that has the least sum of tie-breaks, and
    /// returns that sum. Of several such ways it takes the first in the order of directions.
    pub fn walk(&mut self, to: Pos, moves: &mut Vec<Direction>) -> u64 {
        let (rows, onward, queue) = (&self.rows[..], &mut self.onward[..], &mut self.queue[..]);
        let (costs, width) = (self.level.costs(), usize::from(self.level.size().width()));
        let (column_bits, stride) = (self.column_bits, 1_usize << self.column_bits);
        let steps = Steps::new([stride as i16, -1, 1, -(stride as i16)]);
        // Which directions lead back from a square, and its tie-break.
        let look = |square: usize| {
            let (x, y) = (square & (stride - 1), square >> column_bits);
            let Row { back: [down, left, right, up], exposed } = rows[y];
            let cost = costs.get((y - 1) * width + x).copied().unwrap_or(Cost::ONE);
            let tie_break = Objective::Shortest.tie_break(exposed >> x & 1 == 1, cost);
            let way = |squares: u64| (squares >> x & 1) as u32;
            (way(down) + 2 * way(left) + 4 * way(right) + 8 * way(up), tie_break)
        };

        // In a maze there is seldom a choice.
        let mut last_fork = (usize::from(to.y) + 1) << column_bits | usize::from(to.x);
        let (first_move, mut total) = (moves.len(), 0);
        loop {
            let (ways, tie_break) = look(last_fork);
            if !ways.is_power_of_two() {
                break;
            }
            let way = ways.trailing_zeros() as usize % 4;
            moves.push(Direction::ALL[way].opposite());
            (last_fork, total) = (steps.after(last_fork, way), total + tie_break);
        }
        let last_moves = moves.len() - first_move;
        moves[first_move..].reverse();

        // A square comes out of the queue only after all that it leads to.
        (onward[last_fork], queue[0]) = (0, last_fork as u16);
        let (mut next, mut length) = (0, 1);
        let mut square = loop {
            let square = usize::from(queue[next]);
            let (ways, tie_break) = look(square);
            if ways == 0 {
                break square;
            }
            let sum = (onward[square] & !3) + (tie_break << 2);
            let mut offer = |way: usize| {
                let side = steps.after(square, way);
                queue[length] = side as u16;
                length += usize::from(onward[side] == OFF_THE_WAY);
                onward[side] = onward[side].min(sum | way as u64 ^ 3);
            };
            // Whether there is one way or two is a coin toss, and to offer one twice does no harm.
            let (first, last) = (ways.trailing_zeros(), ways.ilog2());
            offer(first as usize);
            offer(last as usize);
            for way in set_bits(ways & !(1 << first | 1 << last)) {
                offer(way);
            }
            next += 1;
        };

        total += onward[square] >> 2;
        while square != last_fork {
            let way = onward[square] as usize % 4;
            moves.push(Direction::ALL[way]);
            square = steps.after(square, way);
        }
        moves[first_move..].rotate_left(last_moves);
        for &square in &queue[..length] {
            onward[usize::from(square)] = OFF_THE_WAY;
        }
        total
    }
}
