//! The game again, from its rules alone: search over (square, keys held) with the `pathfinding`
//! crate. It reads a level's text and shares no code with keymaze. `Oracle` knows only plain
//! levels, and is the benchmarks' peer; `mechanics::Model` knows every level.

pub mod mechanics;
mod picture;

use std::ops::Add;

use pathfinding::num_traits::Zero;
use pathfinding::prelude::{bfs, bfs_reach, dijkstra};
pub use picture::{GATES, KEYS, Picture};

/// A square in reading order, and one bit for each key held.
pub type State = (u32, u32);

#[derive(Debug, Clone)]
pub struct Oracle {
    pub width: usize,
    pub height: usize,
    pub tiles: Vec<u8>,
    pub costs: Vec<u64>,
    pub door_passable: bool,
    key_bits: Vec<u32>,
    /// The keys that a player must hold to enter each square.
    needs: Vec<u32>,
    all_keys: u32,
}

/// Three figures, compared in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked([u64; 3]);

impl Ranked {
    /// Puts steps, exposure and cost in the order in which `objective` compares them.
    fn by(objective: &str, figures: [u64; 3]) -> Self {
        Self(order_of(objective).map(|figure| figures[figure]))
    }
}

fn order_of(objective: &str) -> [usize; 3] {
    match objective {
        "shortest" => [0, 1, 2],
        "cheapest" => [2, 0, 1],
        "safest" => [1, 0, 2],
        _ => panic!("no objective is called {objective}"),
    }
}

impl Add for Ranked {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| self.0[i] + other.0[i]))
    }
}

impl Zero for Ranked {
    fn zero() -> Self {
        Self([0; 3])
    }
    fn is_zero(&self) -> bool {
        self.0 == [0; 3]
    }
}

const NEVER: u32 = 1 << 31;

