//! The commands on levels with mechanics.

use keymaze::job::Context;
use keymaze::review::{Assessment, what_if};
use keymaze::search::{Improvement, VariantOptions, variants};
use keymaze::{Level, Objective, Solver};
use oracle::mechanics::{Model, Square};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::levels::for_all;
use crate::support::sandbox::{Sandbox, column};

const RINK: &str = "S~~~~/~~~#~/~D~~~/~~~~~";
const CROSSING: &str = "S.....D/###.###/###A###";
const HUNT: &str = "#..../D..S#/.#.#./#.M..";

/// The text of a level whose fields and rows are joined by `/`.
fn text(lines: &str) -> String {
    format!("mechanics: all\n{}\n\n", lines.replace('/', "\n"))
}

fn checked(lines: &str) -> Value {
    serde_json::from_str(&Sandbox::new().pipe(text(lines), "check - --json").stdout).unwrap()
}

/// Levels of 5x4, each of a few mechanics.
fn mixes() -> impl Strategy<Value = String> {
    let palettes = [
        "~~~~~~~~#^.",
        "....##<>av",
        ".....##fLLK",
        ".......###}A^",
        "..........####M",
        "~~~~...##>fL{rR",
    ];
    let grid = |palette: &'static str| prop::collection::vec(select(palette.as_bytes()), 20);
    let level = |(mut squares, start, door): (Vec<u8>, Index, Index)| {
        let start = start.index(20);
        squares[start] = b'S';
        squares[(start + 1 + door.index(19)) % 20] = b'D';
        let rows = squares.chunks(5).map(|row| String::from_utf8_lossy(row));
        text(&Vec::from_iter(rows).join("/"))
    };
    (select(palettes.to_vec()).prop_flat_map(grid), any::<Index>(), any::<Index>())
        .prop_map(level)
        .prop_filter("it is valid", |text| text.parse::<Level>().is_ok())
}

fn with_tile(model: &Model, squares: &[Square], tile: char) -> Model {
    model.changed(|square, old| if squares.contains(&square) { tile } else { old })
}

#[test]
fn what_if_agrees_with_trying_every_square() {
    for_all(120, (mixes(), select(&Objective::ALL[..])), |(text, objective)| {
        let model = Model::new(&text);
        let par = |model: &Model| {
            let (_, [steps, exposure, cost]) = model.analyse(1 << 20)?.best(objective.name())?;
            Some(match objective {
                Objective::Shortest => steps,
                Objective::Safest => exposure,
                _ => cost,
            })
        };
        let mut expected = Vec::new();
        for (symbols, tile) in [("#^", '.'), (".~<>avLR", '#')] {
            let after = |square| (square, par(&with_tile(&model, &[square], tile)));
            expected.extend(model.find(symbols).into_iter().map(after));
        }
        let before = par(&model);
        expected.retain(|&(_, after)| after != before);
        expected.sort_by_key(|&((x, y), _)| (y, x));

        let map = what_if(&text.parse().unwrap(), objective, &Context::new()).unwrap();
        let found = map.iter().map(|it| ((it.pos.x.into(), it.pos.y.into()), it.steps));
        assert_eq!(Vec::from_iter(found), expected, "\n{text}");
    });
}

#[test]
fn a_repair_is_as_small_as_trying_every_square_and_pair() {
    let is_unsolvable = |text: &String| Model::new(text).steps().is_none();
    for_all(100, mixes().prop_filter("it is unsolvable", is_unsolvable), |text| {
        let model = Model::new(&text);
        let fixes = |squares: &[Square]| with_tile(&model, squares, '.').steps().is_some();
        let squares = model.find("#^~<>avL{}AVM");
        let mut pairs = squares.iter().flat_map(|&a| squares.iter().map(move |&b| [a, b]));
        let fewest = if squares.iter().any(|&square| fixes(&[square])) {
            Some(1)
        } else {
            pairs.any(|pair| fixes(&pair)).then_some(2)
        };

        let ran = Sandbox::new().pipe(&text, "repair -");
        let repaired = Model::new(ran.stdout.trim_end());
        let changes = squares.iter().filter(|&&at| repaired.tile(at) != model.tile(at)).count();
        assert_eq!(ran.code == Some(0), repaired.steps().is_some(), "\n{text}");
        assert_eq!(Some(changes).filter(|changes| (1..=2).contains(changes)), fewest, "\n{text}");
    });
}

