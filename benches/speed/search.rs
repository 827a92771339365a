//! How far and how fast the directed search reaches, on two threads: the worst of five seeds.

use crate::support::oracle::Oracle;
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
    ];
    for line in packs {
        let (taken, reached) = worst(&format!("{line} -o p"), filled);
        println!("| `{line}` | {reached} slots, {taken:.1} s |");
    }
    let line = "evolve --maximize steps --algorithm scatter --walls 10%..50% --keys 5 --traps 0 --enemies 0";
    let (taken, steps) =
        worst(line, |_, ran| Oracle::new(ran.ok().split("\n\n").next().unwrap()).steps().unwrap());
    println!("| `{line}` | {steps} steps, {taken:.1} s |");
}
