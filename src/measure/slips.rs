//! A simulated player who knows the way but sometimes slips.
//!
//! One move in twenty goes in one of the three other directions. Into a hazard, that is death; into
//! anything else that blocks, nothing happens; otherwise the player has to step back, and may slip
//! again in doing so.

use crate::grid::Direction;
use crate::level::{Level, Route, Stop};
use crate::rng::Rng;

const SLIP_ONE_IN: usize = 20;
const ATTEMPTS: u64 = 500;

/// The share of attempts at `route` that end on a hazard, in thousandths.
pub fn deaths_per_thousand(level: &Level, route: &Route, rng: &mut Rng) -> u64 {
    (0..ATTEMPTS).filter(|_| dies(level, route, rng)).count() as u64 * 1_000 / ATTEMPTS
}

fn dies(level: &Level, route: &Route, rng: &mut Rng) -> bool {
    let mut player = level.player();
    let mut ahead: Vec<_> = route.moves().iter().rev().copied().collect();
    while let Some(meant) = ahead.pop() {
        let mut way = meant;
        if rng.chance(1, SLIP_ONE_IN) {
            way = Direction::ALL[(meant as usize + rng.between(1, 3)) % 4];
            ahead.push(meant);
        }
        match level.step(player, way) {
            Ok(next) => {
                player = next;
                if way != meant {
                    ahead.push(way.opposite());
                }
            }
            Err(Stop::Hazard(_)) => return true,
            Err(Stop::AlreadyWon) => break,
            Err(_) => {}
        }
    }
    false
}
