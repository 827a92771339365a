//! LDtk projects as designers make them, and as keymaze writes them.

use serde_json::Value;

use crate::support::sandbox::Sandbox;
use crate::{read, refused, warning};

const PROJECT: &str = include_str!("samples/project.ldtk");
const YARD: &str = "name: Yard\ntheme: Ice\nS#^.\n.b.D\n";

#[test]
fn values_and_entities_are_known_by_their_identifiers() {
    assert_eq!(read(PROJECT), YARD);
    assert!(warning(PROJECT).contains("level `Yard`: ignored the entities `Lamp`"));
    refused(&PROJECT.replace("Exit", "Sign"), " ", "level `Yard`: the level has no door");
    refused(&PROJECT.replace("[0, 1, 2,", "[1, 2,"), "16:4", "4x2 and holds 7 values");
    refused(
        &PROJECT.replace("#2050E0", "#808080"),
        " ",
        "`Item` at 24,24 px: `#808080` is not red",
    );
    refused(&PROJECT.replace("[48, 16]", "[16, 0]"), " ", "shares 1,0 with a wall");
    refused(&PROJECT.replace(": 64", ": 4000000000"), " ", "4,096");
}

#[test]
fn a_legend_explains_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ldtk", PROJECT.replace("[0, 1, 2, 0", "[0, 1, 2, 3"));
    sandbox.refuses("a.ldtk", "the values `mud` of the layer `Grid`");
    for (legend, rows) in [
        ("mud=5,Lamp=enemy", "S#^5\nEb.D\n"),
        ("3=wall,Grid/2=floor", "S#.#\n.b.D\n"),
        ("other=floor", "S#^.\n.b.D\n"),
        ("Grid=floor", "S...\n.b.D\n"),
    ] {
        assert!(sandbox.levels(&format!("a.ldtk --legend {legend}")).ends_with(rows), "{legend}");
    }
}

#[test]
fn levels_may_lie_in_worlds_or_in_files_of_their_own() {
    let (sandbox, mut project) = (Sandbox::new(), PROJECT.parse::<Value>().unwrap());
    let level = &mut project["levels"][0];
    sandbox.write("in/game/Yard.ldtkl", level.to_string());
    level["layerInstances"] = Value::Null;
    level["externalRelPath"] = "game/Yard.ldtkl".into();
    project["worlds"] = serde_json::json!([{"levels": project["levels"].take()}]);
    sandbox.write("in/game.ldtk", project.to_string());
    for input in ["in", "in/game.ldtk", "in/game/Yard.ldtkl"] {
        assert_eq!(sandbox.levels(input), YARD, "{input}");
    }
    sandbox.write("game.ldtk", project.to_string()).refuses("game.ldtk", "kept in game/Yard.ldtkl");
}

#[test]
fn a_written_project_has_its_tileset_and_no_id_twice() {
    fn collect<'a>(value: &'a Value, key: &str, found: &mut Vec<&'a Value>) {
        found.extend(value.get(key));
        let members = value.as_object().into_iter().flat_map(|members| members.values());
        for inner in members.chain(value.as_array().into_iter().flatten()) {
            collect(inner, key, found);
        }
    }
    let sandbox = Sandbox::new();
    let levels = "costs: 0,0=40\nS#3\nrRD\n\nSKKD";
    sandbox.pipe(levels, "convert - --to ldtk -o game/mazes.ldtk").exits(0);
    sandbox.pipe(levels, "convert - --to ldtk -o game").exits(0);
    let files = Vec::from_iter(sandbox.snapshot("game").into_keys());
    assert_eq!(files, ["keymaze.png", "levels.ldtk", "mazes.ldtk"]);
    let project = sandbox.json("game/mazes.ldtk");
    for key in ["uid", "iid"] {
        let mut ids = Vec::new();
        collect(&project, key, &mut ids);
        assert!(ids.iter().enumerate().all(|(at, id)| !ids[..at].contains(id)), "{ids:?}");
    }
    sandbox.run("pack -n 3 --seed 1 --export ldtk -o pack").exits(0);
    assert_eq!(sandbox.levels("pack/ldtk"), sandbox.levels("pack"));
}

#[test]
fn a_tall_or_wide_piece_is_on_the_square_of_its_pivot() {
    let level = |px: &str, pivot: &str| {
        let entity = |name: &str, rest: &str| format!(r#"{{"__identifier": "{name}", {rest}}}"#);
        let player = format!(r#""px": {px}, "__pivot": {pivot}, "width": 48, "height": 48"#);
        let entities =
            [entity("Player", &player), entity("Exit", r#""px": [48, 0], "__pivot": [0, 0]"#)];
        crate::read(&format!(
            r#"{{"pxWid": 64, "pxHei": 48, "layerInstances": [
                {{"__type": "Entities", "__gridSize": 16, "entityInstances": [{}]}}]}}"#,
            entities.join(",")
        ))
    };
    assert_eq!(level("[0, 0]", "[0, 0]"), "S..D\n....\n....\n");
    assert_eq!(level("[24, 24]", "[0.5, 0.5]"), "...D\n.S..\n....\n");
    assert_eq!(level("[24, 48]", "[0.5, 1]"), "...D\n....\n.S..\n");
    assert_eq!(level("[48, 48]", "[1, 1]"), "...D\n....\n..S.\n");
}
