//! The changes that keep a level a level of its recipe.

use super::edit::Edit;
use super::intent;
use crate::generate::board::Board;
use crate::generate::plan::Plan;
use crate::generate::settings::Algorithm;
use crate::level::Level;
use crate::rng::Rng;

#[derive(Debug, Clone, Copy)]
pub(in crate::generate) enum Change {
    /// Any of those that suit a recipe that is not tight.
    Any,
    /// Moves the start, the door or a key.
    Landmark,
    /// Moves a gate.
    Gate,
    /// Adds or removes a key.
    KeyCount,
    Walls,
}

impl Plan {
    /// `level` with one `change`, unless that did not apply or goes against the recipe's placement.
    pub(in crate::generate) fn change(
        &self,
        level: &Level,
        change: Change,
        rng: &mut Rng,
    ) -> Option<Level> {
        let (layout, board) = (self.layout_of(level)?, Board::of(level, &self.canvas));
        let mut edit = Edit { plan: self, layout, level, board, rng };
        match change {
            Change::Any => match edit.rng.below(16) {
                0 => edit.add_or_remove_thing(),
                1..6 => edit.move_thing(),
                roll => edit.change_walls(roll < 8),
            },
            Change::Landmark => edit.move_landmark(),
            Change::Gate => edit.move_gate(),
            Change::KeyCount => edit.add_or_remove_key(),
            Change::Walls if layout.algorithm == Algorithm::Rooms => None,
            Change::Walls => edit.change_walls(false),
        }?;
        let changed = edit.board.into_level_like(level)?;
        if changed.tiles() == level.tiles() || !intent::is_kept(self, level, &changed) {
            return None;
        }
        Some(changed)
    }
}

impl Edit<'_> {
    fn change_walls(&mut self, may_change_braid: bool) -> Option<()> {
        let braid = self.plan.braid;
        match self.layout.algorithm {
            // Rooms would not be rooms for long.
            Algorithm::Rooms => self.move_thing(),
            Algorithm::Scatter => self.change_scatter(),
            Algorithm::Caves | Algorithm::Drunkard => self.shift_rim(),
            Algorithm::Chambers => self.move_doorway(),
            _ if may_change_braid && braid.low < braid.high => self.add_or_remove_loop(),
            _ => self.swap_passages(),
        }
    }
}
