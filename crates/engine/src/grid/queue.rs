//! Floods over a grid of any size, in time and memory linear in its squares, and the choice among
//! the equally good paths that they leave.
//!
//! The weight of a move depends only on the square that it enters, so the first path found to a
//! square is a best one: each square is queued once and never revised.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::{Direction, Pos, Size};
use crate::buffer::{BranchlessVec, Buffer, Item};

/// A grid laid out with a spare square all round, so that every square has four neighbours.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Padded(pub Size);

impl Padded {
    /// One spare column serves as both the right edge of a row and the left edge of the next.
    #[inline]
    pub fn stride(self) -> usize {
        usize::from(self.0.width()) + 1
    }

    pub fn squares(self) -> usize {
        self.stride() * (usize::from(self.0.height()) + 2)
    }

    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        (usize::from(pos.y) + 1) * self.stride() + usize::from(pos.x)
    }

    #[inline]
    pub fn pos(self, square: usize) -> Pos {
        let (square, stride) = (square as u32, self.stride() as u32);
        Pos::new((square % stride) as u16, (square / stride - 1) as u16)
    }

    /// The neighbours of a square of the grid, in the order of
    /// [`Direction::ALL`](super::Direction).
    #[inline]
    pub fn around(self, square: usize) -> [usize; 4] {
        [square + self.stride(), square - 1, square + 1, square - self.stride()]
    }

    /// `convert` of each of `squares` (given in reading order), with defaults for the padding.
    pub fn pad<T: Copy, U: Item + Default>(
        self,
        squares: &[T],
        convert: impl Fn(T) -> U,
    ) -> Buffer<U> {
        let mut padded = Buffer::filled(U::default(), self.squares());
        let rows = padded.chunks_exact_mut(self.stride()).skip(1);
        for (row, source) in rows.zip(squares.chunks_exact(self.0.width().into())) {
            for (slot, &square) in row.iter_mut().zip(source) {
                *slot = convert(square);
            }
        }
        padded
    }
}

/// What it takes to enter each square of a [`Padded`] grid. No weight is 0.
#[derive(Clone)]
pub(crate) enum Weights {
    /// 1 everywhere.
    Uniform,
    /// As listed, and at most `most`.
    Listed { weights: Buffer<u16>, most: u16 },
    /// 1, and [`Weights::PENALTY`] more on the marked squares.
    Penalised(Buffer<bool>),
}

impl Weights {
    /// More than the steps of any route, so that a sum holds both counts.
    pub const PENALTY: u64 = 1 << 32;

    #[inline]
    pub fn of(&self, square: usize) -> u64 {
        match self {
            Self::Uniform => 1,
            Self::Listed { weights, .. } => weights[square].into(),
            Self::Penalised(marked) => Self::penalised(marked[square]),
        }
    }

    #[inline]
    fn penalised(is_marked: bool) -> u64 {
        1 + u64::from(is_marked) * Self::PENALTY
    }
}

const BLOCKED: u64 = 0;
const UNSEEN: u64 = u64::MAX;

/// A flood's result, and its buffers for the next one.
pub(crate) struct Flood {
    grid: Padded,
    /// The least sum of weights on a path from the source, both ends counted.
    sums: Buffer<u64>,
    /// The queue, or each square's successor in its bucket.
    links: Buffer<u32>,
}

/// Past this weight, stepping over empty buckets costs more than a heap does.
const BUCKETS: u16 = 128;

impl Flood {
    pub fn new(grid: Padded) -> Self {
        let squares = grid.squares();
        Self { grid, sums: Buffer::filled(BLOCKED, squares), links: Buffer::filled(0, squares) }
    }

    /// Floods the `open` squares from `source`, open or not, and stops early at `goal`.
    pub fn run(&mut self, open: &[bool], weights: &Weights, source: usize, goal: Option<usize>) {
        for (sum, &open) in self.sums.iter_mut().zip(open) {
            *sum = if open { UNSEEN } else { BLOCKED };
        }
        self.sums[source] = weights.of(source);
        // Square 0 is padding, which is never reached.
        let goal = goal.unwrap_or(0);
        match weights {
            Weights::Uniform => self.by_queue(source, goal),
            Weights::Listed { weights, most: ..BUCKETS } => self.by_buckets(weights, source, goal),
            Weights::Listed { .. } => self.by_heap(weights, source, goal),
            Weights::Penalised(marked) => self.by_two_queues(marked, source, goal),
        }
    }

