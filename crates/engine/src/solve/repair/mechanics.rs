//! Repairing a level with mechanics. Clearing a square can do harm there, as a wall may be what stops
//! a slide or a chaser, so every candidate is proven by a search.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::tunnel::{can_be_cleared, in_reading_order, tunnel};
use crate::grid::Pos;
use crate::level::{Level, Tile};
use crate::solve::solver::Budget;
use crate::solve::{Region, StateLimit};

/// The states to search for the smallest repair, and as many to trim another: a second or so each.
const BUDGET: usize = 3 * StateLimit::STATES;

/// The squares to clear on an unsolvable level, and whether no fewer would do.
pub fn squares_to_clear(level: &Level) -> Option<(Vec<Pos>, bool)> {
    let enough = tunnels(level)?;
    let mut search = Search { level, budget: Budget(BUDGET), at_least: 1 };
    if let Ok(Some(smallest)) = search.smallest(enough.len()) {
        return Some((smallest, true));
    }
    search.budget = Budget(BUDGET);
    let trimmed = search.trimmed(enough);
    let minimal = trimmed.len() <= search.at_least;
    Some((trimmed, minimal))
}

/// Without movers, and with plain floor all the way to each key and to a door, it is surely solvable.
fn tunnels(level: &Level) -> Option<Vec<Pos>> {
    let mut cleared = Vec::from_iter(level.as_draft().squares(Tile::is_mover));
    let mut taken = Vec::new();
    loop {
        let player = level.player_at(level.start(), &taken)?;
        let is_of_use = |&key: &Pos| {
            level.player_at(key, &taken).is_some_and(|there| there.held() != player.held())
        };
        let mut goals = Vec::from_iter(level.as_draft().squares(Tile::is_key).filter(is_of_use));
        if level.is_door_open(player) {
            goals.extend(level.doors());
        }
        let so_far = level.with_tiles(&cleared, Tile::Floor)?;
        let (goal, dug) = tunnel(&so_far, level.barriers(player).tiles(), &goals)?;
        cleared.extend(dug);
        if level.tile(goal) == Tile::Door {
            return Some(in_reading_order(cleared));
        }
        taken.push(goal);
    }
}

struct Search<'a> {
    level: &'a Level,
    budget: Budget,
    /// It is proven that no fewer changes would do.
    at_least: usize,
}

impl Search<'_> {
    fn is_fixed_by(&mut self, cleared: &[Pos]) -> Result<bool, StateLimit> {
        let Some(level) = self.level.with_tiles(cleared, Tile::Floor) else { return Ok(false) };
        Ok(self.budget.steps(&level)?.is_some())
    }

    /// Tries every set of squares that could help, the smaller first, up to `most` squares.
    fn smallest(&mut self, most: usize) -> Result<Option<Vec<Pos>>, StateLimit> {
        let mut tried = FxHashSet::default();
        let mut failed = VecDeque::from([Vec::new()]);
        while let Some(cleared) = failed.pop_front().filter(|cleared| cleared.len() < most) {
            self.at_least = cleared.len() + 1;
            for pos in self.candidates(&cleared)? {
                let more = in_reading_order([&cleared[..], &[pos]].concat());
                if !tried.insert(more.clone()) {
                    continue;
                }
                if self.is_fixed_by(&more)? {
                    return Ok(Some(more));
                }
                failed.push_back(more);
            }
        }
        Ok(None)
    }

    /// The squares of which a repair must clear one more. A change that the player never meets can
    /// matter only to a mover. Walls and hazards come first, to spare the designer's mechanics.
    fn candidates(&mut self, cleared: &[Pos]) -> Result<Vec<Pos>, StateLimit> {
        let Some(level) = self.level.with_tiles(cleared, Tile::Floor) else {
            return Ok(Vec::new());
        };
        let mut squares = Vec::from_iter(level.as_draft().squares(can_be_cleared));
        if !level.has_movers() {
            self.budget.steps(&level)?;
            let region = Region::of(&level)?;
            squares.retain(|&pos| region.contains(pos) || region.borders(pos));
        }
        squares.sort_by_key(|&pos| (level.tile(pos).is_mover(), !level.tile(pos).is_obstacle()));
        Ok(squares)
    }

    /// Drops the changes that it can do without, as far as the budget goes.
    fn trimmed(&mut self, mut cleared: Vec<Pos>) -> Vec<Pos> {
        for place in (0..cleared.len()).rev() {
            let pos = cleared.remove(place);
            if self.is_fixed_by(&cleared) != Ok(true) {
                cleared.insert(place, pos);
            }
        }
        cleared
    }
}
