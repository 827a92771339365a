//! A stored config gives its run again, whatever mix of preset, config and flags made it.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::levels::for_all;
use crate::support::sandbox::Sandbox;

const SETTINGS: [(&str, &[&str]); 9] = [
    ("algorithm", &["caves", "scatter", "rooms", "prim", "backtracker", "caves,kruskal"]),
    ("braid", &["50%", "0", "20%..60%"]),
    ("walls", &["20%", "25%..35%"]),
    ("size", &["13x9", "16x12"]),
    ("keys", &["1", "2..4"]),
    ("traps", &["0", "3%"]),
    ("terrain", &["0", "20%"]),
    ("terrain-cost", &["3", "2..20"]),
    ("closed-door", &["passable", "blocks"]),
];

fn layers() -> impl Strategy<Value = Vec<(&'static str, &'static str)>> {
    let all = SETTINGS.map(|(name, values)| (Just(name), select(values)));
    all.prop_flat_map(|all| subsequence(all.to_vec(), 0..=5))
}

/// Whether the mix is a recipe at all.
fn reproduces(preset: &str, file: &[(&str, &str)], flags: &[(&str, &str)]) -> bool {
    let sandbox = Sandbox::new();
    let lines = file.iter().map(|(name, value)| format!("{name} = \"{value}\"\n"));
    sandbox.write("c.toml", format!("preset = \"{preset}\"\n{}", String::from_iter(lines)));
    let flags = String::from_iter(flags.iter().map(|(name, value)| format!(" --{name} {value}")));
    let line = format!("generate --config c.toml{flags} --seed 1 -n 6 --include-unsolvable -o r");
    if sandbox.run(&line).code == Some(2) {
        return false;
    }
    sandbox.run("generate --config r/config.toml -o again").ok();
    assert_eq!(sandbox.tree("again"), sandbox.tree("r"), "{line}");
    sandbox.run("verify r").ok();
    true
}

#[test]
fn a_stored_config_gives_its_run_again() {
    assert!(reproduces("classic", &[("braid", "50%")], &[("algorithm", "caves")]));
    let recipes = Cell::new(0);
    let presets = select(&["classic", "labyrinth", "dungeon", "swamp"][..]);
    for_all(120, (presets, layers(), layers()), |(preset, file, flags)| {
        recipes.set(recipes.get() + u32::from(reproduces(preset, &file, &flags)));
    });
    assert!(recipes.get() > 40, "only {} of the mixes were recipes", recipes.get());
}
