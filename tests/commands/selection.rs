//! A share is of the levels tried, whatever was selected says so, and no level counts twice.

use serde_json::{Value, json};

use crate::stats::stats;
use crate::support::sandbox::{Sandbox, column, numbers};

/// `kept` has 500 levels, and `all` a row for each level that was tried for those.
fn runs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("generate --keep 500 --seed 1 -o kept").ok();
    sandbox.run("generate -n 1181 --seed 1 -o all").ok();
    sandbox
}

fn solvability(found: &Value) -> [&Value; 2] {
    [&found["shares"]["solvable"], &found["counts"]["reason"]]
}

#[test]
fn a_run_that_kept_some_levels_has_the_share_of_all_that_it_tried() {
    let sandbox = runs();
    let (kept, all) = (stats(&sandbox, "kept"), stats(&sandbox, "all"));
    let solvable = column(&sandbox.read("all/stats.csv"), "solvable");
    assert_eq!(solvable.iter().filter(|cell| *cell == "true").count(), 500);
    assert_eq!(kept["shares"]["solvable"]["share"], 0.4234);
    assert_eq!(solvability(&kept), solvability(&all));
    assert_eq!([&kept["rows"], &kept["selection"]["tried"]], [500, 1181]);
    assert_eq!(all["selection"], Value::Null);
    assert_eq!(kept, sandbox.json("kept/summary.json")["stats"]);
    assert_eq!(kept, stats(&sandbox, "kept/stats.csv"));
    sandbox
        .run("stats kept")
        .exits(0)
        .prints("500 levels selected from 1,181 tried")
        .prints("solvable: 500 of 1,181 = 42.3%");
    for source in ["kept", "kept/levels.txt"] {
        sandbox
            .run(&format!("report {source} -o -"))
            .exits(0)
            .prints("500 of 1,181 solvable: 42.3%")
            .prints("charts are of 500 levels selected from 1,181 tried");
    }

    let compared = stats(&sandbox, "kept all --compare");
    let row = |name| compared["columns"].as_array().unwrap().iter().find(|it| it["column"] == name);
    let (solvable, keys) = (row("solvable").unwrap(), row("keys").unwrap());
    assert_eq!([&solvable["count"], &solvable["difference"]], [&json!([1181, 1181]), &json!(0.0)]);
    assert_eq!(
        [&solvable["selected"], &keys["selected"]],
        [&json!([false, false]), &json!([true, false])]
    );
    sandbox.run("stats kept all --compare").exits(0).prints("A is kept: 500 levels selected from");
}

#[test]
fn where_the_tries_are_unknown_no_share_is_given() {
    let sandbox = runs();
    sandbox.run("pack -n 3 --seed 1 -o pack").ok();
    for flags in ["pack", "kept --where 'keys = 3'", "kept pack/stats.csv --where 'keys > 0'"] {
        sandbox.write("pack/stats.csv", sandbox.run("analyze pack --columns all").ok());
        let found = stats(&sandbox, flags);
        assert_eq!(solvability(&found), [&Value::Null; 2], "{flags}");
        assert!(found["selection"].is_object(), "{flags}");
    }
    assert_eq!(stats(&sandbox, "kept --group-by keys")["groups"]["3"]["shares"], json!({}));
    assert!(!sandbox.run("stats pack all --compare").ok().contains("solvable"));
    for source in ["pack", "pack/pack.json", "pack --closed-door passable"] {
        let page = sandbox.run(&format!("report {source} -o -")).ok();
        assert!(
            page.contains("\"headline\">3 levels selected from an unknown number tried.<"),
            "{source}"
        );
    }
}

#[test]
fn a_grid_that_is_no_level_was_tried() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", sandbox.pipe("SKD\n\nSK.\n", "analyze - --keep-invalid").ok());
    assert_eq!(stats(&sandbox, "a.csv")["shares"]["solvable"]["share"], 0.5);
}

#[test]
fn a_sweep_says_what_its_figures_are_of() {
    let sandbox = runs();
    let swept = sandbox
        .run("sweep --vary preset=classic -n 1181 --seed 1 --columns tier --where 'steps > 60'")
        .exits(0)
        .says("difficulty is of the selected, solvable ones")
        .stdout;
    let long = numbers(&sandbox.read("kept/stats.csv"), "steps").into_iter().filter(|&n| n > 60.0);
    assert_eq!(numbers(&swept, "solvable_share"), [0.4234]);
    assert_eq!(numbers(&swept, "tier_levels"), [long.count() as f64]);
}

#[test]
fn shards_that_overlap_give_the_figures_of_the_single_run() {
    let sandbox = runs();
    for (name, first, count) in [("a", 0, 700), ("b", 400, 781), ("c", 650, 100)] {
        sandbox.run(&format!("generate --seed 1 --first-index {first} -n {count} -o {name}")).ok();
        sandbox.write(&format!("{name}.csv"), sandbox.read(&format!("{name}/stats.csv")));
    }
    sandbox.write("joined.csv", sandbox.read("a.csv") + &sandbox.read("b.csv"));
    let whole = stats(&sandbox, "all");
    for (shards, repeated) in [
        ("a b", 300),
        ("a c b ./a", 400),
        ("a.csv b.csv", 300),
        ("a b.csv", 300),
        ("joined.csv", 300),
    ] {
        let mut found = stats(&sandbox, shards);
        assert_eq!(found.as_object_mut().unwrap().remove("repeated_rows").unwrap(), repeated);
        assert_eq!(found, whole, "{shards}");
    }
    sandbox.run("stats a b").exits(0).prints("leaves out 300 repeated rows");
    sandbox.run("generate --seed 2 -n 700 -o other").ok();
    assert_eq!(stats(&sandbox, "a other")["rows"], 1400);
}

#[test]
fn shards_of_kept_levels_add_up_their_tries_unless_they_overlap() {
    let sandbox = runs();
    sandbox.run("generate --seed 1 --first-index 1181 --keep 100 -o next").ok();
    sandbox.run("generate --seed 1 --keep 600 -o both").ok();
    assert_eq!(stats(&sandbox, "kept next"), stats(&sandbox, "both"));
    let mixed = stats(&sandbox, "all next");
    assert_eq!(solvability(&mixed), solvability(&stats(&sandbox, "both")));
    sandbox.run("stats kept both").exits(2).says("overlaps kept from index 0 to 1,180");
    sandbox.write("copy.csv", sandbox.read("both/stats.csv"));
    sandbox.run("stats kept copy.csv").exits(2).says("copy.csv:2");
}

#[test]
fn a_run_that_the_last_release_summarised_still_verifies() {
    let (sandbox, stored) =
        (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/stored-kept"));
    for (name, bytes) in sandbox.snapshot(stored) {
        sandbox.write(&format!("run/{name}"), bytes);
    }
    sandbox.run("verify run").ok();
    let (found, mut summary) = (stats(&sandbox, "run"), sandbox.json("run/summary.json"));
    assert_eq!(found["shares"]["solvable"], summary["solvable"]);
    assert_ne!(found["numbers"]["cost"]["p50"], summary["stats"]["numbers"]["cost"]["p50"]);
    summary["stats"]["numbers"]["cost"]["p50"] = 1.into();
    sandbox.write("run/summary.json", summary.to_string()).run("verify run").exits(1);
}
