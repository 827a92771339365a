//! A shortest route of the generator's own choosing, and how misleading its keys are.

use crate::buffer::{Buffer, buffered};
use crate::generate::board::Board;
use crate::generate::canvas::{Canvas, Square};
use crate::generate::step_map::StepMap;
use crate::grid::set_bits;
use crate::level::{Barriers, Colours, Level, TileSet};
use crate::solve::{KeyOrders, KeySet};

/// The way from one stop to the next.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    from: Square,
    to: Square,
    blocked: TileSet,
}

buffered!(Leg);

/// The legs of a shortest route. Of keys that would do equally well it takes the first.
pub(super) fn legs(level: &Level, canvas: &Canvas, orders: &KeyOrders) -> Buffer<Leg> {
    let keys = level.keys();
    let (mut held, mut colours, mut place): (KeySet, _, _) = (0, Colours::NONE, keys.len());
    let (mut from, mut legs) = (canvas.square_at(level.start()), Buffer::new());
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
pub(super) fn squares(legs: &[Leg], board: &Board) -> Buffer<Square> {
    let mut squares = Buffer::new();
    for &Leg { from, to, blocked } in legs {
        let (steps, mut square) = (StepMap::between(board, from, to, blocked), to);
        while let Some(nearer) = steps.nearer(square).next() {
            squares.push(square);
            square = nearer;
        }
    }
    squares
}

/// Those of the `walls` that would shorten a leg if they alone were floor.
pub(super) fn short_cuts(legs: &[Leg], board: &Board, mut walls: Buffer<u32>) -> Buffer<u32> {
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
pub(super) fn nearest_first(orders: &KeyOrders, keys: usize) -> u64 {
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
