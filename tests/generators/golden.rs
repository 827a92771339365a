//! The promise that a seed keeps its levels. If one of these changes, so must `GENERATOR_VERSION`.

use xxhash_rust::xxh3::xxh3_64;

use crate::sample;

/// Each line: the hash of a recipe's first 40 levels, and its settings.
const PINNED: &str = include_str!("golden.txt");

#[test]
fn seeds_keep_their_levels() {
    assert_eq!(keymaze::generate::GENERATOR_VERSION, 1);
    let line = |pinned: &str| {
        let (_, settings) = pinned.split_once(' ').unwrap();
        let levels = sample(&settings.replace('/', "\n"), 40);
        let text: String = levels.map(|level| level.to_string()).collect();
        format!("{:016x} {settings}\n", xxh3_64(text.as_bytes()))
    };
    let found: String = PINNED.lines().map(line).collect();
    assert!(found == PINNED, "the levels now hash to:\n{found}");
}
