//! How far a level is from what its recipe wants.

use super::route;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::plan::Plan;
use crate::generate::settings::PlaceKeys;
use crate::grid::Pos;
use crate::level::{Level, Tile};
use crate::solve::{KeyOrders, Problem, Solver};

/// With misleading keys, the route should enter at least so many ninths of the grid,
const LEAST_NINTHS: u64 = 8;
/// and retrace no more than this percentage of its steps.
const MOST_RETRACED: u64 = 20;
/// Locked rooms are left the way that they were entered.
const MOST_RETRACED_WITH_GATES: u64 = 35;

/// The fields are in order of weight. Hazards that the generator lays are not looked at here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Flaws {
    /// Squares of floor that nobody can reach.
    pub cut_off: u64,
    /// Gates that do not lengthen the route, or that might as well be walls.
    pub dull_gates: u64,
    /// Hazards of the template that do not lengthen it.
    pub idle_drawn: u64,
    /// Those below are wishes: a level that falls short of them will still do.
    ///
    /// Gates that only bar a short cut, as far as they outnumber those that lock something away.
    pub few_locks: u64,
    pub plain_keys: u64,
}

impl Flaws {
    /// `None` if the level is unsolvable.
    pub fn of(level: &Level, plan: &Plan) -> Option<Self> {
        let (solver, problem) = (Solver::new(), Problem::new(level));
        let orders = solver.key_orders(&problem)?;
        let (keys, mut flaws) = (level.keys().len(), Self::default());
        let steps = orders.least_to_go(0, keys);
        if plan.tight {
            let floor = level.count(|tile| !tile.is_obstacle()) as u64;
            flaws.cut_off = floor - solver.reach(&problem).with_door();
            flaws.judge_gates(level, plan, steps);
            if plan.canvas.drawn.has_hazards() {
                let is_drawn =
                    |&pos: &Pos| plan.canvas.tiles[plan.canvas.square_at(pos)].is_hazard();
                flaws.idle_drawn =
                    solver.idle_squares(level)?.iter().copied().filter(is_drawn).count() as u64;
            }
        }
        if plan.placement.keys == PlaceKeys::Misleading {
            flaws.plain_keys = plainness(level, plan, &orders);
        }
        Some(flaws)
    }

    /// Whether the level keeps what the recipe promises.
    pub fn will_do(self) -> bool {
        self.cut_off == 0 && self.dull_gates == 0 && self.idle_drawn == 0
    }

    fn judge_gates(&mut self, level: &Level, plan: &Plan, steps: u64) {
        if level.count(Tile::is_gate) == 0 {
            return;
        }
        let steps_with = |pos: Pos, tile| Solver::new().steps(&level.with_tiles(&[pos], tile)?);
        let (mut locks, mut short_cuts) = (0, 0_u64);
        for pos in level.size().positions().filter(|&pos| level.tile(pos).is_gate()) {
            self.dull_gates += u64::from(steps_with(pos, Tile::Floor) == Some(steps));
            // What a template's own gate is for is its author's business.
            if plan.canvas.open[plan.canvas.square_at(pos)] {
                match steps_with(pos, Tile::Wall) {
                    None => locks += 1,
                    Some(round) if round > steps => short_cuts += 1,
                    Some(_) => self.dull_gates += 1,
                }
            }
        }
        self.few_locks = short_cuts.saturating_sub(locks);
    }
}

/// How far the keys are from misleading, and the route from being a tour of the whole grid. A per
/// cent of the steps retraced is the unit.
fn plainness(level: &Level, plan: &Plan, orders: &KeyOrders) -> u64 {
    let (canvas, keys, size) = (&plan.canvas, level.keys().len(), level.size());
    let (board, steps) = (Board::of(level, canvas), orders.least_to_go(0, keys));
    let mut walked = Buffer::filled(false, board.tiles.len());
    walked[canvas.square_at(level.start())] = true;
    let (mut retraced, mut ninths) = (0, 0_u16);
    for &square in &route::squares(&route::legs(level, canvas, orders), &board) {
        retraced += u64::from(std::mem::replace(&mut walked[square], true));
        let Pos { x, y } = canvas.pos(square);
        ninths |= 1 << (y * 3 / size.height() * 3 + x * 3 / size.width());
    }
    let most = if plan.gates.high > 0 { MOST_RETRACED_WITH_GATES } else { MOST_RETRACED };
    let too_retraced = (retraced * 100 / steps).saturating_sub(most);
    if keys < 2 {
        return too_retraced;
    }
    let too_narrow = LEAST_NINTHS.saturating_sub(ninths.count_ones().into());
    let is_obvious = route::nearest_first(orders, keys) == steps;
    too_retraced + 4 * too_narrow + 20 * u64::from(is_obvious)
}
