//! A tree of paths from the start to every key and the door, under the rules of the game.
//!
//! Shortest paths would leave straight lanes through a field of traps. Instead each square gets a
//! random height and the tree always grows over the lowest square of its frontier.
//! Its paths wander as those do that chance leaves open.

use super::placer::Placer;
use crate::buffer::Buffer;
use crate::generate::canvas::Square;
use crate::grid::set_bits;
use crate::level::{Barriers, Colours, Tile, TileSet};
use crate::rng::Rng;

pub(super) struct SafePaths {
    held: Buffer<bool>,
    /// Whether it reaches every key and the door.
    pub is_whole: bool,
}

impl SafePaths {
    #[inline]
    pub fn holds(&self, square: Square) -> bool {
        self.held[square]
    }
}

impl Placer<'_, '_> {
    /// The paths to the things placed so far, and the first `yard` squares that the tree covers.
    pub(super) fn safe_paths(&mut self, mut yard: usize) -> SafePaths {
        let (board, canvas) = (&self.board, self.board.canvas);
        let mut held = Buffer::filled(false, board.tiles.len());
        let mut is_new = TileSet::OBSTACLES.passes(&board.tiles);
        let mut came_from = Buffer::filled(0_u32, board.tiles.len());
        let mut frontier = Frontier::new(board.tiles.len());
        let (mut colours, mut shut_gates) = (Colours::NONE, Buffer::new());
        let mut missing = self.keys.len() + usize::from(self.door.is_some());

        (held[self.start], is_new[self.start]) = (true, false);
        frontier.push(self.start, self.rng);
        while (missing > 0 || yard > 0)
            && let Some(square) = frontier.pop()
        {
            let tile = board.tiles[square];
            if tile.is_gate()
                && Barriers::new(self.plan.closed_door, colours, true).tiles().has(tile)
            {
                shut_gates.push(square);
                continue;
            }
            let is_sought = tile.is_key() || tile == Tile::Door;
            if is_sought || yard > 0 {
                let mut back = square;
                while !std::mem::replace(&mut held[back], true) {
                    back = came_from[back] as Square;
                }
                (missing, yard) = (missing - usize::from(is_sought), yard.saturating_sub(1));
                colours = colours.with(Colours::of_key(tile));
                for gate in shut_gates.drain(..) {
                    frontier.push(gate, self.rng);
                }
            }
            if self.blocked.has(tile) {
                continue;
            }
            let sides = canvas.sides(square);
            let take =
                |new: u8, &side: &Square| new << 1 | u8::from(std::mem::take(&mut is_new[side]));
            for side in set_bits(sides.iter().rfold(0, take)).map(|way| sides[way % 4]) {
                came_from[side] = square as u32;
                frontier.push(side, self.rng);
            }
        }
        SafePaths { held, is_whole: missing == 0 }
    }
}

/// Squares by height: a linked stack for each of 32.
struct Frontier {
    /// One bit for each stack that holds a square.
    heights: u32,
    tops: [u32; 32],
    /// The square under each in its stack, or 0, which is in the margin.
    under: Buffer<u32>,
}

impl Frontier {
    fn new(squares: usize) -> Self {
        Self { heights: 0, tops: [0; 32], under: Buffer::filled(0, squares) }
    }

    #[inline]
    fn push(&mut self, square: Square, rng: &mut Rng) {
        let height = rng.below(32);
        self.under[square] = std::mem::replace(&mut self.tops[height], square as u32);
        self.heights |= 1 << height;
    }

    #[inline]
    fn pop(&mut self) -> Option<Square> {
        let height = self.heights.trailing_zeros();
        let top = self.tops.get_mut(height as usize)?;
        let square = *top as usize;
        *top = self.under[square];
        self.heights ^= u32::from(*top == 0) << height;
        Some(square)
    }
}
