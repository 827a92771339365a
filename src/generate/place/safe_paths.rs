//! A tree of paths from the start to every key and the door, under the rules of the game.
//!
//! Shortest paths would leave straight lanes through a field of traps. Instead each square gets a
//! random height and the tree always grows over the lowest square of its frontier.
//! Its paths wander as those do that chance leaves open.

use super::placer::Placer;
use crate::generate::canvas::Square;
use crate::level::{Barriers, Colours, Tile};
use crate::rng::Rng;

pub(super) struct SafePaths {
    held: Vec<bool>,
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
        let mut held = vec![false; board.tiles.len()];
        let mut ways_back = vec![None::<u8>; board.tiles.len()];
        let mut frontier = Frontier::new(board.tiles.len());
        let (mut colours, mut shut_gates) = (Colours::NONE, Vec::new());
        let mut missing = self.keys.len() + usize::from(self.door.is_some());

        (held[self.start], ways_back[self.start]) = (true, Some(0));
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
                    back = canvas.sides(back)[usize::from(ways_back[back].unwrap_or(0))];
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
            for (way, side) in (0..).zip(canvas.sides(square)) {
                if ways_back[side].is_none() & !board.tiles[side].is_obstacle() {
                    ways_back[side] = Some(way ^ 2);
                    frontier.push(side, self.rng);
                }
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
    under: Vec<u32>,
}

impl Frontier {
    fn new(squares: usize) -> Self {
        Self { heights: 0, tops: [0; 32], under: vec![0; squares] }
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
