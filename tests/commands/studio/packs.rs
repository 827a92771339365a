//! The studio and the command line on the same pack.

use serde_json::{Value, json};

use super::{Studio, drawing, rows};

impl Studio {
    pub(super) fn pack(&self) -> Value {
        self.ok("pack/open", json!({"path": "world"}))
    }

    pub(super) fn edit(&self, edit: Value) -> Value {
        self.ok("pack/edit", json!({"path": "world", "stamp": self.pack()["stamp"], "edit": edit}))
    }

    fn save_slot(&self, slot: &Value, rows: &str) -> Value {
        let mut drawing = slot["level"]["drawing"].clone();
        drawing["rows"] = Vec::from_iter(rows.lines()).into();
        let origin = json!({"path": "world", "isPack": true, "bookmark": slot["bookmark"]});
        self.call("level/save", json!({"drawing": drawing, "origin": origin}))
    }
}

#[test]
fn the_same_edits_give_the_same_files_as_the_command() {
    let studio = Studio::start();
    let form = json!({"path": "world", "count": "6", "range": "20..50", "curve": "waves", "seed": "1", "recipe": {"settings": [["preset", "swamp"]]}, "objective": "cheapest"});
    studio.ok("pack/create", form);
    studio.sandbox.run("pack -q -n 6 --range 20..50 --curve waves --seed 1 --preset swamp --objective cheapest -o world").ok();
    for (edit, flags) in [
        (json!({"kind": "export", "format": "json"}), "--export json"),
        (json!({"kind": "move", "from": 5, "to": 2}), "--move 5:2"),
        (json!({"kind": "remove", "slot": 3}), "--remove 3"),
        (json!({"kind": "extend", "count": "2"}), "--extend 2"),
        (
            json!({"kind": "insert", "slot": 1, "drawing": drawing("S.K.D")}),
            "--insert 1:game/hall.txt",
        ),
    ] {
        studio.edit(edit);
        studio.sandbox.run(&format!("pack -q --update world {flags}")).ok();
        assert_eq!(
            studio.sandbox.snapshot("game/world"),
            studio.sandbox.snapshot("world"),
            "{flags}"
        );
    }
}

#[test]
fn a_pack_is_shown_by_the_trickiness_that_it_keeps() {
    let studio = Studio::start();
    studio.sandbox.copy("tests/commands/stored-tricky", "game/world");
    let pack = studio.pack();
    assert_eq!([&pack["byHand"], &pack["slots"][0]["value"]], [&json!([]), &json!(30.0)]);
    let candidates = studio.ok("pack/candidates", json!({"path": "world", "slot": 2}));
    for shown in [&pack["slots"], &candidates].into_iter().flat_map(|all| all.as_array().unwrap()) {
        assert_eq!(shown["level"]["trickiness"], shown["value"]);
    }
}

#[test]
fn any_candidate_keeps_the_pack_sound_and_takes_over_its_slots_files() {
    let studio = Studio::start();
    studio
        .sandbox
        .run("pack -q -n 5 --seed 1 --where 'keys >= 2' --export tiled -o game/world")
        .ok();
    let (before, files) = (studio.pack(), studio.sandbox.snapshot("game/world/tiled"));
    let candidates = studio.ok("pack/candidates", json!({"path": "world", "slot": 3}));
    assert_eq!(studio.pack(), before);
    assert_eq!(candidates.as_array().unwrap().len(), 6);
    for candidate in candidates.as_array().unwrap() {
        let after = studio
            .edit(json!({"kind": "replace", "slot": 3, "drawing": candidate["level"]["drawing"]}));
        assert_eq!(
            (rows(&after["slots"][2]["level"]), &after["remarks"]),
            (rows(&candidate["level"]), &json!([]))
        );
        studio.sandbox.run("verify game/world").ok();
    }
    assert!(studio.sandbox.snapshot("game/world/tiled").keys().eq(files.keys()));
    assert!(
        studio.sandbox.read("game/world/avoided.txt").contains(&rows(&before["slots"][2]["level"]))
    );
}

