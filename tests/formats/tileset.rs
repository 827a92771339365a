//! Maps that are drawn with a user's own tileset.

use serde_json::json;

use crate::support::sandbox::Sandbox;
use crate::tmj::{layer, property, tile};

const LEVEL: &str = "name: Hall\nmechanics: arrows, patrols\ncosts: 4,0=3\nSr#<K\n5R}>v\n{Aa.D\n";

const SHEET: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" name="007" tilewidth="16" tileheight="24" spacing="1" tilecount="16" columns="4" objectalignment="center">
 <tileoffset x="3" y="-20"/>
 <image source="../pictures/my &amp; tiles.png" trans="ff00ff" width="67" height="99"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1" class="Wall">
  <objectgroup id="2"><object id="1" x="0" y="0.5"><polygon points="0,0 16,0 8,4"/></object></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation>
 </tile>
 <tile id="2" type="Ground"><properties><property name="sound" value="7"/></properties></tile>
 <tile id="3" type="Player"/>
 <tile id="4" type="Exit"/>
 <tile id="5" type="key"/>
 <tile id="6" type="key"><properties><property name="color" type="color" value="#ffff0000"/></properties></tile>
 <tile id="7" type="red-gate"/>
 <tile id="8" type="arrow"><properties><property name="direction" value="north"/></properties></tile>
 <tile id="9" type="patrol"/>
 <tile id="10" type="gate"/>
</tileset>
"##;

/// With the level in `a.txt` and the sheet in `art/set.tsx`.
fn with_sheet() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", LEVEL).write("art/set.tsx", SHEET);
    sandbox.write("pictures/my & tiles.png", "pixels");
    sandbox
}

