//! Attempts from a game to a file, and from there to `stats`.

use std::time::Duration;

use keymaze::play::{Game, Record};
use keymaze::stats::Attempt;
use keymaze::{Route, Solver};
use serde_json::{Value, json};

use crate::stats::stats;
use crate::support::sandbox::Sandbox;

/// Straight across is 2 steps and costs 10. The way round is 4 steps and costs 4.
const SWAMP: &str = "objective: cheapest\nS9D\n...\n";

fn record(sandbox: &Sandbox, file: &str, routes: &[&str]) {
    let mut record = Record::open(&sandbox.path(file), &[]).unwrap();
    for route in routes {
        let mut game = Game::new(SWAMP.parse().unwrap(), Solver::new());
        route.parse::<Route>().unwrap().moves().iter().for_each(|&way| game.step(way).unwrap());
        record.add(&Attempt::of(&game, Duration::from_secs(3))).unwrap();
    }
}

fn played(sandbox: &Sandbox, flags: &str) -> Value {
    let level = &stats(sandbox, flags)["playtests"]["levels"][0];
    json!([level["attempts"], level["objective"], level["excess"], level["excess_steps"]])
}

fn swamp() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("stats.csv", sandbox.pipe(SWAMP, "analyze -").ok());
    (sandbox, SWAMP.parse::<keymaze::Level>().unwrap().id().to_string())
}

#[test]
fn a_win_is_held_against_the_par_of_its_own_objective() {
    let (sandbox, id) = swamp();
    record(&sandbox, "round.csv", &["DRRU"]);
    record(&sandbox, "across.csv", &["RR"]);
    assert_eq!(
        played(&sandbox, "stats.csv --playtests round.csv"),
        json!([1, "cheapest", 0.0, null])
    );
    assert_eq!(
        played(&sandbox, "stats.csv --playtests across.csv"),
        json!([1, "cheapest", 6.0, null])
    );

    // Steps alone say nothing of a cost, and a pack knows its objective.
    sandbox.write("swamp.txt", SWAMP);
    sandbox.run("pack --from swamp.txt --as-given --objective cheapest -o pack").ok();
    sandbox.write("old.csv", format!("id,outcome,steps,seconds,hints\n{id},won,4,3.0,0\n"));
    assert_eq!(played(&sandbox, "pack --playtests old.csv"), json!([1, "cheapest", null, null]));
    assert_eq!(
        played(&sandbox, "pack --playtests old.csv across.csv"),
        json!([2, "cheapest", 6.0, null])
    );
}

#[test]
fn two_players_who_did_the_same_both_count() {
    let (sandbox, _) = swamp();
    record(&sandbox, "ann.csv", &["RR"]);
    record(&sandbox, "bo.csv", &["RR", "RR"]);
    assert_eq!(played(&sandbox, "stats.csv --playtests ann.csv bo.csv ann.csv")[0], 3);
}

#[test]
fn a_file_of_the_last_release_gains_columns_and_loses_nothing() {
    let (sandbox, id) = swamp();
    let (header, row) =
        ("\u{feff}id,outcome,steps,seconds,hints,\"who, where\"", format!("{id},died,1,0.5,0,Ann"));
    sandbox.write("old.csv", format!("{header}\r\n{row}"));
    record(&sandbox, "old.csv", &["RR"]);
    record(&sandbox, "old.csv", &["D"]);
    let text = sandbox.read("old.csv");
    let lines = Vec::from_iter(text.lines());
    assert_eq!(lines[..2], [format!("{header},attempt,objective,over_par"), row]);
    assert!(
        lines[2].starts_with(&format!("{id},won,2,3.0,0,,a")) && lines[2].ends_with(",cheapest,6")
    );
    assert_eq!(
        played(&sandbox, "stats.csv --playtests old.csv"),
        json!([3, "cheapest", 6.0, null])
    );
}
