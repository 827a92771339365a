//! How far a level is from what its recipe wants, judged on a shortest route that the generator
//! picks for itself.

use crate::buffer::{Buffer, buffered};
use crate::generate::board::Board;
use crate::generate::canvas::{Canvas, Square};
use crate::generate::flood::StepMap;
use crate::generate::plan::Plan;
use crate::generate::settings::PlaceKeys;
use crate::grid::{Pos, set_bits};
use crate::level::{Barriers, Colours, Level, Tile, TileSet};
use crate::solve::{KeyOrders, KeySet, Problem, Solver};

/// With misleading keys, the route should enter at least so many ninths of the grid,
const LEAST_NINTHS: u64 = 8;
/// and retrace no more than this percentage of its steps.
const MOST_RETRACED: u64 = 20;
/// Locked rooms are left the way that they were entered.
const MOST_RETRACED_WITH_GATES: u64 = 35;

/// The fields are in order of weight. Hazards that the generator places are not looked at here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Flaws {
    /// Squares of floor that nobody can reach.
    pub cut_off: u64,
    /// Gates that do not lengthen the route, or that might as well be walls.
    pub idle_gates: u64,
    /// Hazards of the template that do not lengthen it.
    pub idle_drawn: u64,
    /// Those below are preferences: a level that falls short of them is still accepted.
    ///
    /// Gates that only bar a shortcut, as far as they outnumber those that lock something away.
    pub few_locks: u64,
    pub obvious_keys: u64,
}

impl Flaws {
    /// `None` if the level is unsolvable.
    pub fn of(level: &Level, plan: &Plan) -> Option<Self> {
        let solver = Solver::new();
        let problem = Problem::of(level)?;
        let orders = solver.key_orders(&problem)?;
        let keys = level.keys().len();
        let mut flaws = Self::default();
        let steps = orders.least_to_go(0, keys);
        if plan.tight {
            let floor = level.count(|tile| !tile.is_obstacle()) as u64;
            flaws.cut_off = floor - solver.reach(&problem).with_door();
            flaws.check_gates(level, plan, steps);
            if plan.canvas.drawn.has_hazards() {
                let is_drawn =
                    |&pos: &Pos| plan.canvas.tiles[plan.canvas.square_at(pos)].is_hazard();
                flaws.idle_drawn =
                    solver.idle_squares(level)?.iter().copied().filter(is_drawn).count() as u64;
            }
        }
        if plan.placement.keys == PlaceKeys::Misleading {
            flaws.obvious_keys = obviousness(level, plan, &orders);
        }
        Some(flaws)
    }

    /// Whether the level keeps what the recipe promises.
    pub fn is_acceptable(self) -> bool {
        self.cut_off == 0 && self.idle_gates == 0 && self.idle_drawn == 0
    }

    fn check_gates(&mut self, level: &Level, plan: &Plan, steps: u64) {
        if level.count(Tile::is_gate) == 0 {
            return;
        }
        let steps_with = |pos: Pos, tile| Solver::new().steps(&level.with_tiles(&[pos], tile)?);
        let (mut locks, mut shortcuts) = (0, 0_u64);
        for pos in level.size().positions().filter(|&pos| level.tile(pos).is_gate()) {
            self.idle_gates += u64::from(steps_with(pos, Tile::Floor) == Some(steps));
            // What a template's own gate is for is its author's business.
            if plan.canvas.open[plan.canvas.square_at(pos)] {
                match steps_with(pos, Tile::Wall) {
                    None => locks += 1,
                    Some(round) if round > steps => shortcuts += 1,
                    Some(_) => self.idle_gates += 1,
                }
            }
        }
        self.few_locks = shortcuts.saturating_sub(locks);
    }
}

