//! The start and the door.

use std::cmp::Reverse;

use super::placer::Placer;
use crate::buffer::{Buffer, Pile};
use crate::generate::canvas::Square;
use crate::generate::open::rim;
use crate::generate::settings::PlaceEnds;
use crate::generate::step_map::Queue;
use crate::level::Tile;

impl Placer<'_, '_> {
    /// Puts the start in the largest piece of the floor.
    pub(super) fn place_start(&mut self) -> Option<()> {
        let drawn = &self.plan.canvas.drawn;
        if let Some(start) = drawn.start {
            self.start = start;
            return Some(());
        }
        let pieces = Queue::pieces(&self.board, self.blocked);
        let mut squares = self.free_among(pieces.iter().max_by_key(|piece| piece.len())?);
        drop(pieces);
        self.start = match self.plan.placement.ends {
            PlaceEnds::Random => self.rng.pick(&squares)? as usize,
            PlaceEnds::Far => {
                let other_end = drawn.door.or(self.rng.pick(&squares).map(|at| at as usize))?;
                squares = self.free_among(&Queue::order(&self.board, other_end, self.blocked));
                self.far_end(&squares)?
            }
            PlaceEnds::Edge => {
                self.keep_outermost(&mut squares);
                self.rng.pick(&squares)? as usize
            }
        };
        self.board.tiles[self.start] = Tile::Start;
        Some(())
    }

    pub(super) fn place_door(&mut self) -> Option<()> {
        if self.door.is_some() {
            return Some(());
        }
        let (start, mut from_start) = (self.start, self.flood(self.start));
        let mut squares = self.free_among(from_start.order());
        let door = match self.plan.placement.ends {
            // Nothing lies behind the farthest square.
            _ if self.squeeze.is_full() => *squares.last()? as usize,
            PlaceEnds::Far => self.far_end(&squares)?,
            PlaceEnds::Edge => {
                self.keep_outermost(&mut squares);
                self.best_of(4, &squares, |board, square| board.canvas.manhattan(start, square))?
            }
            // Gates need some way between the two to stand in.
            PlaceEnds::Random if self.quota.gates > 0 => {
                self.rng.pick(&squares[squares.len() * 2 / 3..])? as usize
            }
            PlaceEnds::Random => self.rng.pick(&squares)? as usize,
        };
        self.board.tiles[door] = Tile::Door;
        if self.blocked.has(Tile::Door) {
            from_start.block(door);
        }
        (self.door, self.from_start) = (Some(door), Some(from_start));
        Some(())
    }

    /// One of the last `squares`, for choice in a nook and in the way of nothing.
    fn far_end(&mut self, squares: &[u32]) -> Option<Square> {
        let farthest = &squares[squares.len() - squares.len().div_ceil(16)..];
        self.best_of(4, farthest, |board, at| {
            (rim::has_way_round(board, at), Reverse(board.exits(at)))
        })
    }

    fn keep_outermost(&self, squares: &mut Buffer<u32>) {
        let canvas = self.board.canvas;
        let on_the_edge = Pile::keep(squares, |square| canvas.is_on_edge[square as usize]);
        if !on_the_edge.is_empty() {
            *squares = on_the_edge;
            return;
        }
        let depth = |&square: &u32| canvas.depth(square as usize);
        let least = squares.iter().map(depth).min();
        squares.retain(|square| Some(depth(square)) == least);
    }
}
