//! The presets with mechanics on one core, the levels that they make, and the search's limit.

use std::hint::black_box;

use keymaze::generate::Recipe;

use crate::process::watched;
use crate::support::sandbox::{Sandbox, numbers};
use crate::{header, medians, seconds};

const PRESETS: [&str; 6] = ["ice", "arrows", "vault", "patrol", "chase", "gauntlet"];
const COLUMNS: [&str; 4] = ["surprise", "doomed", "best_routes", "steps"];
const LEVELS: usize = 100;
const SEEDS: u64 = 5;

pub fn run() {
    header(&["preset", "levels a second", "`surprise`", "`doomed`", "`best_routes`", "`steps`"]);
    for preset in PRESETS {
        let by_seed = Vec::from_iter((1..=SEEDS).map(|seed| medians_of(preset, seed)));
        let spans = (0..COLUMNS.len()).map(|column| {
            let values = by_seed.iter().map(|medians| medians[column]);
            let least = values.clone().fold(f64::MAX, f64::min);
            format!("{least} to {}", values.fold(least, f64::max))
        });
        println!("| `{preset}` | {:.0} | {} |", rate(preset), Vec::from_iter(spans).join(" | "));
    }
    println!();
    header(&["a level past the limit", "seconds to refuse it", "peak memory, MB"]);
    refuse("40x40, 3 chasers", 40, "MMM");
    refuse(
        "40x40, 8 chasers, 64 small keys and 16 keys",
        40,
        &["M".repeat(8), "f".repeat(64), "K".repeat(16)].concat(),
    );
}

fn rate(preset: &str) -> f64 {
    let recipe = Recipe::preset(preset).unwrap();
    let make = || (0..20).for_each(|index| drop(black_box(recipe.level(1, index))));
    let [taken] = medians(|| [seconds(make)]);
    20.0 / taken
}

fn medians_of(preset: &str, seed: u64) -> [f64; COLUMNS.len()] {
    let sandbox = Sandbox::new();
    let flags = format!("-n {LEVELS} --seed {seed} --columns {} --no-levels", COLUMNS.join(","));
    sandbox.run(&format!("generate --preset {preset} {flags} -o run")).ok();
    COLUMNS.map(|name| {
        let mut values = numbers(&sandbox.read("run/stats.csv"), name);
        values.sort_by(f64::total_cmp);
        values[LEVELS / 2]
    })
}

/// A hall of pillars with `pieces` strewn over it. Its door is behind an arrow that points out.
fn refuse(what: &str, side: usize, pieces: &str) {
    let is_pillar = |square: usize| square % side % 3 == 1 && square / side % 2 == 1;
    let mut tiles =
        Vec::from_iter((0..side * side).map(|at| if is_pillar(at) { '#' } else { '.' }));
    for (number, piece) in pieces.chars().enumerate() {
        tiles[side * side - 1 - number * 17] = piece;
    }
    tiles[..3].copy_from_slice(&['D', '>', 'S']);
    tiles[side] = '#';
    let rows = Vec::from_iter(tiles.chunks(side).map(String::from_iter));
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", format!("mechanics: all\nchaser-speed: 1\n{}\n", rows.join("\n")));
    let command = "analyze level.txt --columns reason";
    assert_eq!(sandbox.run(command).ok(), "reason\nlimit\n");
    let (taken, megabytes) = watched(&sandbox, command);
    println!("| {what} | {taken:.1} | {megabytes:.0} |");
}
