//! Every kernel against the oracle, at sizes on both sides of each change in how a grid is flooded.

use keymaze::{Kernel, Level, Objective, Solver};
use oracle::Oracle;
use proptest::prelude::*;

use crate::support::levels::{for_all, levels};

fn every_kernel_agrees_with_the_oracle(level: Level) {
    let oracle = Oracle::new(&level.to_string());
    let (best, reason) = (oracle.best("shortest"), oracle.reason());
    let mut routes = Vec::new();
    for solver in Kernel::available().map(Solver::with_kernel) {
        assert_eq!(solver.steps(&level), best.map(|best| best[0]), "{solver:?}\n{level}");
        let answer = solver.solve(&level, Objective::Shortest);
        assert_eq!(answer.as_ref().err().map(|reason| reason.name()), reason, "\n{level}");
        let Ok(solution) = answer else { continue };
        let figures = [solution.figures.steps, solution.figures.exposure, solution.figures.cost];
        assert_eq!(Some(figures), best, "{solver:?}\n{level}");
        assert_eq!(oracle.replay(&solution.route.to_string()), best, "{solver:?}\n{level}");
        routes.push(solution.route);
    }
    assert!(routes.iter().all(|route| *route == routes[0]), "\n{level}");
}

#[test]
fn each_64_bit_cpu_has_a_vector_kernel() {
    let names: Vec<_> = Kernel::available().map(Kernel::name).collect();
    assert_eq!(names.contains(&"sse2"), cfg!(target_arch = "x86_64"));
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
}

#[test]
fn sizes_at_every_seam_and_edge() {
    for width in [16, 17, 32, 33, 64, 65] {
        for height in [1, 16, 17, 32, 33, 48, 49, 64, 65] {
            let cases = if width * height > 1_500 { 3 } else { 8 };
            for_all(cases, levels(Just((width, height)), 3), every_kernel_agrees_with_the_oracle);
        }
    }
}

#[test]
fn more_stops_than_a_register_has_lanes() {
    let has_many_keys = |level: &Level| level.keys().len() > 6;
    for size in [(5, 4), (32, 1), (33, 1)] {
        let levels = levels(Just(size), 10).prop_filter("too few keys", has_many_keys);
        for_all(12, levels, every_kernel_agrees_with_the_oracle);
    }
}

/// One corridor that winds over the whole grid, with `things` at its two ends in turn.
fn serpentine(width: usize, height: usize, things: [&str; 2]) -> Level {
    let row = |y: usize| match y % 4 {
        1 => "#".repeat(width - 1) + ".",
        3 => ".".to_owned() + &"#".repeat(width - 1),
        _ => ".".repeat(width),
    };
    let mut rows: Vec<_> = (0..height).map(row).collect();
    let last = (height - 1) / 4 * 4;
    rows[0].replace_range(..things[0].len(), things[0]);
    rows[last].replace_range(width - things[1].len().., things[1]);
    rows.join("\n").parse().unwrap()
}

#[test]
fn the_longest_routes_overflow_nothing() {
    for (width, height) in [(32, 16), (32, 32), (64, 32), (64, 64), (65, 65)] {
        // Each key lies at the far end from the gate that it opens.
        let level = serpentine(width, height, ["DPyBgRS", "rGbYp"]);
        assert!(Solver::new().steps(&level) > Some(2 * (width * height) as u64));
        every_kernel_agrees_with_the_oracle(level);
    }
}
