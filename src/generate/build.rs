//! Making one level: walls, then things, then ground. And trying a recipe out before it is used.

use super::board::Board;
use super::place::{self, Squeeze};
use super::plan::{Layout, Order, Plan};
use super::recipe::{Algorithm, Placement, RecipeError, Setting, Symmetry};
use super::{maze, open};
use crate::level::{Draft, Label, Level, Tile};
use crate::rng::Rng;
use crate::words::list;

impl Plan {
    pub fn level(&self, seed: u64, index: u64) -> Result<Level, RecipeError> {
        let rng = &mut Rng::new(seed, index);
        let order = self.order(rng);
        let mut draft = match self.is_a_shuffle(&order) {
            true => self.shuffled(&order, rng),
            false => {
                let mut attempts = (0..self.most_attempts()).map(Squeeze::of_attempt);
                let built = attempts.find_map(|squeeze| self.attempt(&order, squeeze, rng));
                built.ok_or_else(|| self.unmet(&order))?
            }
        };
        draft.closed_door = self.closed_door;
        draft.labels.index = Some(index);
        draft.labels.algorithm = Some(Label::builtin(order.algorithm.name()));
        draft.build().map_err(|invalid| RecipeError::of(Setting::Template, invalid))
    }

    /// Refuses a recipe whose hardest orders succeed too seldom to count on.
    ///
    /// To pass, six attempts must succeed in a tenth of those that a level gets, which leaves a
    /// level no real chance to fail. Larger grids have more room and less time, so one success will
    /// do, and the very largest are left to their first level.
    pub fn try_out(&self) -> Result<(), RecipeError> {
        let canvas = &self.canvas;
        let may_fail = self.solvable || canvas.has_template || canvas.symmetry != Symmetry::None;
        let successes = match canvas.size.squares() {
            ..=0x4000 if may_fail => 6,
            ..=0x10_0000 if may_fail => 1,
            _ => return Ok(()),
        };
        let mut rng = Rng::new(0, 0);
        for order in self.layouts.iter().flat_map(|layout| self.hardest_orders(layout)) {
            let attempts =
                (0..(self.most_attempts() / 10).max(Squeeze::CYCLE)).map(Squeeze::of_attempt);
            let mut built = attempts.filter_map(|squeeze| self.attempt(&order, squeeze, &mut rng));
            built.nth(successes - 1).ok_or_else(|| self.unmet(&order))?;
        }
        Ok(())
    }

    /// Many walls leave little room, and few walls leave little to set gates in.
    fn hardest_orders(&self, layout: &Layout) -> impl Iterator<Item = Order> + use<> {
        let fullest = self.fullest(layout);
        let barest = Order { walls: layout.walls.low, ..fullest };
        [fullest].into_iter().chain((barest.walls < fullest.walls).then_some(barest))
    }

    fn most_attempts(&self) -> usize {
        ((1 << 26) / self.canvas.size.squares()).clamp(Squeeze::CYCLE, 4096)
    }

    fn unmet(&self, order: &Order) -> RecipeError {
        let (algorithm, size) = (order.algorithm, self.canvas.size);
        let amounts = list(order.amounts().iter().map(|(name, count)| format!("{name} = {count}")));
        let (setting, fix) = if order.gates > 0 && algorithm.counts_walls() {
            (
                Setting::Gates,
                "ask for fewer gates or hazards, enough walls to set gates in, or a larger size",
            )
        } else if order.gates > 0 {
            (Setting::Gates, "ask for fewer gates or hazards, or a larger size")
        } else if self.canvas.has_template {
            (
                Setting::Template,
                "see that a way to each drawn key and the door is left, or lower an amount",
            )
        } else if self.solvable {
            (Setting::EnsureSolvable, "lower an amount, or use a larger size")
        } else {
            (Setting::Symmetry, "ask for fewer walls, or use a larger size")
        };
        let kind = if self.solvable { "solvable level" } else { "level" };
        let with = if amounts.is_empty() { amounts } else { format!(" with {amounts} to lay") };
        RecipeError::of(setting, format!("{algorithm} at {size} finds no {kind}{with}; {fix}"))
    }

    fn is_left_to_chance(&self) -> bool {
        !self.solvable && self.placement == Placement::RANDOM
    }

    /// Whether every arrangement of the order's tiles over the grid will do.
    fn is_a_shuffle(&self, order: &Order) -> bool {
        let canvas = &self.canvas;
        let is_blank =
            canvas.open_count == canvas.size.squares() && canvas.symmetry == Symmetry::None;
        order.algorithm == Algorithm::Scatter
            && order.terrain == 0
            && is_blank
            && self.is_left_to_chance()
    }

    #[inline]
    fn shuffled(&self, order: &Order, rng: &mut Rng) -> Draft {
        let [start, door, keys, traps, enemies] = self.things(order);
        let counts = [(Tile::Wall, order.walls), start, door, keys, traps, enemies];
        Draft::from_tiles(self.canvas.size, open::deal(self.canvas.size.squares(), &counts, rng))
    }

    fn attempt(&self, order: &Order, squeeze: Squeeze, rng: &mut Rng) -> Option<Draft> {
        let mut board = self.walls(order, squeeze, rng)?;
        if self.is_left_to_chance() {
            for (tile, count) in self.things(order) {
                board.sprinkle(tile, count, |_| true, rng).then_some(())?;
            }
        } else {
            board = place::with_intent(self, order, board, squeeze, rng)?;
        }
        let costs = place::terrain(&board, order.terrain, self.terrain_cost, rng)?;
        Some(Draft { costs, ..board.into_draft() })
    }

    /// The walls. Where things must be reachable, placing them may add some or finish the braid.
    fn walls(&self, order: &Order, squeeze: Squeeze, rng: &mut Rng) -> Option<Board<'_>> {
        let canvas = &self.canvas;
        let mut board = match order.algorithm {
            Algorithm::Scatter => return self.scattered(order, squeeze, rng),
            Algorithm::Caves => return open::caves(canvas, order.walls, rng),
            Algorithm::Drunkard => return open::drunkard(canvas, order.walls, rng),
            Algorithm::Rooms => open::rooms(canvas, order.gates == 0, rng),
            maze => {
                let mut board = maze::lay(canvas, &self.lattice, maze, rng);
                if canvas.has_template {
                    open::connect(&mut board, rng);
                }
                if order.gates == 0 {
                    maze::braid(&mut board, &self.lattice, order.braid, rng);
                }
                board
            }
        };
        if canvas.has_template || order.algorithm == Algorithm::Rooms {
            open::rim::widen(&mut board, self.floor_needed(order), rng);
        }
        Some(board)
    }

    /// A solvable level gets at first only as many walls as leave its floor in one large piece, and
    /// keeps some back to set gates in. The rest are laid once its way is known.
    fn scattered(&self, order: &Order, squeeze: Squeeze, rng: &mut Rng) -> Option<Board<'_>> {
        let mut walls = order.walls;
        if self.solvable {
            let (open, gates) = (self.canvas.open_count, order.gates);
            walls = walls.saturating_sub(gates * (2 + open / 64)).min(open / 3);
            walls = squeeze.shrink(walls);
            walls -= walls % self.canvas.symmetry.copies();
        }
        let mut board = Board::cleared(&self.canvas);
        open::scatter(&mut board, walls, |_| true, rng).then_some(board)
    }
}