/// How far the keys are from misleading, and the route from being a tour of the whole grid. A per
/// cent of the steps retraced is the unit.
fn obviousness(level: &Level, plan: &Plan, orders: &KeyOrders) -> u64 {
    let canvas = &plan.canvas;
    let keys = level.keys().len();
    let size = level.size();
    let board = Board::of(level, canvas);
    let steps = orders.least_to_go(0, keys);
    let mut walked = Buffer::filled(false, board.tiles.len());
    walked[canvas.square_at(level.start())] = true;
    let (mut retraced, mut ninths) = (0, 0_u16);
    for &square in &route_squares(&route_legs(level, canvas, orders), &board) {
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
    let is_obvious = nearest_first(orders, keys) == steps;
    too_retraced + 4 * too_narrow + 20 * u64::from(is_obvious)
}

/// The path from one stop to the next.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    from: Square,
    to: Square,
    blocked: TileSet,
}

buffered!(Leg);

/// The legs of a shortest route. Of keys that would do equally well it takes the first.
pub(super) fn route_legs(level: &Level, canvas: &Canvas, orders: &KeyOrders) -> Buffer<Leg> {
    let keys = level.keys();
    let (mut held, mut colours, mut place): (KeySet, _, _) = (0, Colours::NONE, keys.len());
    let mut from = canvas.square_at(level.start());
    let mut legs = Buffer::new();
    loop {
        let to_go = Some(orders.least_to_go(held, place));
        let is_best = |&key: &usize| {
            let leg = orders.leg_length(held, place, key);
            leg.map(|leg| leg + orders.least_to_go(held | 1 << key, key)) == to_go
        };
        let key = missing(held, keys.len()).find(is_best);
        let to = canvas.square_at(key.map_or(level.door(), |key| keys[key]));
        legs.push(Leg {
            from,
            to,
            blocked: Barriers::new(level.closed_door(), colours, true).tiles(),
        });
        let Some(key) = key else { return legs };
        colours = colours.with(Colours::of_key(level.tile(keys[key])));
        (held, place, from) = (held | 1 << key, key, to);
    }
}

/// The squares that the moves of the route enter, in no useful order.
pub(super) fn route_squares(legs: &[Leg], board: &Board) -> Buffer<Square> {
    let mut squares = Buffer::new();
    for &Leg { from, to, blocked } in legs {
        let steps = StepMap::between(board, from, to, blocked);
        let mut square = to;
        while let Some(nearer) = steps.nearer(square).next() {
            squares.push(square);
            square = nearer;
        }
    }
    squares
}

/// Those of the `walls` that would shorten a leg if they alone were floor.
pub(super) fn shortcut_walls(legs: &[Leg], board: &Board, mut walls: Buffer<u32>) -> Buffer<u32> {
    let mut found = Buffer::new();
    for &Leg { from, to, blocked } in legs {
        let out = StepMap::between(board, from, to, blocked);
        let back = StepMap::between(board, to, from, blocked);
        let shortens = |&mut wall: &mut u32| {
            let through = out.steps_onto(wall as Square).zip(back.steps_onto(wall as Square));
            through.is_some_and(|(a, b)| Some(a + b) < out.steps(to))
        };
        found.extend(walls.extract_if(.., shortens));
    }
    found
}

/// The steps of always going for the nearest key. Of keys that are equally near it takes the one
/// that turns out best, among the first few orders.
fn nearest_first(orders: &KeyOrders, keys: usize) -> u64 {
    let mut tries = 64;
    nearest_first_from(orders, keys, (0, keys), &mut tries)
}

fn nearest_first_from(
    orders: &KeyOrders,
    keys: usize,
    (held, place): (KeySet, usize),
    tries: &mut u32,
) -> u64 {
    let leg = |key| orders.leg_length(held, place, key);
    let Some(nearest) = missing(held, keys).filter_map(leg).min() else {
        *tries = tries.saturating_sub(1);
        return orders.least_to_go(held, place);
    };
    let mut least = u64::MAX;
    for key in missing(held, keys).filter(|&key| leg(key) == Some(nearest)) {
        least = least.min(nearest_first_from(orders, keys, (held | 1 << key, key), tries));
        if *tries == 0 {
            break;
        }
    }
    nearest + least
}

fn missing(held: KeySet, keys: usize) -> impl Iterator<Item = usize> {
    set_bits(!held & ((1 << keys) - 1))
}
