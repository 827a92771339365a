//! How far and how fast the directed search reaches, on two threads: the worst of five seeds.

use oracle::Oracle;

use crate::support::sandbox::{Ran, Sandbox};
use crate::{header, seconds};

/// The most seconds that `line` takes, and the least that `reach` makes of its output.
fn worst(line: &str, reach: impl Fn(&Sandbox, Ran) -> u64) -> (f64, u64) {
    let run = |seed| {
        let (sandbox, mut ran) = (Sandbox::new(), None);
        let taken =
            seconds(|| ran = Some(sandbox.run(&format!("{line} --threads 2 --seed {seed}"))));
        (taken, reach(&sandbox, ran.unwrap()))
    };
    (1..=5)
        .map(run)
        .fold((0.0, u64::MAX), |worst, (taken, reached)| (taken.max(worst.0), reached.min(worst.1)))
}

pub fn run() {
    header(&["command", "figure"]);
    let filled = |sandbox: &Sandbox, _| {
        sandbox.json("p/pack.json")["levels"].as_array().unwrap().len() as u64
    };
    let packs = [
        "pack -n 100 --range 10..90",
        "pack -n 50 --by steps --range 30..275 --tolerance 0 --keys 5",
        "pack -n 10000",
        "pack -n 3 --keys 16",
        "pack --preset puzzle -n 100 --by trickiness",
        "pack --preset puzzle -n 40 --by order_miss --range 0.05..0.9 --tolerance 0.05 --where 'steps in 60..110'",
    ];
    for line in packs {
        let (taken, reached) = worst(&format!("{line} -o p"), filled);
        println!("| `{line}` | {reached} slots, {taken:.1} s |");
    }
    let line = "evolve --maximize steps --algorithm scatter --walls 10%..50% --keys 5 --traps 0 --enemies 0";
    let (taken, steps) =
        worst(line, |_, ran| Oracle::new(ran.ok().split("\n\n").next().unwrap()).steps().unwrap());
    println!("| `{line}` | {steps} steps, {taken:.1} s |");
    revisions();
}

/// Each edit of a large pack beside the building of it, the middle of three.
fn revisions() {
    println!();
    header(&["edit of a 10,000-level pack", "exports", "seconds", "share of building it"]);
    for exports in ["", "tiled"] {
        let sandbox = Sandbox::new();
        let export = if exports.is_empty() { String::new() } else { format!("--export {exports}") };
        let time = |line: &str| seconds(|| drop(sandbox.run(&format!("{line} --threads 2")).ok()));
        let building = time(&format!("pack -n 10000 --seed 1 {export} -o p"));
        for edits in [
            ["--move 1:10000"; 3],
            ["--replace 2500", "--replace 5000", "--replace 7500"],
            ["--replace 10", "--replace 20", "--replace 30"],
        ] {
            let mut times = edits.map(|edit| time(&format!("pack --update p {edit}")));
            times.sort_by(f64::total_cmp);
            let (edit, taken) = (edits[1], times[1]);
            println!("| `{edit}` | {exports} | {taken:.2} | {:.0}% |", 100.0 * taken / building);
        }
    }
}
