//! Saving into an LDtk project that keymaze did not make, or that was worked on in LDtk.

use std::collections::HashSet;

use keymaze::edit::{SaveOptions, Saved};
use keymaze::{Draft, Level, Pos, Tile};
use serde_json::{Value, json};

use super::strokes::{Stroke, strokes, symbol, with_legend};
use super::try_save;
use crate::support::levels::for_all;
use crate::support::sandbox::Sandbox;

const LEGEND: &str = "grass=floor";

fn field(name: &str, uid: u32, kind: &str, value: &str) -> Value {
    json!({"__identifier": name, "__type": kind, "__value": value, "defUid": uid,
           "realEditorValues": [{"id": "V_String", "params": [value]}]})
}

fn rule(uid: u32, tile: u32, pattern: &[i32], is_flipped: bool) -> Value {
    json!({"uid": uid, "active": true, "size": pattern.len().isqrt(), "pattern": pattern, "tileRectsIds": [[tile]],
           "chance": 1, "breakOnMatch": true, "flipX": is_flipped, "outOfBoundsValue": 1, "tileMode": "Single"})
}

/// What the rules of [`project`] draw, in the order in which LDtk lists it: an edge on a wall that has
/// none beside it, and a top on any other.
fn auto_tiles(draft: &Draft) -> Vec<Value> {
    let size = draft.size();
    let is_open = |pos: Pos, step: i16| {
        pos.x
            .checked_add_signed(step)
            .is_some_and(|x| x < size.width() && draft.tile(Pos::new(x, pos.y)) != Tile::Wall)
    };
    let tile = |pos: Pos| {
        let flip = [-1, 1].into_iter().position(|step| is_open(pos, step));
        let (rule, tile) = if flip.is_some() { (71, 5) } else { (72, 2) };
        json!({"px": [pos.x * 16, pos.y * 16], "src": [tile % 4 * 16, tile / 4 * 16], "f": flip.unwrap_or(0),
               "t": tile, "d": [rule, pos.y * size.width() + pos.x], "a": 1})
    };
    let mut tiles =
        Vec::from_iter(size.positions().filter(|&pos| draft.tile(pos) == Tile::Wall).map(tile));
    tiles.sort_by_key(|tile| tile["d"][0] == 71);
    tiles
}

