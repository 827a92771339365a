//! Mechanics in Tiled maps and LDtk projects: keymaze's own, and those of designers.

use serde_json::Value;

use super::EVERYTHING;
use crate::support::sandbox::Sandbox;
use crate::{read, refused, warning};

const MAP: &str = include_str!("../samples/mechanics.tmx");
const DECLARATION: &str = r#"<property name="mechanics" value="ice, arrows, patrols"/>"#;

#[test]
fn a_designers_pieces_face_as_their_properties_flips_and_rotations_say() {
    assert_eq!(read(MAP), "mechanics: ice, arrows, patrols\nS~K~D\n><va.\n{V}..\n");
    refused(&MAP.replace(r#"rotation="90""#, r#"rotation="45""#), " ", "between two directions");
    refused(&MAP.replace("West", "round"), " ", "needs a direction");
}

#[test]
fn a_designers_own_ice_stays_scenery_until_it_is_declared() {
    let plain = MAP.replace(DECLARATION, "");
    assert_eq!(read(&plain), "S.K.D\n.....\n.....\n");
    let said = warning(&plain);
    assert!(
        said.contains("`mechanics: ice, arrows, patrols`") && said.contains("=floor"),
        "{said}"
    );
    refused(&plain.replace("Ground", "Layer"), " ", "`mechanics: ice, arrows, patrols`");
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("a.tmx", plain).levels("a.tmx --mechanics all"), read(MAP));

    let project = include_str!("../samples/project.ldtk").replace("Lamp", "Lock");
    assert!(read(&project).ends_with("\n.b.D\n"));
    assert!(warning(&project).contains("`mechanics: locks`"));
    assert!(
        read(&project.replace("theme", "mechanics").replace("\"Ice\"", "\"Locks\""))
            .ends_with("\nLb.D\n")
    );
    sandbox.write("a.ldtk", project);
    assert!(sandbox.levels("a.ldtk --legend Lock=lock").ends_with("\nLb.D\n"));
    assert!(
        !sandbox
            .run("convert a.ldtk --to text --legend Lock=floor")
            .exits(0)
            .stderr
            .contains("Lock")
    );
    sandbox.cannot_save(
        "a.ldtk",
        "name: Yard\ntheme: Ice\nmechanics: ice\nS#^~\n.b.D",
        "for the ice",
    );
}

#[test]
fn keymazes_own_pieces_need_no_declaring() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "mechanics: ice\nS~.D");
    sandbox.run("convert in.txt --to tiled -o maps").ok();
    sandbox.edit("maps/001-level.tmx", "5,26,1,6", "5,26,37,6");
    assert_eq!(sandbox.levels("maps"), "mechanics: ice, chasers\nS~MD\n");
    sandbox.run("convert in.txt --to ldtk -o project").ok();
    sandbox.edit("project/levels.ldtk", r#""__identifier":"Ice""#, r#""__identifier":"Chaser""#);
    assert_eq!(sandbox.levels("project"), "mechanics: chasers\nSM.D\n");
}

#[test]
fn a_stored_map_takes_ice_and_keeps_its_tileset() {
    let sandbox = Sandbox::new();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/stored-incomplete/tiled");
    let read = |name: &str| std::fs::read(format!("{stored}/{name}")).unwrap();
    for name in ["001-gap-001.tmx", "keymaze.png", "keymaze.tsx"] {
        sandbox.write(name, read(name));
    }
    let options = Default::default();
    let mut draft = sandbox.opens("001-gap-001.tmx", 0, &options);
    let floor = draft.squares(|tile| tile == keymaze::Tile::Floor).next().unwrap();
    draft.set(floor, keymaze::Tile::Ice).unwrap();
    let map = String::from_utf8(sandbox.redraws("001-gap-001.tmx", 0, &draft, &options)).unwrap();
    assert!(map.contains(r#"firstgid="26" name="keymaze-mechanics""#) && !map.contains("<object "));
    assert!(sandbox.path("keymaze-mechanics.png").is_file());
    assert_eq!(sandbox.read("keymaze.tsx").as_bytes(), read("keymaze.tsx"));
}

/// Every `uid` under `value`.
fn uids(value: &Value) -> Vec<u64> {
    match value {
        Value::Array(items) => items.iter().flat_map(uids).collect(),
        Value::Object(members) => {
            members.values().flat_map(uids).chain(value["uid"].as_u64()).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_project_defines_each_entity_and_field_that_it_uses_once() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", "S.D\n\nD.S").write("mixed.txt", format!("S.D\n\n{EVERYTHING}"));
    sandbox.run("convert mixed.txt --to ldtk -o mixed.ldtk").ok();
    sandbox.run("convert plain.txt --to ldtk -o saved.ldtk").ok();
    sandbox.saves("saved.ldtk", 1, EVERYTHING);
    for name in ["mixed.ldtk", "saved.ldtk"] {
        assert_eq!(sandbox.read(name).matches("\"defs\"").count(), 1);
        let project = sandbox.json(name);
        let mut all = uids(&project);
        all.sort_unstable();
        assert!(
            all.is_sorted_by(|a, b| a < b) && all.last() < project["nextUid"].as_u64().as_ref()
        );
        let level = &project["levels"][1];
        let entities = &level["layerInstances"][0]["entityInstances"];
        for (used, list) in [(entities, "entities"), (&level["fieldInstances"], "levelFields")] {
            let defined = project["defs"][list].as_array().unwrap();
            for used in used.as_array().unwrap() {
                let definition = defined.iter().find(|it| it["uid"] == used["defUid"]).unwrap();
                assert_eq!(definition["identifier"], used["__identifier"]);
                assert!(used["__identifier"] != "Door" || definition["maxCount"] == 0);
            }
        }
    }
}
