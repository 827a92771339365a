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
        for line in [command, "generate --config recipe.toml -o -"] {
            assert_eq!(grids(&studio.sandbox.run(line).ok()), levels, "{line}");
        }
        let opened = studio.ok("recipe/preview", json!({"recipe": {"file": "recipe.toml"}}));
        let again = json!({"recipe": {"settings": opened["besideDefault"]}, "seed": opened["seed"], "count": opened["count"].to_string(), "where": opened["where"], "shown": 30});
        assert_eq!(shown(&studio.ok("recipe/preview", again)), levels, "{settings}");
    }
}

/// What `command` prints in a shell, in a folder that holds nothing.
#[cfg(unix)]
fn pasted(command: &Value) -> Vec<String> {
    use crate::support::sandbox::{Ran, Sandbox};
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_keymaze")).parent().unwrap();
    let (empty, mut shell) = (Sandbox::new(), std::process::Command::new("/bin/sh"));
    shell.args(["-c", command.as_str().unwrap()]).env("PATH", programs).current_dir(empty.path(""));
    let levels = grids(&Ran::from(shell.output().unwrap()).stdout);
    assert!(empty.snapshot("").is_empty(), "{command} wrote a file");
    levels
}

#[test]
#[cfg(unix)]
fn in_a_shell_the_command_prints_the_levels_shown_in_their_order() {
    let studio = Studio::start();
    studio.sandbox.write("game/it's.txt", "closed-door: passable\nS??3????\n????????\n???????D\n");
    let tiny = json!([["size", "3x2"], ["algorithm", "scatter"], ["keys", "1"], ["traps", "0"]]);
    let recipes = [json!([["preset", "swamp"]]), json!([["template", "it's.txt"]]), tiny];
    let runs = [
        json!({}),
        json!({"first-index": "1,000", "keep": "9"}),
        json!({"keep": "30", "unique": true, "count": ""}),
        json!({"where": "-steps < -2 and tier != 'expert' && algorithm != \"caves\""}),
        json!({"sort": "steps"}),
        json!({"sort": "keys", "isDescending": true, "first-index": "7"}),
        json!({"sort": "trickiness", "isDescending": true, "keep": "5"}),
    ];
    for (settings, run) in
        recipes.iter().flat_map(|recipe| runs.iter().map(move |run| (recipe, run)))
    {
        let mut look =
            json!({"recipe": {"settings": settings}, "seed": "5", "count": "80", "shown": 12});
        look.as_object_mut().unwrap().extend(run.as_object().unwrap().clone());
        let preview = studio.ok("recipe/preview", look.clone());
        assert!(shown(&preview).len() > 4, "{look}");
        assert_eq!(pasted(&preview["command"]), shown(&preview), "{}", preview["command"]);

        look["recipe"] = preview["recipe"].clone();
        assert_eq!(shown(&studio.ok("recipe/preview", look)), shown(&preview), "{settings}");
    }
}

#[test]
#[cfg(unix)]
fn a_config_is_followed_as_generate_follows_it() {
    let studio = Studio::start();
    let config = "preset = \"caves\"\n[run]\nseed = 3\nfirst-index = 500\nkeep = 7\nwhere = \"steps > 30\"\n";
    studio.sandbox.write("game/mine.toml", config);
    let look = json!({"recipe": {"file": "mine.toml"}, "shown": 36});
    let preview = studio.ok("recipe/preview", look.clone());
    let generated = grids(&studio.sandbox.run("generate --config game/mine.toml -o -").ok());
    assert_eq!((generated.len(), &preview["ignored"]), (7, &json!([])));
    assert_eq!(shown(&preview), generated);
    assert_eq!(pasted(&preview["command"]), generated);

    studio.sandbox.write("game/mine.toml", "[run]\nkeep = 1000000\nbalance = \"tier\"\n");
    assert_eq!(studio.ok("recipe/preview", look)["ignored"], json!(["keep", "balance"]));
}

#[test]
fn a_mistake_names_its_field() {
    let studio = Studio::start();
    let field = |look, words| studio.refuses("recipe/preview", look, words)["field"].clone();
    assert_eq!(field(json!({"where": "stpes > 3"}), "did you mean `steps`"), "where");
    assert_eq!(field(json!({"recipe": {"settings": [["keys", "17"]]}}), "limit"), "keys");
    assert_eq!(field(json!({"seed": "-1"}), "whole number"), "seed");
    assert_eq!(field(json!({"first-index": "soon"}), "whole number"), "first-index");
    assert_eq!(field(json!({"keep": "0"}), "1"), "keep");
    studio.sandbox.write("game/mine.toml", "# mine\n");
    assert_eq!(
        studio.refuses("recipe/save", json!({"path": "mine.toml", "text": ""}), "exists")["kind"],
        "exists"
    );
    assert_eq!(studio.sandbox.read("game/mine.toml"), "# mine\n");
}
