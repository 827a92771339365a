//! Whether a changed level still shows what its recipe meant by its placement and its gates.
//!
//! A crowded level may fall short of a placement rule from the outset. So each is measured as a
//! shortfall, and a change may not add to any.

use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::flood::StepMap;
use crate::generate::place;
use crate::generate::plan::Plan;
use crate::generate::settings::{PlaceEnds, PlaceEnemies, PlaceKeys, PlaceTraps, Placement};
use crate::level::{Level, Tile, TileSet};

/// Steps from a key, as the crow flies, within which an enemy guards it.
const GUARD_RANGE: u32 = 2;

type Shortfall = fn(&View) -> u32;

struct View<'a> {
    level: &'a Level,
    board: Board<'a>,
    start: Square,
    door: Square,
    keys: Buffer<Square>,
}

pub(super) fn is_kept(plan: &Plan, old: &Level, new: &Level) -> bool {
    let placement = plan.placement;
    if placement == Placement::RANDOM && plan.gates.high == 0 {
        return true;
    }
    // The cheapest come first. A tight recipe has stricter rules of its own for hazards and gates.
    let measures: [(bool, Shortfall); 7] = [
        (placement.ends == PlaceEnds::Edge, ends_off_the_edge),
        (placement.keys == PlaceKeys::DeadEnds, keys_in_the_open),
        (matches!(placement.keys, PlaceKeys::Spread | PlaceKeys::Misleading), keys_crowded),
        (placement.enemies == PlaceEnemies::Guard && !plan.tight, guards_too_far),
        (placement.ends == PlaceEnds::Far, ends_too_near),
        (plan.gates.high > 0 && !plan.tight, useless_gates),
        (placement.traps == PlaceTraps::Detour && !plan.tight, no_detour),
    ];
    let view = |level| {
        let (canvas, level): (_, &Level) = (&plan.canvas, level);
        let (start, door) = (canvas.square_at(level.start()), canvas.square_at(level.door()));
        let keys = level.keys().iter().map(|&key| canvas.square_at(key)).collect();
        View { level, board: Board::of(level, canvas), start, door, keys }
    };
    let old = std::cell::LazyCell::new(|| view(old));
    let new = view(new);
    measures.iter().filter(|(meant, _)| *meant).all(|(_, shortfall)| match shortfall(&new) {
        0 => true,
        short => short <= shortfall(&old),
    })
}

fn ends_off_the_edge(view: &View) -> u32 {
    (view.board.canvas.depth(view.start) + view.board.canvas.depth(view.door)) as u32
}

fn keys_in_the_open(view: &View) -> u32 {
    view.keys.iter().map(|&key| u32::from(view.board.exits(key) > 1)).sum()
}

/// How much nearer than two thirds of an even spacing the keys are to other pieces.
fn keys_crowded(view: &View) -> u32 {
    let (level, keys) = (view.level, view.level.keys());
    let spacing = (level.size().squares() / (keys.len() + 2)).isqrt() as u32 * 2 / 3;
    let crowding = |number: usize| -> u32 {
        let others = keys[..number].iter().copied().chain([level.start(), level.door()]);
        others.map(|other| spacing.saturating_sub(keys[number].manhattan(other))).sum()
    };
    (0..keys.len()).map(crowding).sum()
}

fn guards_too_far(view: &View) -> u32 {
    let (board, door) = (&view.board, [view.door]);
    let guarded = if view.keys.is_empty() { &door } else { &view.keys[..] };
    let enemies = board.tiles.iter().enumerate().filter(|&(_, &tile)| tile == Tile::Enemy);
    let distance = |enemy| guarded.iter().map(|&piece| board.canvas.manhattan(enemy, piece)).min();
    let astray = enemies.filter_map(|(enemy, _)| distance(enemy)?.checked_sub(GUARD_RANGE));
    astray.fold(0, u32::saturating_add)
}

/// How far the door is short of three quarters of the longest walk from the start.
fn ends_too_near(view: &View) -> u32 {
    let flood = StepMap::new(&view.board, view.start, TileSet::WALLS);
    let longest = flood.order().last().and_then(|&last| flood.steps(last as usize)).unwrap_or(0);
    flood.steps(view.door).map_or(u32::MAX, |steps| (longest * 3 / 4).saturating_sub(steps))
}

/// The gates that cut off neither a key nor the door.
fn useless_gates(view: &View) -> u32 {
    let is_idle = |gate: Tile| {
        let reached = view.board.reached(view.start, TileSet::WALLS.with(gate));
        reached[view.door] && view.keys.iter().all(|&key| reached[key])
    };
    view.level.gate_colours().iter().map(|colour| u32::from(is_idle(colour.gate()))).sum()
}

/// 1 if the traps lengthen no leg of the obvious tour.
fn no_detour(view: &View) -> u32 {
    let steps = |(from, to), blocked| StepMap::between(&view.board, from, to, blocked).steps(to);
    let is_direct = |leg| steps(leg, TileSet::WALLS) == steps(leg, TileSet::WALLS.with(Tile::Trap));
    let legs = place::legs(view.board.canvas, view.start, &view.keys, view.door);
    legs.into_iter().all(is_direct).into()
}
