//! The promise that a seed keeps its levels, for the commands that search.

use xxhash_rust::xxh3::xxh3_64;

use crate::support::sandbox::Sandbox;

/// Each line: the hash of the levels that a command finds, and the command.
const PINNED: &str = include_str!("golden.txt");

#[test]
fn seeds_keep_their_packs_and_their_extremes() {
    let line = |pinned: &str| {
        let (sandbox, (_, command)) = (Sandbox::new(), pinned.split_once(' ').unwrap());
        let printed = sandbox.run(command).ok();
        let levels =
            if command.starts_with("pack") { sandbox.read("p/levels.txt") } else { printed };
        assert!(levels.contains("route: "), "{command}");
        format!("{:016x} {command}\n", xxh3_64(levels.as_bytes()))
    };
    let found: String = PINNED.lines().map(line).collect();
    assert!(found == PINNED, "the levels now hash to:\n{found}");
}
