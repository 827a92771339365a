//! Small changes to a level that keep it a level of its recipe, for a directed search.

mod edit;
mod intent;
mod passages;
mod things;
mod walls;

#[cfg(test)]
mod tests;

use edit::Edit;

use super::board::Board;
use super::plan::Plan;
use super::settings::Algorithm;
use crate::level::{Draft, Label, Level};
use crate::rng::Rng;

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
        if intent::is_kept(self, level, &changed) { Some(changed) } else { None }
    }
}
