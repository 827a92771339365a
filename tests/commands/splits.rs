//! The parts of a split, and what `--exclude` keeps out.

use crate::paragraphs;
use crate::support::sandbox::{Sandbox, column};

#[test]
fn each_part_gets_its_share_of_what_is_kept() {
    let sandbox = Sandbox::new();
    for (keep, shares) in [(20, [16, 2, 2]), (3, [1, 1, 1]), (57, [45, 6, 6])] {
        sandbox
            .run(&format!(
                "generate --keep {keep} --split train=80,val=10,test=10 --seed 1 -o r{keep}"
            ))
            .ok();
        let levels = sandbox.read(&format!("r{keep}/levels.txt"));
        assert_eq!(
            ["train", "val", "test"].map(|part| levels.matches(&format!("split: {part}")).count()),
            shares
        );
        sandbox.run(&format!("verify r{keep}")).ok();
    }
}

#[test]
fn a_part_that_is_left_empty_fails_the_command() {
    let sandbox = Sandbox::new();
    for line in ["generate --keep 2 --seed 1 -o a", "generate -n 20 --seed 1 -o b", "filter b"] {
        sandbox.run(&format!("{line} --split train=998,val=1,test=1")).exits(1).says("test");
    }
}

#[test]
fn the_order_of_the_parts_makes_no_difference() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 1 -n 200 -o r").ok();
    let split = |parts: &str| sandbox.run(&format!("filter r --split {parts}")).ok();
    assert_eq!(split("test=30,train=70"), split("train=70,test=30"));
    assert_eq!(split("test=1,val=1,train=2"), split("train=2,val=1,test=1"));
    assert_eq!(split("b=1,a=2"), split("a=2,b=1"));
}

#[test]
fn a_grid_is_excluded_under_either_door_rule() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 1 -n 40 -o r").ok();
    sandbox.run("generate --seed 1 -n 40 --closed-door passable -o twins").ok();
    let [shipped, twins] =
        ["r", "twins"].map(|run| paragraphs(&sandbox.read(&format!("{run}/levels.txt"))).len());
    let left = sandbox.run("filter twins --exclude r").stdout;
    assert!(shipped > 0 && paragraphs(&left).len() == twins - shipped, "{left}");
    let made =
        sandbox.run("generate --seed 1 -n 40 --closed-door passable --exclude r -o -").stdout;
    assert_eq!(made, left);

    sandbox
        .write("pool.txt", "closed-door: passable\nS.K.D\n\nS..K.D\n")
        .write("old.txt", "S.K.D\n");
    let flags = "--min-layout-distance 0 --min-route-distance 0 --by steps --targets 4";
    sandbox.run(&format!("pack --from pool.txt --exclude old.txt {flags} -o p")).ok();
    assert_eq!(column(&sandbox.read("p/stats.csv"), "steps"), ["5"]);
}
