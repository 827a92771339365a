//! The start, the door and the keys.

use std::cmp::Reverse;

use super::placer::Placer;
use crate::buffer::{BranchlessVec, Buffer};
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::flood::Queue;
use crate::generate::open::floor;
use crate::generate::settings::{PlaceEnds, PlaceKeys};
use crate::grid::Pos;
use crate::level::{Level, Tile};

impl Placer<'_, '_> {
    /// Puts the start in the largest region of the floor.
    pub(super) fn place_start(&mut self) -> Option<()> {
        let drawn = &self.plan.canvas.drawn;
        if let Some(start) = drawn.start {
            self.start = start;
            return Some(());
        }
        let regions = Queue::regions(&self.board, self.blocked);
        let mut squares = self.free_among(regions.iter().max_by_key(|region| region.len())?);
        drop(regions);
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
            _ if self.crowding.is_full() => *squares.last()? as usize,
            PlaceEnds::Far => self.far_end(&squares)?,
            PlaceEnds::Edge => {
                self.keep_outermost(&mut squares);
                self.best_of(4, &squares, |board, square| board.canvas.manhattan(start, square))?
            }
            // Gates need some path between the two to stand in.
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

    /// One of the last `squares`, preferably in a nook and in the way of nothing.
    fn far_end(&mut self, squares: &[u32]) -> Option<Square> {
        let farthest = &squares[squares.len() - squares.len().div_ceil(16)..];
        self.best_of(4, farthest, |board, at| {
            (floor::has_bypass(board, at), Reverse(board.exits(at)))
        })
    }

    fn keep_outermost(&self, squares: &mut Buffer<u32>) {
        let canvas = self.board.canvas;
        let on_the_edge = BranchlessVec::keep(squares, |square| canvas.is_on_edge[square as usize]);
        if !on_the_edge.is_empty() {
            *squares = on_the_edge;
            return;
        }
        let depth = |&square: &u32| canvas.depth(square as usize);
        let least = squares.iter().map(depth).min();
        squares.retain(|square| Some(depth(square)) == least);
    }
}

/// The pieces so far, in lanes that a vector can go through at once.
#[derive(Default)]
struct PlacedPieces {
    /// Lanes past `count` repeat the first piece.
    columns: [i16; Self::LANES],
    rows: [i16; Self::LANES],
    count: usize,
}

impl PlacedPieces {
    const LANES: usize = (Level::MAX_KEYS + 2).next_multiple_of(8);

    fn add(&mut self, pos: Pos) {
        let end = if self.count == 0 { Self::LANES } else { self.count + 1 };
        self.columns[self.count..end].fill(pos.x as i16);
        self.rows[self.count..end].fill(pos.y as i16);
        self.count += 1;
    }

    /// The moves from `pos` to the nearest, on an empty grid.
    #[inline]
    fn clearance(&self, pos: Pos) -> i16 {
        let moves = |(x, y): (&i16, &i16)| (x - pos.x as i16).abs() + (y - pos.y as i16).abs();
        self.columns.iter().zip(&self.rows).map(moves).fold(i16::MAX, i16::min)
    }
}

impl Placer<'_, '_> {
    /// Puts each gate's key in the zone that opens just before it, and plain keys in any.
    pub(super) fn place_keys(&mut self) -> Option<()> {
        let (quota, canvas) = (self.quota, self.board.canvas);
        let candidates = match self.plan.placement.keys {
            PlaceKeys::Random => 1,
            PlaceKeys::DeadEnds => 2,
            PlaceKeys::Spread | PlaceKeys::Misleading => 16,
        };
        let reached = self.from_start.take().unwrap_or_else(|| self.flood(self.start));
        let mut others = PlacedPieces::default();
        for &piece in self.keys.iter().chain(&self.door).chain([&self.start]) {
            others.add(canvas.pos(piece));
        }
        let colours = canvas.drawn.spare_colours().take(quota.gates);
        let coloured = (0..).zip(colours).map(|(zone, colour)| (colour.key(), Some(zone)));
        let plain = std::iter::repeat((Tile::Key, None));
        let (mut squares, mut listed_for) = (Buffer::default(), None);
        for (key, zone) in coloured.chain(plain).take(quota.keys) {
            if squares.is_empty() || listed_for != zone {
                (squares, listed_for) = (self.places_for_a_key(reached.order(), zone), zone);
            }
            let clearance = |_: &Board, square| others.clearance(canvas.pos(square));
            let place = self.best_place(candidates, &squares, clearance)?;
            let square = squares.remove(place) as usize;
            self.board.tiles[square] = key;
            self.keys.push(square);
            others.add(canvas.pos(square));
        }
        self.from_start = Some(reached);
        Some(())
    }

    fn places_for_a_key(&self, reached: &[u32], zone: Option<u8>) -> Buffer<u32> {
        let board = &self.board;
        let mut squares = self.free_among(reached);
        if let Some(zone) = zone {
            squares = BranchlessVec::keep(&squares, |square| board.zone(square as usize) == zone);
        }
        if self.plan.placement.keys != PlaceKeys::DeadEnds {
            return squares;
        }
        let exits = board.all_exits();
        let with_exits =
            |most| BranchlessVec::keep(&squares, |square| exits[square as usize] <= most);
        (1..4).map(with_exits).find(|fewest| !fewest.is_empty()).unwrap_or(squares)
    }
}