impl Oracle {
    /// Reads one level as keymaze writes it.
    pub fn new(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.is_empty());
        let (fields, rows): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(':'));
        let (width, tiles) = (rows[0].len(), rows.concat().into_bytes());
        let digit = |&tile: &u8| char::from(tile).to_digit(10).map_or(1, u64::from);
        let mut costs: Vec<u64> = tiles.iter().map(digit).collect();
        for entry in
            fields.iter().filter_map(|f| f.strip_prefix("costs: ")).flat_map(|f| f.split(' '))
        {
            let parts: Vec<usize> = entry.split([',', '=']).map(|n| n.parse().unwrap()).collect();
            costs[parts[1] * width + parts[0]] = parts[2] as u64;
        }
        Self::from_parts(width, tiles, costs, fields.contains(&"closed-door: passable"))
    }

    fn from_parts(width: usize, tiles: Vec<u8>, costs: Vec<u64>, door_passable: bool) -> Self {
        let (mut key_bits, mut all_keys) = (vec![0; tiles.len()], 0);
        for square in (0..tiles.len()).filter(|&square| b"Krgbyp".contains(&tiles[square])) {
            key_bits[square] = all_keys + 1;
            all_keys = all_keys << 1 | 1;
        }
        let key_of = |gate: u8| tiles.iter().position(|&tile| tile == gate.to_ascii_lowercase());
        let need = |&tile: &u8| match tile {
            b'#' | b'^' | b'E' => NEVER,
            b'R' | b'G' | b'B' | b'Y' | b'P' => key_of(tile).map_or(NEVER, |key| key_bits[key]),
            b'D' if !door_passable => all_keys,
            _ => 0,
        };
        let (needs, height) = (tiles.iter().map(need).collect(), tiles.len() / width);
        Self { width, height, tiles, costs, door_passable, key_bits, needs, all_keys }
    }

    /// The same level with some tiles changed, and under the door rule given.
    pub fn changed(&self, door_passable: bool, change: impl Fn(usize, u8) -> u8) -> Self {
        let tiles = self.tiles.iter().enumerate().map(|(at, &tile)| change(at, tile)).collect();
        Self::from_parts(self.width, tiles, self.costs.clone(), door_passable)
    }

    pub fn start(&self) -> State {
        (self.tiles.iter().position(|&tile| tile == b'S').unwrap() as u32, 0)
    }

    pub fn is_won(&self, (square, held): State) -> bool {
        held == self.all_keys && self.tiles[square as usize] == b'D'
    }

    /// The squares down, left, right and up.
    pub fn around(&self, square: u32) -> [Option<u32>; 4] {
        let width = self.width as u32;
        let (x, y) = (square % width, square / width);
        [
            (y + 1 < self.height as u32).then(|| square + width),
            (x > 0).then(|| square - 1),
            (x + 1 < width).then(|| square + 1),
            (y > 0).then(|| square - width),
        ]
    }

    /// The state after stepping onto `square`, if that is legal.
    pub fn enter(&self, square: u32, held: u32) -> Option<State> {
        let at = square as usize;
        (self.needs[at] & !held == 0).then(|| (square, held | self.key_bits[at]))
    }

    pub fn successors(&self, (square, held): State) -> impl Iterator<Item = State> + use<'_> {
        self.around(square).into_iter().flatten().filter_map(move |next| self.enter(next, held))
    }

    /// The state after the move `letter`, if that is legal.
    pub fn play(&self, state: State, letter: char) -> Option<State> {
        let next = self.around(state.0)["DLRU".find(letter)?]?;
        self.enter(next, state.1).filter(|_| !self.is_won(state))
    }

    /// The steps, exposure and cost of one move onto `square`.
    pub fn figures(&self, square: u32) -> [u64; 3] {
        let deadly = |next: u32| matches!(self.tiles[next as usize], b'^' | b'E');
        [
            1,
            self.around(square).into_iter().flatten().any(deadly).into(),
            self.costs[square as usize],
        ]
    }

    /// The fewest steps, by breadth-first search.
    pub fn steps(&self) -> Option<u64> {
        let path = bfs(&self.start(), |&state| self.successors(state), |&s| self.is_won(s))?;
        Some(path.len() as u64 - 1)
    }

    /// The least cost, by Dijkstra's search on that figure alone.
    pub fn least_cost(&self) -> Option<u64> {
        let priced =
            |&s: &State| self.successors(s).map(|next| (next, self.costs[next.0 as usize]));
        dijkstra(&self.start(), priced, |&state| self.is_won(state)).map(|(_, cost)| cost)
    }

    /// The steps, exposure and cost of the best route under `objective`.
    pub fn best(&self, objective: &str) -> Option<[u64; 3]> {
        self.best_from(self.start(), objective)
    }

    pub fn best_from(&self, from: State, objective: &str) -> Option<[u64; 3]> {
        let order = order_of(objective);
        let rank = |next: State| (next, Ranked(order.map(|figure| self.figures(next.0)[figure])));
        let (_, total) = dijkstra(&from, |&s| self.successors(s).map(rank), |&s| self.is_won(s))?;
        Some([0, 1, 2].map(|figure| total.0[order.iter().position(|&f| f == figure).unwrap()]))
    }

    /// Of all the best routes, the one that comes first in the alphabet.
    pub fn first_best_route(&self, objective: &str) -> Option<String> {
        let (mut state, mut route) = (self.start(), String::new());
        while !self.is_won(state) {
            let goal = Ranked(self.best_from(state, objective)?);
            let keeps_goal = |letter| {
                let next = self.play(state, letter)?;
                let rest = Ranked(self.best_from(next, objective)?);
                (Ranked(self.figures(next.0)) + rest == goal).then_some((letter, next))
            };
            let (letter, next) = "DLRU".chars().find_map(keeps_goal)?;
            route.push(letter);
            state = next;
        }
        Some(route)
    }

    /// The steps, exposure and cost of `route`, if it is legal and wins.
    pub fn replay(&self, route: &str) -> Option<[u64; 3]> {
        self.replay_from(self.start(), route)
    }

    pub fn replay_from(&self, mut state: State, route: &str) -> Option<[u64; 3]> {
        let mut total = Ranked::zero();
        for letter in route.chars() {
            state = self.play(state, letter)?;
            total = total + Ranked(self.figures(state.0));
        }
        self.is_won(state).then_some(total.0)
    }

    /// Every state that a player can get into.
    pub fn states(&self) -> Vec<State> {
        let onward = |&state: &State| self.successors(state).filter(move |_| !self.is_won(state));
        bfs_reach(self.start(), onward).collect()
    }

    /// How many squares that hold one of `symbols` could each be floor with no change to the steps.
    pub fn idle(&self, symbols: &[u8]) -> usize {
        let steps = self.steps();
        let is_idle = |&square: &usize| {
            let cleared = |at, tile| if at == square { b'.' } else { tile };
            self.changed(self.door_passable, cleared).steps() == steps
        };
        (0..self.tiles.len())
            .filter(|&at| symbols.contains(&self.tiles[at]))
            .filter(is_idle)
            .count()
    }

    /// Why the level is unsolvable, if it is.
    pub fn reason(&self) -> Option<&'static str> {
        let relaxations = [
            ("walls", "RGBYP^E", true),
            ("hazards", "RGBYP", true),
            ("door", "RGBYP", self.door_passable),
            ("gates", "", self.door_passable),
        ];
        relaxations.into_iter().find_map(|(reason, cleared, passable)| {
            let clear = |_, tile| if cleared.as_bytes().contains(&tile) { b'.' } else { tile };
            self.changed(passable, clear).steps().is_none().then_some(reason)
        })
    }
}
