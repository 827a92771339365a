//! Floods that tell only what can be reached, and so can be left to a kernel.

use super::board::Board;
use super::canvas::Square;
use super::step_map::StepMap;
use crate::buffer::Buffer;
use crate::grid::{Codes, WideFlood, Wideboard};
use crate::level::TileSet;

/// For each byte, its bits.
static BITS: [[bool; 8]; 256] = {
    let (mut table, mut bit) = ([[false; 8]; 256], 0);
    while bit < 256 * 8 {
        table[bit / 8][bit % 8] = (bit / 8) >> (bit % 8) & 1 == 1;
        bit += 1;
    }
    table
};

impl Board<'_> {
    /// For each square, whether it has a way to `source`, which is not `blocked`.
    pub fn reached(&self, source: Square, blocked: TileSet) -> Buffer<bool> {
        let canvas = self.canvas;
        if !Wideboard::holds(canvas.size) {
            let flood = StepMap::new(self, source, blocked);
            return (0..self.tiles.len()).map(|square| flood.reaches(square)).collect();
        }
        let (flood, open) = self.flood_by_kernel(source, blocked, &Wideboard::FULL);
        let (with_rim, width) = (flood.reached(0), usize::from(canvas.size.width()));
        let mut reached = Buffer::filled(false, self.tiles.len() + 8);
        for y in 0..usize::from(canvas.size.height()) {
            // What runs past the end of a row is false, and the next row is written after it.
            let eights = reached[canvas.square(0, y)..].as_chunks_mut().0;
            let bytes = (with_rim.0[y] & open.0[y]).to_le_bytes();
            for (eight, byte) in eights[..width.div_ceil(8)].iter_mut().zip(bytes) {
                *eight = BITS[usize::from(byte)];
            }
        }
        reached.truncate(self.tiles.len());
        reached
    }

    /// How many of `things` have a side with a way to `source`.
    pub fn count_within_reach(&self, source: Square, blocked: TileSet, things: &[Square]) -> usize {
        if !Wideboard::holds(self.canvas.size) {
            let flood = StepMap::new(self, source, blocked);
            return things.iter().filter_map(|&thing| flood.steps_onto(thing)).count();
        }
        let wanted = Wideboard::of(things.iter().map(|&thing| self.canvas.pos(thing)));
        let reached = self.flood_by_kernel(source, blocked, &wanted).0.reached(0);
        things.iter().filter(|&&thing| reached.contains(self.canvas.pos(thing))).count()
    }

    /// With the squares that are not `blocked`.
    fn flood_by_kernel(
        &self,
        source: Square,
        blocked: TileSet,
        wanted: &Wideboard,
    ) -> (WideFlood, Wideboard) {
        let (canvas, size) = (self.canvas, self.canvas.size);
        let bytes = bytemuck::cast_slice(&self.tiles[canvas.square(0, 0)..]);
        let codes = Codes { size, bytes, stride: canvas.stride };
        let open = canvas.kernel.select_others(&codes, blocked.code_ranges());
        (canvas.kernel.flood_wide(size, &open, [canvas.pos(source); 2], wanted), open)
    }
}
