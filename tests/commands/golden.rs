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
    assert_pinned(include_str!("golden-balanced.txt"), |command| balanced_set(command, 1));
    assert_pinned(include_str!("golden-trickiness-2.txt"), |command| balanced_set(command, 2));
}

fn balanced_set(command: &str, trickiness_version: u32) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", format!("[run]\ntrickiness-version = {trickiness_version}"));
    let levels = sandbox.run(&format!("{command} --config c.toml")).ok();
    assert!(levels.contains("searched: true"), "{command}");
    levels
}
