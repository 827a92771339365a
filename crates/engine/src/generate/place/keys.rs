//! The keys.

use super::placer::Placer;
use crate::buffer::{Buffer, Pile};
use crate::generate::board::Board;
use crate::generate::settings::PlaceKeys;
use crate::grid::Pos;
use crate::level::{Level, Tile};

/// The things so far, in lanes that a vector can go through at once.
#[derive(Default)]
struct Others {
    /// Lanes past `count` repeat the first thing.
    columns: [i16; Self::LANES],
    rows: [i16; Self::LANES],
    count: usize,
}

impl Others {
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
        let mut others = Others::default();
        for &thing in self.keys.iter().chain(&self.door).chain([&self.start]) {
            others.add(canvas.pos(thing));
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
        let (board, mut squares) = (&self.board, self.free_among(reached));
        if let Some(zone) = zone {
            squares = Pile::keep(&squares, |square| board.zone(square as usize) == zone);
        }
        if self.plan.placement.keys != PlaceKeys::DeadEnds {
            return squares;
        }
        let exits = board.all_exits();
        let with_exits = |most| Pile::keep(&squares, |square| exits[square as usize] <= most);
        (1..4).map(with_exits).find(|fewest| !fewest.is_empty()).unwrap_or(squares)
    }
}
