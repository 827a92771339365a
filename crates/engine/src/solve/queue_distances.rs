//! The general path: any size and any objective, flooded square by square.

use std::cmp::Reverse;

use super::distances::{Distances, Legs, Reach, Walks};
use super::problem::KeySet;
use super::staged_legs::StagedLegs;
use super::{Objective, Problem};
use crate::buffer::Buffer;
use crate::grid::{Descent, Direction, Flood, Padded, Pos, Slope, Weights, Wideboard, set_bits};
use crate::level::{Colours, Cost, Level, Tile};

pub(super) struct QueueDistances<'a> {
    problem: &'a Problem<'a>,
    objective: Objective,
    grid: Padded,
    weights: Weights,
    /// What a leg may cross.
    open: Buffer<bool>,
    /// The shut gates that `open` holds for, unless it is stale.
    open_for: Option<Colours>,
    flood: Flood,
    descent: Descent,
    /// Once a joint flood is asked for.
    staged: Option<StagedLegs<'a>>,
}

impl<'a> QueueDistances<'a> {
    pub fn new(problem: &'a Problem<'a>, objective: Objective) -> Self {
        let (level, grid) = (problem.level, Padded(problem.level.size()));
        let weights = weights(level, objective);
        Self {
            problem,
            objective,
            grid,
            weights,
            open: Buffer::default(),
            open_for: None,
            flood: Flood::new(grid),
            descent: Descent::default(),
            staged: None,
        }
    }

    pub fn last_flood(&self) -> &Flood {
        &self.flood
    }

    fn shut_gates(&mut self, shut: Colours) {
        if self.open_for != Some(shut) {
            let blocked = self.problem.blocked(shut);
            let passes = Tile::ALL.map(|tile| !blocked.has(tile));
            self.open = self.grid.pad(self.problem.level.tiles(), |tile| passes[tile as usize]);
            self.open_for = Some(shut);
        }
    }

    fn flood(&mut self, shut: Colours, source: Pos, goal: Option<Pos>) {
        self.shut_gates(shut);
        let goal = goal.map(|goal| self.grid.index(goal));
        self.flood.run(&self.open, &self.weights, self.grid.index(source), goal);
    }

    /// Sets the steps between all `nodes`, open or not, that cross no shut gate.
    pub fn link(&mut self, nodes: &[Pos], mut legs: Legs<u64>) {
        for (node, &source) in nodes.iter().enumerate() {
            legs.set(node, node, 0);
            // Each flood serves the nodes after its own, so the last needs none.
            let later = nodes.iter().enumerate().skip(node + 1);
            if later.len() > 0 {
                self.flood(self.problem.shut(), source, None);
            }
            for (other, &pos) in later {
                let steps = self.flood.sum_beside(self.grid.index(pos)).unwrap_or(u64::MAX);
                legs.set(node, other, steps);
                legs.set(other, node, steps);
            }
        }
    }

    /// On a small grid, a flood for each set of shut gates is quicker.
    fn floods_jointly(&self) -> bool {
        self.problem.shut() != Colours::NONE && !Wideboard::holds(self.problem.level.size())
    }

    /// The length from one stop to another, by joint floods.
    fn staged_length(&mut self, shut: Colours, from: usize, to: usize) -> Option<u64> {
        let staged = self.staged.get_or_insert_with(|| StagedLegs::new(self.problem));
        staged.length(&self.weights, shut, from, to)
    }

    fn measure_staged(
        &mut self,
        shut: Colours,
        keys: KeySet,
        door: bool,
        mut legs: Legs<u64>,
    ) -> Option<()> {
        let last = self.problem.keys().len();
        for key in set_bits(keys) {
            for from in set_bits(keys).chain([last]) {
                legs.set(from, key, self.staged_length(shut, from, key)?);
            }
            if door {
                legs.set(key, last, self.staged_length(shut, key, last + 1)?);
            }
        }
        Some(())
    }

    /// The length of the leg from `pos` to the last flood's source.
    fn length_from(&self, pos: Pos) -> Option<u64> {
        let square = self.grid.index(pos);
        Some(self.flood.sum(square)? - self.weights.of(square))
    }

    /// The length of the leg from the last flood's `source` into the door, which it may not cross.
    fn length_to_door(&self, source: Pos) -> Option<u64> {
        let door = self.grid.index(self.problem.level.door());
        let sum = self.flood.sum_beside(door)? + self.weights.of(door);
        Some(sum - self.weights.of(self.grid.index(source)))
    }
}

