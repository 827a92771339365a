//! Changing the walls of the layouts that are not mazes.

use super::edit::Edit;
use crate::generate::board::Board;
use crate::generate::open::rim;
use crate::generate::settings::Algorithm;
use crate::generate::step_map::Queue;
use crate::level::{Tile, TileSet};

/// Chambers have about one dead end for so many squares.
const SQUARES_TO_A_DEAD_END: usize = 60;

impl Edit<'_> {
    /// Slides a wall, which bends a corridor and seldom blocks it; or moves, adds or removes one.
    pub(super) fn change_scatter(&mut self) -> Option<()> {
        let is_wall = |edit: &Self, square| edit.board.is_wall(square);
        let walls = self.layout.walls;
        let (removed, added) = match self.rng.below(if walls.low < walls.high { 8 } else { 5 }) {
            0..4 => {
                let wall = self.anywhere(is_wall)?;
                (Some(wall), Some(self.bare_beside(wall)?))
            }
            4 => (Some(self.anywhere(is_wall)?), Some(self.anywhere(Self::is_bare)?)),
            5 => (Some(self.anywhere(is_wall)?), None),
            _ => (None, Some(self.anywhere(Self::is_bare)?)),
        };
        if let Some(square) = added {
            if !self.is_bare_all_round(square) {
                return None;
            }
            self.board.paint(square, Tile::Wall);
        }
        if let Some(square) = removed {
            self.board.paint(square, Tile::Floor);
        }
        self.check_wall_count()
    }

    /// Opens one square of the rim and fills another, or does only one of the two.
    pub(super) fn shift_rim(&mut self) -> Option<()> {
        // Only squares that stick out may go, or many shifts would wear a cave down to noise.
        let least = if self.layout.algorithm == Algorithm::Caves { 4 } else { 3 };
        let walls = self.layout.walls;
        let both = [Tile::Wall, Tile::Floor];
        let flipped = match self.rng.below(if walls.low < walls.high { 3 } else { 1 }) {
            0 => &both[..],
            1 => &both[..1],
            _ => &both[1..],
        };
        for &tile in flipped {
            let square = self.anywhere(|edit, square| {
                edit.board.tiles[square] == tile
                    && rim::prominence(&edit.board, square) >= least
                    && (tile == Tile::Wall || edit.is_bare_all_round(square))
            })?;
            if !rim::flip(&mut self.board, square) {
                return None;
            }
        }
        self.check_wall_count()
    }

    /// Opens a doorway between chambers, and shuts another if the floor stays whole.
    pub(super) fn move_doorway(&mut self) -> Option<()> {
        let dead_ends =
            |board: &Board| board.list(|at| !board.is_wall(at) && board.exits(at) == 1).len();
        let pieces = |board: &Board| Queue::pieces(board, TileSet::WALLS).count();
        let before = (dead_ends(&self.board), pieces(&self.board));
        let opened =
            self.anywhere(|edit, at| edit.board.is_wall(at) && edit.board.is_doorway(at))?;
        let shut =
            self.anywhere(|edit, at| edit.is_bare_all_round(at) && edit.board.is_doorway(at))?;
        self.board.paint(opened, Tile::Floor);
        if !self.board.is_gap(shut) {
            return None;
        }
        self.board.paint(shut, Tile::Wall);
        // Left to chance, dead ends would pile up.
        let most_dead_ends = before.0.max(self.board.canvas.open_count / SQUARES_TO_A_DEAD_END);
        if dead_ends(&self.board) > most_dead_ends || pieces(&self.board) != before.1 {
            return None;
        }
        Some(())
    }

    fn check_wall_count(&self) -> Option<()> {
        let walls = self.layout.walls;
        let laid = self.board.laid(Tile::Wall);
        if (walls.low..=walls.high).contains(&laid) { Some(()) } else { None }
    }
}
