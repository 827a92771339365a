//! Breadth-first floods over a board.

use super::board::Board;
use super::canvas::Square;
use crate::level::{Tile, TileSet};

const UNREACHED: u32 = u32::MAX;
const BLOCKED: u32 = UNREACHED - 1;

/// The steps from a source to every square that a flood reached.
pub(super) struct StepMap {
    stride: usize,
    steps: Vec<u32>,
    /// The squares reached, and then room for the rest.
    queue: Vec<u32>,
    length: usize,
}

impl StepMap {
    /// A flood that has reached nothing yet.
    pub fn unflooded(board: &Board, blocked: TileSet) -> Self {
        let unreached = Tile::ALL.map(|tile| if blocked.has(tile) { BLOCKED } else { UNREACHED });
        let steps = board.tiles.iter().map(|&tile| unreached[tile as usize]).collect();
        Self { stride: board.canvas.stride, steps, queue: vec![0; board.tiles.len()], length: 0 }
    }

    pub fn new(board: &Board, source: Square, blocked: TileSet) -> Self {
        let mut flood = Self::unflooded(board, blocked);
        flood.spread(source, |_| false);
        flood
    }

    /// A flood that goes no further than it must to reach `goal`, even if that is blocked.
    pub fn between(board: &Board, source: Square, goal: Square, blocked: TileSet) -> Self {
        let mut flood = Self::unflooded(board, blocked);
        flood.steps[goal] = UNREACHED;
        flood.spread(source, |square| square == goal);
        flood
    }

    /// Floods every piece of the board in turn, and lists where each stands in [`Self::order`].
    pub fn pieces(&mut self) -> Vec<std::ops::Range<usize>> {
        let mut pieces = Vec::new();
        for square in 0..self.steps.len() {
            if self.steps[square] == UNREACHED {
                let first = self.length;
                self.spread(square, |_| false);
                pieces.push(first..self.length);
            }
        }
        pieces
    }

    #[inline]
    fn spread(&mut self, source: Square, is_goal: impl Fn(Square) -> bool) {
        let (steps, queue) = (&mut self.steps[..], &mut self.queue[..]);
        let (mut next, mut length) = (self.length, self.length + 1);
        (steps[source], queue[next]) = (0, source as u32);
        while next < length && !is_goal(queue[next] as usize) {
            let square = queue[next] as usize;
            let further = steps[square] + 1;
            // Whether a side is new is a coin toss, so it is written either way and kept if so.
            for side in [square - self.stride, square + 1, square + self.stride, square - 1] {
                let is_new = steps[side] == UNREACHED;
                steps[side] = std::hint::select_unpredictable(is_new, further, steps[side]);
                queue[length] = side as u32;
                length += usize::from(is_new);
            }
            next += 1;
        }
        self.length = length;
    }

    /// The squares reached, nearest first.
    pub fn order(&self) -> &[u32] {
        &self.queue[..self.length]
    }

    #[inline]
    pub fn steps(&self, square: Square) -> Option<u32> {
        Some(self.steps[square]).filter(|&steps| steps < BLOCKED)
    }

    #[inline]
    pub fn reaches(&self, square: Square) -> bool {
        self.steps[square] < BLOCKED
    }

    /// Whether the flood reaches a side of `square`.
    pub fn touches(&self, square: Square) -> bool {
        self.sides(square).into_iter().any(|side| self.reaches(side))
    }

    /// The sides of a square that was reached, which are one step nearer the source.
    pub fn nearer(&self, square: Square) -> impl Iterator<Item = Square> {
        let steps = self.steps[square];
        self.sides(square).into_iter().filter(move |&side| self.steps[side] < steps)
    }

    fn sides(&self, square: Square) -> [Square; 4] {
        [square - self.stride, square + 1, square + self.stride, square - 1]
    }
}
