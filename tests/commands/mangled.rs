//! Damaged flags and files never make a command panic. Level files have tests of their own.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::levels::for_all;
use crate::support::sandbox::Sandbox;

/// A command, and what to damage: the file that it names, or else the text that stands for `@`.
const TARGETS: [(&str, &str); 14] = [
    ("convert level.txt --to csv --legend '@'", "X=wall,T=trap,o=5,+=red key"),
    ("solve level.txt --fields '@'", "start=playerPos,door=exit,keys=keyList"),
    ("solve level.txt --route '@' --key-at 1,1", "RRDL"),
    ("filter level.txt --split '@'", "train=80,val=10.5"),
    ("filter level.txt --sort '@'", "-max(steps, 2) / keys"),
    ("sweep -n 1 --vary '@'", "traps=0..4:2"),
    ("generate -n 2 -o - --traps '@'", "1%..2.5%"),
    ("pack --from level.txt -n 2 -o made --force --range '@'", "0.5..2"),
    ("generate -n 2 -o - --size 9x7 --config pack/config.toml", "pack/config.toml"),
    ("stats pack --correlate --group-by keys --heatmap steps,difficulty", "pack/stats.csv"),
    ("report pack -o -", "pack/pack.json"),
    ("verify pack", "pack/pack.json"),
    ("verify pack", "pack/levels.txt"),
    ("convert level.txt --to unity -o assets --force --like like.asset", "like.asset"),
];
const NOISE: [&str; 16] = [
    "",
    "-",
    "0",
    "9",
    ",",
    "=",
    "\"",
    "\n",
    " ",
    "é",
    "..",
    "%",
    "1e308",
    "NaN",
    "18446744073709551615",
    "\u{1b}",
];

#[test]
fn no_damage_makes_it_panic() {
    let sandbox = Sandbox::new();
    sandbox
        .write("level.txt", "S.K\n..D\n")
        .run("pack -n 2 --by steps --size 5x3 --traps 0 --seed 1 -o pack")
        .ok();
    sandbox.write("like.asset", "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  m_Script: {fileID: 1, guid: 0f1e2d3c4b5a69788796a5b4c3d2e1f0, type: 3}\n  m_Name: A\n  cells:\n  - walkable: 1\n    cost: 2\n  width: 1\n");
    let damage = prop::collection::vec((any::<Index>(), 0..3_usize, select(&NOISE[..])), 1..4);
    for_all(500, (select(&TARGETS[..]), damage), |((line, target), damage)| {
        let whole = if line.contains('@') { target.to_owned() } else { sandbox.read(target) };
        let mut text: Vec<char> = whole.chars().collect();
        for (place, removed, added) in damage {
            let at = place.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), added.chars());
        }
        let text = String::from_iter(text);
        let file = if line.contains('@') { "unused" } else { target };
        let ran = sandbox.write(file, &text).run(&line.replace('@', &text));
        sandbox.write(file, whole);
        assert!(matches!(ran.code, Some(0..=2)), "{line} with {text:?}: {ran:?}");
        assert!(!ran.stderr.contains('\u{1b}'), "{line} with {text:?}: {ran:?}");
    });
}
