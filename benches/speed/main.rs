//! Every figure in `docs/performance.md`, `docs/difficulty.md` and `docs/recipes.md`. `cargo bench` runs it all, and
//! `cargo bench -- solver process` only the parts named.

#[path = "../../tests/support/mod.rs"]
mod support;

mod cliffs;
mod difficulty;
mod large;
mod mechanics;
mod peer;
mod process;
mod reading;
mod search;
mod solver;
mod states;
mod tight;

use std::time::Instant;

const PARTS: [(&str, fn()); 11] = [
    ("solver", solver::run),
    ("states", states::run),
    ("process", process::speed),
    ("scale", process::scale),
    ("reading", reading::run),
    ("large", large::run),
    ("cliffs", cliffs::run),
    ("search", search::run),
    ("tight", tight::run),
    ("mechanics", mechanics::run),
    ("difficulty", difficulty::run),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}

/// Prints the head of a Markdown table.
fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median of each figure over five rounds. What is to be compared is measured in the same
/// round, so that a change in the machine's pace touches all of it.
fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut rounds: Vec<_> = (0..5).map(|_| round()).collect();
    std::array::from_fn(|figure| {
        rounds.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        rounds[2][figure]
    })
}