/// What it takes to enter each square under `objective`.
pub(super) fn weights(level: &Level, objective: Objective) -> Weights {
    let grid = Padded(level.size());
    match objective {
        Objective::Shortest => Weights::Uniform,
        Objective::Cheapest => Weights::Listed {
            weights: grid.pad(level.costs(), Cost::get),
            most: level.costs().iter().max().map_or(1, |cost| cost.get()),
        },
        Objective::Safest => Weights::Penalised(exposed(grid, level)),
    }
}

fn exposed(grid: Padded, level: &Level) -> Buffer<bool> {
    let mut exposed = Buffer::filled(false, grid.squares());
    let hazards = grid.pad(level.tiles(), Tile::is_hazard);
    for square in (0..hazards.len()).filter(|&square| hazards[square]) {
        for next in grid.around(square) {
            exposed[next] = true;
        }
    }
    exposed
}

impl Distances for QueueDistances<'_> {
    type Length = u64;

    fn reach(&mut self, shut: Colours) -> Reach {
        self.flood(shut, self.problem.from(), None);
        let reached = |pos| self.length_from(pos).is_some();
        let door = self.problem.level.door();
        let squares = self.flood.reached().filter(|&reached| reached).count() as u64;
        Reach {
            keys: self
                .problem
                .keys()
                .iter()
                .rfold(0, |set, &key| set << 1 | KeySet::from(reached(key))),
            door: reached(door) || self.flood.sum_beside(self.grid.index(door)).is_some(),
            squares: squares - u64::from(reached(door)),
        }
    }

    fn stops_in_reach(&mut self, shut: Colours) -> Reach {
        if !self.floods_jointly() {
            return self.reach(shut);
        }
        let player = self.problem.keys().len();
        let mut is_reached = |stop| self.staged_length(shut, player, stop).is_some();
        let keys = (0..player).rfold(0, |set, key| set << 1 | KeySet::from(is_reached(key)));
        Reach { keys, door: is_reached(player + 1), squares: 0 }
    }

    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut legs: Legs<u64>) -> bool {
        if self.floods_jointly() {
            return self.measure_staged(shut, keys, door, legs).is_some();
        }
        let (stops, last) = (self.problem.stops(), self.problem.keys().len());
        for key in set_bits(keys) {
            self.flood(shut, stops[key], None);
            for from in set_bits(keys).chain([last]) {
                let Some(length) = self.length_from(stops[from]) else { return false };
                legs.set(from, key, length);
            }
            if door {
                let Some(length) = self.length_to_door(stops[key]) else { return false };
                legs.set(key, last, length);
            }
        }
        true
    }

    fn length(&mut self, shut: Colours, from: Pos, to: Pos, avoid: &[Pos]) -> Option<u64> {
        self.shut_gates(shut);
        for &pos in avoid {
            self.open[self.grid.index(pos)] = false;
        }
        self.flood(shut, to, Some(from));
        if !avoid.is_empty() {
            self.open_for = None;
        }
        self.length_from(from)
    }
}

impl Walks for QueueDistances<'_> {
    fn walk(
        &mut self,
        shut: Colours,
        [from, to]: [Pos; 2],
        _: u64,
        moves: &mut Vec<Direction>,
    ) -> u64 {
        self.flood(shut, to, Some(from));
        let mut descent = std::mem::take(&mut self.descent);
        let tie_break = descent.run(self, self.grid.index(from), moves);
        self.descent = descent;
        tie_break
    }
}

impl Slope for QueueDistances<'_> {
    fn squares(&self) -> usize {
        self.grid.squares()
    }

    fn stride(&self) -> usize {
        self.grid.stride()
    }

    fn downhill(&self, square: usize) -> u8 {
        let lower = self.flood.sum(square).map(|sum| sum - self.weights.of(square));
        let around = self.grid.around(square);
        around
            .iter()
            .rfold(0, |directions, &next| directions << 1 | u8::from(self.flood.sum(next) == lower))
    }

    fn tie_break(&self, square: usize) -> u64 {
        let level = self.problem.level;
        let pos = self.grid.pos(square);
        self.objective.tie_break(level.is_beside_hazard(pos), level.cost(pos))
    }

    fn sort_highest_first(&self, squares: &mut [u32]) {
        if !matches!(self.weights, Weights::Uniform) {
            squares.sort_unstable_by_key(|&square| Reverse(self.flood.sum(square as usize)));
        }
    }
}