#[test]
fn an_unsolvable_level_says_why_in_its_own_terms() {
    let cases = [
        ("S~~~/#D##", "ice", json!(["it could be won if a slide stopped on the ice at (1,0)"])),
        ("S.>.K/D###.", "arrows", json!(["it could be won without the arrow at (2,0)"])),
        ("S..}..D", "patrols", json!(["it could be won without the patrol at (3,0)"])),
        ("S}}.D", "patrols", json!(["the patrols at (1,0) and (2,0) are in the way"])),
        ("S..M..D", "chasers", json!(["it could be won without the chaser at (3,0)"])),
        (
            "SfLLD/#####/f....",
            "locks",
            json!([
                "the level has 2 small keys for 2 locks, and 1 cannot be reached",
                "it could be won without the lock at (2,0) or (3,0)"
            ]),
        ),
        ("S~~#D", "walls", json!([])),
    ];
    for (level, reason, explanation) in cases {
        let found = checked(level);
        assert_eq!([&found["reason"], &found["explanation"]], [&json!(reason), &explanation]);
    }
    // The arrow keeps the player from the wall, which is to blame all the same.
    assert_eq!(checked("S<.#D")["blockers"], json!([[3, 0]]));
    assert_eq!(checked("keys-needed: 1/KS#K/###D")["cut_off"], json!([[3, 1]]));
    Sandbox::new().pipe(text(RINK), "check -").exits(1).prints("S~~~~   SXooo");
}

#[test]
fn each_note_is_right_with_mechanics_or_not_given() {
    let cases = [
        (CROSSING, json!([])),
        ("S>.D", json!([["idle_mechanic", [[1, 0]]]])),
        ("S.D/###/.}.", json!([["idle_mechanic", [[1, 2]]]])),
        // Par is the same without this arrow, but it dooms whoever takes it.
        ("DS>.", json!([])),
        ("D#S.D", json!([["idle_mechanic", [[0, 0]]]])),
        ("D.S..D", json!([])),
        // The nearer door is crossed while it is closed, and an arrow bars the way back to it.
        (
            "closed-door: passable/SD>KD",
            json!([
                ["door_rule_matters", []],
                ["idle_mechanic", [[2, 0]]],
                ["idle_mechanic", [[1, 0]]]
            ]),
        ),
        ("keys-needed: 1/DK.S..K", json!([])),
        ("S~K~D", json!([])),
    ];
    for (level, expected) in cases {
        let found = checked(level);
        let notes = found["notes"].as_array().unwrap().iter();
        let notes: Value = notes.map(|note| json!([note["kind"], note["squares"]])).collect();
        assert_eq!(notes, expected, "{level}");
    }
}

#[test]
fn check_counts_the_states() {
    let found = checked(HUNT);
    let counts = json!([found["states"], found["doomed"], found["best_routes"]]);
    assert_eq!(counts, json!([16, 0.313, 3]));
    assert_eq!(checked("S.D").get("states"), None);
}

#[test]
fn an_assessment_has_the_repair() {
    let draft = text(RINK).parse::<Level>().unwrap().to_draft();
    let assessment = Assessment::of(draft, Objective::Shortest, Solver::new());
    let Assessment::Unsolvable { repair, .. } = assessment else { panic!("{assessment:?}") };
    assert_eq!(repair.unwrap().cleared.len(), 1);
}

#[test]
fn what_solve_prints_reads_back_as_the_level() {
    let sandbox = Sandbox::new();
    let levels = ["S.~K~#/#~~~~D/..~~..", RINK, CROSSING, HUNT, "keys-needed: 1/D.S.K.K"];
    let levels = String::from_iter(levels.map(text));
    let solved =
        sandbox.pipe(&levels, "solve -").prints("route: RWRRRRR").prints("|S*+K+#|").stdout;
    let ids = |levels: &str| sandbox.pipe(levels, "analyze - --columns id").ok();
    assert_eq!(ids(&solved), ids(&levels));
    assert_eq!(sandbox.pipe(&solved, "solve -").stdout, solved);
}

#[test]
fn a_route_may_wait_and_may_be_caught() {
    let judge =
        |level, route| Sandbox::new().pipe(text(level), &format!("solve - --route {route}"));
    judge(CROSSING, "WRRRRRR").exits(0).prints("your route wins: 7 steps");
    judge(CROSSING, "RRRRRR").exits(1).prints("a patrol catches the player");
    judge("S~.D", "WRR").exits(1).prints("only a level with patrols or chasers allows waiting");
    judge("keys-needed: 1/D.S.K.K", "L").exits(1).prints("with 1 key missing");
}

