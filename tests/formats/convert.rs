//! What `convert` writes, and what it leaves alone.

use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

const TWO: &str = "name: Hall\nS.K\n#.D\n\nindex: 9\ncosts: 0,0=300\nS#3\n.#D\n";

#[test]
fn json_has_one_shape_that_unity_can_load() {
    fn check(value: &Value) {
        match value {
            Value::Null => panic!("a null"),
            Value::Array(items) => {
                assert!(!items.iter().any(Value::is_array));
                items.iter().for_each(check);
            }
            Value::Object(members) => members.iter().for_each(|(key, value)| {
                assert!(key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'), "{key}");
                check(value);
            }),
            _ => {}
        }
    }
    let sandbox = Sandbox::new();
    let document: Value = sandbox.pipe(TWO, "convert - --to json").ok().parse().unwrap();
    check(&document);
    let levels = document["levels"].as_array().unwrap();
    assert_eq!((&document["format"], &document["version"]), (&json!("keymaze-levels"), &json!(1)));
    assert_eq!((&levels[0]["steps"], &levels[0]["route"]), (&json!(3), &json!("RRD")));
    assert_eq!(levels[1]["costs"], json!([{"x": 0, "y": 0, "cost": 300}]));
    assert_eq!(levels[1].get("steps"), None);
    let lines = sandbox.pipe(TWO, "convert - --to jsonl").ok();
    assert_eq!(&lines.lines().map(|line| line.parse().unwrap()).collect::<Vec<Value>>(), levels);
}

#[test]
fn arrays_hold_codes_costs_and_indices() {
    let sandbox = Sandbox::new();
    sandbox.pipe(TWO, "convert - --to npy -o out").exits(0).says("cannot hold a name");
    let files = sandbox.snapshot("out");
    assert!(String::from_utf8_lossy(&files["grids.npy"]).contains("'shape': (2, 2, 3)"));
    assert_eq!(files["grids.npy"][128..], [4, 0, 6, 1, 0, 5, 4, 1, 0, 0, 1, 5]);
    let costs = [1, 1, 1, 1, 1, 1, 300, 1, 3, 1, 1, 1];
    assert_eq!(files["costs.npy"][128..], costs.map(u16::to_le_bytes).concat());
    assert_eq!(files["indices.npy"][128..], [0, 9].map(u64::to_le_bytes).concat());
    sandbox.pipe("SD", "convert - --to npy -o out --force").exits(0);
    assert!(!sandbox.path("out/costs.npy").exists());
    sandbox.pipe("SD", "convert - --to npy -o named/x.npy").exits(0);
    assert_eq!(
        Vec::from_iter(sandbox.snapshot("named").into_keys()),
        ["x.ids.npy", "x.indices.npy", "x.npy"]
    );
    sandbox.pipe("SD\n\nS.D", "convert - --to npy -o mixed").exits(2).says("one size");
    assert!(!sandbox.path("mixed").exists());
}

#[test]
fn nothing_is_overwritten_unasked_and_an_input_never() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", TWO).write("b.json", "mine");
    sandbox.run("convert a.txt --to json -o b.json").exits(2).says("--force");
    assert_eq!(sandbox.read("b.json"), "mine");
    sandbox.run("convert a.txt --to text -o ./a.txt --force").exits(2).says("is an input too");
    sandbox.run("convert a.txt --to csv -o sheets").exits(0);
    sandbox.run("convert a.txt --to csv -o sheets").exits(2).says("--force");
    sandbox.run("convert sheets/001-hall.csv --to csv -o sheets/001-hall.csv --force").exits(2);
    sandbox.run("convert a.txt --to json -o b.json --force").exits(0);
    assert_eq!((sandbox.levels("a.txt"), sandbox.levels("b.json")), (TWO.into(), TWO.into()));
    sandbox.run("convert a.txt --to json -o a.txt/under").exits(3);
}

#[test]
fn a_format_that_needs_a_folder_says_so() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("S3\n#D", "convert - --to csv").ok(), "S,3\n#,D\n");
    assert_eq!(sandbox.pipe(TWO, "convert - --to csv").exits(2).says("name a folder").stdout, "");
    sandbox.pipe(TWO, "convert - --to unity").exits(2).says("name a folder");
    sandbox.pipe(TWO, "convert - --to tiled -o a.tmx").exits(2).says("name a folder");
    sandbox.pipe(TWO, "convert - --to json --like a.asset").exits(2).says("--to unity");
}

#[test]
fn a_name_steers_no_path_and_no_terminal() {
    let sandbox = Sandbox::new();
    let names = ["../../up", "/abs", "C:\\x", "..", "\u{1b}[2J", &"x".repeat(400)];
    sandbox.write("a.txt", names.map(|name| format!("name: {name}\nSD\n\n")).concat());
    sandbox.run("convert a.txt --to csv -o out").exits(0);
    let long = format!("006-{}.csv", "x".repeat(40));
    let files = ["001-up.csv", "002-abs.csv", "003-c-x.csv", "004-level.csv", "005-2j.csv", &long];
    assert_eq!(Vec::from_iter(sandbox.snapshot("out").into_keys()), files);
    sandbox.run("convert a.txt --to unity -o assets --name ../../NUL").exits(0);
    assert!(sandbox.path("assets/Keymaze/Packs/NUL-levels/NUL-levels-001.asset").is_file());
    assert!(!sandbox.run("convert a.txt --to text").ok().contains('\u{1b}'));
}