fn project(draft: &Draft) -> Value {
    let size = draft.size();
    let entity = |pos: Pos| {
        let (name, uid) =
            [("Player", 10), ("Exit", 11), ("Item", 12)].get("SDK".find(symbol(draft, pos))?)?;
        let fields =
            [field("type", 20, "LocalEnum.Item", "Key")].into_iter().filter(|_| *name == "Item");
        let px = [pos.x * 16 + 8, pos.y * 16 + 16];
        Some(
            json!({"__identifier": name, "__grid": [pos.x, pos.y], "__pivot": [0.5, 1], "iid": format!("at {pos}"),
                    "width": 16, "height": 16, "defUid": uid, "px": px, "fieldInstances": Vec::from_iter(fields),
                    "__worldX": 100 + px[0], "__worldY": px[1]}),
        )
    };
    let entities = Vec::from_iter(size.positions().filter_map(entity));
    let value = |pos: Pos| match symbol(draft, pos) {
        '#' => 1,
        '^' => 2,
        _ => u16::from((pos.x + 2 * pos.y).is_multiple_of(5)) * 7,
    };
    let layer = |name: &str, kind: &str, uid: u32, key: &str, content: Value| {
        json!({"__identifier": name, "__type": kind, "__cWid": size.width(), "__cHei": size.height(), "__gridSize": 16,
               "__tilesetDefUid": 9, "iid": name, "layerDefUid": uid, "seed": 5, key: content})
    };
    let entity_def = |name: &str, uid: u32, fields: Value| {
        json!({"identifier": name, "uid": uid, "width": 16, "height": 16, "pivotX": 0.5, "pivotY": 1,
               "exportToToc": name == "Item", "fieldDefs": fields})
    };
    let listed = |entity: &Value| {
        json!({"iids": {"worldIid": "", "levelIid": "yard", "layerIid": "Things", "entityIid": entity["iid"]},
               "worldX": entity["__worldX"], "worldY": entity["__worldY"], "widPx": 16, "heiPx": 16, "fields": {}})
    };
    let items = entities.iter().filter(|entity| entity["__identifier"] == "Item");
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free",
        "toc": [{"identifier": "Item", "instancesData": Vec::from_iter(items.map(listed))}],
        "defs": {
            "layers": [
                {"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "trap"},
                                             {"value": 7, "identifier": "grass"}]},
                {"uid": 2, "autoSourceLayerDefUid": 1, "autoRuleGroups": [
                    {"uid": 60, "active": true, "isOptional": true, "rules": [rule(70, 9, &[1], false)]},
                    {"uid": 61, "active": true, "rules": [rule(71, 5, &[0, 0, 0, -1, 1, 0, 0, 0, 0], true), rule(72, 2, &[1], false)]}]},
            ],
            "entities": [
                entity_def("Player", 10, json!([])), entity_def("Exit", 11, json!([])), entity_def("Enemy", 13, json!([])),
                entity_def("Item", 12, json!([{"identifier": "type", "uid": 20, "__type": "LocalEnum.Item", "canBeNull": true}])),
            ],
            "enums": [{"identifier": "Item", "values": [{"id": "Apple"}, {"id": "Key"}]}],
            "tilesets": [{"uid": 9, "__cWid": 4, "tileGridSize": 16}],
        },
        "levels": [{
            "identifier": "Yard", "iid": "yard", "worldX": 100, "worldY": 0, "pxWid": size.width() * 16, "pxHei": size.height() * 16,
            "fieldInstances": [field("music", 30, "String", "a.ogg"), field("difficulty", 31, "String", "hard")],
            "layerInstances": [
                layer("Things", "Entities", 3, "entityInstances", json!(entities)),
                layer("Look", "AutoLayer", 2, "autoLayerTiles", json!(auto_tiles(draft))),
                layer("Map", "IntGrid", 1, "intGridCsv", size.positions().map(value).collect()),
            ],
        }],
    })
}

fn text(project: &Value) -> String {
    format!("{project:#}\n")
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn saved(project: &Value, new: &Draft) -> String {
    let sandbox = Sandbox::new();
    String::from_utf8(sandbox.write("a.ldtk", text(project)).redraws(
        "a.ldtk",
        0,
        new,
        &with_legend(LEGEND),
    ))
    .unwrap()
}

fn draft(rows: &str) -> Draft {
    rows.parse::<Level>().unwrap().to_draft()
}

fn layer<'a>(project: &'a mut Value, place: usize, key: &str) -> &'a mut Vec<Value> {
    project["levels"][0]["layerInstances"][place][key].as_array_mut().unwrap()
}

fn entity<'a>(project: &'a mut Value, iid: &str) -> &'a mut Value {
    layer(project, 0, "entityInstances").iter_mut().find(|entity| entity["iid"] == iid).unwrap()
}

#[test]
fn one_stroke_changes_only_its_square_and_the_auto_layers_follow() {
    for_all(150, strokes("....###^K"), |Stroke { old, pos, new }| {
        let before = project(&old);
        assert_eq!(saved(&before, &old), text(&before));
        let (mut after, mut expected) =
            (parsed(&saved(&before, &new)), parsed(&text(&project(&new))));

        let square = usize::from(pos.y * old.size().width() + pos.x);
        let value = layer(&mut after, 2, "intGridCsv")[square].clone();
        if !old.tile(pos).is_obstacle() && !new.tile(pos).is_obstacle() {
            assert_eq!(value, layer(&mut expected, 2, "intGridCsv")[square]);
        }
        layer(&mut expected, 2, "intGridCsv")[square] = value;
        if new.tile(pos) == Tile::Key {
            // A new entity goes last, with an id of its own.
            let added = layer(&mut after, 0, "entityInstances").pop().unwrap();
            let listed = after["toc"][0]["instancesData"].as_array_mut().unwrap().pop().unwrap();
            assert!(
                !text(&before).contains(added["iid"].as_str().unwrap())
                    && added["iid"] == listed["iids"]["entityIid"]
            );
            let (iid, model) =
                (format!("at {pos}"), entity(&mut expected, &format!("at {pos}")).clone());
            for key in ["px", "__grid", "__worldX", "__worldY", "defUid"] {
                assert_eq!(added[key], model[key]);
            }
            assert_eq!(listed["worldX"], model["__worldX"]);
            layer(&mut expected, 0, "entityInstances").retain(|entity| entity["iid"] != iid);
            expected["toc"][0]["instancesData"]
                .as_array_mut()
                .unwrap()
                .retain(|entry| entry["iids"]["entityIid"] != iid);
        }
        assert_eq!(after, expected);
    });
}

