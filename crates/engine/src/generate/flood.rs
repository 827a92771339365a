//! Floods over a board. Where a queue does the flooding, the order in which it reaches squares
//! decides the levels.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::board::Board;
use super::canvas::{Canvas, Square};
use crate::buffer::Buffer;
use crate::grid::{Codes, Pos, WideLayers, Wideboard};
use crate::level::TileSet;

const UNREACHED: u32 = u32::MAX;
/// It is in the margin.
const NO_GOAL: Square = 0;

/// The squares that a flood has reached, nearest first.
pub(super) struct Queue<'a> {
    canvas: &'a Canvas,
    /// Whether each square can be entered, and has not been.
    is_new: Buffer<bool>,
    /// The squares reached, and then room for the rest.
    squares: Buffer<u32>,
    length: usize,
}

/// The steps from a source to every square that a flood reached.
pub(super) struct StepMap<'a> {
    queue: Queue<'a>,
    steps: Buffer<u32>,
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

impl<'a> Queue<'a> {
    fn new(board: &Board<'a>, blocked: TileSet) -> Self {
        let squares = Buffer::filled(0, board.canvas.size.squares() + 4);
        Self { canvas: board.canvas, is_new: blocked.passes(&board.tiles), squares, length: 0 }
    }

    /// The squares that have a path to `source`, nearest first.
    pub fn order(board: &Board<'a>, source: Square, blocked: TileSet) -> Buffer<u32> {
        let mut queue = Self::new(board, blocked);
        queue.add_region(source);
        queue.into_squares()
    }

    /// The connected regions of the board, each flooded from its first square in reading order.
    pub fn regions(board: &Board<'a>, blocked: TileSet) -> Groups {
        let mut queue = Self::new(board, blocked);
        let mut spans = Buffer::new();
        let mut from = 0;
        while let Some(found) = memchr::memchr(1, bytemuck::cast_slice(&queue.is_new[from..])) {
            let first = queue.length;
            from += found;
            queue.add_region(from);
            spans.push([first as u32, queue.length as u32]);
        }
        Groups { squares: queue.into_squares(), spans }
    }

    fn add_region(&mut self, source: Square) {
        self.push(source);
        self.spread(self.length - 1, |_, _, _| true);
    }

    fn push(&mut self, square: Square) {
        (self.is_new[square], self.squares[self.length]) = (false, square as u32);
        self.length += 1;
    }

    fn into_squares(mut self) -> Buffer<u32> {
        self.squares.truncate(self.length);
        self.squares
    }

    /// Goes on from the square at `next`. `visit` is told each square, its place and the length of
    /// the queue, and says whether to go on.
    #[inline(always)]
    fn spread(&mut self, mut next: usize, mut visit: impl FnMut(Square, usize, usize) -> bool) {
        let stride = self.canvas.stride;
        let queue = &mut self.squares[..];
        let mut length = self.length;
        // Four views of one length, so that one check of an index does for all.
        let is_new = Cell::from_mut(&mut self.is_new[..]).as_slice_of_cells();
        let view = |first: usize| &is_new[first..][..is_new.len() - 2 * stride];
        let views = [view(0), view(stride + 1), view(2 * stride), view(stride - 1)];
        let canvas = self.canvas;
        while next < length {
            let square = queue[next];
            if !visit(square as Square, next, length) {
                length = next + 1;
                break;
            }
            next += 1;
            // Whether a side is new is a coin toss. So four are always queued, the new ones first.
            let take = |side: usize| usize::from(views[side][square as usize - stride].take());
            let (sides, count) = canvas.some_sides(square, [take(0), take(1), take(2), take(3)]);
            queue[length..length + 4].copy_from_slice(&sides);
            length += count;
        }
        self.length = length;
    }
}

impl<'a> StepMap<'a> {
    pub fn new(board: &Board<'a>, source: Square, blocked: TileSet) -> Self {
        Self::between(board, source, NO_GOAL, blocked)
    }

