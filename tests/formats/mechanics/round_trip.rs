//! Random mixes of mechanics through every format, and saved over one another.

use keymaze::edit::SaveOptions;
use keymaze::format::Export;
use keymaze::{Level, Solver};
use proptest::prelude::*;

use super::{EVERYTHING, mixes, sizes};
use crate::round_trip::through;
use crate::support::levels::for_all;
use crate::support::sandbox::Sandbox;

fn batches() -> impl Strategy<Value = Vec<Level>> {
    sizes().prop_flat_map(|size| prop::collection::vec(mixes(size), 16))
}

fn unlabelled(mut level: Level) -> String {
    *level.labels_mut() = Default::default();
    level.to_string()
}

#[test]
fn every_format_carries_every_mix() {
    let check = |levels: Vec<Level>| {
        for &format in Export::ALL.iter() {
            let (read, _) = through(&levels, &format!("--to {format}"), "");
            if format == Export::Thin {
                let answer = |level: &Level| {
                    let draft = level.as_draft();
                    (
                        Solver::new().steps(level),
                        draft.mechanics,
                        draft.keys_needed,
                        draft.chaser_speed,
                    )
                };
                assert!(read.iter().map(answer).eq(levels.iter().map(answer)));
                continue;
            }
            let read = Vec::from_iter(read.into_iter().map(unlabelled));
            assert_eq!(read, Vec::from_iter(levels.iter().map(Level::to_string)), "{format}");
        }
    };
    let plain: Level = "S.....D\n.......\n.......".parse().unwrap();
    check(vec![plain.clone(), EVERYTHING.parse().unwrap(), plain]);
    for_all(8, batches(), check);
}

#[test]
fn another_alphabet_carries_them_or_refuses() {
    let legend = "'█=wall,_=ice,→=right-arrow,@=start'";
    for_all(4, batches(), |levels| {
        let written = format!("--to text --write-legend {legend}");
        assert_eq!(through(&levels, &written, &format!("--legend {legend}")).0, levels);
    });
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", EVERYTHING);
    for format in ["text", "csv"] {
        let line = format!("convert in.txt --to {format} --write-legend M=enemy");
        sandbox.run(&line).exits(2).says("no symbol for a chaser");
    }
}

#[test]
fn any_mix_is_saved_over_any_other() {
    let pairs = sizes().prop_flat_map(|size| prop::collection::vec(mixes(size), 3));
    for_all(10, pairs, |levels| {
        for &format in Export::ALL.iter().filter(|&&format| format != Export::Thin) {
            let (sandbox, options) = (Sandbox::new(), SaveOptions::default());
            // A Unity project needs the script that the first level with mechanics brings.
            let first = if format == Export::Unity { EVERYTHING } else { "S.D" };
            let file = sandbox.saves_as("level", format, &first.parse().unwrap(), &options);
            for level in &levels {
                sandbox.redraws(&file, 0, level.as_draft(), &options);
            }
        }
    });
}

#[test]
fn a_save_leaves_the_levels_round_it_as_they_are() {
    let sandbox = Sandbox::new();
    let before = "mechanics: ice, locks\nname: One\nS~fLD\n\n";
    sandbox.write("a.txt", format!("{before}Two\nS . . D\n"));
    let saved = sandbox.saves("a.txt", 1, "name: Two\nmechanics: arrows\nS>.D");
    assert!(
        String::from_utf8(saved).unwrap().starts_with(&format!("{before}Two\nmechanics: arrows\n"))
    );
}

#[test]
fn an_array_has_exits_only_if_they_are_declared() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "mechanics: exits\nD.S.D").run("convert in.txt --to npy -o out").ok();
    std::fs::remove_file(sandbox.path("out/exits.npy")).unwrap();
    sandbox.refuses("out", "if any of them wins, pass --mechanics exits");
    assert_eq!(sandbox.steps("out --mechanics exits"), Some(2));
}

#[test]
fn a_pack_gets_and_keeps_the_files_that_mechanics_need() {
    let sandbox = Sandbox::new();
    sandbox.write("ice.txt", "mechanics: ice\nS~~K~~.D\n").write("plain.txt", "S..K#\n....D\n");
    sandbox.run("pack -n 3 --size 9x7 --seed 1 --export tiled,tmj,ldtk,unity -o pack").ok();
    let added = ["tiled", "tmj", "ldtk"].map(|format| format!("{format}/keymaze-mechanics.png"));
    let are_there = || added.each_ref().map(|name| sandbox.path(&format!("pack/{name}")).exists());
    assert_eq!(are_there(), [false; 3]);
    for change in ["1:ice.txt", "2:plain.txt"] {
        sandbox.run(&format!("pack --update pack --insert {change}")).exits(0);
        assert_eq!(are_there(), [true; 3]);
        sandbox.run("verify pack").exits(0);
    }
}
