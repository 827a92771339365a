//! One number for how easy it is to miss par. `docs/difficulty.md` explains the formula.

use std::fmt;

use crate::buffer::Buffer;
use crate::grid::{Flood, Padded, Pos, Weights};
use crate::level::{Barriers, Colours, Level, PlainLevel};

/// Runs and packs record this. A new formula gets a new number and stands beside the old.
pub const TRICKINESS_VERSION: u32 = 2;

/// A formula for [`Trickiness`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum TrickinessVersion {
    /// From `order_miss`, `fork_turns` and `lure`. Only a plain level has it.
    One,
    /// From `surprise`.
    #[default]
    Two,
}

impl TrickinessVersion {
    /// The one that runs and packs record as `number`.
    pub fn numbered(number: u32) -> Option<Self> {
        [Self::One, Self::Two].get((number as usize).checked_sub(1)?).copied()
    }
}

/// The surprise that rates 50, in hundredths of a bit.
const HALF_AT_SURPRISE: u64 = 2_000;

/// In version 1, the turns on junctions in an average leg that rate 50 by themselves.
const HALF_AT_TURNS: u64 = 10;
/// So many lures count as one such turn.
const LURES_TO_A_TURN: u64 = 5;

/// How easily a player who sees the whole level misses its shortest route, from 0 to 100 in tenths.
///
/// Where [`Difficulty`](super::Difficulty) grows with the length of a level, this grows with its
/// chances to go wrong. It depends on the level alone and is the same for its mirror image.
///
/// ```
/// use keymaze_engine::level::Level;
/// use keymaze_engine::measure::Trickiness;
/// use keymaze_engine::solve::Solver;
///
/// let rate = |text: &str| Trickiness::of(&text.parse::<Level>().unwrap(), Solver::new());
/// assert_eq!(rate("S...................D").unwrap().value(), 0.0);
/// // The way that makes straight for the door is a dead end.
/// assert!(rate("S...#D\n.####.\n......").unwrap().value() > 0.0);
/// assert_eq!(rate("S#D"), None);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trickiness {
    tenths: u16,
}

/// The columns that version 1 takes.
pub(super) struct Inputs {
    pub keys: u64,
    pub decisions: u64,
    /// In thousandths.
    pub order_miss: u64,
    pub lure: u64,
    pub fork_turns: u64,
}

impl Trickiness {
    /// From hundredths of a bit.
    pub(super) fn of_surprise(surprise: u64) -> Self {
        let whole = surprise + HALF_AT_SURPRISE;
        Self { tenths: ((1_000 * surprise + whole / 2) / whole) as u16 }
    }

    pub(super) fn of_inputs(inputs: Inputs) -> Self {
        if inputs.decisions == 0 {
            return Self { tenths: 0 };
        }
        let pitfalls = inputs.fork_turns * LURES_TO_A_TURN + inputs.lure;
        let half = HALF_AT_TURNS * LURES_TO_A_TURN * (inputs.keys + 1);
        // To make par one must get both the order and the legs right.
        let at_par =
            ((1_000 - inputs.order_miss) * half + (half + pitfalls) / 2) / (half + pitfalls);
        Self { tenths: (1_000 - at_par) as u16 }
    }

    pub(super) fn tenths(self) -> u64 {
        self.tenths.into()
    }

    /// The trickiness as a number.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }
}

impl fmt::Display for Trickiness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1}", self.value())
    }
}

/// What may lead a player astray between one stop of the route and the next, over all legs.
#[derive(Debug, Clone)]
pub struct Pitfalls {
    /// The squares that look like a shortcut and are not, once for each leg on which they do.
    pub lures: Buffer<Pos>,
    /// The fewest turns that shortest paths make on junctions.
    pub fork_turns: u64,
}

/// For a square on a shortest path: the fewest turns on junctions from there on, by the direction
/// in which it is left.
type Turns = [u32; 4];
const OFF_PATH: Turns = [u32::MAX; 4];

impl Pitfalls {
    /// Those of the route that takes the keys in `key_order`.
    pub fn of(level: PlainLevel, key_order: &[Pos]) -> Self {
        let level = level.get();
        let grid = Padded(level.size());
        let floor = grid.pad(level.tiles(), |tile| !tile.is_obstacle());
        let mut flood = Flood::new(grid);
        let mut turns = Buffer::filled(OFF_PATH, grid.squares());
        let mut pitfalls = Self { lures: Buffer::new(), fork_turns: 0 };
        let mut from = level.start();
        let mut held = Colours::NONE;
        for &to in key_order.iter().chain([&level.door()]) {
            let blocked = Barriers::new(level.closed_door(), held, to != level.door()).tiles();
            let open = grid.pad(level.tiles(), |tile| !blocked.has(tile));
            flood.run(&open, &Weights::Uniform, grid.index(from), Some(grid.index(to)));
            let leg = Leg { level, grid, flood: &flood, to };
            let on_path = leg.count_turns(&floor, &mut turns);
            let at_the_start = turns[grid.index(from)].into_iter().min();
            pitfalls.fork_turns += u64::from(at_the_start.unwrap_or(0));
            leg.find_lures(&turns, &mut pitfalls.lures);
            for &square in &on_path {
                turns[square] = OFF_PATH;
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
    /// Works back from the goal along all shortest paths, and lists their squares.
    fn count_turns(&self, floor: &[bool], turns: &mut [Turns]) -> Buffer<usize> {
        let goal = self.grid.index(self.to);
        turns[goal] = [0; 4];
        let (mut on_path, mut next) = (Buffer::filled(goal, 1), 0);
        while let Some(&square) = on_path.get(next) {
            next += 1;
            let sides = self.grid.around(square);
            let onward = turns[square];
            let is_junction = sides.iter().filter(|&&side| floor[side]).count() > 2;
            let by_turning = onward.into_iter().fold(u32::MAX, u32::min) + u32::from(is_junction);
            let nearer = self.flood.sum(square).map(|sum| sum - 1);
            // The move from the side that lies down is up, and so on: the directions in reverse.
            for (direction, side) in sides.into_iter().rev().enumerate() {
                if self.flood.sum(side).is_some_and(|sum| Some(sum) == nearer) {
                    if turns[side] == OFF_PATH {
                        on_path.push(side);
                    }
                    turns[side][direction] = onward[direction].min(by_turning);
                }
            }
        }
        on_path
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
                && turns[square] == OFF_PATH
            {
                lures.push(pos);
            }
        }
    }
}