#[test]
fn maps_refer_to_the_tileset_where_it_lies_and_read_back() {
    let sandbox = with_sheet();
    for format in ["tiled", "tmj"] {
        let folder = format!("game/{format}");
        sandbox.run(&format!("convert a.txt --to {format} --tileset art/set.tsx -o {folder}")).ok();
        assert_eq!(sandbox.levels(&folder), sandbox.levels("a.txt"), "{format}");
        assert_eq!(sandbox.snapshot(&folder).len(), 2, "a map and a world");
    }
    assert!(sandbox.read("game/tiled/001-hall.tmx").contains(r#"source="../../art/set.tsx""#));

    let map = sandbox.json("game/tmj/001-hall.tmj");
    let set = &map["tilesets"][0];
    assert_eq!(json!([map["tilewidth"], map["tileheight"]]), json!([16, 24]));
    assert_eq!(
        json!([set["name"], set["image"], set["spacing"], set["margin"], set["transparentcolor"]]),
        json!(["007", "../../pictures/my & tiles.png", 1, 0, "#ff00ff"])
    );
    let floor = tile(&map, &layer(&map, "Ground")["data"][2]);
    assert_eq!((&floor["type"], property(floor, "sound")), (&json!("Ground"), &json!("7")));
    let wall = tile(&map, &layer(&map, "Level")["data"][2]);
    assert_eq!((&wall["type"], property(wall, "collides")), (&json!("Wall"), &json!(true)));
    assert_eq!(wall["animation"][1], json!({"tileid": 0, "duration": 50}));
    assert_eq!(wall["objectgroup"]["objects"][0]["polygon"][2], json!({"x": 8, "y": 4}));
}

#[test]
fn an_arrow_or_a_patrol_of_any_direction_is_flipped_to_the_others() {
    let sandbox = with_sheet();
    sandbox.write("a.txt", "mechanics: arrows, patrols\nS<>avD\n.{}AV.\n");
    for (arrow, patrols) in [("left", "left up"), ("right", "right down"), ("down", "left down")] {
        let (across, upright) = patrols.split_once(' ').unwrap();
        let sheet =
            SHEET.replace("north", arrow).replace(r#""patrol""#, &format!(r#""{across}-patrol""#));
        sandbox.write("art/set.tsx", sheet.replace(r#""gate""#, &format!(r#""{upright}-patrol""#)));
        sandbox.run("convert a.txt --to tiled --tileset art/set.tsx -o maps --force").ok();
        assert_eq!(sandbox.levels("maps"), sandbox.levels("a.txt"), "{arrow}");
    }
}

#[test]
fn a_collection_of_images_of_any_sizes_is_copied_into_a_pack() {
    let tiles =
        [("floor", "a/x.png", 16, 16), ("start", "b/x.png", 16, 48), ("door", "b/X.png", 80, 8)];
    let sandbox = Sandbox::new();
    let tiles = Vec::from_iter((0..).step_by(7).zip(tiles).map(|(id, (class, image, width, height))| {
        sandbox.write(image, image);
        json!({"id": id, "type": class, "image": image, "imagewidth": width, "imageheight": height})
    }));
    let set = json!({"type": "tileset", "name": "all", "tilewidth": 80, "tileheight": 48, "tiles": tiles});
    sandbox.write("all.tsj", set.to_string()).write("a.txt", "..D\nS..\n");
    sandbox.run("pack --from a.txt --as-given --export tiled,tmj --tileset all.tsj -o p").ok();
    std::fs::remove_file(sandbox.path("all.tsj")).unwrap();
    for folder in ["p/tiled", "p/tmj"] {
        assert!(sandbox.levels(folder).ends_with("\n..D\nS..\n"));
        let images = ["x.png", "x-2.png"].map(|name| sandbox.read(&format!("{folder}/{name}")));
        assert_eq!(images[0], "a/x.png");
        assert!(
            images[1].eq_ignore_ascii_case("b/x.png")
                && sandbox.path(folder).join("X-3.png").exists()
        );
    }
    assert_eq!(sandbox.json("p/tmj/001-p-001.tmj")["tileheight"], 16);
    sandbox.run("verify p").ok();
}

#[test]
fn a_run_and_a_pack_keep_their_tileset_until_it_is_changed() {
    let sandbox = with_sheet();
    let recipe =
        "--preset classic --traps 0 --enemies 0 --seed 1 --export tiled,tmj --tileset art/set.tsx";
    sandbox.run(&format!("generate --keep 2 {recipe} -o r")).ok();
    sandbox.run(&format!("pack -n 2 {recipe} -o p")).ok();
    sandbox.write("art/set.tsx", SHEET.replace(r#"tileheight="24""#, r#"tileheight="20""#));
    sandbox.run("generate --config r/config.toml -o r2").ok();
    assert!(sandbox.tree("r") == sandbox.tree("r2"));

    let height_after = |flags: &str| {
        sandbox.run(&format!("pack --update p {flags}")).ok();
        assert_eq!(sandbox.run("verify p").exits(0).stderr.matches("decorated").count(), 0);
        sandbox.json("p/tmj/001-p-001.tmj")["tileheight"].clone()
    };
    assert_eq!(height_after("--replace 2"), 24);
    assert_eq!(height_after("--tileset art/set.tsx"), 20);
    sandbox.edit("p/config.toml", "tileset = \"tileset/set.tsx\"\n", "");
    assert_eq!(height_after(""), 32);
    assert!(sandbox.tree("p").keys().all(|name| !name.contains("set.tsx")));
    sandbox.run("verify r").ok();
}

#[test]
fn what_is_wrong_with_a_tileset_is_named_and_nothing_is_written() {
    let sandbox = with_sheet();
    let refuses = |sheet: &str, words: &str| {
        sandbox.write("art/set.tsx", sheet);
        sandbox.run("convert a.txt --to tmj --tileset art/set.tsx -o out").exits(2).says(words);
        assert!(!sandbox.path("out").exists());
    };
    let lacking = SHEET.replace("red-gate", "tree").replace("Exit", "bush");
    refuses(&lacking, "no tile for `door` and `red-gate`, which `Hall` needs");
    refuses(&SHEET.replace("Ground", "grass"), "no tile is floor");
    refuses(&SHEET.replace("my &amp; ", ""), "tiles.png, which cannot be read");
    refuses(&SHEET.replace("pictures/my &amp; tiles.png", "a.txt"), "is no image");
    refuses(&SHEET.replace("<tileoffset", r#"<grid orientation="isometric""#), "isometric");
    refuses(include_str!("samples/map.tmx"), "a map, not a tileset");
    refuses(r#"{"rows": []}"#, "give a .tsx or a .tsj");

    sandbox.write("art/set.tsx", SHEET);
    sandbox.run("convert a.txt --to json --tileset art/set.tsx").exits(2).says("tiled or tmj");
    sandbox.run("pack --tileset art/set.tsx -o p").exits(2).says("--export tiled or tmj");
    sandbox.run("pack --traps 5 --export tmj --tileset art/set.tsx -o p").exits(2).says("`trap`");
}
