//! Placing things with intent, and so that the level can be solved.
//!
//! The start, the door, the gates and the keys go down first. A tree of paths that joins them is
//! then kept clear of all that follows. Nothing here searches for a route.

mod choke;
mod detour;
mod ends;
mod fence;
mod gates;
mod guards;
mod keys;
mod placer;
mod safe_paths;
mod short_cuts;
mod squeeze;
mod terrain;
mod tree;

pub(super) use detour::legs;
use placer::Placer;
pub(super) use squeeze::Squeeze;
pub(super) use terrain::terrain;

use super::board::Board;
use super::canvas::Square;
use super::plan::{Plan, Quota};
use super::settings::{Algorithm, PlaceEnemies, PlaceTraps};
use super::{maze, open};
use crate::buffer::Buffer;
use crate::level::{Barriers, Colour, Colours, Tile, TileSet};
use crate::rng::Rng;

/// Puts all things of `quota` on the board, and finishes its walls.
pub(super) fn with_intent<'a>(
    plan: &Plan,
    quota: &Quota,
    board: Board<'a>,
    squeeze: Squeeze,
    rng: &mut Rng,
) -> Option<Board<'a>> {
    let drawn = &plan.canvas.drawn;
    let has_key = |colour: &Colour| drawn.has(colour.key()) || !drawn.has(colour.gate());
    let keys = Colour::ALL.into_iter().filter(has_key).map(Colour::key);
    let held = keys.map(Colours::of_key).fold(Colours::NONE, Colours::with);
    let blocked = Barriers::new(plan.closed_door, held, true).tiles();
    let (start, door, keys) =
        (Square::default(), drawn.door, Buffer::from_iter(drawn.keys.iter().copied()));
    let mut placer =
        Placer { plan, quota, squeeze, rng, board, blocked, start, door, keys, from_start: None };

    placer.place_start()?;
    placer.put_up_fence();
    placer.place_door()?;
    if quota.gates > 0 {
        placer.from_start = None;
        placer.place_gates()?;
        placer.mend_walls()?;
    }
    placer.place_keys()?;
    placer.place_hazards()?;
    Some(placer.board)
}

impl Placer<'_, '_> {
    /// Does to the walls what had to wait for the gates, or what the gates undid.
    fn mend_walls(&mut self) -> Option<()> {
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
                    if !choke::can_wall(board, square as usize) {
                        return None;
                    }
                    board.paint(square as usize, Tile::Wall);
                }
                if layout.counts_walls() && !open::rim::settle(board, quota.walls, self.rng) {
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
            self.take_down_fence();
            let walls = self.walls_to_come()?;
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
