//! Making one level.

use super::board::Board;
use super::plan::Plan;
use super::recipe::{RecipeError, Setting};
use super::{maze, open};
use crate::level::{Draft, Label, Level, Tile};
use crate::rng::Rng;

impl Plan {
    pub fn try_out(&self) -> Result<(), RecipeError> {
        Ok(())
    }

    pub fn level(&self, rng: &mut Rng) -> Result<Level, RecipeError> {
        let (order, size) = (self.order(rng), self.canvas.size);
        let [a, b, c, d, e] = self.things(&order);
        let mut draft = if order.algorithm.is_maze() {
            let mut board: Board = maze::lay(&self.canvas, &self.lattice, order.algorithm, rng);
            maze::braid(&mut board, &self.lattice, order.braid, rng);
            for (tile, count) in [a, b, c, d, e] {
                board.sprinkle(tile, count, |_| true, rng);
            }
            board.into_draft()
        } else {
            Draft::from_tiles(
                size,
                open::deal(size.squares(), &[(Tile::Wall, order.walls), a, b, c, d, e], rng),
            )
        };
        draft.closed_door = self.closed_door;
        draft.labels.algorithm = Some(Label::builtin(order.algorithm.name()));
        draft.build().map_err(|error| RecipeError::of(Setting::Size, error))
    }
}