    /// A flood that goes no further than it must to reach `goal`, even if that is blocked.
    pub fn between(board: &Board<'a>, source: Square, goal: Square, blocked: TileSet) -> Self {
        let steps = Buffer::filled(UNREACHED, board.tiles.len());
        let mut flood = Self { queue: Queue::new(board, blocked), steps };
        flood.queue.is_new[goal] = true;
        flood.queue.push(source);
        flood.spread(0, 0, goal);
        flood
    }

    /// Makes this what it would be if `square`, which is not its source, had been blocked. Only
    /// what lies as far or further is flooded again.
    pub fn block(&mut self, square: Square) {
        let Some(distance) = self.steps(square) else { return };
        let before = |end| self.order().partition_point(|&at| self.steps[at as usize] < end);
        let (first, end) = (before(distance), before(distance + 1));
        let Self { queue, steps } = self;
        for &further in &queue.squares[end..queue.length] {
            (queue.is_new[further as usize], steps[further as usize]) = (true, UNREACHED);
        }
        let place = queue.squares[first..end].iter().position(|&at| at as Square == square);
        queue.squares[first + place.unwrap_or(0)..end].rotate_left(1);
        (queue.length, steps[square]) = (end - 1, UNREACHED);
        self.spread(first, distance, NO_GOAL);
    }

    /// Goes on from the queue's last squares, which are all at one `distance`.
    fn spread(&mut self, first: usize, mut distance: u32, goal: Square) {
        let (steps, mut further_from) = (&mut self.steps[..], self.queue.length);
        self.queue.spread(first, |square, place, length| {
            distance += u32::from(place == further_from);
            further_from = select_unpredictable(place == further_from, length, further_from);
            steps[square] = distance;
            square != goal
        });
    }

    /// The squares reached, nearest first.
    pub fn order(&self) -> &[u32] {
        &self.queue.squares[..self.queue.length]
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
        self.queue
            .canvas
            .sides(square)
            .map(|side| self.steps[side])
            .into_iter()
            .min()?
            .checked_add(1)
    }

    #[inline]
    pub fn reaches(&self, square: Square) -> bool {
        self.steps[square] != UNREACHED
    }

    /// The sides of a square that was reached, which are one step nearer the source.
    pub fn nearer(&self, square: Square) -> impl Iterator<Item = Square> {
        let steps = self.steps[square];
        self.queue.canvas.sides(square).into_iter().filter(move |&side| self.steps[side] < steps)
    }
}

/// For each byte, its bits as bytes.
static BITS: [[u8; 8]; 256] = {
    let (mut table, mut bit) = ([[0; 8]; 256], 0);
    while bit < 256 * 8 {
        table[bit / 8][bit % 8] = (bit / 8) as u8 >> (bit % 8) & 1;
        bit += 1;
    }
    table
};

