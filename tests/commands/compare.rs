//! `stats --compare`, and the columns and condition of a sweep.

use crate::support::sandbox::{Sandbox, column, numbers};

const FIRST: &str = "index,solvable,steps,tier,mine\n0,true,10,easy,1\n1,true,14,easy,\n2,false,,,2\n3,true,21,hard,3\n4,true,14,easy,3\n";
const SECOND: &str =
    "index,solvable,steps,tier,keys\n0,true,18,hard,1\n1,true,30,hard,1\n2,true,21,easy,1\n";

fn assert_near(found: &serde_json::Value, expected: &[f64]) {
    let found = found.as_array().cloned().unwrap_or(vec![found.clone()]);
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found.as_f64().unwrap() - expected).abs() < 1e-6, "{found} for {expected}");
    }
}

/// The expected figures are SciPy's.
#[test]
fn each_column_gets_its_difference_interval_effect_and_distance() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", FIRST).write("b.csv", SECOND);
    let ran = sandbox
        .run("stats a.csv b.csv --compare --json")
        .says("only one of the two has values of mine and keys");
    let report: serde_json::Value = serde_json::from_str(&ran.ok()).unwrap();
    let rows = report["columns"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row["column"])),
        ["solvable", "steps", "tier=easy", "tier=hard"]
    );
    assert_near(&rows[0]["interval"], &[-0.3848944, 0.6244654]);
    assert_near(&rows[1]["count"], &[4.0, 3.0]);
    assert_near(&rows[1]["difference"], &[8.25]);
    assert_near(&rows[1]["interval"], &[-4.2215112, 20.7215112]);
    assert_near(&rows[1]["effect_size"], &[1.5549440]);
    assert_near(&rows[1]["ks_distance"], &[0.75]);
    sandbox.run("stats a.csv b.csv --compare --where 'steps > 15'").prints("+2.00").ok();
}

#[test]
fn a_run_does_not_differ_from_itself() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 200 --seed 1 --columns all -o run").ok();
    let ran = sandbox.run("stats run run --compare --json").exits(0);
    assert_eq!(ran.stderr, "");
    let report: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(report["columns"].as_array().unwrap().len() > 40);
    for row in report["columns"].as_array().unwrap() {
        assert_eq!(
            (row["difference"].as_f64(), row["ks_distance"].as_f64()),
            (Some(0.0), Some(0.0))
        );
        assert!(
            row["interval"][0].as_f64() <= Some(0.0) && row["interval"][1].as_f64() >= Some(0.0)
        );
    }
    sandbox.run("stats run --compare").exits(2).says("takes two");
    sandbox.run("stats run run --compare --where 'steps > 9999'").exits(1);
}

#[test]
fn a_sweep_gives_the_figures_that_the_same_levels_have_in_a_run() {
    let sandbox = Sandbox::new();
    let line = "sweep --vary traps=2,12 -n 300 --seed 4";
    let plain = sandbox.run(line).ok();
    let wider = sandbox.run(&format!("{line} --columns steps,loops,tier")).ok();
    for name in plain.lines().next().unwrap().split(',') {
        assert_eq!(column(&wider, name), column(&plain, name), "{name}");
    }
    assert_eq!(wider.matches("steps_p50,").count(), 1);
    let first = "traps,levels,solvable_share,solvable_low,solvable_high,steps_p50,difficulty_p5,\
        difficulty_p25,difficulty_p50,difficulty_p75,difficulty_p95,steps_mean,steps_p5,steps_p25,";
    assert!(wider.starts_with(first) && wider.contains("tier_expert_share,tier_levels,"));

    let chosen = sandbox.run(&format!("{line} --columns loops,tier --where 'keys >= 4'")).ok();
    sandbox.run("generate --traps 12 -n 300 --seed 4 --columns keys,loops,tier -o run").ok();
    let run: serde_json::Value =
        serde_json::from_str(&sandbox.run("stats run --where 'keys >= 4' --json").ok()).unwrap();
    let near = |name, expected: f64| {
        assert!((numbers(&chosen, name)[1] - expected).abs() < 1e-3, "{name}")
    };
    near("where_share", run["rows"].as_f64().unwrap() / 300.0);
    near("loops_mean", run["numbers"]["loops"]["mean"].as_f64().unwrap());
    near("loops_p95", run["numbers"]["loops"]["p95"].as_f64().unwrap());
    let tiers = run["counts"]["tier"].as_object().unwrap();
    near(
        "tier_medium_share",
        tiers["medium"].as_f64().unwrap() / tiers.values().filter_map(|n| n.as_f64()).sum::<f64>(),
    );
    assert_eq!(column(&chosen, "solvable_share"), column(&plain, "solvable_share"));
    sandbox.run(&format!("{line} --columns id")).exits(2).says("`id` is not a measure");
}

/// The expected interval is that of SciPy's `ttest_rel`.
#[test]
fn rows_with_the_same_id_are_paired_in_any_order() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "id,seconds\na,10\nb,50\nc,31\nd,90\n");
    sandbox.write("b.csv", "seconds,id\n93,d\n12,a\n35,c\n51,b\n");
    let compared = |flags: &str| {
        let printed = sandbox.run(&format!("stats a.csv b.csv --compare --json {flags}")).ok();
        serde_json::from_str::<serde_json::Value>(&printed).unwrap()
    };
    let paired = compared("");
    assert_eq!((&paired["paired_by"], &paired["columns"][0]["pairs"]), (&"id".into(), &4.into()));
    assert_near(&paired["columns"][0]["interval"], &[0.4457397, 4.5542603]);
    assert!(compared("--pair-by none")["columns"][0]["interval"][0].as_f64() < Some(-50.0));
    sandbox.run("stats a.csv b.csv --compare --pair-by index").says("no `index` in common").ok();
}

#[test]
fn runs_are_paired_by_index_if_they_have_one_seed_and_never_if_they_have_two() {
    let sandbox = Sandbox::new();
    let tiny = "generate -n 300 --size 3x3 --algorithm prim --keys 0 --traps 0 --enemies 0";
    for (name, flags) in [("a", "--seed 1"), ("b", "--seed 1 --braid 100%"), ("c", "--seed 2")] {
        sandbox.run(&format!("{tiny} {flags} -o {name}")).ok();
    }
    sandbox.run("stats a b --compare").prints("same index are paired").ok();
    sandbox.run("stats a c --compare").prints("No levels are paired").ok();
}

#[test]
fn groups_of_several_columns_are_the_rows_that_a_condition_selects() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate -n 400 --seed 1 --keys 8..10 --traps 1 --columns keys,tier,steps -o run")
        .ok();
    let json = |flags: &str| {
        let printed = sandbox.run(&format!("stats run --json {flags}")).ok();
        serde_json::from_str::<serde_json::Value>(&printed).unwrap()
    };
    let grouped = json("--group-by keys,tier");
    assert_eq!(grouped, json("--group-by keys --group-by Tier"));
    assert_eq!(Vec::from_iter(grouped["groups"].as_object().unwrap().keys()), ["8", "9", "10"]);
    let selected = json(r#"--where 'keys == 9 and tier == "hard"'"#);
    assert!(selected["rows"].as_u64() > Some(5));
    assert_eq!(grouped["groups"]["9"]["hard"]["numbers"], selected["numbers"]);
    sandbox.run("stats run --group-by keys,teir").exits(2).says("`tier`");
}
