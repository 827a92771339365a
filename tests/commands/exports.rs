//! What the exports of runs and packs record, and how those of version 1 carry on.
//!
//! The two stored folders were written by the first release, with every export that it had.

use serde_json::Value;

use crate::support::sandbox::{Sandbox, column};

const FOR_GAMES: &str = "json,jsonl,unity,tiled,tmj,ldtk";
const MAP: &str = "p/tiled/001-old-001.tmx";

/// With a stored campaign in `p` and a stored run in `r`.
fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .copy("tests/commands/stored-exports", "p")
        .copy("tests/commands/stored-exports-run", "r");
    sandbox
}

/// Each number that follows the word `trickiness` in the files below `path`, in their order.
fn recorded(sandbox: &Sandbox, path: &str) -> Vec<f64> {
    let mut files = sandbox.tree(path.split('/').next().unwrap());
    let within = path.split_once('/').unwrap().1;
    files.retain(|name, _| name.starts_with(within) && !name.ends_with(".cs"));
    let text = String::from_iter(files.values().map(|bytes| String::from_utf8_lossy(bytes)));
    // LDtk's definition of the field has an id, and no value.
    let values = text
        .split("\"trickiness\"")
        .skip(1)
        .filter(|it| !it.starts_with(r#","__type":"Float","uid""#));
    let number = |rest: &str| {
        let mut words = rest.split(|c: char| !c.is_ascii_digit() && c != '.');
        words.find(|word| !word.is_empty()).unwrap().parse().unwrap()
    };
    values.map(number).collect()
}

fn check_trickiness(sandbox: &Sandbox, folder: &str, expected: &[String]) {
    let expected = Vec::from_iter(expected.iter().map(|cell| cell.parse::<f64>().unwrap()));
    for export in ["unity", "tiled", "tmj", "ldtk", "levels.jsonl"] {
        assert_eq!(recorded(sandbox, &format!("{folder}/{export}")), expected, "{folder}/{export}");
    }
}

fn maps_of(world: &Value) -> Vec<&str> {
    let maps = world["maps"].as_array().unwrap();
    maps.iter().map(|map| &map["fileName"].as_str().unwrap()[..3]).collect()
}

#[test]
fn trickiness_reaches_every_export_for_games_and_is_no_field_when_read_back() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate --keep 3 --seed 1 --export {FOR_GAMES} -o r")).ok();
    sandbox.write("a.txt", "trickiness: mine\nmechanics: ice\nS~~#\n~~~~\n#~D~\n\nS..\n.#K\n..D\n");
    sandbox.run(&format!("pack --from a.txt --as-given --export {FOR_GAMES} -o p")).ok();
    let measured = column(&sandbox.run("analyze r --columns trickiness").ok(), "trickiness");
    check_trickiness(&sandbox, "r", &measured);
    assert_eq!(sandbox.json("r/summary.json")["trickiness_version"], 2);
    for folder in ["r", "p"] {
        sandbox.run(&format!("verify {folder}")).ok();
        let text = |path: &str| sandbox.run(&format!("convert {folder}/{path} --to text")).ok();
        for export in ["levels.json", "levels.jsonl", "unity", "tiled", "tmj", "ldtk"] {
            assert_eq!(text(export), text("levels.txt"), "{export}");
        }
    }
    let stated = format!("\"trickiness\": {}", measured[0]);
    sandbox.edit("r/levels.json", &stated, "\"trickiness\": 0.1").run("verify r").exits(1);
    assert!(!sandbox.pipe("S#D\n", "convert - --to tmj").ok().contains("trickiness"));
}

#[test]
fn exports_follow_the_packs_version_of_trickiness() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/commands/stored-tricky", "p");
    let update = |flags: &str| {
        sandbox.run(&format!("pack --update p {flags}")).ok();
        sandbox.run("verify p").ok();
        let stats = column(&sandbox.read("p/stats.csv"), "trickiness");
        check_trickiness(&sandbox, "p", &stats);
        stats
    };
    let before = update(&format!("--export {FOR_GAMES}"));
    sandbox.edit("p/config.toml", "trickiness-version = 1", "trickiness-version = 2");
    assert_ne!(update(""), before);
}

