//! `stats` and `sweep`.

use serde_json::{Value, json};

use crate::support::agreement::pearson;
use crate::support::sandbox::{Sandbox, column, numbers};

fn run() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 3000 --seed 8 --columns index,id,keys,solvable,reason,steps,difficulty,tier,coverage -o run").ok();
    let csv = sandbox.read("run/stats.csv");
    (sandbox, csv)
}

pub fn stats(sandbox: &Sandbox, flags: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("stats --json {flags}")).ok()).unwrap()
}

fn present(csv: &str, name: &str) -> Vec<f64> {
    column(csv, name).iter().filter_map(|cell| cell.parse().ok()).collect()
}

#[track_caller]
fn assert_close(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-4, "{found} for {expected}");
}

#[test]
fn figures_match_a_plain_calculation_and_summary_json() {
    let (sandbox, csv) = run();
    let found = stats(&sandbox, "run");
    assert_eq!(found, sandbox.json("run/summary.json")["stats"]);
    for name in ["keys", "steps", "difficulty", "coverage"] {
        let (mut values, found) = (present(&csv, name), &found["numbers"][name]);
        values.sort_by(f64::total_cmp);
        let (count, sum) = (values.len() as f64, values.iter().sum::<f64>());
        assert_close(&found["mean"], sum / count);
        assert_close(
            &found["deviation"],
            (values.iter().map(|v| (v - sum / count).powi(2)).sum::<f64>() / (count - 1.0)).sqrt(),
        );
        for (key, share) in [("min", 1e-9), ("p5", 0.05), ("p50", 0.5), ("p95", 0.95), ("max", 1.0)]
        {
            assert_close(&found[key], values[(count * share - 1e-10).ceil() as usize - 1]);
        }
        for bar in found["histogram"].as_array().unwrap() {
            let covered = bar["low"].as_f64().unwrap()..=bar["high"].as_f64().unwrap();
            assert_eq!(bar["count"], values.iter().filter(|value| covered.contains(value)).count());
        }
    }
    assert_eq!(
        found["counts"]["reason"]["door"],
        column(&csv, "reason").iter().filter(|r| *r == "door").count()
    );
}

#[test]
fn the_interval_is_wilsons() {
    let csv = format!("solvable\n{}{}", "true\n".repeat(8), "false\n".repeat(2));
    let found: Value =
        serde_json::from_str(&Sandbox::new().pipe(csv, "stats - --json").ok()).unwrap();
    assert_eq!(
        found["shares"]["solvable"],
        json!({"count": 8, "share": 0.8, "interval": [0.4902, 0.9433]})
    );
}

#[test]
fn groups_correlations_and_the_heat_map() {
    let (sandbox, csv) = run();
    let found = stats(&sandbox, "run --group-by keys --correlate --heatmap steps,difficulty");
    let mut of_three = stats(&sandbox, "run --where 'keys = 3'");
    let selection = of_three.as_object_mut().unwrap().remove("selection");
    assert_eq!(selection, Some(json!({"rows": 3000, "tried": 3000, "where": "keys = 3"})));
    assert_eq!(found["groups"]["3"], of_three);
    let (steps, difficulty) = (present(&csv, "steps"), present(&csv, "difficulty"));
    assert_close(&found["correlations"]["steps"]["difficulty"], pearson(&steps, &difficulty));

    let edge = |axis: &str, place: usize| found["heatmap"][axis][place].as_f64().unwrap();
    for (y, row) in found["heatmap"]["counts"].as_array().unwrap().iter().enumerate() {
        for (x, count) in row.as_array().unwrap().iter().enumerate() {
            let inside = |(s, d): &(&f64, &f64)| {
                (edge("x", x)..edge("x", x + 1)).contains(*s)
                    && (edge("y", y)..edge("y", y + 1)).contains(*d)
            };
            assert_eq!(*count, steps.iter().zip(&difficulty).filter(inside).count());
        }
    }
    sandbox.run("stats run --group-by id").exits(2).says("1,000");
    sandbox.run("stats run --heatmap steps,turns").exits(2).says("--columns");
}

#[test]
fn a_csv_that_excel_saved_again_gives_the_same_figures() {
    let (sandbox, csv) = run();
    let saved = csv
        .replace(',', ";")
        .replace('.', ",")
        .replace("true", "TRUE")
        .replace("false", "FALSE")
        .replace('\n', "\r\n");
    sandbox.write("excel.csv", format!("\u{feff}sep=;\r\n{saved};;;\r\n"));
    assert_eq!(stats(&sandbox, "excel.csv"), stats(&sandbox, "run"));
    sandbox.pipe("index,steps\n0,4\n1,four\n", "stats -").exits(2).says(":3: `steps` (column 2)");
    sandbox.run("stats run/levels.txt").exits(2).says("keymaze analyze");
}

