//! The general path: any size and any objective, flooded square by square.

use std::cmp::Reverse;

use super::ground::{Ground, Legs, Reach};
use super::quest::KeySet;
use super::{Objective, Quest};
use crate::grid::{Descent, Direction, Flood, Padded, Pos, Slope, Weights, set_bits};
use crate::level::{Colours, Cost, Level, Tile};

pub(super) struct QueueGround<'a> {
    quest: &'a Quest<'a>,
    objective: Objective,
    grid: Padded,
    weights: Weights,
    /// What a leg may pass over, and the shut gates that this was worked out for.
    open: (Vec<bool>, Option<Colours>),
    flood: Flood,
    descent: Descent,
}

impl<'a> QueueGround<'a> {
    pub fn new(quest: &'a Quest<'a>, objective: Objective) -> Self {
        let (level, grid) = (quest.level, Padded(quest.level.size()));
        let weights = match objective {
            Objective::Shortest => Weights::Even,
            Objective::Cheapest => Weights::Listed {
                weights: grid.lay(level.costs(), Cost::get),
                most: level.costs().iter().max().map_or(1, |cost| cost.get()),
            },
            Objective::Safest => Weights::Penalised(exposed(grid, level)),
        };
        let (open, flood, descent) = (Default::default(), Flood::new(grid), Descent::default());
        Self { quest, objective, grid, weights, open, flood, descent }
    }

    pub fn last_flood(&self) -> &Flood {
        &self.flood
    }

    fn shut_gates(&mut self, shut: Colours) {
        if self.open.1 != Some(shut) {
            let passes = Tile::ALL.map(|tile| self.quest.passes(tile, shut));
            let open = self.grid.lay(self.quest.level.tiles(), |tile| passes[tile as usize]);
            self.open = (open, Some(shut));
        }
    }

    fn flood(&mut self, shut: Colours, source: Pos, goal: Option<Pos>) {
        self.shut_gates(shut);
        let goal = goal.map(|goal| self.grid.index(goal));
        self.flood.run(&self.open.0, &self.weights, self.grid.index(source), goal);
    }

    /// The length of the leg from `pos` to the last flood's source.
    fn length_from(&self, pos: Pos) -> Option<u64> {
        let square = self.grid.index(pos);
        Some(self.flood.sum(square)? - self.weights.of(square))
    }

    /// The length of the leg from the last flood's `source` into the door, which it may not cross.
    fn length_to_door(&self, source: Pos) -> Option<u64> {
        let door = self.grid.index(self.quest.level.door());
        let sum = self.flood.sum_beside(door)? + self.weights.of(door);
        Some(sum - self.weights.of(self.grid.index(source)))
    }
}

fn exposed(grid: Padded, level: &Level) -> Vec<bool> {
    let mut exposed = vec![false; grid.squares()];
    let hazards = grid.lay(level.tiles(), Tile::is_hazard);
    for square in (0..hazards.len()).filter(|&square| hazards[square]) {
        grid.around(square).into_iter().for_each(|next| exposed[next] = true);
    }
    exposed
}

impl Ground for QueueGround<'_> {
    type Length = u64;

    fn reach(&mut self, shut: Colours) -> Reach {
        self.flood(shut, self.quest.from(), None);
        let reached = |pos| self.length_from(pos).is_some();
        let door = self.quest.level.door();
        let squares = self.flood.reached().filter(|&reached| reached).count() as u64;
        Reach {
            keys: self
                .quest
                .keys()
                .iter()
                .rfold(0, |set, &key| set << 1 | KeySet::from(reached(key))),
            door: reached(door) || self.flood.sum_beside(self.grid.index(door)).is_some(),
            squares: squares - u64::from(reached(door)),
        }
    }

    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut legs: Legs<u64>) -> bool {
        let (stops, last) = (self.quest.stops(), self.quest.keys().len());
        let all_found = set_bits(keys).try_for_each(|key| {
            self.flood(shut, stops[key], None);
            for from in set_bits(keys).chain([last]) {
                legs.set(from, key, self.length_from(stops[from])?);
            }
            if door {
                legs.set(key, last, self.length_to_door(stops[key])?);
            }
            Some(())
        });
        all_found.is_some()
    }

    fn length(&mut self, shut: Colours, from: Pos, to: Pos, avoid: &[Pos]) -> Option<u64> {
        self.shut_gates(shut);
        avoid.iter().for_each(|&pos| self.open.0[self.grid.index(pos)] = false);
        self.flood(shut, to, Some(from));
        if !avoid.is_empty() {
            self.open.1 = None;
        }
        self.length_from(from)
    }

    fn walk(
        &mut self,
        shut: Colours,
        [from, to]: [Pos; 2],
        _: u64,
        moves: &mut Vec<Direction>,
    ) -> u64 {
        self.flood(shut, to, Some(from));
        let mut descent = std::mem::take(&mut self.descent);
        let toll = descent.run(self, self.grid.squares(), self.grid.index(from), moves);
        self.descent = descent;
        toll
    }
}

impl Slope for QueueGround<'_> {
    fn stride(&self) -> usize {
        self.grid.stride()
    }

    fn downhill(&self, square: usize) -> u8 {
        let lower = self.flood.sum(square).map(|sum| sum - self.weights.of(square));
        let around = self.grid.around(square);
        around.iter().rfold(0, |ways, &next| ways << 1 | u8::from(self.flood.sum(next) == lower))
    }

    fn toll(&self, square: usize) -> u64 {
        let (level, pos) = (self.quest.level, self.grid.pos(square));
        self.objective.toll(level.is_exposed(pos), level.cost(pos))
    }

    fn sort_highest_first(&self, squares: &mut [(u32, u8)]) {
        if !matches!(self.weights, Weights::Even) {
            squares.sort_unstable_by_key(|&(square, _)| Reverse(self.flood.sum(square as usize)));
        }
    }
}
