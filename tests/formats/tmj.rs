//! Maps in Tiled's JSON as a game library takes them, and the world that lists them.

use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

const LEVEL: &str = "name: Hall\nmechanics: ice, patrols\ncosts: 1,0=3 0,1=40\nSr#^\n~R}D\n";

pub fn layer<'a>(map: &'a Value, name: &str) -> &'a Value {
    map["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == name).unwrap()
}

/// What the embedded tilesets say of a global ID.
pub fn tile<'a>(map: &'a Value, gid: &Value) -> &'a Value {
    let gid = gid.as_u64().unwrap();
    let first = |set: &Value| set["firstgid"].as_u64().unwrap();
    let set = map["tilesets"].as_array().unwrap().iter().rfind(|set| first(set) <= gid).unwrap();
    set["tiles"].as_array().unwrap().iter().find(|tile| tile["id"] == gid - first(set)).unwrap()
}

pub fn property<'a>(owner: &'a Value, name: &str) -> &'a Value {
    let mut properties = owner["properties"].as_array().into_iter().flatten();
    properties.find(|it| it["name"] == name).map_or(&Value::Null, |it| &it["value"])
}

#[test]
fn the_ground_is_tiles_the_pieces_are_objects_and_only_walls_collide() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", LEVEL).run("convert a.txt --to tmj -o maps").ok();
    let map = sandbox.json("maps/001-hall.tmj");
    let tiles = layer(&map, "Level")["data"].as_array().unwrap().iter().map(|gid| tile(&map, gid));
    let types = Value::from_iter(tiles.clone().map(|tile| tile["type"].clone()));
    assert_eq!(types, json!(["floor", "floor", "wall", "trap", "ice", "floor", "floor", "floor"]));
    assert!(tiles.clone().all(|it| (property(it, "collides") == true) == (it["type"] == "wall")));
    assert_eq!(property(tiles.clone().nth(1).unwrap(), "cost"), 3);
    assert_eq!(property(&layer(&map, "Costs")["objects"][0], "cost"), 40);

    let described = |it: &Value| {
        assert_eq!(tile(&map, &it["gid"])["type"], it["name"]);
        json!([it["type"], it["x"], it["y"], property(it, "colour"), property(it, "direction")])
    };
    assert_eq!(
        Value::from_iter(
            layer(&map, "Pieces")["objects"].as_array().unwrap().iter().map(described)
        ),
        json!([
            ["start", 0, 32, null, null],
            ["key", 32, 32, "red", null],
            ["gate", 32, 64, "red", null],
            ["patrol", 64, 64, null, "right"],
            ["door", 96, 64, null, null],
        ])
    );
    for set in map["tilesets"].as_array().unwrap() {
        assert!(sandbox.path("maps").join(set["image"].as_str().unwrap()).is_file());
    }
}

#[test]
fn one_level_goes_to_a_file_or_to_stdout_and_two_need_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", LEVEL).run("convert a.txt --to tmj -o one/hall.tmj").ok();
    let files = Vec::from_iter(sandbox.snapshot("one").into_keys());
    assert_eq!(files, ["hall.tmj", "keymaze-mechanics.png", "keymaze.png"]);
    assert_eq!(sandbox.run("convert a.txt --to tmj").ok(), sandbox.read("one/hall.tmj"));
    for output in ["", "-o two/hall.tmj"] {
        sandbox.run(&format!("convert a.txt a.txt --to tmj {output}")).exits(2).says("one level");
    }
    assert!(!sandbox.path("two/hall.tmj").exists());
}

#[test]
fn a_world_has_the_maps_in_rows_by_chapter_and_none_on_another() {
    let level = |chapter: &str, rows: &str| format!("chapter: {chapter}\n{rows}\n\n");
    let text = level("A", "S.\n..\n.D") + &level("A", "S..D") + &level("B", "SD").repeat(11);
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", text).run("convert a.txt --to tmj --name 'My game' -o maps").ok();
    let world = sandbox.json("maps/My-game.world");
    let maps = world["maps"].as_array().unwrap();
    let place =
        |at: usize| ["x", "y", "width", "height"].map(|key| maps[at][key].as_u64().unwrap() / 32);
    assert_eq!((&world["type"], maps.len()), (&json!("world"), 13));
    assert_eq!(
        [0, 1, 2, 11, 12].map(place),
        [[0, 0, 2, 3], [4, 0, 4, 1], [0, 5, 2, 1], [36, 5, 2, 1], [0, 8, 2, 1]]
    );
    assert_eq!(maps[12]["fileName"], "013-level.tmj");
}
