//! Makes the golden levels and packs again where `usize` has 32 bits and there are no threads.
//!
//! Bare WebAssembly cannot print, so the exit code is the number of the first case that differs.

use std::process::ExitCode;

use keymaze::Solver;
use keymaze::format::MemoryFiles;
use keymaze::generate::Recipe;
use keymaze::job::Context;
use keymaze::pack::{self, Curve, PackOptions};
use keymaze::search::{self, EvolveOptions, Goal};
use keymaze::store::Folder;
use xxhash_rust::xxh3::xxh3_64;

const RECIPES: &str = include_str!("../../../tests/generators/golden.txt");
const COMMANDS: &str = include_str!("../../../tests/commands/golden.txt");

fn main() -> ExitCode {
    for (number, line) in (1..).zip(RECIPES.lines().chain(COMMANDS.lines())) {
        let (hash, case) = line.split_once(' ').unwrap();
        let levels = match case.split_once(' ') {
            Some(("pack", flags)) => packed(flags),
            Some(("evolve", flags)) => evolved(flags),
            _ => generated(case),
        };
        if format!("{:016x}", xxh3_64(levels.as_bytes())) != hash {
            return ExitCode::from(number);
        }
    }
    ExitCode::SUCCESS
}

/// The text that `tests/generators/golden.rs` hashes.
fn generated(settings: &str) -> String {
    let settings = settings.replace('/', "\n");
    let pairs: Vec<_> = settings.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    let recipe = Recipe::preset("classic").unwrap().with(&pairs).unwrap();
    (0..40).map(|index| format!("\n{}", recipe.level(7, index).unwrap())).collect()
}

fn packed(flags: &str) -> String {
    let mut options = PackOptions::default();
    for (flag, value) in pairs(flags) {
        match (flag, value) {
            ("seed", _) => options.search.seed = value.parse().ok(),
            ("n", _) => options.course.count = value.parse().ok(),
            ("range", _) => options.course.range = value.parse().ok(),
            ("curve", "waves") => options.course.curve = Some(Curve::Waves),
            ("targets", _) => {
                options.course.targets = value.split(',').flat_map(str::parse).collect()
            }
            ("by", _) => options.by = Some(value.into()),
            ("o", _) => options.name = Some(value.into()),
            _ => options.recipe.settings.push((flag.into(), value.into())),
        }
    }
    let files = MemoryFiles::new();
    pack::build(&options, Folder::Memory(files.clone()), &Context::new()).unwrap();
    String::from_utf8(files.get("levels.txt").unwrap()).unwrap()
}

fn evolved(flags: &str) -> String {
    let mut options = EvolveOptions::new(Goal::Maximize("steps".into()));
    for (flag, value) in pairs(flags) {
        match flag {
            "seed" => options.seed = value.parse().ok(),
            "n" => options.count = value.parse().unwrap(),
            "budget" => options.budget = value.parse().ok(),
            "maximize" => options.goal = Goal::Maximize(value.into()),
            "minimize" => options.goal = Goal::Minimize(value.into()),
            _ => options.recipe.settings.push((flag.into(), value.into())),
        }
    }
    search::evolve(&options, &Context::new()).unwrap().text(Solver::new())
}

/// Each flag, without its dashes, and its value.
fn pairs(flags: &str) -> Vec<(&str, &str)> {
    let words: Vec<_> = flags.split(' ').collect();
    words.chunks(2).map(|pair| (pair[0].trim_start_matches('-'), pair[1])).collect()
}
