//! Balanced sets, splits, and what joins an array to its statistics.

use std::collections::HashSet;

use oracle::Oracle;

use crate::paragraphs;
use crate::support::sandbox::{Sandbox, column, numbers};

fn count(cells: &[String], wanted: &str) -> usize {
    cells.iter().filter(|cell| *cell == wanted).count()
}

/// The items of a `.npy` file of text that is `width` characters wide.
fn texts(sandbox: &Sandbox, name: &str, width: usize) -> Vec<String> {
    let bytes = std::fs::read(sandbox.path(name)).unwrap();
    assert!(String::from_utf8_lossy(&bytes[..128]).contains(&format!("'<U{width}'")));
    let character =
        |bytes: &[u8]| char::from_u32(u32::from_le_bytes(bytes.try_into().unwrap())).unwrap();
    let item = |bytes: &[u8]| bytes.chunks(4).map(character).filter(|&c| c != '\0').collect();
    bytes[128..].chunks(4 * width).map(item).collect()
}

#[test]
fn tiers_are_filled_alike_and_the_searched_levels_are_marked() {
    let sandbox = Sandbox::new();
    let line = "generate --seed 1 --keep 14 -n 300 --balance tier --keys 4 --export npy";
    sandbox.run(&format!("{line} --threads 1 -o run")).says("searched").ok();
    let stats = sandbox.read("run/stats.csv");
    let (tiers, searched) = (column(&stats, "tier"), column(&stats, "searched"));
    assert_eq!(["easy", "medium", "hard", "expert"].map(|tier| count(&tiers, tier)), [4, 4, 3, 3]);
    assert!(count(&searched, "true") >= 3);
    assert_eq!(sandbox.json("run/summary.json")["bins"][3]["searched"], 3);
    assert_eq!(sandbox.json("run/summary.json")["candidates"], 300);

    let (dump, plain) = (
        sandbox.read("run/levels.txt"),
        sandbox.run("generate --seed 1 -n 300 --keys 4 -o -").ok(),
    );
    for ((level, steps), searched) in
        paragraphs(&dump).into_iter().zip(numbers(&stats, "steps")).zip(&searched)
    {
        assert_eq!(Oracle::new(level).steps(), Some(steps as u64));
        assert_eq!(level.matches('K').count(), 4);
        assert_eq!(plain.contains(level), searched == "false", "{level}");
    }
    assert_eq!(column(&sandbox.run("analyze run --columns searched").ok(), "searched"), searched);
    let marks = std::fs::read(sandbox.path("run/searched.npy")).unwrap();
    assert_eq!(marks[128..], Vec::from_iter(searched.iter().map(|mark| u8::from(mark == "true"))));

    sandbox.run("verify run").ok();
    sandbox.run("generate --config run/config.toml --threads 3 -o again").ok();
    assert_eq!(sandbox.snapshot("again"), sandbox.snapshot("run"));
    sandbox.write("run/levels.txt", dump.replace("\nindex: 30", "\nindex: 31"));
    sandbox.run("verify run").exits(1);
}

#[test]
fn even_bins_span_what_the_recipe_yields() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 1 -n 9 --keys 2..4 --balance keys --columns id -o run").ok();
    let keys = column(&sandbox.read("run/stats.csv"), "keys");
    assert_eq!(["2", "3", "4"].map(|number| count(&keys, number)), [3; 3]);
    assert!(sandbox.read("run/config.toml").contains("bins = \"2,3,4,4\""));
    sandbox
        .run("generate --keys 2..4 --balance keys --bins 4")
        .exits(2)
        .says("takes only 3 values");
}

#[test]
fn searched_levels_meet_the_condition_and_share_no_layout() {
    let sandbox = Sandbox::new();
    let flags =
        "--balance steps --bins 40,60,130,150 --where 'traps >= 4' --columns layout_id,traps";
    sandbox.run(&format!("generate --seed 2 --keep 18 -n 50 {flags} -o run")).ok();
    let stats = sandbox.read("run/stats.csv");
    let within = |low, high| {
        numbers(&stats, "steps").into_iter().filter(|steps| (low..high).contains(steps)).count()
    };
    assert_eq!([within(40.0, 60.0), within(60.0, 130.0), within(130.0, 151.0)], [6; 3]);
    assert!(numbers(&stats, "traps").iter().all(|&traps| traps >= 4.0));
    assert_eq!(HashSet::<_>::from_iter(column(&stats, "layout_id")).len(), 18);
}

#[test]
fn a_bin_out_of_reach_is_named() {
    let ran =
        Sandbox::new().run("generate --keep 4 -n 50 --keys 3 --balance keys --bins 3,4,9 -o -");
    let ran = ran.exits(1).says("not balanced: it lacks 2 from 4 to 9");
    assert_eq!(paragraphs(&ran.stdout).len(), 2);
}

