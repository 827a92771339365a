//! How long one solution of a level takes, for limits that need no clock.

use engine::level::Level;

/// In about the time that a flood spends on one square.
pub fn work_to_solve(level: &Level) -> u64 {
    let (keys, colours) = (level.keys().len() as u64, level.gate_colours().iter().count());
    let floods = (keys + 1) << colours;
    let orders = (keys * keys) << keys >> 4;
    floods * level.size().squares() as u64 + orders
}
