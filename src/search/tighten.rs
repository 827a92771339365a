//! Making every hazard and gate of a designer's own level matter, and all of its floor.

use std::collections::HashSet;

use engine::generate::is_gap_at;
use engine::grid::Pos;
use engine::level::{Level, Tile};
use engine::rng::Rng;
use engine::solve::{Objective, Region, Solver};

use crate::job::Context;

/// The most places to try for one piece.
const MOST_PLACES: u64 = 200;

/// How far a solvable level is from tight: its idle pieces, and then its floor out of reach.
pub fn looseness(level: &Level, solver: Solver) -> Option<[usize; 2]> {
    Some([solver.idle_pieces(level)?.len(), stranded(level).len()])
}

fn stranded(level: &Level) -> Vec<Pos> {
    let region = Region::of(level);
    let floor = level.size().positions().filter(|&pos| level.tile(pos) == Tile::Floor);
    floor.filter(|&pos| !region.contains(pos)).collect()
}

pub struct Tightener<'a> {
    pub locked: &'a HashSet<Pos>,
    /// How many places may be tried for all the pieces together.
    pub tries: u64,
    pub context: &'a Context,
}

impl Tightener<'_> {
    /// Each round leaves one idle piece fewer, or one piece fewer, so the rounds come to an end.
    pub fn tighten(&self, level: &Level, rng: &mut Rng) -> Level {
        let (mut level, mut tries) = (level.clone(), self.tries);
        while !self.context.is_cancelled() {
            let idle = self.idle(&level);
            let Some(pos) = rng.pick(&idle) else { break };
            let Some(without) = level.with_tiles(&[pos], Tile::Floor) else { break };
            let mut places = self.places(&without, level.tile(pos));
            rng.shuffle(&mut places);
            let mut untried = places.into_iter().take(tries.min(MOST_PLACES) as usize);
            let moved = untried.find_map(|place| {
                tries -= 1;
                let moved = without.with_tiles(&[place], level.tile(pos))?;
                let is_better = self.context.solver().steps(&moved).is_some()
                    && self.idle(&moved).len() < idle.len()
                    && stranded(&moved).len() <= stranded(&without).len();
                is_better.then_some(moved)
            });
            level = moved.unwrap_or(without);
        }
        let mut filled = stranded(&level);
        filled.retain(|pos| !self.locked.contains(pos));
        level.with_tiles(&filled, Tile::Wall).unwrap_or(level)
    }

    /// The idle pieces that may be touched.
    fn idle(&self, level: &Level) -> Vec<Pos> {
        let idle = self.context.solver().idle_pieces(level).unwrap_or_default();
        idle.iter().copied().filter(|pos| !self.locked.contains(pos)).collect()
    }

    /// Where `piece` might matter: on the route, or in a wall that could hide a short cut. A gate
    /// looks like one only between two walls.
    fn places(&self, level: &Level, piece: Tile) -> Vec<Pos> {
        let Ok(best) = self.context.solver().solve(level, Objective::Shortest) else {
            return Vec::new();
        };
        let walked: HashSet<_> = best.route.squares(level.start()).collect();
        let suits = |&pos: &Pos| match level.tile(pos) {
            Tile::Floor => walked.contains(&pos) && (piece.is_hazard() || is_gap_at(level, pos)),
            Tile::Wall => is_gap_at(level, pos),
            _ => false,
        };
        level.size().positions().filter(|pos| !self.locked.contains(pos)).filter(suits).collect()
    }
}
