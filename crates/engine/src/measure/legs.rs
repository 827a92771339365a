//! What may lead a player astray on the way from one stop of the route to the next.

use crate::buffer::Buffer;
use crate::grid::{Flood, Padded, Pos, Weights};
use crate::level::{Barriers, Colours, Level};

/// The figures of all legs together.
#[derive(Debug, Clone)]
pub struct Pitfalls {
    /// The squares that look like a short cut and are not, once for each leg on which they do.
    pub lures: Buffer<Pos>,
    /// The fewest turns that shortest ways make on junctions.
    pub fork_turns: u64,
}

/// For a square on a shortest way: the fewest turns on junctions from there on, by the direction in
/// which it is left.
type Turns = [u32; 4];
const OFF_THE_WAY: Turns = [u32::MAX; 4];

impl Pitfalls {
    /// Those of the route that takes the keys in `key_order`.
    pub fn of(level: &Level, key_order: &[Pos]) -> Self {
        let grid = Padded(level.size());
        let floor = grid.lay(level.tiles(), |tile| !tile.is_obstacle());
        let (mut flood, mut turns) =
            (Flood::new(grid), Buffer::filled(OFF_THE_WAY, grid.squares()));
        let mut pitfalls = Self { lures: Buffer::new(), fork_turns: 0 };
        let (mut from, mut held) = (level.start(), Colours::NONE);
        for &to in key_order.iter().chain([&level.door()]) {
            let blocked = Barriers::new(level.closed_door(), held, to != level.door()).tiles();
            let open = grid.lay(level.tiles(), |tile| !blocked.has(tile));
            flood.run(&open, &Weights::Even, grid.index(from), Some(grid.index(to)));
            let leg = Leg { level, grid, flood: &flood, to };
            let on_the_way = leg.count_turns(&floor, &mut turns);
            let at_the_start = turns[grid.index(from)].into_iter().min();
            pitfalls.fork_turns += u64::from(at_the_start.unwrap_or(0));
            leg.find_lures(&turns, &mut pitfalls.lures);
            for &square in &on_the_way {
                turns[square] = OFF_THE_WAY;
            }
            (from, held) = (to, held.with(Colours::of_key(level.tile(to))));
        }
        pitfalls
    }
}

/// A flood from one stop, as far as the next.
struct Leg<'a> {
    level: &'a Level,
    grid: Padded,
    flood: &'a Flood,
    to: Pos,
}

impl Leg<'_> {
    /// Works back from the goal along all shortest ways, and lists their squares.
    fn count_turns(&self, floor: &[bool], turns: &mut [Turns]) -> Buffer<usize> {
        let goal = self.grid.index(self.to);
        turns[goal] = [0; 4];
        let (mut on_the_way, mut next) = (Buffer::filled(goal, 1), 0);
        while let Some(&square) = on_the_way.get(next) {
            next += 1;
            let (sides, onward) = (self.grid.around(square), turns[square]);
            let is_junction = sides.iter().filter(|&&side| floor[side]).count() > 2;
            let by_turning = onward.into_iter().fold(u32::MAX, u32::min) + u32::from(is_junction);
            let nearer = self.flood.sum(square).map(|sum| sum - 1);
            // The move from the side that lies down is up, and so on: the directions in reverse.
            for (way, side) in sides.into_iter().rev().enumerate() {
                if self.flood.sum(side).is_some_and(|sum| Some(sum) == nearer) {
                    if turns[side] == OFF_THE_WAY {
                        on_the_way.push(side);
                    }
                    turns[side][way] = onward[way].min(by_turning);
                }
            }
        }
        on_the_way
    }

    fn find_lures(&self, turns: &[Turns], lures: &mut Vec<Pos>) {
        let Some(length) = self.flood.sum(self.grid.index(self.to)) else { return };
        for pos in self.level.size().positions() {
            let square = self.grid.index(pos);
            // The flood does not enter a shut door, but a player may well make for it.
            let sum = if pos == self.level.door() {
                self.flood.sum_beside(square).map(|sum| sum + 1)
            } else {
                self.flood.sum(square)
            };
            if sum.is_some_and(|sum| sum + u64::from(pos.manhattan(self.to)) < length)
                && turns[square] == OFF_THE_WAY
            {
                lures.push(pos);
            }
        }
    }
}
