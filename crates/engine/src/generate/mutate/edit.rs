//! What the kinds of change share.

use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::plan::{Layout, Plan};
use crate::level::{Cost, Level};
use crate::rng::Rng;

/// Random squares tried in search of one of some kind.
pub(super) const DARTS: usize = 24;

/// One change in the making. Each kind gives `None` if it does not apply, and may then leave the
/// board in any state.
pub(super) struct Edit<'a> {
    pub plan: &'a Plan,
    pub layout: &'a Layout,
    pub level: &'a Level,
    pub board: Board<'a>,
    pub rng: &'a mut Rng,
}

impl Edit<'_> {
    /// Whether `square` is free and of plain cost. Costly ground stays where it is, and in sight.
    pub fn is_bare(&self, square: Square) -> bool {
        let costs = self.level.costs();
        self.board.is_free(square)
            && (costs.is_empty() || costs[self.board.canvas.index(square)] == Cost::ONE)
    }

    /// Whether `square` and its images are all bare.
    pub fn is_bare_all_round(&self, square: Square) -> bool {
        self.board.canvas.images(square).iter().all(|&image| self.is_bare(image))
    }

    /// A random open square that is `wanted`, if one turns up soon.
    #[inline]
    pub fn anywhere(&mut self, wanted: impl Fn(&Self, Square) -> bool) -> Option<Square> {
        for _ in 0..DARTS {
            let square = self.rng.below(self.board.tiles.len());
            if self.board.canvas.open[square] && wanted(self, square) {
                return Some(square);
            }
        }
        None
    }

    /// A bare square of the eight around `square`.
    pub fn bare_beside(&mut self, square: Square) -> Option<Square> {
        let (ring, first) = (self.board.canvas.ring(square), self.rng.below(8));
        (first..first + 8).map(|side| ring[side % 8]).find(|&side| self.is_bare(side))
    }
}
