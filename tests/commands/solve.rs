//! `solve`.

use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

const MARSH: &str = "name: Marsh\nS9K.\n....\n^#.D\n";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_has_every_key_and_null_where_one_does_not_apply() {
    let ran = Sandbox::new().pipe(format!("{MARSH}\nS#D\n"), "solve - --json").exits(1);
    let solved = json!({"name": "Marsh", "solvable": true, "reason": null, "steps": 5, "exposure": 0, "cost": 13,
        "route": objects(&ran.stdout)[0]["route"], "key_order": [[2, 0]]});
    let walled = json!({"name": null, "solvable": false, "reason": "walls", "steps": null, "exposure": null,
        "cost": null, "route": null, "key_order": null});
    assert!(solved["route"].as_str().unwrap().starts_with("RR"));
    assert_eq!(objects(&ran.stdout), [solved, walled]);
}

#[test]
fn the_drawing_reads_back_as_the_level_and_mentions_a_cheaper_route() {
    let sandbox = Sandbox::new();
    let drawn = sandbox
        .pipe(MARSH, "solve -")
        .exits(0)
        .prints("*")
        .prints("a cheaper route exists: 7 steps")
        .stdout;
    assert_eq!(keymaze::format::parse_level(&drawn).unwrap().to_string(), MARSH);
    assert!(drawn.is_ascii() && !drawn.contains('\u{1b}'));
    assert!(!sandbox.pipe("S.KD", "solve -").ok().contains("cheaper"));
}

#[test]
fn compare_shows_three_objectives() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe(MARSH, "solve - --compare")
        .exits(0)
        .prints("cost     13   cost     7   cost     13");
    let costs = objects(&sandbox.pipe(MARSH, "solve - --compare --json").ok());
    assert_eq!((&costs[1]["objective"], &costs[1]["cost"]), (&json!("cheapest"), &json!(7)));
}

#[test]
fn a_users_route_is_judged() {
    let judge = |route: &str| Sandbox::new().pipe(MARSH, &format!("solve - --route {route}"));
    judge("rrddr").exits(0).prints("nothing is better");
    judge("DRRUDDR").exits(0).prints("excess: +2 steps, +1 exposure, -6 cost");
    judge("DD").exits(1).prints("illegal at move 2 (D from 0,1): it steps on a deadly trap");
    judge("DRRRD").exits(1).prints("move 5").prints("the door is closed");
    judge("RRDDRU").exits(1).prints("already won");
    judge("R").exits(1).prints("does not win").prints("1 key missing");
    judge("RX").exits(2).says("move 2");
    assert_eq!(objects(&judge("U --json").exits(1).stdout)[0]["attempt"]["bad_move"], 1);
}

#[test]
fn an_invalid_level_is_never_called_unsolvable() {
    let mistakes = [
        ("S..\n.D\n", ":2:"),
        ("S.%D\n", ":1:3"),
        ("..KD\n", "no start"),
        ("S.DD\n", "more than one door"),
    ];
    for (text, place) in mistakes {
        for command in ["solve", "analyze", "filter", "repair"] {
            let ran = Sandbox::new().pipe(text, &format!("{command} -")).exits(2).says(place);
            assert!(!ran.stdout.contains("unsolvable") && !ran.stdout.contains("false"));
        }
    }
}

#[test]
fn the_door_rule_can_be_overridden() {
    Sandbox::new().pipe("SDK", "solve -").exits(1).prints("unsolvable (door)");
    Sandbox::new().pipe("SDK", "solve - --closed-door passable").exits(0).prints("route: RRL");
}

#[test]
fn what_needs_a_terminal_says_so() {
    for line in ["solve - --animate", "play -"] {
        Sandbox::new().pipe(MARSH, line).exits(2).says("needs a terminal");
    }
}
