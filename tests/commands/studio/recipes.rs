//! A preview is of the levels that its command and its config give.

use serde_json::{Value, json};

use super::{Studio, rows};
use crate::paragraphs;

fn grids(dump: &str) -> Vec<String> {
    let grid = |level: &str| {
        level.lines().filter(|line| !line.contains(':')).map(|row| format!("{row}\n")).collect()
    };
    paragraphs(dump).into_iter().map(grid).collect()
}

fn shown(preview: &Value) -> Vec<String> {
    preview["levels"].as_array().unwrap().iter().map(rows).collect()
}

#[test]
fn the_command_the_config_and_the_reopened_config_give_the_levels_shown() {
    let studio = Studio::start();
    let template = "S???????\n????????\n???????D\n";
    studio.sandbox.write("game/frame.txt", template).write("frame.txt", template);
    let mut recipes = Vec::from_iter(
        ["scatter", "dungeon", "swamp", "puzzle"].map(|name| json!([["preset", name]])),
    );
    recipes.push(json!([
        ["algorithm", "caves,rooms"],
        ["braid", "50%"],
        ["border", "true"],
        ["keys", "2 to 3"]
    ]));
    recipes.extend(
        ["frame.txt", template].map(|template| json!([["template", template], ["traps", "0"]])),
    );
    for settings in recipes {
        let look = json!({"recipe": {"settings": settings}, "seed": "dark crypt", "count": "30", "where": "keys > 1", "charts": ["steps"], "shown": 30});
        let preview = studio.ok("recipe/preview", look);
        let (levels, bands) = (shown(&preview), preview["histograms"][0].as_array().unwrap());
        let sum = |key: &str| bands.iter().map(|band| band[key].as_u64().unwrap()).sum::<u64>();
        assert!(!levels.is_empty(), "{settings}");
        assert_eq!(
            (sum("kept"), json!(sum("solvable"))),
            (levels.len() as u64, preview["solvable"].clone())
        );

        studio
            .ok("recipe/save", json!({"path": "recipe", "text": preview["config"], "force": true}));
        studio.sandbox.write("recipe.toml", studio.sandbox.read("game/recipe.toml"));
        let command = preview["command"].as_str().unwrap().strip_prefix("keymaze ").unwrap();
        for line in [command, "generate --config recipe.toml"] {
            assert_eq!(grids(&studio.sandbox.run(&format!("{line} -o -")).ok()), levels, "{line}");
        }
        let opened = studio.ok("recipe/preview", json!({"recipe": {"file": "recipe.toml"}}));
        let again = json!({"recipe": {"settings": opened["besideDefault"]}, "seed": opened["seed"], "count": opened["count"].to_string(), "where": opened["where"], "shown": 30});
        assert_eq!(shown(&studio.ok("recipe/preview", again)), levels, "{settings}");
    }
}

#[test]
fn a_mistake_names_its_field() {
    let studio = Studio::start();
    let field = |look, words| studio.refuses("recipe/preview", look, words)["field"].clone();
    assert_eq!(field(json!({"where": "stpes > 3"}), "did you mean `steps`"), "where");
    assert_eq!(field(json!({"recipe": {"settings": [["keys", "17"]]}}), "limit"), "keys");
    assert_eq!(field(json!({"seed": "-1"}), "whole number"), "seed");
    studio.sandbox.write("game/mine.toml", "# mine\n");
    assert_eq!(
        studio.refuses("recipe/save", json!({"path": "mine.toml", "text": ""}), "exists")["kind"],
        "exists"
    );
    assert_eq!(studio.sandbox.read("game/mine.toml"), "# mine\n");
}