#[test]
fn wrong_bins_are_refused() {
    for (flags, words) in [
        ("--bins 3", "--bins needs --balance"),
        ("--balance steps --bins 0", "rising edges"),
        ("--balance steps --bins 5,3", "rising edges"),
        ("--balance tier --bins 3", "balance by `difficulty`"),
        ("--balance stesp", "did you mean `steps`"),
        ("--balance steps --where 'keys > 9'", "give the bins' edges"),
        ("--split-by level", "--split-by needs --split"),
    ] {
        Sandbox::new().run(&format!("generate {flags}")).exits(2).says(words);
    }
}

#[test]
fn a_split_that_cannot_hold_says_why() {
    let (sandbox, split) = (Sandbox::new(), "--split train=80,val=10,test=10");
    let same_walls = format!("generate --seed 1 --keep 200 --algorithm scatter --walls 0 {split}");
    sandbox
        .run(&format!("{same_walls} -o one"))
        .says("only 1 layout")
        .says("--split-by level")
        .exits(1);
    assert!(sandbox.json("one/summary.json")["candidates"].as_u64() < Some(20_000));
    sandbox.run("verify one").ok();
    sandbox.run(&format!("filter one {split}")).says("only 1 layout").exits(1);
    let ran = sandbox.run(&format!("{same_walls} --split-by level -q -o each")).exits(0);
    assert_eq!(ran.stderr, "");
    let parts = column(&sandbox.read("each/stats.csv"), "split");
    assert!(["train", "val", "test"].iter().all(|part| count(&parts, part) >= 10));
    sandbox.run("verify each").ok();

    sandbox.run(&format!("generate --seed 1 --keep 2 {split} -o -")).says("no level in").exits(1);
    let tiny = "--size 3x3 --keys 0 --traps 0 --enemies 0";
    sandbox.run(&format!("generate --seed 1 -n 200 {tiny} {split} -o -")).says("to go by");
    assert_eq!(sandbox.run(&format!("generate -q --seed 1 -n 300 {split} -o -")).stderr, "");
}

#[test]
fn arrays_carry_each_levels_id_and_part() {
    let sandbox = Sandbox::new();
    let flags = "-q -n 60 --split learn=2,prüfen=1 --export npy";
    assert_eq!(sandbox.run(&format!("generate --seed 1 {flags} -o a")).exits(0).stderr, "");
    sandbox.run(&format!("generate --seed 2 {flags} -o b")).ok();
    sandbox.run("convert a b --to npy -o both.npy").ok();
    let stats = sandbox.run("analyze a b --columns id,split").ok();
    assert_eq!(texts(&sandbox, "both.ids.npy", 17), column(&stats, "id"));
    assert_eq!(texts(&sandbox, "both.splits.npy", 6), column(&stats, "split"));
    let kept = sandbox.run("analyze a --columns id").ok();
    assert_eq!(texts(&sandbox, "a/ids.npy", 17), column(&kept, "id"));
    sandbox.run("convert a --to npy -o arrays").ok();
    assert_eq!(sandbox.run("analyze arrays --columns id").ok(), kept);
    sandbox
        .run("generate -n 5 --columns steps --export npy -o c")
        .says("add one to --columns")
        .ok();
}

#[test]
fn an_export_of_the_first_release_is_whole_without_the_later_arrays() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 1 -n 30 --split a=1,b=1 --export npy -o run").ok();
    let mut summary = sandbox.json("run/summary.json");
    for name in ["ids.npy", "splits.npy"] {
        std::fs::remove_file(sandbox.path("run").join(name)).unwrap();
        summary["files"].as_array_mut().unwrap().retain(|listed| listed != name);
    }
    sandbox.run("verify run").exits(1).prints("ids.npy: it is missing");
    sandbox.write("run/summary.json", summary.to_string()).run("verify run").ok();
}

#[test]
fn what_a_level_drew_from_a_range_is_a_column() {
    let sandbox = Sandbox::new();
    let flags = "--braid 20%..80% --terrain 10..40 --traps 0 --enemies 0";
    sandbox
        .run(&format!(
            "generate --seed 1 -n 200 {flags} --columns index,braid,terrain,dead_ends -o run"
        ))
        .ok();
    let stats = sandbox.read("run/stats.csv");
    let (braids, terrains) = (numbers(&stats, "braid"), numbers(&stats, "terrain"));
    assert!(braids.iter().all(|braid| (0.2..=0.8).contains(braid)));
    assert!(crate::support::agreement::pearson(&braids, &numbers(&stats, "dead_ends")) < -0.7);
    let dump =
        sandbox.run(&format!("generate --seed 1 -n 200 {flags} --include-unsolvable -o -")).ok();
    for (level, terrain) in paragraphs(&dump).into_iter().zip(terrains) {
        assert_eq!(
            Oracle::new(level).costs.iter().filter(|&&cost| cost > 1).count() as f64,
            terrain
        );
        assert!((10.0..=40.0).contains(&terrain));
    }
    sandbox.run("verify run").ok();
    sandbox.run("generate -n 3 --preset caves --columns index,braid -o caves").ok();
    assert_eq!(column(&sandbox.read("caves/stats.csv"), "braid"), [""; 3]);
    sandbox.run("pack -n 3 --columns all -o pack").ok();
    sandbox.run("verify pack").ok();
}