    /// The least sum of weights from the source to `square`, both counted, if it was reached.
    #[inline]
    pub fn sum(&self, square: usize) -> Option<u64> {
        Some(self.sums[square]).filter(|&sum| sum != BLOCKED && sum != UNSEEN)
    }

    /// The least sum among the neighbours of `square`.
    pub fn sum_beside(&self, square: usize) -> Option<u64> {
        self.grid.around(square).into_iter().filter_map(|next| self.sum(next)).min()
    }

    /// Whether each square of the padded grid was reached.
    pub fn reached(&self) -> impl Iterator<Item = bool> {
        self.sums.iter().map(|&sum| sum != BLOCKED && sum != UNSEEN)
    }

    fn by_queue(&mut self, source: usize, goal: usize) {
        let (sums, queue) = (&mut self.sums[..], &mut self.links[..]);
        queue[0] = source as u32;
        let (mut head, mut tail) = (0, 1);
        while head < tail && queue[head] as usize != goal {
            let square = queue[head] as usize;
            let onward = sums[square] + 1;
            head += 1;
            // Whether a neighbour is new is a coin toss, so nothing branches on it.
            for next in self.grid.around(square) {
                let new = sums[next] == UNSEEN;
                sums[next] = select_unpredictable(new, onward, sums[next]);
                queue[tail] = next as u32;
                tail += usize::from(new);
            }
        }
    }

    /// Dial's algorithm: a ring of lists, one for each sum within a weight of the current one.
    fn by_buckets(&mut self, weights: &[u16], source: usize, goal: usize) {
        let (sums, links) = (&mut self.sums[..], &mut self.links[..]);
        let bucket = |sum: u64| (sum % u64::from(BUCKETS)) as usize;
        let mut heads = [0_u32; BUCKETS as usize];
        let (mut sum, mut waiting) = (sums[source], 1);
        (heads[bucket(sum)], links[source]) = (source as u32, 0);
        while waiting > 0 {
            let mut square = std::mem::take(&mut heads[bucket(sum)]) as usize;
            while square != 0 {
                if square == goal {
                    return;
                }
                for next in self.grid.around(square) {
                    if sums[next] == UNSEEN {
                        sums[next] = sum + u64::from(weights[next]);
                        links[next] =
                            std::mem::replace(&mut heads[bucket(sums[next])], next as u32);
                        waiting += 1;
                    }
                }
                (square, waiting) = (links[square] as usize, waiting - 1);
            }
            sum += 1;
        }
    }

    /// Squares of one weight are found in the order of their sums, so a plain queue for each of the
    /// two weights stays sorted. They fill one buffer from its two ends.
    fn by_two_queues(&mut self, marked: &[bool], source: usize, goal: usize) {
        let (sums, queues) = (&mut self.sums[..], &mut self.links[..]);
        let last = queues.len() - 1;
        let (mut plain, mut penalised) = (0..1, last..last);
        queues[0] = source as u32;
        loop {
            let sum_at = |place: usize| sums[queues[place] as usize];
            let next_plain = if plain.is_empty() { UNSEEN } else { sum_at(plain.start) };
            let square = if !penalised.is_empty() && sum_at(penalised.end) < next_plain {
                penalised.end -= 1;
                queues[penalised.end + 1] as usize
            } else if let Some(place) = plain.next() {
                queues[place] as usize
            } else {
                return;
            };
            if square == goal {
                return;
            }
            for next in self.grid.around(square) {
                let is_new = sums[next] == UNSEEN;
                let is_marked = marked[next];
                let onward = sums[square] + Weights::penalised(is_marked);
                sums[next] = select_unpredictable(is_new, onward, sums[next]);
                (queues[plain.end], queues[penalised.start]) = (next as u32, next as u32);
                plain.end += usize::from(is_new & !is_marked);
                penalised.start -= usize::from(is_new & is_marked);
            }
        }
    }

    fn by_heap(&mut self, weights: &Weights, source: usize, goal: usize) {
        let mut heap = BinaryHeap::from([Reverse((self.sums[source], source))]);
        while let Some(Reverse((sum, square))) = heap.pop().filter(|next| next.0.1 != goal) {
            for next in self.grid.around(square) {
                if self.sums[next] == UNSEEN {
                    self.sums[next] = sum + weights.of(next);
                    heap.push(Reverse((self.sums[next], next)));
                }
            }
        }
    }
}

