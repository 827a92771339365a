//! The promise that a seed keeps its levels, for the commands that search.

use crate::support::pinned::assert_pinned;
use crate::support::sandbox::Sandbox;

/// Each line: the hash of the levels that a command finds, and the command.
const PINNED: &str = include_str!("golden.txt");

#[test]
fn seeds_keep_their_packs_and_their_extremes() {
    assert_pinned(PINNED, |command| {
        let sandbox = Sandbox::new();
        let printed = sandbox.run(command).ok();
        let levels =
            if command.starts_with("pack") { sandbox.read("p/levels.txt") } else { printed };
        assert!(levels.contains("route: "), "{command}");
        levels
    });
}

#[test]
fn seeds_keep_their_balanced_sets() {
    assert_pinned(include_str!("golden-balanced.txt"), |command| {
        let levels = Sandbox::new().run(command).ok();
        assert!(levels.contains("searched: true"), "{command}");
        levels
    });
}
