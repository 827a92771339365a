//! What the stages of placing share.

use crate::buffer::{BranchlessVec, Buffer};
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::flood::StepMap;
use crate::generate::plan::{Plan, Quota};
use crate::generate::settings::Algorithm;
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

/// One attempt at placing. Each stage gives `None` if it finds no room.
pub(super) struct Placer<'a, 'b> {
    pub plan: &'b Plan,
    pub quota: &'b Quota,
    pub crowding: Crowding,
    pub rng: &'b mut Rng,
    pub board: Board<'a>,
    /// What stops a player who holds every key but the last.
    pub blocked: TileSet,
    pub start: Square,
    /// The door and the keys that are on the board so far.
    pub door: Option<Square>,
    pub keys: Buffer<Square>,
    /// The flood from the start, for as long as it is known to hold.
    pub from_start: Option<StepMap<'a>>,
}

impl<'a> Placer<'a, '_> {
    /// The scattered walls that were kept back, unless the gates have taken more than those.
    pub fn walls_held_back(&self) -> Option<usize> {
        match self.quota.algorithm {
            Algorithm::Scatter if !self.plan.tight => {
                self.quota.walls.checked_sub(self.board.placed(Tile::Wall))
            }
            _ => Some(0),
        }
    }

    /// The free squares among those `reached`, in order. If there are none and the level need not
    /// be solvable, any free square will do.
    pub fn free_among(&self, reached: &[u32]) -> Buffer<u32> {
        let has_pieces_in_reach = self.board.canvas.has_template
            || !self.board.zones.is_empty()
            || !self.keys.is_empty()
            || self.door.is_some() && !self.blocked.has(Tile::Door);
        let free = if has_pieces_in_reach {
            BranchlessVec::keep(reached, |square| self.board.is_free(square as usize))
        } else {
            Buffer::copy_of(reached.strip_prefix(&[self.start as u32]).unwrap_or(reached))
        };
        if free.is_empty() && !self.plan.solvable {
            self.board.list(|square| self.board.is_free(square))
        } else {
            free
        }
    }

    pub fn flood(&self, source: Square) -> StepMap<'a> {
        StepMap::new(&self.board, source, self.blocked)
    }

    /// The best by `merit` of a few `squares` taken at random.
    pub fn best_of<M: Ord>(
        &mut self,
        few: usize,
        squares: &[u32],
        merit: impl Fn(&Board, Square) -> M,
    ) -> Option<Square> {
        Some(squares[self.best_place(few, squares, merit)?] as Square)
    }

    /// Where that one stands among the `squares`.
    pub fn best_place<M: Ord>(
        &mut self,
        few: usize,
        squares: &[u32],
        merit: impl Fn(&Board, Square) -> M,
    ) -> Option<usize> {
        let sampled = (0..few).map(|_| self.rng.below(squares.len()));
        let sampled = sampled.filter(|&place| place < squares.len());
        sampled.max_by_key(|&place| merit(&self.board, squares[place] as Square))
    }
}

/// What fills the floor outside the enclosure for a time. Floods stop at it, as they should, and no
/// real one is placed until it is gone.
pub(super) const FENCE: Tile = Tile::Enemy;

/// How closely an attempt packs the pieces around the start, for when hazards leave little floor.
///
/// Pieces that lie far apart need long paths between them. When an attempt fails, the next ones
/// keep them in an ever smaller enclosure, down to one that is sure to fit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Crowding(usize);

impl Crowding {
    /// After so many attempts the crowding starts over.
    pub const CYCLE: usize = 16;
    const FULL: usize = 9;

    pub fn of_attempt(attempt: usize) -> Self {
        Self((attempt % Self::CYCLE).saturating_sub(4).min(Self::FULL))
    }

    /// `amount` at first, a quarter less with each level of crowding, and in the end nothing.
    pub fn shrink(self, amount: usize) -> usize {
        if self.is_full() { 0 } else { (0..self.0).fold(amount, |left, _| left - left / 4) }
    }

    pub(super) fn is_active(self) -> bool {
        self.0 > 0
    }

    pub(super) fn is_full(self) -> bool {
        self.0 == Self::FULL
    }
}
