//! What it costs to make levels on which every piece matters, beside `classic`, on one core; and
//! what is got for it.

use std::hint::black_box;

use keymaze::generate::Recipe;

use crate::support::agreement::spearman;
use crate::support::sandbox::{Sandbox, numbers};
use crate::{header, medians, seconds};

const PRESETS: [(&str, u64); 3] = [("classic", 200_000), ("puzzle", 2_000), ("heist", 50)];

pub fn run() {
    header(&["preset", "levels a second", "time beside `classic`"]);
    let recipes = PRESETS.map(|(name, count)| (Recipe::preset(name).unwrap(), count));
    let rates = medians(|| recipes.each_ref().map(|(recipe, count)| rate(recipe, *count)));
    for ((name, _), rate) in PRESETS.into_iter().zip(rates) {
        println!("| `{name}` | {rate:.0} | {:.0} |", rates[0] / rate);
    }
    println!();
    header(&[
        "preset",
        "levels with an idle piece",
        "with floor out of reach",
        "where nearest first is not best",
        "median `backtrack` in `steps`",
        "`trickiness`, 5% to 95%",
        "its rank correlation with `steps`",
    ]);
    for (name, _) in PRESETS {
        describe(name);
    }
}

fn rate(recipe: &Recipe, count: u64) -> f64 {
    let taken = seconds(|| {
        for index in 0..count {
            black_box(recipe.level(1, index).unwrap());
        }
    });
    count as f64 / taken
}

fn describe(preset: &str) {
    const COUNT: usize = 500;
    let names = [
        "idle_hazards",
        "idle_gates",
        "floor",
        "reachable",
        "greedy_regret",
        "backtrack",
        "steps",
        "trickiness",
    ];
    let (sandbox, columns) = (Sandbox::new(), names.join(","));
    let flags = format!("--keep {COUNT} --seed 1 --columns {columns} --no-levels -o run");
    sandbox.run(&format!("generate --preset {preset} {flags}")).ok();
    let [hazards, gates, floor, reachable, regret, backtrack, steps, mut trickiness] =
        names.map(|name| numbers(&sandbox.read("run/stats.csv"), name));
    let percent = |holds: &dyn Fn(usize) -> bool| {
        (0..COUNT).filter(|&level| holds(level)).count() as f64 * 100.0 / COUNT as f64
    };
    let correlation = spearman(&trickiness, &steps);
    let mut retraced: Vec<_> = backtrack.iter().zip(&steps).map(|(back, all)| back / all).collect();
    retraced.sort_by(f64::total_cmp);
    trickiness.sort_by(f64::total_cmp);
    println!(
        "| `{preset}` | {:.0}% | {:.0}% | {:.0}% | {:.0}% | {:.0} to {:.0} | {correlation:.2} |",
        percent(&|level| hazards[level] + gates[level] > 0.0),
        percent(&|level| reachable[level] < floor[level]),
        percent(&|level| regret[level] > 0.0),
        retraced[COUNT / 2] * 100.0,
        trickiness[COUNT / 20],
        trickiness[COUNT * 19 / 20],
    );
}
