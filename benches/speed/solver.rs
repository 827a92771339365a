//! The solver beside the peer, on the same levels, with every answer checked while it is timed.

use std::hint::black_box;

use keymaze::{Kernel, Level, Objective, Solver};
use oracle::Oracle;

use crate::peer::{SCATTER, Set, TURNS, ratio_header, ratio_row};
use crate::{medians, seconds};

/// Enough levels that the CPU cannot learn their branches by heart.
const LEVELS: u64 = 3_000;

pub fn run() {
    ratio_header();
    let scatter = Set::new(SCATTER, LEVELS);
    for kernel in Kernel::available() {
        let steps = |level: &Level| Solver::with_kernel(kernel).steps(level);
        compare(&format!("step count, `{kernel}`"), &scatter, steps, Oracle::steps);
    }
    let solver = Solver::new();
    let steps = |level: &Level| solver.steps(level);
    let mazes = Set::new("--algorithm backtracker --braid 100% --traps 0 --keys 5", LEVELS);
    compare("step count, braided mazes", &mazes, steps, Oracle::steps);
    for (size, count) in [("33x17", 1_000), ("64x64", 100)] {
        let set = Set::new(&format!("{SCATTER} --size {size}"), count);
        compare(&format!("step count, {size}"), &set, steps, Oracle::steps);
    }
    let maze = Set::new("--size 63x63 --braid 0 --traps 0 --keys 5", 100);
    compare("step count, 63x63 maze without loops", &maze, steps, Oracle::steps);
    let larger = Set::new(&format!("{SCATTER} --size 65x65"), 100);
    compare("step count, 65x65", &larger, steps, Oracle::steps);
    let terrain = Set::new(&format!("{SCATTER} --terrain 40% --terrain-cost 2..9"), 1_000);
    let cheapest =
        |level: &Level| Some(solver.solve(level, Objective::Cheapest).ok()?.figures.cost);
    compare("`cheapest` with its route, against Dijkstra", &terrain, cheapest, Oracle::least_cost);
}

fn compare(
    work: &str,
    set: &Set,
    ours: impl Fn(&Level) -> Option<u64>,
    peer: fn(&Oracle) -> Option<u64>,
) {
    let (answers, _) = set.peer(peer, || ());
    let times = medians(|| {
        // We pass over the whole set in each turn, to take long enough to measure.
        let pass = || {
            set.levels
                .iter()
                .zip(&answers)
                .for_each(|(level, answer)| assert_eq!(ours(black_box(level)), *answer))
        };
        let mut taken = 0.0;
        let (_, peer) = set.peer(peer, || taken += seconds(pass));
        [taken / (TURNS * set.levels.len()) as f64, peer]
    });
    ratio_row(work, times);
}