/// A flooded grid, seen as a slope that falls towards the flood's source. Squares are numbered so
/// that a move down adds [`stride`](Self::stride), a move right adds 1, and each has four sides.
pub(crate) trait Slope {
    /// The numbers of squares are below this.
    fn squares(&self) -> usize;

    fn stride(&self) -> usize;

    /// One bit for each of [`Direction::ALL`] that leads along a best path. None at the source.
    fn downhill(&self, square: usize) -> u8;

    /// The second measure of entering `square`, which decides between best paths.
    fn tie_break(&self, square: usize) -> u64;

    /// Puts squares that were found breadth first in order of falling height.
    fn sort_highest_first(&self, _squares: &mut [u32]) {}

    #[inline(always)]
    fn sides(&self, square: usize) -> [usize; 4] {
        [square + self.stride(), square - 1, square + 1, square - self.stride()]
    }
}

/// Marks a square that is on a best path, beside its downhill directions.
const IN_CONE: u8 = 1 << 4;

/// Buffers for descents, which look only at the squares on a best path.
#[derive(Default)]
pub(crate) struct Descent(Option<Cone>);

/// All the best paths from one square.
struct Cone {
    squares: BranchlessVec<u32>,
    /// For those squares, [`IN_CONE`] and their downhill directions; later just the best of them.
    directions: Buffer<u8>,
    /// For those squares, the least tie-break from there, itself included.
    sums: Buffer<u64>,
}

impl Descent {
    /// Appends the path down from `top` with the least sum of tie-breaks, and returns that sum. Of
    /// several such paths it takes the first in the order of directions.
    #[inline]
    pub fn run(&mut self, slope: &impl Slope, mut top: usize, moves: &mut Vec<Direction>) -> u64 {
        let (mut total, mut directions) = (0, slope.downhill(top));
        // In a maze there is seldom a choice.
        while directions.is_power_of_two() {
            let direction = directions.trailing_zeros() as usize % 4;
            moves.push(Direction::ALL[direction]);
            top = slope.sides(top)[direction];
            (total, directions) = (total + slope.tie_break(top), slope.downhill(top));
        }
        if directions == 0 {
            return total;
        }
        let cone = self.0.get_or_insert_with(|| Cone::new(slope.squares()));
        cone.find(slope, top);
        cone.keep_best_directions(slope);
        cone.follow(slope, top, moves);
        total + cone.sums[top] - slope.tie_break(top)
    }
}

impl Cone {
    fn new(squares: usize) -> Self {
        let (directions, sums) = (Buffer::filled(0, squares), Buffer::filled(0, squares));
        Self { squares: BranchlessVec::new(squares), directions, sums }
    }

    #[inline]
    fn find(&mut self, slope: &impl Slope, top: usize) {
        let (directions, mut visited) = (&mut self.directions[..], 0);
        self.squares.push_if(true, top as u32);
        while let Some(&square) = self.squares.get(visited) {
            visited += 1;
            let downhill = slope.downhill(square as usize);
            directions[square as usize] = IN_CONE | downhill;
            for (direction, side) in slope.sides(square as usize).into_iter().enumerate() {
                let mark = downhill << (4 - direction) & IN_CONE;
                self.squares.push_if(mark & !directions[side] != 0, side as u32);
                directions[side] |= mark;
            }
        }
        slope.sort_highest_first(&mut self.squares);
    }

    #[inline]
    fn keep_best_directions(&mut self, slope: &impl Slope) {
        let (directions, sums) = (&mut self.directions[..], &mut self.sums[..]);
        for square in self.squares.iter().rev().map(|&square| square as usize) {
            let mut best = (if directions[square] == IN_CONE { 0 } else { u64::MAX }, IN_CONE);
            for (direction, side) in (0..).zip(slope.sides(square)) {
                let is_better = (directions[square] >> direction & 1 == 1) & (sums[side] < best.0);
                best = select_unpredictable(is_better, (sums[side], direction), best);
            }
            (sums[square], directions[square]) = (best.0 + slope.tie_break(square), best.1);
        }
    }

    /// Leaves the cone empty for the next descent.
    #[inline]
    fn follow(&mut self, slope: &impl Slope, mut here: usize, moves: &mut Vec<Direction>) {
        while let Some(&direction) = Direction::ALL.get(usize::from(self.directions[here])) {
            moves.push(direction);
            here = slope.sides(here)[direction as usize];
        }
        for &square in self.squares.iter() {
            self.directions[square as usize] = 0;
        }
        self.squares.clear();
    }
}
