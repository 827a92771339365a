//! Breadth-first floods over a board. The order in which they reach squares decides the levels.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::board::Board;
use super::canvas::{Canvas, Square};
use crate::buffer::{Buffer, Pile};
use crate::level::TileSet;

const UNREACHED: u32 = u32::MAX;
/// It is in the margin.
const NO_GOAL: Square = 0;

/// The steps from a source to every square that a flood reached.
pub(super) struct StepMap<'a> {
    canvas: &'a Canvas,
    steps: Buffer<u32>,
    /// Whether each square can be entered, and has not been.
    is_new: Buffer<bool>,
    /// The squares reached, and then room for the rest.
    queue: Buffer<u32>,
    length: usize,
}

/// Runs of squares that lie end to end in one list.
pub(super) struct Groups {
    pub squares: Buffer<u32>,
    /// Where each begins and ends.
    pub spans: Buffer<[u32; 2]>,
}

impl Groups {
    pub fn at(&self, [first, end]: [u32; 2]) -> &[u32] {
        &self.squares[first as usize..end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.spans.iter().map(|&span| self.at(span))
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }
}

impl<'a> StepMap<'a> {
    fn unflooded(board: &Board<'a>, blocked: TileSet) -> Self {
        let squares = board.tiles.len();
        let (steps, queue) = (Buffer::filled(UNREACHED, squares), Buffer::filled(0, squares + 4));
        Self { canvas: board.canvas, steps, is_new: blocked.passes(&board.tiles), queue, length: 0 }
    }

    pub fn new(board: &Board<'a>, source: Square, blocked: TileSet) -> Self {
        let mut flood = Self::unflooded(board, blocked);
        flood.spread(source, NO_GOAL);
        flood
    }

    /// A flood that goes no further than it must to reach `goal`, even if that is blocked.
    pub fn between(board: &Board<'a>, source: Square, goal: Square, blocked: TileSet) -> Self {
        let mut flood = Self::unflooded(board, blocked);
        flood.is_new[goal] = true;
        flood.spread(source, goal);
        flood
    }

    /// The pieces of the board, each flooded from its first square in reading order.
    pub fn pieces(board: &Board<'a>, blocked: TileSet) -> Groups {
        let (mut flood, mut spans, mut from) = (Self::unflooded(board, blocked), Buffer::new(), 0);
        while let Some(found) = memchr::memchr(1, bytemuck::cast_slice(&flood.is_new[from..])) {
            from += found;
            let Range { start, end } = flood.spread(from, NO_GOAL);
            spans.push([start as u32, end as u32]);
        }
        flood.queue.truncate(flood.length);
        Groups { squares: flood.queue, spans }
    }

    /// Returns where the squares that it reached stand in the queue.
    fn spread(&mut self, source: Square, goal: Square) -> Range<usize> {
        let (stride, offsets) = (self.canvas.stride, &self.canvas.side_offsets);
        let (steps, is_new, queue) =
            (&mut self.steps[..], &mut self.is_new[..], &mut self.queue[..]);
        let first = self.length;
        let (mut next, mut length) = (first, first + 1);
        let (mut distance, mut further_from) = (0, length);
        (is_new[source], queue[next]) = (false, source as u32);
        while next < length {
            let (square, is_further) = (queue[next], next == further_from);
            distance += u32::from(is_further);
            further_from = select_unpredictable(is_further, length, further_from);
            steps[square as usize] = distance;
            next += 1;
            if square as usize == goal {
                break;
            }
            // Whether a side is new is a coin toss. So four are always queued, the new ones first.
            let around = &mut is_new[square as usize - stride..][..=2 * stride];
            let [up, right, down, left] = [0, stride + 1, 2 * stride, stride - 1]
                .map(|side| usize::from(std::mem::take(&mut around[side])));
            let sides = offsets[up | right << 1 | down << 2 | left << 3];
            queue[length..length + 4].copy_from_slice(&sides.map(|side| side.wrapping_add(square)));
            length += up + right + down + left;
        }
        self.length = next;
        first..next
    }

    /// The squares reached, nearest first.
    pub fn order(&self) -> &[u32] {
        &self.queue[..self.length]
    }

    #[inline]
    pub fn steps(&self, square: Square) -> Option<u32> {
        Some(self.steps[square]).filter(|&steps| steps != UNREACHED)
    }

    /// The steps to `square`, or more than to any other.
    #[inline]
    pub fn steps_or_many(&self, square: Square) -> u64 {
        self.steps[square].into()
    }

    /// The steps to another square than the source, even if that is blocked.
    pub fn steps_onto(&self, square: Square) -> Option<u32> {
        self.canvas.sides(square).map(|side| self.steps[side]).into_iter().min()?.checked_add(1)
    }

    #[inline]
    pub fn reaches(&self, square: Square) -> bool {
        self.steps[square] != UNREACHED
    }

    /// The sides of a square that was reached, which are one step nearer the source.
    pub fn nearer(&self, square: Square) -> impl Iterator<Item = Square> {
        let steps = self.steps[square];
        self.canvas.sides(square).into_iter().filter(move |&side| self.steps[side] < steps)
    }

    /// The squares of all shortest ways to a `goal` that was reached, by their steps from it.
    pub fn into_layers(mut self, goal: Square) -> Groups {
        let (mut squares, mut spans) = (Pile::new(self.length), Buffer::new());
        squares.push_if(true, goal as u32);
        let (steps, mut layer) = (&mut self.steps[..], 0..1);
        for nearer in (0..steps[goal]).rev() {
            spans.push([layer.start as u32, layer.end as u32]);
            for place in layer.clone() {
                for side in self.canvas.sides(squares[place] as usize) {
                    squares.push_if(steps[side] == nearer, side as u32);
                    // It is either listed now, or on no shortest way from this layer on.
                    steps[side] = UNREACHED;
                }
            }
            layer = layer.end..squares.len();
        }
        spans.push([layer.start as u32, layer.end as u32]);
        Groups { squares: squares.into_buffer(), spans }
    }
}
