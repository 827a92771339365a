//! Drawings with mechanics: what is said of them, and what is kept of them.

use serde_json::{Value, json};

use super::{Studio, drawing, rows};

impl Studio {
    fn ask(&self, route: &str, rows: &str) -> Value {
        self.ok(route, json!({"drawing": drawing(rows)}))
    }

    fn first_level_of(&self, path: &str) -> Value {
        self.ok("files/open", json!({"path": path}))["items"][0].clone()
    }

    fn save_over(&self, path: &str, change: impl Fn(&mut Value)) -> String {
        let item = self.first_level_of(path);
        let mut drawing = item["level"]["drawing"].clone();
        change(&mut drawing);
        let origin = json!({"path": path, "isPack": false, "bookmark": item["bookmark"]});
        let saved = self.ok("level/save", json!({"drawing": drawing, "origin": origin}));
        assert_eq!(saved["outcome"], "done", "{saved}");
        self.sandbox.read(&format!("game/{path}"))
    }
}

#[test]
fn the_verdict_leaves_the_review_for_later_unless_the_level_is_plain() {
    let studio = Studio::start();
    let patrolled = "S.....D\n###.###\n###A###";
    let verdict = studio.ask("level/assess", patrolled);
    assert_eq!(verdict["par"], 7);
    assert!(verdict["card"]["route"].as_str().unwrap().contains('W'));
    assert_eq!(verdict.get("review"), None);
    let counts = json!({"states": 22, "doomed": 0.0, "bestRoutes": 3});
    assert_eq!(studio.ask("level/review", patrolled)["counts"], counts);

    let plain = studio.ask("level/assess", "S#D");
    assert_eq!(plain["review"]["stuck"]["blockers"], json!([1]));
    assert_eq!(plain["repair"]["squares"], json!([1]));
}

#[test]
fn an_unsolvable_level_blames_its_mechanic() {
    let studio = Studio::start();
    for (rows, words) in [
        ("S~~~~\n~~~#~\n~D~~~\n~~~~~", "slide"),
        ("S.>.K\nD###.", "arrows"),
        ("SfLK\nL###\n..LD", "small keys"),
        ("S..}..D", "patrol"),
        ("S..M..D", "chaser"),
    ] {
        let verdict = studio.ask("level/assess", rows);
        assert_eq!(verdict["state"], "unsolvable", "{rows}");
        assert!(verdict["reason"].as_str().unwrap().contains(words), "{verdict}");
        assert_eq!(verdict.get("repair"), None);
    }
    assert_eq!(
        studio.ask("level/repair", "S..}..D")["things"],
        json!(["the right patrol at (3,0)"])
    );
}

#[test]
fn a_level_past_the_limit_is_never_called_unsolvable() {
    let studio = Studio::start();
    let floor = format!("{}\n", ".".repeat(32)).repeat(15);
    let grid =
        format!("S~{}\n{floor}{}\n{floor}{}D\n", ".".repeat(30), "K.".repeat(16), ".".repeat(31));
    let verdict = studio.ask("level/assess", &grid);
    assert_eq!(verdict["state"], "undecided");
    assert!(verdict["reason"].as_str().unwrap().contains("2,000,000 states"));
    studio.sandbox.write("game/vast.txt", format!("mechanics: ice\n{grid}"));
    assert_eq!(studio.first_level_of("vast.txt")["level"]["isUndecided"], true);
}

#[test]
fn several_doors_or_keys_of_a_colour_need_their_setting() {
    let studio = Studio::start();
    let assess = |drawing: Value| studio.ok("level/assess", json!({"drawing": drawing}));
    let lack = |rows| studio.ask("level/assess", rows)["lacks"][0]["message"].to_string();
    assert!(lack("D.S..D").contains("`Doors`"));
    assert_eq!(assess(json!({"rows": ["D.S..D"], "allowsExits": true}))["par"], 2);
    assert!(lack("r.SrD").contains("`The door needs`"));
    assert_eq!(assess(json!({"rows": ["r.SrD"], "keysNeeded": 1}))["par"], 2);
    let too_fast = json!({"drawing": {"rows": ["SD.M"], "chaserSpeed": 3}});
    studio.refuses("level/assess", too_fast, "write 1 or 2");
}

