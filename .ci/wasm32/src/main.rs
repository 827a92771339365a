//! Makes the golden levels again where `usize` has 32 bits.
//!
//! Bare WebAssembly cannot print, so the exit code is the number of the first case that differs.

use std::process::ExitCode;

use keymaze::generate::Recipe;
use xxhash_rust::xxh3::xxh3_64;

const LEVELS: &str = include_str!("../../../tests/generators/golden.txt");

fn main() -> ExitCode {
    for (number, line) in (1..).zip(LEVELS.lines()) {
        let (hash, settings) = line.split_once(' ').unwrap();
        if format!("{:016x}", xxh3_64(levels(settings).as_bytes())) != hash {
            return ExitCode::from(number);
        }
    }
    ExitCode::SUCCESS
}

/// The text that `tests/generators/golden.rs` hashes.
fn levels(settings: &str) -> String {
    let settings = settings.replace('/', "\n");
    let pairs: Vec<_> = settings.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    let recipe = Recipe::preset("classic").unwrap().with(&pairs).unwrap();
    (0..40).map(|index| format!("\n{}", recipe.level(7, index).unwrap())).collect()
}
