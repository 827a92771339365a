//! Files that pin what a seed gives.

use xxhash_rust::xxh3::xxh3_64;

/// Each line of `pinned` is a hash and a case. Fails unless the `levels` of every case have its hash.
#[track_caller]
pub fn assert_pinned(pinned: &str, levels: impl Fn(&str) -> String) {
    let line = |line: &str| {
        let (_, case) = line.split_once(' ').unwrap();
        format!("{:016x} {case}\n", xxh3_64(levels(case).as_bytes()))
    };
    let found: String = pinned.lines().map(line).collect();
    assert!(found == pinned, "the levels now hash to:\n{found}");
}
