//! Placing things with intent, and so that the level can be solved.
//!
//! The start, the door, the gates and the keys go down first. A tree of paths that joins them, the
//! lifeline, is then kept clear of all that follows. Nothing here searches for a route.

mod choke;
mod detour;
mod ends;
mod gates;
mod guards;
mod keys;
mod lifeline;
mod squeeze;
mod terrain;

pub(super) use detour::legs;
pub(super) use squeeze::Squeeze;
pub(super) use terrain::terrain;

use super::board::Board;
use super::canvas::Square;
use super::flood::{Blocked, Flood};
use super::plan::{Order, Plan};
use super::recipe::{Algorithm, PlaceEnemies, PlaceTraps};
use super::{maze, open};
use crate::level::{ClosedDoor, Colour, Tile};
use crate::rng::Rng;

/// One attempt at placing. Each stage gives `None` if it finds no room.
struct Placer<'a, 'b> {
    plan: &'b Plan,
    order: &'b Order,
    squeeze: Squeeze,
    rng: &'b mut Rng,
    board: Board<'a>,
    /// What stops a player who holds every key but the last.
    blocked: Blocked,
    start: Square,
    /// The door and the keys that are on the board so far.
    door: Option<Square>,
    keys: Vec<Square>,
}

/// Puts all things of `order` on the board, and finishes its walls.
pub(super) fn with_intent<'a>(
    plan: &Plan,
    order: &Order,
    board: Board<'a>,
    squeeze: Squeeze,
    rng: &mut Rng,
) -> Option<Board<'a>> {
    let drawn = &plan.canvas.drawn;
    let never_open = Colour::ALL.into_iter().filter(|c| drawn.has(c.gate()) && !drawn.has(c.key()));
    let shut = (plan.closed_door == ClosedDoor::Blocks).then_some(Tile::Door);
    let blocked = never_open.map(Colour::gate).chain(shut).fold(Blocked::OBSTACLES, Blocked::and);
    let (start, door, keys) = (Square::default(), drawn.door, drawn.keys.clone());
    let mut placer = Placer { plan, order, squeeze, rng, board, blocked, start, door, keys };

    placer.place_start()?;
    placer.put_up_fence();
    placer.place_door()?;
    if order.gates > 0 {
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
        let (board, order) = (&mut self.board, self.order);
        match order.algorithm {
            Algorithm::Scatter => {}
            maze if maze.is_maze() => maze::braid(board, &self.plan.lattice, order.braid, self.rng),
            layout => {
                // A new wall may have cut a corner off.
                let whole = Flood::new(board, self.start, Blocked::WALLS);
                for square in board.list(|at| !board.is_wall(at) && !whole.reaches(at)) {
                    choke::can_wall(board, square as usize).then_some(())?;
                    board.paint(square as usize, Tile::Wall);
                }
                if layout.counts_walls() {
                    open::rim::settle(board, order.walls, self.rng).then_some(())?;
                }
            }
        }
        Some(())
    }

    fn place_hazards(&mut self) -> Option<()> {
        let (plan, mut traps, mut enemies) = (self.plan, self.order.traps, self.order.enemies);
        if plan.placement.traps == PlaceTraps::Detour {
            traps -= self.force_detours();
        }
        let guarded = plan.placement.enemies == PlaceEnemies::Guard && enemies > 0;
        let lifeline = (plan.solvable || guarded).then(|| self.lifeline(0));
        let is_spare = |square| lifeline.as_ref().is_none_or(|line| !line.holds(square));
        if plan.solvable {
            lifeline.as_ref()?.is_whole.then_some(())?;
            self.take_down_fence();
            let walls = self.walls_to_come()?;
            open::scatter(&mut self.board, walls, is_spare, self.rng).then_some(())?;
        }
        if guarded {
            enemies -= self.post_guards(is_spare);
        }
        let allowed = |square| !plan.solvable || is_spare(square);
        let mut sprinkle = |tile, count| self.board.sprinkle(tile, count, allowed, self.rng);
        (sprinkle(Tile::Trap, traps) && sprinkle(Tile::Enemy, enemies)).then_some(())
    }

    /// The scattered walls that were kept back, unless the gates have taken more than those.
    fn walls_to_come(&self) -> Option<usize> {
        match self.order.algorithm {
            Algorithm::Scatter => self.order.walls.checked_sub(self.board.laid(Tile::Wall)),
            _ => Some(0),
        }
    }

    /// The free squares among those `reached`, in the same order. If there are none and the level
    /// need not be solvable, any free square will do.
    fn free_among(&self, reached: &[u32]) -> Vec<u32> {
        let mut free = reached.to_vec();
        free.retain(|&square| self.board.is_free(square as usize));
        match free.is_empty() && !self.plan.solvable {
            true => self.board.list(|square| self.board.is_free(square)),
            false => free,
        }
    }

    fn flood(&self, source: Square) -> Flood {
        Flood::new(&self.board, source, self.blocked)
    }

    /// The best by `merit` of a few `squares` taken at random.
    fn best_of<M: Ord>(
        &mut self,
        few: usize,
        squares: &[u32],
        merit: impl Fn(&Board, Square) -> M,
    ) -> Option<Square> {
        let sampled = (0..few).filter_map(|_| self.rng.pick(squares)).map(|square| square as usize);
        sampled.max_by_key(|&square| merit(&self.board, square))
    }
}