#[test]
fn the_reasons_of_mechanics_are_listed_only_where_they_occur() {
    let sandbox = Sandbox::new();
    let reasons = |levels: &str| {
        let stats = sandbox.pipe(sandbox.pipe(levels, "analyze -").ok(), "stats - --json").ok();
        serde_json::from_str::<Value>(&stats).unwrap()["counts"]["reason"].take()
    };
    assert_eq!(reasons("S#D"), json!({"walls": 1, "hazards": 0, "door": 0, "gates": 0}));
    let with_ice = json!({"walls": 0, "hazards": 0, "door": 0, "gates": 0, "ice": 1});
    assert_eq!(reasons(&text(RINK)), with_ice);
    let sweep = sandbox.run("sweep --vary traps=0 -n 5 --columns reason").ok();
    assert!(sweep.contains("reason_gates_share,reason_levels"), "{sweep}");
}

#[test]
fn a_level_with_a_chaser_is_another_after_a_quarter_turn() {
    let sandbox = Sandbox::new();
    let tall = "S../.../..D/###/.M.";
    let mirrored = "..S/.../D../###/.M.";
    let turned = "S..#./...#M/..D#.";
    sandbox.write("levels.txt", String::from_iter([tall, mirrored, turned].map(text)));
    let unique = sandbox.run("filter levels.txt --unique").ok();
    assert_eq!(column(&sandbox.pipe(unique, "analyze -").ok(), "index"), ["0", "2"]);
    let pack = "pack --from levels.txt -n 2 --tolerance 50 --seed 1 -o pack";
    sandbox.run(pack).exits(0).says("slots 1 and 2, 100.0% apart");
}

#[test]
fn a_pack_of_them_is_revised_and_verified() {
    let sandbox = Sandbox::new();
    let spare_key = "keys-needed: 1/D.SK.K.K";
    sandbox.write("levels.txt", String::from_iter([CROSSING, HUNT, spare_key].map(text)));
    sandbox.write("more.txt", text("S~~K~~.D"));
    sandbox
        .run("pack --from levels.txt --as-given --columns all --export json,tiled -o pack")
        .exits(0);
    sandbox.run("pack --update pack --insert 2:more.txt").exits(0);
    sandbox.run("verify pack").exits(0);
    let mechanics = column(&sandbox.read("pack/stats.csv"), "mechanics");
    assert_eq!(mechanics, ["patrols", "ice", "chasers", ""]);

    sandbox.edit("pack/levels.txt", "keys-needed: 1", "keys-needed: 2");
    sandbox.run("verify pack").exits(1);
    sandbox.run("pack --update pack").exits(0).says("edited");
    sandbox.run("verify pack").exits(0);
    assert_eq!(column(&sandbox.read("pack/stats.csv"), "steps")[3], "8");
}

#[test]
fn ranking_by_a_column_that_is_empty_with_mechanics_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("hunt.txt", text(HUNT)).write("plain.txt", "S.D\n");
    let commands = [
        ("pack --from hunt.txt --by loops -n 1 -o a", 2),
        ("pack --from hunt.txt --by loops --as-given -o b", 2),
        ("pack --from hunt.txt plain.txt --by loops -n 1 -o c", 0),
        ("evolve --from hunt.txt --maximize loops", 2),
        ("filter hunt.txt plain.txt --sort loops", 0),
    ];
    for (command, code) in commands {
        sandbox.run(command).exits(code).says("`loops` is empty with");
    }
}

#[test]
fn searches_keep_a_level_solvable_and_keep_its_mechanics() {
    let evolve = "evolve --from - --maximize steps -n 1 --budget 2000 --seed 1";
    let evolved = Sandbox::new().pipe(text(HUNT), evolve).prints("mechanics: chasers").ok();
    assert!(Model::new(evolved.trim_end()).steps() > Some(7), "{evolved}");

    // The patrol's own corridor is out of reach, and is not walled up.
    let level = text("S.D^/####/.}..").parse().unwrap();
    let options = VariantOptions::new(Improvement::Tighter);
    let tighter = variants(&level, &options, &Context::new()).unwrap();
    assert_eq!(tighter[0].level.to_string(), "mechanics: patrols\nS.D.\n####\n.}..\n");
}