#[test]
fn the_field_mechanics_follows_the_drawing_and_the_other_rules_stay() {
    let studio = Studio::start();
    let text = "mechanics: chasers, exits\nkeys-needed: 1\nchaser-speed: 1\nDKSKD#M\n";
    studio.sandbox.write("game/a.txt", text);
    assert_eq!(studio.save_over("a.txt", |_| {}), text);
    assert_eq!(
        studio.save_over("a.txt", |drawing| drawing["rows"] = json!(["DKSK~#M"])),
        "mechanics: ice, chasers\nkeys-needed: 1\nchaser-speed: 1\nDKSK~#M\n"
    );

    let draw = |row: &'static str| studio.save_over("hall.txt", |it| it["rows"] = json!([row]));
    assert_eq!(draw("SfKLD"), "mechanics: locks\nSfKLD\n");
    assert_eq!(draw("S.K.D"), "S.K.D\n");

    studio.sandbox.write("game/b.txt", "mechanics: ice\nS.D\n");
    let declared = studio.save_over("b.txt", |drawing| drawing["rows"] = json!(["SKD"]));
    assert_eq!(declared, "mechanics: ice\nSKD\n");
}

#[test]
fn a_turn_takes_arrows_patrols_costs_and_pins_along() {
    let studio = Studio::start();
    let drawing =
        json!({"rows": ["S>}", "a.."], "hiddenCosts": [[0, 20]], "name": "Mine", "keysNeeded": 0});
    for (turn, grid, start, pinned) in [
        ("mirror", "{<S\n..a\n", 2, 3),
        ("flip", "v..\nS>}\n", 3, 2),
        ("rotate", ">S\n.v\n.V\n", 1, 4),
    ] {
        let turned =
            studio.ok("level/turn", json!({"drawing": drawing, "turn": turn, "locked": [5]}));
        assert_eq!(rows(&turned), grid, "{turn}");
        assert_eq!(turned["locked"], json!([pinned]), "{turn}");
        assert_eq!(turned["drawing"]["hiddenCosts"], json!([[start, 20]]), "{turn}");
        assert_eq!(turned["drawing"]["name"], "Mine");
        assert_eq!(turned["drawing"]["keysNeeded"], 0);
    }
}

#[test]
fn undeclared_pieces_are_read_by_the_fix_that_their_error_offers() {
    let studio = Studio::start();
    studio.sandbox.write("game/rink.txt", "S~~D\n");
    let fixes = studio.first_level_of("rink.txt")["problem"]["fixes"].clone();
    let fix = fixes.as_array().unwrap().iter().find(|fix| fix["option"] == "mechanics").unwrap();
    let opened = studio
        .ok("files/open", json!({"path": "rink.txt", "reading": {"mechanics": fix["value"]}}));
    assert_eq!(opened["items"][0]["level"]["route"], "R");
}

#[test]
fn a_pack_keeps_a_level_with_its_mechanics() {
    let studio = Studio::start();
    studio.sandbox.run("pack -q -n 2 --seed 1 -o game/world").ok();
    let drawing = json!({"rows": ["S~K~.D#M", "K#######"], "keysNeeded": 1, "chaserSpeed": 1});
    studio.edit(json!({"kind": "insert", "slot": 1, "drawing": drawing}));
    let level = &studio.pack()["slots"][0]["level"];
    assert_eq!(level["mechanics"], json!(["ice", "chasers"]));
    assert_eq!(level["route"], "RR");
    for rule in ["keysNeeded", "chaserSpeed"] {
        assert_eq!(level["drawing"][rule], 1, "{rule}");
    }
    studio.sandbox.run("verify game/world").ok();
}