#[test]
fn a_saved_level_follows_its_slot_and_never_covers_someone_elses_change() {
    let studio = Studio::start();
    let sandbox = &studio.sandbox;
    sandbox.run("pack -q -n 4 --seed 1 --export tiled -o game/world").ok();
    let opened = studio.pack();
    sandbox.run("pack -q --update game/world --move 1:4 --replace 2").ok();
    let stale =
        json!({"path": "world", "stamp": opened["stamp"], "edit": {"kind": "remove", "slot": 1}});
    studio.refuses("pack/edit", stale, "changed on disk");

    assert_eq!(studio.save_slot(&opened["slots"][1], "S.D")["result"]["outcome"], "overtaken");
    assert!(
        studio.save_slot(&opened["slots"][0], "S#D")["error"]["message"]
            .as_str()
            .unwrap()
            .contains("unsolvable")
    );
    let saved = studio.save_slot(&opened["slots"][0], "S.K.D")["result"].clone();
    assert!(saved["remarks"][0].as_str().unwrap().contains("slot 4 is now at"), "{saved}");
    assert!(
        sandbox
            .run("convert game/world/tiled/001-world-001.tmx --to text")
            .ok()
            .ends_with("S.K.D\n")
    );
    sandbox.run("verify game/world").ok();

    let painted = sandbox.read("game/world/tiled/001-world-001.tmx") + "<!-- mine -->";
    sandbox.write("game/world/tiled/001-world-001.tmx", &painted);
    let asked = studio.save_slot(&studio.pack()["slots"][3], "S..D")["result"].clone();
    assert_eq!(
        asked["files"],
        json!(["world/stats.csv", "world/tiled/001-world-001.tmx", "world/tiled/world.world"])
    );
    assert_eq!(sandbox.read("game/world/tiled/001-world-001.tmx"), painted);
}

#[test]
fn edits_by_hand_are_shown_and_a_broken_level_can_be_fixed() {
    let studio = Studio::start();
    studio.ok("pack/create", json!({"path": "world", "first": drawing("S.K.D")}));
    studio.sandbox.run("verify game/world").ok();
    let text = studio.sandbox.read("game/world/levels.txt");
    studio.sandbox.write("game/world/levels.txt", text.replace("S.K.D", "S#K.D"));
    let pack = studio.pack();
    assert!(
        pack["byHand"].to_string().contains("unsolvable")
            && rows(&pack["slots"][0]["level"]) == "S#K.D\n"
    );
    assert!(studio.ok("pack/verify", json!({"path": "world"}))["count"].as_u64() > Some(0));
    studio.refuses(
        "pack/edit",
        json!({"path": "world", "edit": {"kind": "accept"}}),
        "fix or replace",
    );
    assert_eq!(studio.save_slot(&pack["slots"][0], "S.KD")["result"]["outcome"], "done");
    studio.sandbox.run("verify game/world").ok();
}

#[test]
fn the_packs_of_the_first_release_open_whole_and_an_empty_slot_can_be_filled() {
    let studio = Studio::start();
    let stored =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/stored-incomplete");
    for name in ["config.toml", "levels.txt", "pack.json", "stats.csv"] {
        studio
            .sandbox
            .write(&format!("game/world/{name}"), std::fs::read(stored.join(name)).unwrap());
    }
    let pack = studio.pack();
    assert!(
        pack["slots"][1]["level"].is_null()
            && pack["slots"][2]["level"].is_object()
            && pack["byHand"] == json!([])
    );
    let filled = studio.edit(json!({"kind": "replace", "slot": 2, "drawing": drawing("S.K.D")}));
    assert_eq!(rows(&filled["slots"][1]["level"]), "S.K.D\n");
}

#[test]
fn a_pack_that_begins_with_one_level_keeps_its_recipe_and_its_objective() {
    let studio = Studio::start();
    let recipe = json!({"settings": [["preset", "swamp"], ["size", "11x7"]]});
    let first = drawing("S99KD\n.....");
    studio.ok("pack/create", json!({"path": "world", "first": first, "recipe": recipe, "objective": "cheapest", "by": "steps"}));
    let pack = studio.edit(json!({"kind": "extend", "count": "1", "range": "20..20"}));
    assert_eq!(pack["slots"][0]["level"]["par"], 6);
    let candidates = studio.ok("pack/candidates", json!({"path": "world", "slot": 2}));
    for shown in [&pack["slots"][1]["level"], &candidates[0]["level"]] {
        let grid = rows(shown);
        assert_eq!((grid.lines().count(), grid.len()), (7, 7 * 12));
        assert_eq!(shown["par"].as_u64(), oracle::Oracle::new(&grid).least_cost());
    }
    studio.sandbox.run("verify game/world").ok();
}

#[test]
fn the_question_before_a_forced_edit_names_every_file_that_would_go() {
    let studio = Studio::start();
    studio.sandbox.run("pack -q -n 3 --seed 1 --export text -o game/world").ok();
    let files = ["world/text/001-world-001.txt", "world/text/003-world-003.txt"];
    for file in files {
        studio.sandbox.edit(&format!("game/{file}"), "..", "##");
    }
    for file in files {
        studio.refuses("pack/edit", json!({"path": "world", "edit": {"kind": "accept"}}), file);
    }
}
