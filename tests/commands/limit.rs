//! A level with more states than the search holds is undecided, and never unsolvable.

use keymaze::job::Context;
use keymaze::review::what_if;
use keymaze::{Level, Objective};
use serde_json::{Value, json};

use crate::support::sandbox::{Sandbox, column};

const LIMIT: &str = "limit of 2,000,000 states";

/// An open room with one arrow, and up to 16 keys spread over it.
fn room(keys: usize) -> String {
    let mut rows = [[b'.'; 12]; 12];
    for key in 0..keys {
        rows[1 + key / 4 * 3][1 + key % 4 * 3] = b'K';
    }
    rows[0][0] = b'S';
    rows[0][5] = b'>';
    rows[11][11] = b'D';
    let rows = rows.map(|row| String::from_utf8_lossy(&row).into_owned());
    format!("name: Room\nmechanics: arrows\n{}\n", rows.join("\n"))
}

fn with_a_batch() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("levels.txt", format!("{}\nS.D\n\nS#D\n", room(16)));
    sandbox
}

#[test]
fn solve_and_check_mark_it_and_go_on() {
    for command in ["solve", "check --what-if"] {
        let ran = with_a_batch().run(&format!("{command} levels.txt --json")).exits(2).says(LIMIT);
        let reports = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let verdicts: Value = reports.map(|it| json!([it["solvable"], it["reason"]])).collect();
        assert_eq!(verdicts, json!([[null, "limit"], [true, null], [false, "walls"]]));
    }
}

#[test]
fn repair_leaves_it_as_it_is() {
    let ran =
        with_a_batch().run("repair levels.txt").exits(2).says("Room in levels.txt is undecided");
    assert_eq!(ran.stdout, format!("{}\nS.D\n\nS.D\n\n", room(16)));
}

#[test]
fn it_is_no_part_of_the_solvable_share() {
    let sandbox = with_a_batch();
    let rows = sandbox.run("analyze levels.txt").says("left 1 level undecided").ok();
    assert_eq!(column(&rows, "solvable"), ["", "true", "false"]);
    assert_eq!(column(&rows, "reason"), ["limit", "", "walls"]);
    sandbox.pipe(&rows, "stats -").prints("solvable: 1 of 2").says("leaves out 1 undecided level");

    let ran = sandbox.run("filter levels.txt --where 'steps > 5'").exits(1);
    ran.says("1 were unsolvable").says("1 were undecided").says(LIMIT);
    assert_eq!(sandbox.run("analyze levels.txt --columns id,width").exits(0).stderr, "");
}

#[test]
fn a_pack_refuses_it_by_name() {
    let ran = with_a_batch().run("pack --from levels.txt --as-given -o pack").exits(2);
    assert!(!ran.says("Room is undecided").says(LIMIT).stderr.contains("unsolvable"));
}

#[test]
fn work_that_solves_a_level_over_and_over_has_a_lower_limit() {
    let level: Level = room(14).parse().unwrap();
    let error = what_if(&level, Objective::Shortest, &Context::new()).unwrap_err();
    assert!(error.to_string().contains("too many states for a what-if map"), "{error}");
    let ran = Sandbox::new().pipe(room(10), "evolve --from - --maximize steps").exits(2);
    ran.says("more than 50,000 states");
}

#[test]
fn it_makes_no_task() {
    let ran =
        with_a_batch().run("convert levels.txt --to tasks").says("left out 1 undecided level");
    assert_eq!(ran.ok().lines().count(), 2);
}
