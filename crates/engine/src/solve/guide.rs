//! What is still to go from every square, whatever keys are held.
//!
//! That is the least, over the keys still missing, of the leg to a key and the rest from there.
//! As in the solver, a leg is flooded as if the keys on its way were not there.

use super::Objective;
use super::problem::KeySet;
use super::queue_distances::weights;
use crate::buffer::Buffer;
use crate::grid::{Flood, Padded, Weights, set_bits};
use crate::level::{Barriers, Colours, Level, Player};

const NO_PATH: u64 = u64::MAX;
const NOT_YET_KNOWN: u64 = u64::MAX - 1;

/// Gives, for any state of one level, how much is still to go, and every move that is best. It
/// works out only what it is asked, and remembers it.
///
/// ```
/// use keymaze_engine::grid::Direction;
/// use keymaze_engine::level::Level;
/// use keymaze_engine::solve::{Guide, Objective};
///
/// let level: Level = "S.\n.K\nD.".parse()?;
/// let mut guide = Guide::new(level.clone(), Objective::Shortest);
/// assert_eq!(guide.to_go(level.player()), Some(4));
/// assert_eq!(Direction::ALL.map(Direction::letter), ['D', 'L', 'R', 'U']);
/// assert_eq!(guide.best_moves(level.player()), [true, false, true, false]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Guide {
    level: Level,
    objective: Objective,
    grid: Padded,
    weights: Weights,
    /// The floods so far, end to end: the length of the leg from each square into a goal.
    legs: Buffer<u64>,
    /// For each set of shut gates and each goal, the number of its flood. The goals are the keys
    /// and then the door.
    floods: Buffer<Option<u32>>,
    /// For each set of keys held, the length to go from the square of each.
    from_keys: Buffer<u64>,
}

impl Guide {
    /// A guide to the routes that are best by `objective`.
    pub fn new(level: Level, objective: Objective) -> Self {
        let objective = objective.simplest_for(&level);
        let grid = Padded(level.size());
        let keys = level.keys().len();
        let gate_sets = usize::from(level.gate_colours().0) + 1;
        Self {
            weights: weights(&level, objective),
            legs: Buffer::new(),
            floods: Buffer::filled(None, gate_sets * (keys + 1)),
            from_keys: Buffer::filled(NOT_YET_KNOWN, keys << keys),
            level,
            objective,
            grid,
        }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The least steps still to go, or cost or exposure, if the level can be won from there.
    pub fn to_go(&mut self, player: Player) -> Option<u64> {
        Some(self.objective.first_figure(self.length(player)?))
    }

    /// For each of [`Direction::ALL`](crate::grid::Direction::ALL), whether a best route from
    /// there begins so. Under `safest`, a best route is a shortest of the safest.
    pub fn best_moves(&mut self, player: Player) -> [bool; 4] {
        let mut best = [false; 4];
        let Some(length) = self.length(player) else { return best };
        let square = self.grid.index(player.pos());
        let held = player.held().into();
        let shut = self.shut_gates(held);
        for goal in set_bits(self.goals(held)) {
            let leg = self.leg(shut, square, goal);
            if leg > length || self.length_after(goal, held) != length - leg {
                continue;
            }
            // A square that cannot be entered has no leg, so the rules need not be asked again.
            for (best, next) in best.iter_mut().zip(self.grid.around(square)) {
                *best |= self.leg(shut, next, goal).saturating_add(self.weights.of(next)) == leg;
            }
        }
        best
    }

    fn length(&mut self, player: Player) -> Option<u64> {
        if !self.level.size().contains(player.pos()) {
            return None;
        }
        let length = self.length_from(self.grid.index(player.pos()), player.held().into());
        Some(length).filter(|&length| length != NO_PATH)
    }

    /// The keys that are missing, or else the door.
    fn goals(&self, held: KeySet) -> KeySet {
        let door = 1 << self.level.keys().len();
        let missing = !held & (door - 1);
        if missing == 0 { door } else { missing }
    }

    fn length_from(&mut self, square: usize, held: KeySet) -> u64 {
        let shut = self.shut_gates(held);
        let mut least = NO_PATH;
        for goal in set_bits(self.goals(held)) {
            let leg = self.leg(shut, square, goal);
            if leg < least {
                least = least.min(leg.saturating_add(self.length_after(goal, held)));
            }
        }
        least
    }

    /// What is left once a player who holds `held` has come to `goal`.
    fn length_after(&mut self, goal: usize, held: KeySet) -> u64 {
        let keys = self.level.keys();
        let Some(&key) = keys.get(goal) else { return 0 };
        let held = (held | 1 << goal) & ((1 << keys.len()) - 1);
        let place = held as usize * keys.len() + goal;
        if self.from_keys[place] == NOT_YET_KNOWN {
            self.from_keys[place] = self.length_from(self.grid.index(key), held);
        }
        self.from_keys[place]
    }

    fn shut_gates(&self, held: KeySet) -> Colours {
        let gates = self.level.gate_colours();
        if gates == Colours::NONE { gates } else { gates.without(self.level.colours_of_keys(held)) }
    }

    #[inline]
    fn leg(&mut self, shut: Colours, from: usize, goal: usize) -> u64 {
        let place = usize::from(shut.0) * (self.level.keys().len() + 1) + goal;
        let number = match self.floods[place] {
            Some(number) => number,
            None => {
                let number = self.flood(shut, goal);
                *self.floods[place].insert(number)
            }
        };
        self.legs[number as usize * self.grid.squares() + from]
    }

    /// Adds the legs into `goal`, and returns the number of their flood.
    fn flood(&mut self, shut: Colours, goal: usize) -> u32 {
        let (level, grid) = (&self.level, self.grid);
        let key = level.keys().get(goal).copied();
        let barriers =
            Barriers::new(level.closed_door(), Colours::ALL.without(shut), key.is_some());
        let blocked = barriers.tiles();
        let open = grid.pad(level.tiles(), |tile| !blocked.has(tile));
        let mut flood = Flood::new(grid);
        flood.run(&open, &self.weights, grid.index(key.unwrap_or(level.door())), None);
        let leg = |square| flood.sum(square).map_or(NO_PATH, |sum| sum - self.weights.of(square));
        self.legs.extend((0..grid.squares()).map(leg));
        (self.legs.len() / grid.squares() - 1) as u32
    }
}

impl std::fmt::Debug for Guide {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = f.debug_struct("Guide");
        fields
            .field("level", &self.level)
            .field("objective", &self.objective)
            .finish_non_exhaustive()
    }
}