#[test]
fn playtests_are_joined_by_id() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "stats.csv",
        "id,steps,difficulty,keys\nma,10,10,2\nmb,20,20,1\nmc,30,30,2\nmd,40,40,1\nme,50,50,1\n",
    );
    let header = "id,outcome,steps,seconds,hints\n";
    sandbox.write(
        "ann.csv",
        format!(
            "{header}ma,won,10,90,0\nma,won,14,100,1\nma,died,3,2,0\nmb,won,20,8,0\nmz,won,1,1,0\n"
        ),
    );
    sandbox.write("bo.csv", format!("{header}mc,won,30,9,0\nmc,quit,2,1,0\nmd,won,46,10,0\n"));
    let line = "stats.csv --playtests ann.csv bo.csv";
    sandbox
        .run(&format!("stats {line}"))
        .exits(0)
        .prints("much harder than rated")
        .says("too few")
        .says("1 attempt");
    let found = &stats(&sandbox, line)["playtests"];
    let first = json!({"id": "ma", "name": null, "index": null, "difficulty": 10.0, "attempts": 3, "wins": 2, "deaths": 1,
        "seconds": 95.0, "objective": "shortest", "excess": 2.0, "excess_steps": 2.0, "plays": "harder"});
    assert_eq!((&found["levels"][0], &found["levels"][1]["plays"]), (&first, &Value::Null));
    // Ranks 3.5, 1.5, 3.5, 1.5 against 4, 1, 2, 3.
    assert_eq!(
        found["predictors"][0],
        json!({"of": "seconds", "column": "keys", "correlation": 0.4472, "levels": 4})
    );
}

#[test]
fn a_sweep_has_a_row_for_each_combination_with_the_figures_of_a_run() {
    let sandbox = Sandbox::new();
    let csv = sandbox
        .run("sweep --vary traps=0..10:5 --vary algorithm=prim,caves -n 400 --seed 6")
        .exits(0)
        .says("median")
        .stdout;
    assert_eq!(column(&csv, "traps"), ["0", "0", "5", "5", "10", "10"]);
    sandbox.run("generate --traps 10 --algorithm prim -n 400 --seed 6 -o run").ok();
    let summary = sandbox.json("run/summary.json");
    assert_close(&summary["solvable"]["share"], numbers(&csv, "solvable_share")[4]);
    assert_close(
        &summary["stats"]["numbers"]["difficulty"]["p75"],
        numbers(&csv, "difficulty_p75")[4],
    );

    let mixed = sandbox
        .run("sweep -n 20 --walls 30% --vary algorithm=prim,scatter --vary braid=0%..100%:50%")
        .ok();
    assert_eq!(column(&mixed, "braid")[..3], ["0%", "50%", "100%"]);
    sandbox.run("sweep --vary walls=1,2").exits(2).says("walls");
    sandbox.run("sweep --vary trap=1,2").exits(2).says("`traps`");
    assert_eq!(sandbox.run("sweep --vary traps=1,9999").exits(2).says("traps=9999").stdout, "");
}

#[test]
fn an_unclosed_quote_is_refused_with_its_line() {
    let (sandbox, table) =
        (Sandbox::new(), include_str!("../formats/cases/tables/unclosed-quote.csv"));
    // A later quote would close the cell, and lose only the rows between.
    for csv in [table.into(), table.replace("Attic", "\"Attic\""), table.replace("Roof", "\"Roof")]
    {
        sandbox.write("a.csv", csv).run("stats a.csv").exits(2).says("a.csv:3: a quote opens");
    }
    let long = format!("index,name,steps\n{}1,\"a,2\n", "0,Hall,10\n".repeat(5_000));
    sandbox.write("a.csv", long).run("stats a.csv").exits(2).says("a.csv:5002:");
    sandbox.write(
        "a.csv",
        table.replace("\"Cellar", "\"Cel\nlar \"\"2\"\"\"").replace("Roof", "5\" roof"),
    );
    assert_eq!(stats(&sandbox, "a.csv")["rows"], 4);
}

#[test]
fn the_table_tells_thousands_from_fractions_in_a_users_column() {
    let sandbox = Sandbox::new();
    let mean =
        |csv: &str| stats(sandbox.write("a.csv", csv), "a.csv")["numbers"]["plays"]["mean"].clone();
    assert_close(&mean(include_str!("../formats/cases/tables/thousands.csv")), 4714.0 / 3.0);
    assert_close(&mean("steps,plays\n1,\"1,234,567\"\n2,1.500\n"), 617_284.25);
    assert_close(&mean("steps;plays\n1;1,250\n2;0,75\n"), 1.0);
    assert_close(&mean("difficulty;plays\n1,5;1.250\n2,5;750\n"), 1000.0);
    assert_close(&mean("difficulty\tplays\n1.5\t1,250\n2.5\t750\n"), 1000.0);
    sandbox
        .write("a.csv", "steps;plays\n1;750\n2;1,250\n")
        .run("stats a.csv")
        .exits(2)
        .says("a.csv:3");
}

