//! `check` and `repair`.

use oracle::Oracle;
use serde_json::{Value, json};

use crate::support::levels::{for_all, levels, small_sizes};
use crate::support::sandbox::Sandbox;

fn checked(level: &str, flags: &str) -> Value {
    serde_json::from_str(&Sandbox::new().pipe(level, &format!("check - --json {flags}")).stdout)
        .unwrap()
}

#[test]
fn an_unsolvable_level_shows_what_is_cut_off_and_by_what() {
    let level = "S.^.K\n..#..\n.D#..\n";
    let ran = Sandbox::new().pipe(level, "check -").exits(1);
    ran.prints("unsolvable (hazards)").prints("cut off: the key at (4,0)").prints("SoX.K");
    assert_eq!(checked(level, "")["blockers"], json!([[2, 0]]));
    assert_eq!(checked(level, "--origin bottom-left")["cut_off"], json!([[4, 2]]));
    assert_eq!(checked("S.G.gD", "")["cut_off"], json!([[4, 0], [5, 0]]));
}

#[test]
fn each_pointless_thing_gets_its_note_and_no_other() {
    let cases = [
        ("r#D\n.#R\nS..\n", json!([])),
        ("K#.\n.#.\nS.D\n", json!([["unreachable_floor", [[2, 0], [2, 1]]]])),
        ("S.K.D\n", json!([["key_on_the_way", [[2, 0]]]])),
        ("S.D\nG##\n", json!([["gate_without_key", [[0, 1]]]])),
        ("r.S.R.\n##...D\n", json!([["gate_avoidable", [[4, 0]]]])),
        ("r.SRR.\n###RRD\n", json!([])),
        ("S5D\n", json!([["idle_costs", []]])),
        ("S5D\n...\n", json!([])),
        ("SDK\n...\n", json!([["door_rule_matters", []]])),
    ];
    for (level, expected) in cases {
        let found = checked(level, "");
        let notes = found["notes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|note| json!([note["kind"], note["squares"]]));
        assert_eq!(notes.collect::<Value>(), expected, "\n{level}");
    }
}

#[test]
fn every_level_is_reported_and_listed_at_the_end() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S.D\n").write("b.txt", "S..\n.D\n").write("c.txt", "S#D\n");
    let text = sandbox.run("check a.txt b.txt c.txt").exits(2).stdout;
    let verdicts: Vec<_> =
        text.lines().rev().take(3).map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(verdicts, ["unsolvable", "invalid", "solvable"]);
    sandbox.run("check a.txt b.txt --skip-invalid").exits(0).prints("b.txt:2");
}

#[test]
fn what_if_agrees_with_trying_every_square() {
    for_all(60, levels(small_sizes(), 3), |level| {
        let oracle = Oracle::new(&level.to_string());
        let change = |square: usize| {
            let opened = b"#^E".contains(&oracle.tiles[square]);
            (!b"SDKrgbyp".contains(&oracle.tiles[square])).then_some(())?;
            let changed = |at, tile| if at != square { tile } else { b"#."[usize::from(opened)] };
            let steps = oracle.changed(oracle.door_passable, changed).steps();
            let (pos, change) = (
                [square % oracle.width, square / oracle.width],
                if opened { "opened" } else { "blocked" },
            );
            (steps != oracle.steps())
                .then(|| json!({"square": pos, "change": change, "steps": steps}))
        };
        let expected: Value = (0..oracle.tiles.len()).filter_map(change).collect();
        assert_eq!(checked(&level.to_string(), "--what-if")["what_if"], expected, "\n{level}");
    });
    let large = format!("S{}D\n{}", ".".repeat(127), format!("{}\n", ".".repeat(129)).repeat(127));
    Sandbox::new().pipe(large, "check - --what-if").exits(2).says("16,384");
}

#[test]
fn repair_mends_what_it_can_and_loses_nothing() {
    let ran = Sandbox::new()
        .pipe("name: Fine\nS.D\n\nname: Walled\nS#K^D\n\nname: Locked\nSRD\n", "repair -")
        .exits(1);
    assert_eq!(ran.stdout, "name: Fine\nS.D\n\nname: Walled\nS.K.D\n\nname: Locked\nSRD\n\n");
    ran.says("2 changes, the fewest possible: cleared the wall at (1,0) and the trap at (3,0)")
        .says("Locked in");
    Sandbox::new().pipe("SKKKKKK##D", "repair -").exits(0).says("may not be the fewest");
}