/// Floods whose order does not matter, and which can so be left to a kernel.
impl Board<'_> {
    /// For each square, whether it has a path to `source`, which is not `blocked`.
    pub fn reached(&self, source: Square, blocked: TileSet) -> Buffer<bool> {
        if !Wideboard::holds(self.canvas.size) {
            let flood = StepMap::new(self, source, blocked);
            return (0..self.tiles.len()).map(|square| flood.reaches(square)).collect();
        }
        let open = self.squares_without(blocked);
        let layers = self.layers(&open, source, &[]);
        let bytes = self.bytes_of(|y| [layers.reached.row(y) & open.row(y), 0]);
        bytes.iter().map(|&byte| byte != 0).collect()
    }

    /// How many of `pieces` have a side with a path to `source`.
    pub fn count_within_reach(&self, source: Square, blocked: TileSet, pieces: &[Square]) -> usize {
        if !Wideboard::holds(self.canvas.size) {
            let flood = StepMap::new(self, source, blocked);
            return pieces.iter().filter_map(|&piece| flood.steps_onto(piece)).count();
        }
        let wanted: Buffer<_> = pieces.iter().map(|&piece| self.canvas.pos(piece)).collect();
        let layers = self.layers(&self.squares_without(blocked), source, &wanted);
        wanted.iter().filter(|&&piece| layers.reached.contains(piece)).count()
    }

    /// The squares of all shortest paths from one square to another, by their steps from the last.
    pub fn shortest_paths(&self, from: Square, to: Square, blocked: TileSet) -> Option<Groups> {
        let (length, mut phases) = self.phases(from, to, blocked)?;
        let (phases, stride) = (&mut phases[..], self.canvas.stride);
        let mut queue = Buffer::filled(0, self.canvas.size.squares() + 4);
        let mut spans = Buffer::filled([0, 0], length as usize + 1);
        let (squares, layers) = (&mut queue[..], &mut spans[..]);
        let mut next = 0;
        let mut found = 1;
        let mut layer = 0;
        let mut span = [0, 1];
        squares[0] = to as u32;
        // How many squares a layer has cannot be foreseen, so one loop goes through them all.
        while next < found {
            let is_further = next as u32 == span[1];
            layer += u32::from(is_further);
            span = select_unpredictable(is_further, [next as u32, found as u32], span);
            layers[layer as usize] = span;
            if layer == length {
                break;
            }
            let square = squares[next];
            let phase = phase_of(length - layer - 1);
            let around = &mut phases[square as usize - stride..=square as usize + stride];
            // A side is either listed now, or on no shortest path from this layer on.
            let mut take = |side: usize| usize::from(std::mem::take(&mut around[side]) == phase);
            let nearer = [take(0), take(stride + 1), take(2 * stride), take(stride - 1)];
            let (sides, count) = self.canvas.some_sides(square, nearer);
            squares[found..found + 4].copy_from_slice(&sides);
            (next, found) = (next + 1, found + count);
        }
        queue.truncate(found);
        Some(Groups { squares: queue, spans })
    }

    /// The steps between two squares; and for each square that is nearer to the first, and maybe
    /// for others, the [`phase_of`] its steps. For the rest it is even.
    fn phases(&self, from: Square, to: Square, blocked: TileSet) -> Option<(u32, Buffer<u8>)> {
        if !Wideboard::holds(self.canvas.size) {
            let flood = StepMap::between(self, from, to, blocked);
            let phase = |square| flood.steps(square).map_or(0, phase_of);
            return Some((flood.steps(to)?, (0..self.tiles.len()).map(phase).collect()));
        }
        let open = self.squares_without(blocked);
        let goal = self.canvas.pos(to);
        let layers = self.layers(&open, from, &[goal]);
        let length = layers.steps_to_last(self.canvas.pos(from), goal)?;
        Some((
            length,
            self.bytes_of(|y| [layers.reached.row(y) & open.row(y), layers.second_bit.row(y)]),
        ))
    }

    pub fn squares_without(&self, tiles: TileSet) -> Wideboard {
        let canvas = self.canvas;
        let bytes = bytemuck::cast_slice(&self.tiles[canvas.square(0, 0)..]);
        let codes = Codes { size: canvas.size, bytes, stride: canvas.stride };
        canvas.kernel.select_others(&codes, tiles.code_ranges())
    }

    pub fn layers(&self, open: &Wideboard, source: Square, wanted: &[Pos]) -> WideLayers {
        self.canvas.kernel.wide_layers(self.canvas.size, open, self.canvas.pos(source), wanted)
    }

    /// A byte for each square, from its two lowest bits as `row` gives them.
    #[inline]
    fn bytes_of(&self, row: impl Fn(usize) -> [u64; 2]) -> Buffer<u8> {
        let canvas = self.canvas;
        let mut bytes = Buffer::filled(0, self.tiles.len() + 8);
        let spread = |bits: u64| u64::from_ne_bytes(BITS[usize::from(bits as u8)]);
        for y in 0..usize::from(canvas.size.height()) {
            // What runs past the end of a row is written over by the next.
            let eights = bytes[canvas.square(0, y)..].as_chunks_mut().0;
            let [mut low, mut high] = row(y);
            for eight in &mut eights[..usize::from(canvas.size.width()).div_ceil(8)] {
                *eight = (spread(low) | spread(high) << 1).to_ne_bytes();
                (low, high) = (low >> 8, high >> 8);
            }
        }
        bytes.truncate(self.tiles.len());
        bytes
    }
}

/// Enough of some `steps` to tell a square's nearer neighbours from its further ones. It is odd.
fn phase_of(steps: u32) -> u8 {
    1 | steps as u8 & 2
}
