//! Floods whose order does not matter, and which can so be left to a kernel.

use std::hint::select_unpredictable;

use super::board::Board;
use super::canvas::Square;
use super::step_map::{Groups, StepMap};
use crate::buffer::Buffer;
use crate::grid::{Codes, Pos, WideLayers, Wideboard};
use crate::level::TileSet;

/// For each byte, its bits as bytes.
static BITS: [[u8; 8]; 256] = {
    let (mut table, mut bit) = ([[0; 8]; 256], 0);
    while bit < 256 * 8 {
        table[bit / 8][bit % 8] = (bit / 8) as u8 >> (bit % 8) & 1;
        bit += 1;
    }
    table
};

impl Board<'_> {
    /// For each square, whether it has a way to `source`, which is not `blocked`.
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

    /// How many of `things` have a side with a way to `source`.
    pub fn count_within_reach(&self, source: Square, blocked: TileSet, things: &[Square]) -> usize {
        if !Wideboard::holds(self.canvas.size) {
            let flood = StepMap::new(self, source, blocked);
            return things.iter().filter_map(|&thing| flood.steps_onto(thing)).count();
        }
        let wanted: Buffer<_> = things.iter().map(|&thing| self.canvas.pos(thing)).collect();
        let layers = self.layers(&self.squares_without(blocked), source, &wanted);
        wanted.iter().filter(|&&thing| layers.reached.contains(thing)).count()
    }

    /// The squares of all shortest ways from one square to another, by their steps from the last.
    pub fn shortest_ways(&self, from: Square, to: Square, blocked: TileSet) -> Option<Groups> {
        let (length, mut phases) = self.phases(from, to, blocked)?;
        let (phases, stride) = (&mut phases[..], self.canvas.stride);
        let mut queue = Buffer::filled(0, self.canvas.size.squares() + 4);
        let mut spans = Buffer::filled([0, 0], length as usize + 1);
        let (squares, layers) = (&mut queue[..], &mut spans[..]);
        let (mut next, mut found, mut layer, mut span) = (0, 1, 0, [0, 1]);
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
            let (square, phase) = (squares[next], phase_of(length - layer - 1));
            let around = &mut phases[square as usize - stride..=square as usize + stride];
            // A side is either listed now, or on no shortest way from this layer on.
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
        let (open, goal) = (self.squares_without(blocked), self.canvas.pos(to));
        let layers = self.layers(&open, from, &[goal]);
        let length = layers.steps_to_last(self.canvas.pos(from), goal)?;
        Some((
            length,
            self.bytes_of(|y| [layers.reached.row(y) & open.row(y), layers.second_bit.row(y)]),
        ))
    }

    fn squares_without(&self, tiles: TileSet) -> Wideboard {
        let canvas = self.canvas;
        let bytes = bytemuck::cast_slice(&self.tiles[canvas.square(0, 0)..]);
        let codes = Codes { size: canvas.size, bytes, stride: canvas.stride };
        canvas.kernel.select_others(&codes, tiles.code_ranges())
    }

    fn layers(&self, open: &Wideboard, source: Square, wanted: &[Pos]) -> WideLayers {
        self.canvas.kernel.wide_layers(self.canvas.size, open, self.canvas.pos(source), wanted)
    }

    /// A byte for each square, from its two lowest bits as `row` gives them.
    #[inline]
    fn bytes_of(&self, row: impl Fn(usize) -> [u64; 2]) -> Buffer<u8> {
        let (canvas, mut bytes) = (self.canvas, Buffer::filled(0, self.tiles.len() + 8));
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
