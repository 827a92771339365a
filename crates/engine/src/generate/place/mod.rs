//! Placing pieces as the recipe asks, and so that the level can be solved.
//!
//! The start, the door, the gates and the keys go down first. A tree of paths that joins them is
//! then kept clear of all that follows. Nothing here searches for a route.

mod gates;
mod hazards;
mod landmarks;
mod placer;
mod safe_paths;

pub(super) use hazards::legs;
pub(super) use placer::Crowding;
use placer::Placer;

use super::board::Board;
use super::canvas::Square;
use super::plan::{Plan, Quota};
use super::settings::{Algorithm, Bounds, PlaceEnemies, PlaceTraps};
use super::{maze, open};
use crate::buffer::{BranchlessVec, Buffer};
use crate::level::{Barriers, Colour, Colours, Cost, Tile, TileSet};
use crate::rng::Rng;

const PATCH_SQUARES: Bounds = Bounds { low: 8, high: 32 };

/// Puts all pieces of `quota` on the board, and finishes its walls.
pub(super) fn place_pieces<'a>(
    plan: &Plan,
    quota: &Quota,
    board: Board<'a>,
    crowding: Crowding,
    rng: &mut Rng,
) -> Option<Board<'a>> {
    let drawn = &plan.canvas.drawn;
    let has_key = |colour: &Colour| drawn.has(colour.key()) || !drawn.has(colour.gate());
    let keys = Colour::ALL.into_iter().filter(has_key).map(Colour::key);
    let held = keys.map(Colours::of_key).fold(Colours::NONE, Colours::with);
    let blocked = Barriers::new(plan.closed_door, held, true).tiles();
    let start = Square::default();
    let door = drawn.door;
    let keys = Buffer::from_iter(drawn.keys.iter().copied());
    let mut placer =
        Placer { plan, quota, crowding, rng, board, blocked, start, door, keys, from_start: None };

    placer.place_start()?;
    placer.add_fence();
    placer.place_door()?;
    if quota.gates > 0 {
        placer.from_start = None;
        placer.place_gates()?;
        placer.finish_walls()?;
    }
    placer.place_keys()?;
    placer.place_hazards()?;
    Some(placer.board)
}

impl Placer<'_, '_> {
    /// Does to the walls what had to wait for the gates, or what the gates undid.
    fn finish_walls(&mut self) -> Option<()> {
        let (board, quota) = (&mut self.board, self.quota);
        match quota.algorithm {
            Algorithm::Scatter if !self.plan.tight => {}
            maze if maze.is_maze() => maze::braid(board, &self.plan.lattice, quota.braid, self.rng),
            layout => {
                // A new wall may have cut a corner off.
                let whole = board.reached(self.start, TileSet::WALLS);
                let tiles = board.tiles.iter().zip(&whole);
                let is_cut_off =
                    |(&tile, &is_joined): (_, &bool)| (tile != Tile::Wall) & !is_joined;
                for &square in &board.list_marked(tiles.map(is_cut_off)) {
                    if !gates::can_wall(board, square as usize) {
                        return None;
                    }
                    board.paint(square as usize, Tile::Wall);
                }
                if layout.counts_walls() && !open::floor::settle(board, quota.walls, self.rng) {
                    return None;
                }
                if layout == Algorithm::Chambers {
                    open::add_doorways(board, self.rng);
                }
            }
        }
        Some(())
    }

    fn place_hazards(&mut self) -> Option<()> {
        let (plan, mut traps, mut enemies) = (self.plan, self.quota.traps, self.quota.enemies);
        if plan.placement.traps == PlaceTraps::Detour {
            traps -= self.force_detours();
        }
        let guarded = plan.placement.enemies == PlaceEnemies::Guard && enemies > 0;
        let safe_paths = if plan.solvable || guarded { Some(self.safe_paths(0)) } else { None };
        let is_spare = |square| safe_paths.as_ref().is_none_or(|paths| !paths.holds(square));
        if plan.solvable {
            if !safe_paths.as_ref()?.is_whole {
                return None;
            }
            self.remove_fence();
            let walls = self.walls_held_back()?;
            if !open::scatter(&mut self.board, walls, is_spare, self.rng) {
                return None;
            }
        }
        if guarded {
            enemies -= self.post_guards(is_spare);
        }
        let allowed = |square| !plan.solvable || is_spare(square);
        for (tile, count) in [(Tile::Trap, traps), (Tile::Enemy, enemies)] {
            if !self.board.sprinkle(tile, count, allowed, self.rng) {
                return None;
            }
        }
        Some(())
    }
}

/// The level's costs: those drawn, and `count` more in patches on bare floor, where the text can
/// show them.
#[inline]
pub(crate) fn terrain(
    board: &Board,
    mut count: usize,
    cost: Bounds,
    rng: &mut Rng,
) -> Option<Buffer<Cost>> {
    let canvas = board.canvas;
    let mut costs = canvas.costs.clone();
    if count == 0 {
        return Some(costs);
    }
    if costs.is_empty() {
        costs = Buffer::filled(Cost::ONE, canvas.size.squares());
    }
    let mut is_bare = board.free_squares();
    let mut seeds = board.list_marked(is_bare.iter().copied());
    let mut frontier = BranchlessVec::new(1 + 4 * PATCH_SQUARES.high);
    while count > 0 {
        let patch_cost = Cost::new(cost.draw(rng) as u16)?;
        let left_after = count.saturating_sub(PATCH_SQUARES.draw(rng));
        frontier.clear();
        frontier.push_if(true, rng.take(&mut seeds)?);
        while count > left_after && !frontier.is_empty() {
            let square = frontier.swap_remove(rng.below(frontier.len())) as usize;
            if std::mem::take(&mut is_bare[square]) {
                costs[canvas.index(square)] = patch_cost;
                count -= 1;
                for side in canvas.sides(square) {
                    frontier.push_if(is_bare[side], side as u32);
                }
            }
        }
    }
    Some(costs)
}
