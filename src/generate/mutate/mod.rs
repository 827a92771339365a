//! Small changes to a level that keep it a level of its recipe, for a directed search.

mod intent;
mod passages;
mod things;
mod walls;

#[cfg(test)]
mod tests;

use super::board::Board;
use super::canvas::Square;
use super::plan::{Layout, Plan};
use super::recipe::Algorithm;
use crate::level::{Cost, Draft, Label, Level};
use crate::rng::Rng;

/// Random squares tried in search of one of some kind.
const DARTS: usize = 24;

/// One change in the making. Each kind gives `None` if it does not apply, and may then leave the
/// board in any state.
struct Edit<'a> {
    plan: &'a Plan,
    layout: &'a Layout,
    level: &'a Level,
    board: Board<'a>,
    rng: &'a mut Rng,
}

impl Plan {
    pub fn mutate(&self, level: &Level, rng: &mut Rng) -> Option<Level> {
        let label = level.labels().algorithm.as_ref().map(Label::as_str);
        let layout = self.layouts.iter().find(|layout| Some(layout.algorithm.name()) == label)?;
        if level.size() != self.canvas.size {
            return None;
        }
        let board = Board::of(level, &self.canvas);
        let mut edit = Edit { plan: self, layout, level, board, rng };
        match (edit.rng.below(16), layout.algorithm) {
            (0, _) => edit.add_or_remove_thing(),
            (1..6, _) | (_, Algorithm::Rooms) => edit.move_thing(),
            (_, Algorithm::Scatter) => edit.change_scatter(),
            (_, Algorithm::Caves | Algorithm::Drunkard) => edit.shift_rim(),
            (6..8, _) if self.braid.low < self.braid.high => edit.add_or_remove_loop(),
            _ => edit.swap_passages(),
        }?;

        let (costs, labels) = (level.costs().to_vec(), level.labels().clone());
        let draft =
            Draft { costs, labels, closed_door: level.closed_door(), ..edit.board.into_draft() };
        let changed = draft.build().ok().filter(|changed| changed.tiles() != level.tiles())?;
        intent::is_kept(self, level, &changed).then_some(changed)
    }
}

impl Edit<'_> {
    /// Whether `square` is free and of plain cost. Costly ground stays where it is, and in sight.
    fn is_bare(&self, square: Square) -> bool {
        let costs = self.level.costs();
        self.board.is_free(square)
            && (costs.is_empty() || costs[self.board.canvas.index(square)] == Cost::ONE)
    }

    /// A random open square that is `wanted`, if one turns up soon.
    #[inline]
    fn anywhere(&mut self, wanted: impl Fn(&Self, Square) -> bool) -> Option<Square> {
        (0..DARTS).find_map(|_| {
            let square = self.rng.below(self.board.tiles.len());
            (self.board.canvas.open[square] && wanted(self, square)).then_some(square)
        })
    }

    /// A bare square of the eight around `square`.
    fn bare_beside(&mut self, square: Square) -> Option<Square> {
        let (ring, first) = (self.board.canvas.ring(square), self.rng.below(8));
        (first..first + 8).map(|side| ring[side % 8]).find(|&side| self.is_bare(side))
    }
}
