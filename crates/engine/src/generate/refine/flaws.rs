//! How far a level is from what its recipe wants, judged on a shortest route that the generator
//! picks for itself.

use super::tracer::Tracer;
use crate::buffer::{Buffer, buffered};
use crate::generate::board::Board;
use crate::generate::canvas::{Canvas, Square};
use crate::generate::flood::StepMap;
use crate::generate::plan::Plan;
use crate::generate::settings::PlaceKeys;
use crate::grid::{Pos, set_bits};
use crate::level::{Barriers, Colours, Level, Tile, TileSet};
use crate::solve::{GateTrials, KeyOrders, KeySet, Problem, Solver};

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
    const WORST: Self = Self { cut_off: u64::MAX, ..Self::NONE };
    const NONE: Self =
        Self { cut_off: 0, idle_gates: 0, idle_drawn: 0, few_locks: 0, obvious_keys: 0 };

    /// `None` if the level is unsolvable.
    pub fn of(level: &Level, plan: &Plan) -> Option<Self> {
        Self::up_to(Self::WORST, level, plan)
    }

    /// `None` too if they are worse than `most`. A search turns most changes down, so this stops as
    /// soon as that is sure.
    pub fn up_to(most: Self, level: &Level, plan: &Plan) -> Option<Self> {
        let problem = Problem::of(level)?;
        let trials = GateTrials::new(&problem);
        let orders = trials.key_orders()?;
        let steps = orders.least_to_go(0, level.keys().len());
        let mut flaws = Self::NONE;
        let weigh_keys = |flaws: &mut Self| {
            let is_level = *flaws == Self { obvious_keys: 0, ..most };
            let allowed = if is_level { most.obvious_keys } else { u64::MAX };
            if plan.placement.keys == PlaceKeys::Misleading {
                flaws.obvious_keys = obviousness(level, plan, &orders, allowed)?;
            }
            Some(())
        };
        // With nothing weightier to make up for, the keys are the likeliest to be worse.
        let keys_come_first = !plan.tight || Self { obvious_keys: 0, ..most } == Self::NONE;
        if keys_come_first {
            weigh_keys(&mut flaws)?;
        }
        if plan.tight {
            flaws.check_floor_and_walls(&problem, plan, &trials, steps);
            if !keys_come_first && flaws <= most {
                weigh_keys(&mut flaws)?;
            }
            for gate in 0..level.count(Tile::is_gate) {
                let is_idle = flaws <= most && trials.steps(gate, Tile::Floor) == Some(steps);
                flaws.idle_gates += u64::from(is_idle);
            }
            if flaws <= most && plan.canvas.drawn.has_hazards() {
                let is_drawn =
                    |&&pos: &&Pos| plan.canvas.tiles[plan.canvas.square_at(pos)].is_hazard();
                let idle = Solver::new().idle_squares(level)?;
                flaws.idle_drawn = idle.iter().filter(is_drawn).count() as u64;
            }
        }
        (flaws <= most).then_some(flaws)
    }

    /// Whether the level keeps what the recipe promises.
    pub fn is_acceptable(self) -> bool {
        self.cut_off == 0 && self.idle_gates == 0 && self.idle_drawn == 0
    }

    /// Counts the floor that is cut off, and sees what a wall for each gate does to so many `steps`.
    fn check_floor_and_walls(
        &mut self,
        problem: &Problem,
        plan: &Plan,
        trials: &GateTrials,
        steps: u64,
    ) {
        let (level, canvas) = (problem.level, &plan.canvas);
        let floor = level.count(|tile| !tile.is_obstacle()) as u64;
        self.cut_off =
            floor - Solver::new().reach(&problem.clone().with_gates_unlocked()).with_door();
        let (mut locks, mut shortcuts) = (0, 0_u64);
        // What a template's own gate is for is its author's business.
        let gates = level.find(TileSet::GATES).enumerate();
        for (gate, _) in gates.filter(|&(_, pos)| canvas.open[canvas.square_at(pos)]) {
            match trials.steps(gate, Tile::Wall) {
                None => locks += 1,
                Some(round) if round > steps => shortcuts += 1,
                Some(_) => self.idle_gates += 1,
            }
        }
        self.few_locks = shortcuts.saturating_sub(locks);
    }
}

/// How far the keys are from misleading, and the route from being a tour of the whole grid. A per
/// cent of the steps retraced is the unit. `None` if that is sure to be more than is `allowed`.
fn obviousness(level: &Level, plan: &Plan, orders: &KeyOrders, allowed: u64) -> Option<u64> {
    let (keys, size) = (level.keys().len(), level.size());
    let steps = orders.least_to_go(0, keys);
    let for_order = 20 * u64::from(keys > 1 && nearest_first(orders, keys) == steps);
    let allowed = allowed.checked_sub(for_order)?;

    let most = if plan.gates.high > 0 { MOST_RETRACED_WITH_GATES } else { MOST_RETRACED };
    let too_retraced = |retraced: u64| (retraced * 100 / steps).saturating_sub(most);
    let board = Board::of(level, &plan.canvas);
    let (mut tracer, mut squares) = (Tracer::new(level, &board), Buffer::new());
    let mut walked = Buffer::filled(false, size.squares());
    walked[size.index(level.start())] = true;
    let mut retraced = 0;
    for &Leg { from, to, blocked } in &route_legs(level, &plan.canvas, orders) {
        let first = squares.len();
        tracer.trace_back(from, to, blocked, &mut squares);
        for &pos in &squares[first..] {
            retraced += u64::from(std::mem::replace(&mut walked[size.index(pos)], true));
        }
        if too_retraced(retraced) > allowed {
            return None;
        }
    }
    let third = |at: u16, side: u16| u16::from(3 * at >= side) + u16::from(3 * at >= 2 * side);
    let ninth = |pos: &Pos| 3 * third(pos.y, size.height()) + third(pos.x, size.width());
    let ninths = squares.iter().fold(0_u16, |ninths, pos| ninths | 1 << ninth(pos)).count_ones();
    let too_narrow = if keys > 1 { LEAST_NINTHS.saturating_sub(ninths.into()) } else { 0 };
    Some(too_retraced(retraced) + 4 * too_narrow + for_order)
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
        let key = set_bits(orders.best_next(held, place)).next();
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
pub(super) fn route_squares(legs: &[Leg], level: &Level, board: &Board) -> Buffer<Square> {
    let (mut tracer, mut squares) = (Tracer::new(level, board), Buffer::new());
    for &Leg { from, to, blocked } in legs {
        tracer.trace_back(from, to, blocked, &mut squares);
    }
    squares.iter().map(|&pos| board.canvas.square_at(pos)).collect()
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
