//! Choosing among the equally good paths that a flood by a queue leaves.

use std::hint::select_unpredictable;

use super::Direction;
use crate::buffer::{Buffer, Pile};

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
    squares: Pile<u32>,
    /// For those squares, [`IN_CONE`] and their downhill directions; later just the best of them.
    ways: Buffer<u8>,
    /// For those squares, the least tie-break from there, itself included.
    sums: Buffer<u64>,
}

impl Descent {
    /// Appends the way down from `top` with the least sum of tie-breaks, and returns that sum. Of
    /// several such ways it takes the first in the order of directions.
    #[inline]
    pub fn run(&mut self, slope: &impl Slope, mut top: usize, moves: &mut Vec<Direction>) -> u64 {
        let (mut total, mut ways) = (0, slope.downhill(top));
        // In a maze there is seldom a choice.
        while ways.is_power_of_two() {
            let way = ways.trailing_zeros() as usize % 4;
            moves.push(Direction::ALL[way]);
            top = slope.sides(top)[way];
            (total, ways) = (total + slope.tie_break(top), slope.downhill(top));
        }
        if ways == 0 {
            return total;
        }
        let cone = self.0.get_or_insert_with(|| Cone::new(slope.squares()));
        cone.find(slope, top);
        cone.keep_best_ways(slope);
        cone.follow(slope, top, moves);
        total + cone.sums[top] - slope.tie_break(top)
    }
}

impl Cone {
    fn new(squares: usize) -> Self {
        let (ways, sums) = (Buffer::filled(0, squares), Buffer::filled(0, squares));
        Self { squares: Pile::new(squares), ways, sums }
    }

    #[inline]
    fn find(&mut self, slope: &impl Slope, top: usize) {
        let (ways, mut visited) = (&mut self.ways[..], 0);
        self.squares.push_if(true, top as u32);
        while let Some(&square) = self.squares.get(visited) {
            visited += 1;
            let downhill = slope.downhill(square as usize);
            ways[square as usize] = IN_CONE | downhill;
            for (way, side) in slope.sides(square as usize).into_iter().enumerate() {
                let mark = downhill << (4 - way) & IN_CONE;
                self.squares.push_if(mark & !ways[side] != 0, side as u32);
                ways[side] |= mark;
            }
        }
        slope.sort_highest_first(&mut self.squares);
    }

    #[inline]
    fn keep_best_ways(&mut self, slope: &impl Slope) {
        let (ways, sums) = (&mut self.ways[..], &mut self.sums[..]);
        for square in self.squares.iter().rev().map(|&square| square as usize) {
            let mut best = (if ways[square] == IN_CONE { 0 } else { u64::MAX }, IN_CONE);
            for (way, side) in (0..).zip(slope.sides(square)) {
                let is_better = (ways[square] >> way & 1 == 1) & (sums[side] < best.0);
                best = select_unpredictable(is_better, (sums[side], way), best);
            }
            (sums[square], ways[square]) = (best.0 + slope.tie_break(square), best.1);
        }
    }

    /// Leaves the cone empty for the next descent.
    #[inline]
    fn follow(&mut self, slope: &impl Slope, mut here: usize, moves: &mut Vec<Direction>) {
        while let Some(&way) = Direction::ALL.get(usize::from(self.ways[here])) {
            moves.push(way);
            here = slope.sides(here)[way as usize];
        }
        for &square in self.squares.iter() {
            self.ways[square as usize] = 0;
        }
        self.squares.clear();
    }
}