#[test]
fn stored_exports_verify_and_stay_as_they_are() {
    let sandbox = stored();
    let before = sandbox.tree("p");
    sandbox.run("pack --update p").ok();
    assert!(before.iter().all(|(name, bytes)| sandbox.tree("p")[name] == *bytes));
    for line in ["verify r", "verify p", "pack --update p --replace 2 --move 1:2", "verify p"] {
        sandbox.run(line).ok();
    }
    assert!(recorded(&sandbox, "p/").is_empty() && !sandbox.path("p/tiled/old.world").exists());

    // A forced run or pack has to know them for keymaze's own.
    let sandbox = stored();
    for (command, folder) in [("generate", "r"), ("pack", "p")] {
        sandbox.write("c.toml", sandbox.read(&format!("{folder}/config.toml")));
        sandbox.run(&format!("{command} --config c.toml -o {folder} --force")).ok();
    }
    assert_eq!([recorded(&sandbox, "r/tiled").len(), recorded(&sandbox, "p/tiled").len()], [2, 2]);
}

#[test]
fn an_export_that_is_asked_for_again_gets_the_latest_version_and_keeps_its_decoration() {
    let sandbox = stored();
    sandbox.edit(MAP, "</map>", "<imagelayer id=\"9\" name=\"Sky\"/></map>");
    let (decorated, project) = (sandbox.read(MAP), sandbox.read("p/ldtk/levels.ldtk"));
    sandbox.run("pack --update p --export tiled,tmj,unity").ok();
    assert_eq!([sandbox.read(MAP), sandbox.read("p/ldtk/levels.ldtk")], [decorated, project]);
    let counts = ["tiled", "tmj", "unity"].map(|it| recorded(&sandbox, &format!("p/{it}")).len());
    assert_eq!(counts, [1, 2, 2]);
    assert!(sandbox.path("p/unity/Keymaze/Scripts/KeymazePlayer.cs").exists());
    for line in ["verify p", "pack --update p --replace 2", "verify p"] {
        sandbox.run(line).ok();
    }
    sandbox.edit("p/pack.json", "\"version\": 2", "\"version\": 3");
    sandbox.run("verify p").exits(2).says("version 3 of exports");
}

#[test]
fn the_world_and_the_unity_pack_follow_the_packs_order_and_chapters() {
    let sandbox = stored();
    sandbox.run("pack --update p --export tmj,unity --extend 1").ok();
    sandbox.run("pack --update p --move 3:2").ok();
    assert_eq!(maps_of(&sandbox.json("p/tmj/old.world")), ["001", "003", "002"]);
    let chapters = "  chapters:\n  - title: \"Dawn\"\n    first: 0\n    count: 1\n  \
                    - title: \"Dusk\"\n    first: 1\n    count: 2\n";
    let asset = sandbox.read("p/unity/Keymaze/Packs/old/old.asset");
    let script = sandbox.read("p/unity/Keymaze/Scripts/KeymazeCampaign.cs.meta");
    assert!(asset.ends_with(chapters) && asset.contains(script.lines().nth(1).unwrap()), "{asset}");

    sandbox.edit("p/tmj/old.world", "\"x\":0", "\"x\":-640").run("verify p").ok();
    sandbox.edit("p/tmj/old.world", "003-old-003", "002-old-002").run("verify p").exits(1);
}

#[test]
fn keys_of_mechanics_are_not_taken_for_the_users_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "mechanics: ice\nS~~D\n").run("pack --from a.txt --as-given -o p").ok();
    sandbox.edit("p/pack.json", "{", "{\"mine\": 1,").run("pack --update p").ok();
    assert_eq!(sandbox.read("p/pack.json").matches("\"mechanics\"").count(), 1);
}