#[test]
fn an_attempt_that_two_downloads_hold_counts_once() {
    let sandbox = Sandbox::new();
    let id = "m0123456789abcdef";
    sandbox.write("stats.csv", format!("id,steps\n{id},5\n"));
    let file = |name: &str, header: &str, rows: &[&str]| {
        let rows = String::from_iter(rows.iter().map(|row| format!("{id},{row}\n")));
        sandbox.write(name, format!("id,outcome,steps,seconds,hints{header}\n{rows}"));
    };
    let (died, won) = ("died,1,0.5,0", "won,5,3.0,0");
    file("early.csv", "", &[died, died]);
    file("late.csv", "", &[died, died, won]);
    file("friend.csv", "", &[died, "won,7,9.0,0"]);
    file("named.csv", ",attempt", &["died,1,0.5,0,a1", "died,1,0.5,0,a2"]);
    file(
        "all.csv",
        ",attempt",
        &["died,1,0.5,0,", "died,1,0.5,0,", "died,1,0.5,0,a2", "won,5,3.0,0,a3"],
    );
    for (files, attempts, repeated) in [
        ("early.csv late.csv", 3, 2),
        ("late.csv early.csv friend.csv", 5, 2),
        ("named.csv all.csv early.csv", 5, 3),
    ] {
        let found = &stats(&sandbox, &format!("stats.csv --playtests {files}"))["playtests"];
        assert_eq!(
            [&found["levels"][0]["attempts"], &found["repeated_attempts"]],
            [attempts, repeated],
            "{files}"
        );
    }
}

#[test]
fn a_percentile_is_one_of_the_values() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.csv", "steps,plays,rate\n5,5,0.00001\n98001,980,0.00002\n500000,5000,0.00004\n");
    let found = &stats(&sandbox, "a.csv")["numbers"];
    assert_eq!(["steps", "plays", "rate"].map(|name| &found[name]["p50"]), [98_001.0, 980.0, 2e-5]);
    let shown = sandbox.run("stats a.csv").ok();
    for figure in ["98001", "980", "0.00002", "0.0000233"] {
        assert!(shown.split_whitespace().any(|word| word == figure), "{figure} in {shown}");
    }

    let recipe = "--terrain 30% --terrain-cost 900..5000 --seed 1 -n 300";
    sandbox.run(&format!("generate {recipe} --traps 0 -o run")).ok();
    let mut costs = present(&sandbox.read("run/stats.csv"), "cost");
    costs.sort_by(f64::total_cmp);
    let median = costs[costs.len().div_ceil(2) - 1];
    assert_eq!(sandbox.json("run/summary.json")["stats"]["numbers"]["cost"]["p50"], median);
    let swept = sandbox.run(&format!("sweep {recipe} --vary traps=0 --columns cost")).ok();
    assert_eq!(numbers(&swept, "cost_p50"), [median]);
    sandbox
        .run("report run -o -")
        .exits(0)
        .prints(&format!("cost ({} levels, median {median})", costs.len()));
}

#[test]
fn past_a_million_different_values_a_percentile_is_marked_and_has_no_false_digit() {
    let rows = (1..=1_000_100_u64).map(|n| format!("{}\n", 100_000_000 + 37 * n));
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", format!("cost\n{}", String::from_iter(rows)));
    // The median is 118,501,850.
    sandbox
        .run("stats a.csv")
        .exits(0)
        .prints("~118501800")
        .prints(" 137003700")
        .prints("~ marks an estimate");

    // So many groups leave each the least room. The first one's lower quartile is 100,046,250.
    let rows =
        (1..=5_300_u64).map(|n| format!("{},{}\n", n.saturating_sub(5_000), 100_000_000 + 37 * n));
    sandbox.write("a.csv", format!("keys,cost\n{}", String::from_iter(rows)));
    let found = &stats(&sandbox, "a.csv --group-by keys")["groups"]["0"]["numbers"]["cost"];
    assert_eq!((&found["p25"], &found["percentile_digits"]), (&json!(100_046_200.0), &json!(7)));
}

#[test]
fn a_users_column_in_a_pack_may_have_the_name_of_one_of_ours() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "SKD\n").run("pack --from a.txt --as-given -o pack").ok();
    let csv = sandbox.read("pack/stats.csv");
    let (header, row) = csv.trim().split_once('\n').unwrap();
    sandbox.write("pack/stats.csv", format!("{header},terrain,turns\n{row},swamp,2.125\n"));
    let found = stats(&sandbox, "pack");
    assert_eq!(found["counts"]["terrain"], json!({"swamp": 1}));
    assert_eq!(found["numbers"]["turns"]["p50"], 2.125);
    sandbox.run("report pack -o -").ok();
}