#[test]
fn a_piece_that_moves_keeps_its_iid_and_its_fields_and_no_copy_gets_them() {
    let mut before = project(&draft("SK.\n..D"));
    entity(&mut before, "at 1,0")["fieldInstances"]
        .as_array_mut()
        .unwrap()
        .push(field("jingle", 21, "String", "ding"));
    let mut after = parsed(&saved(&before, &draft("S.K\nKED")));
    let moved = entity(&mut after, "at 1,0").clone();
    assert_eq!(
        (&moved["px"], &moved["fieldInstances"][1]["__value"]),
        (&json!([40, 16]), &json!("ding"))
    );
    assert_eq!(after["toc"][0]["instancesData"][0]["worldX"], 140);
    let entities = layer(&mut after, 0, "entityInstances");
    assert_eq!(HashSet::<_>::from_iter(entities.iter().map(|entity| &entity["iid"])).len(), 5);
    assert_eq!(entities.iter().filter(|entity| entity.to_string().contains("ding")).count(), 1);
}

#[test]
fn a_level_that_grows_at_the_top_takes_all_that_is_on_it_along() {
    let new = draft("#..\nS#.\n.#D");
    let mut after = parsed(&saved(&project(&draft("S#.\n.#D")), &new));
    assert_eq!(*layer(&mut after, 2, "intGridCsv"), [1, 0, 0, 7, 1, 0, 0, 1, 0]);
    assert_eq!(*layer(&mut after, 1, "autoLayerTiles"), auto_tiles(&new));
    assert_eq!(entity(&mut after, "at 0,0")["px"], json!([8, 32]));
}

#[test]
fn an_export_that_was_worked_on_keeps_its_ids_and_its_fields_stay_where_they_are() {
    for_all(20, strokes("..#^KB4"), |Stroke { old, new, .. }| {
        let (sandbox, options) = (Sandbox::new(), SaveOptions::default());
        let level = old.build().unwrap();
        sandbox
            .write("a.txt", format!("zone: ice\n{level}\n{level}"))
            .run("convert a.txt --to ldtk -o a.ldtk")
            .ok();
        let mut before = sandbox.json("a.ldtk");
        before["levels"][0]["fieldInstances"]
            .as_array_mut()
            .unwrap()
            .push(field("music", 900, "String", "a.ogg"));
        // As when a level is duplicated in LDtk, which numbers it anew.
        before["levels"][0]["uid"] = before["levels"][1]["uid"].clone();
        sandbox.write("a.ldtk", text(&before)).redraws("a.ldtk", 0, &new, &options);

        let (after, text) = (sandbox.json("a.ldtk"), sandbox.read("a.ldtk"));
        assert_eq!(after["levels"][1], before["levels"][1]);
        let own = |project: &Value| {
            let fields = project["levels"][0]["fieldInstances"].as_array().unwrap().iter();
            let is_figure = |field: &&Value| {
                ["steps", "difficulty", "trickiness", "route"]
                    .iter()
                    .any(|name| field["__identifier"] == *name)
            };
            Vec::from_iter(fields.filter(|field| !is_figure(field)).cloned())
        };
        assert_eq!(own(&after), own(&before));
        let iids =
            Vec::from_iter(text.split("\"iid\":").skip(1).map(|rest| rest.split('"').nth(1)));
        assert_eq!(HashSet::<_>::from_iter(&iids).len(), iids.len());
    });
}

