//! Mechanics in Unity assets: keymaze's subclass, and a game's own class.

use super::EVERYTHING;
use crate::support::sandbox::Sandbox;
use crate::unity::{ENDS, grid};
use crate::{read, refused, warning};

const PIECES: &str = "ice:\n- {x: 0, y: 0}\n- {x: 0, y: 1}\n\
                      patrols:\n- facing: {x: -1, y: 0}\n  cell: {x: 2, y: 0}\n\
                      arrows:\n- position: {x: 1, y: 0}\n  dir: north\n";

#[test]
fn a_games_own_fields_count_only_once_they_are_declared() {
    let asset = grid(&format!("{ENDS}{PIECES}"));
    refused(&asset, "", "ice=ice");
    let counted = grid(&format!("{ENDS}keys:\n- {{x: 1, y: 0}}\nkeysNeeded: 1\nchaserSpeed: 1"));
    assert_eq!(read(&counted), "name: Mine\nS#D\n.K.\n");
    assert!(warning(&counted).contains("keys-needed=keysNeeded"));

    let sandbox = Sandbox::new();
    sandbox.write("a.asset", &asset).write("enum.asset", asset.replace("north", "2"));
    for flags in ["--mechanics all", "--fields ice=ice,patrols=patrols,arrows=arrows"] {
        assert!(sandbox.levels(&format!("a.asset {flags}")).ends_with("S#D\n~a{\n"));
    }
    sandbox.refuses("enum.asset --mechanics all", "needs a direction");
}

#[test]
fn a_games_own_class_takes_what_it_has_fields_for_and_refuses_the_rest() {
    let sandbox = Sandbox::new();
    let level = "mechanics: ice, arrows, patrols\nS~<v\nA#.D\n";
    sandbox.write("a.asset", grid(&format!("{ENDS}{PIECES}"))).write("plain.asset", grid(ENDS));
    sandbox
        .write("in.txt", level)
        .run("convert in.txt --to unity --like a.asset --mechanics all -o out")
        .exits(0);
    assert!(sandbox.levels("out --mechanics all").ends_with(level));
    assert!(sandbox.read("out/in-001.asset").contains("dir: west"));

    let split = "start: {x: 0, y: 1}\nexitX: 2\nexitY: 1";
    sandbox.write("split.asset", grid(split));
    for (level, class, words) in [
        ("mechanics: ice\nS~D", "plain", "cannot hold ice"),
        ("mechanics: arrows\nS>D", "plain", "arrows"),
        ("mechanics: locks\nSfLD", "plain", "small keys and locks"),
        ("mechanics: patrols\nSDA", "plain", "patrols"),
        ("mechanics: chasers\nchaser-speed: 1\nSDM", "plain", "chasers; `chaser-speed`"),
        ("keys-needed: 1\nSKKD", "plain", "`keys-needed`"),
        ("mechanics: exits\nDS.D", "plain", "exactly one position"),
        ("mechanics: exits\nDS.D", "split", "several doors"),
    ] {
        let line = format!("convert in.txt --to unity --like {class}.asset -o refused");
        sandbox.write("in.txt", level).run(&line).exits(2).says(words);
    }
}

#[test]
fn the_subclass_lists_where_each_move_ends() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in.txt", "mechanics: ice\nS~~K~~.D")
        .run("convert in.txt --to unity -o out")
        .ok();
    let asset = sandbox.read("out/Keymaze/Packs/in/in-001.asset");
    assert!(asset.ends_with("routeStops:\n  - {x: 6, y: 0}\n  - {x: 7, y: 0}\n"), "{asset}");
}

#[cfg(feature = "tiled")]
#[test]
fn a_plain_asset_becomes_one_of_the_subclass_only_where_that_has_its_script() {
    let (sandbox, asset) = (Sandbox::new(), "out/Keymaze/Packs/plain/plain-001.asset");
    sandbox.write("plain.txt", "S.D").run("convert plain.txt --to unity -o out").ok();
    // An export of version 1 lacks it.
    std::fs::remove_file(sandbox.path("out/Keymaze/Scripts/KeymazeMechanicsLevel.cs")).unwrap();
    sandbox.cannot_save(asset, EVERYTHING, "KeymazeMechanicsLevel.cs");
    sandbox.write("all.txt", EVERYTHING).run("convert all.txt --to unity -o out").ok();
    sandbox.saves(asset, 0, EVERYTHING);
    assert_eq!(sandbox.levels(asset), EVERYTHING);
}