#[test]
fn what_cannot_be_kept_whole_is_refused_or_asked_about() {
    let (sandbox, options) = (Sandbox::new(), with_legend(LEGEND));
    let outcome = |project: &Value, rows: &str| {
        let mut level: Level = rows.parse().unwrap();
        *level.labels_mut() =
            sandbox.write("a.ldtk", text(project)).opens("a.ldtk", 0, &options).labels;
        let outcome = match try_save(&sandbox.path("a.ldtk"), 0, &level, &options) {
            Ok(Saved::WouldLose(losses)) => format!("asks: {}", losses.concat()),
            other => format!("refuses: {}", other.unwrap_err()),
        };
        assert_eq!(sandbox.read("a.ldtk"), text(project));
        outcome
    };
    let plain = project(&draft("SK.D"));
    let with = |change: &dyn Fn(&mut Value)| {
        let mut project = plain.clone();
        change(&mut project);
        project
    };
    let linked = with(&|it| {
        it["levels"][0]["fieldInstances"][0]["__value"] = json!({"entityIid": "at 1,0"})
    });
    let noisy = with(&|it| {
        it["defs"]["layers"][1]["autoRuleGroups"][1]["rules"][0]["perlinActive"] = json!(true)
    });
    let hemmed = with(&|it| it["levels"][0]["__neighbours"] = json!([{"dir": "e"}]));
    let tuned = with(&|it| {
        entity(it, "at 1,0")["fieldInstances"]
            .as_array_mut()
            .unwrap()
            .push(field("jingle", 21, "String", "ding"))
    });
    for (project, rows, start, words) in [
        (&plain, "SKRD", "refuses", "no tile, value or entity for the red gate at 2,0"),
        (&plain, "closed-door: passable\nSK.D", "asks", "its door rule"),
        (&linked, "S..D", "refuses", "a field links to"),
        (&noisy, "SK#D", "asks", "Perlin noise"),
        (&hemmed, "SK.D.", "refuses", "its neighbours"),
        (&tuned, "S..D", "asks", "fields of your own"),
    ] {
        let outcome = outcome(project, rows);
        assert!(outcome.starts_with(start) && outcome.contains(words), "{outcome}");
    }
}

/// The measure is what LDtk itself drew: with each square painted over and back, that must return.
#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn the_rules_of_ldtks_own_sample_draw_what_ldtk_drew() {
    let corpus = std::env::var("KEYMAZE_CORPUS").expect("KEYMAZE_CORPUS names the corpus");
    let mut original = parsed(
        &std::fs::read_to_string(format!("{corpus}/ldtk/Typical_TopDown_example.ldtk")).unwrap(),
    );
    original["levels"].as_array_mut().unwrap().truncate(1);
    let entities = layer(&mut original, 0, "entityInstances");
    let door = entities.iter().position(|entity| entity["__identifier"] == "Door").unwrap();
    *entities = Vec::from_iter(
        entities
            .iter()
            .enumerate()
            .filter(|(at, it)| *at == door || it["__identifier"] == "Player")
            .map(|(_, it)| it.clone()),
    );
    let (sandbox, options, original) =
        (Sandbox::new(), SaveOptions::default(), original.to_string());
    let old = sandbox.write("a.ldtk", &original).opens("a.ldtk", 0, &options);
    let mut returned = 0;
    for pos in old.size().positions().step_by(3).filter(|&pos| "#.".contains(symbol(&old, pos))) {
        let mut new = old.clone();
        new.set(pos, if old.tile(pos) == Tile::Wall { Tile::Floor } else { Tile::Wall }).unwrap();
        sandbox.write("a.ldtk", &original);
        let saves = |draft: &Draft| match try_save(
            &sandbox.path("a.ldtk"),
            0,
            &draft.clone().build().unwrap(),
            &options,
        )
        .unwrap()
        {
            Saved::WouldLose(losses) => !losses.iter().all(|loss| loss.contains("Perlin")),
            saved => matches!(saved, Saved::Done { .. }),
        };
        if saves(&new) && saves(&old) {
            assert!(sandbox.read("a.ldtk") == original, "at {pos}");
            returned += 1;
        }
    }
    assert!(returned > 100, "{returned}");
}
