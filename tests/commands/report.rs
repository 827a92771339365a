//! The HTML pages as files. `.ci/pages` looks at them in browsers.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::support::sandbox::Ran;
use crate::support::sandbox::Sandbox;
use crate::{field, paragraphs};

fn cards(page: &str) -> Vec<Value> {
    let json = page.split_once("id=\"levels\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

#[test]
fn charts_cover_every_row_and_the_gallery_the_whole_range() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 3000 --seed 1 -o run").ok();
    let (page, summary) = (sandbox.run("report run -o -").ok(), sandbox.json("run/summary.json"));
    assert!(page.contains("of 3,000 solvable") && page.contains("Expressive range"));
    let (cards, range) = (cards(&page), &summary["stats"]["numbers"]["difficulty"]);
    let difficulties = Vec::from_iter(cards.iter().map(|card| &card["figures"]["difficulty"]));
    assert!(
        cards.len() >= 120
            && difficulties.contains(&&range["min"])
            && difficulties.contains(&&range["max"])
    );
    assert!(
        page.find("trickiness (up) by steps").unwrap() < page.find("Expressive range").unwrap()
    );
    assert!(page.contains("<b>traps</b>: Traps."));
    assert!(!page.contains("http:") && !page.contains("https:"));
}

#[test]
fn large_levels_keep_the_page_under_5_mb() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 80 --size 250x250 --traps 0 --seed 1 -o run").ok();
    let page = sandbox.run("report run -o -").ok();
    assert!(page.len() < 5_000_000 && cards(&page).len() >= 10, "{} bytes", page.len());
}

#[test]
fn a_run_without_levels_or_without_rows_has_a_report_too() {
    let sandbox = Sandbox::new();
    for (folder, flags) in
        [("a", "--no-levels"), ("b", "--stats none"), ("c", "--keep 9 --columns index")]
    {
        sandbox.run(&format!("generate -n 100 --seed 1 {flags} -o {folder}")).ok();
        sandbox
            .run(&format!("report {folder} -o -"))
            .exits(0)
            .prints("Expressive range")
            .prints("95% interval");
    }
}

#[test]
fn names_stay_text_and_nothing_is_overwritten() {
    let (sandbox, name) = (Sandbox::new(), "</script><img src=x>");
    sandbox.write("a&b.txt", format!("name: {name}\nS.D\n"));
    for line in ["report a&b.txt", "convert a&b.txt --to html"] {
        let page = sandbox.run(&format!("{line} -o -")).ok();
        assert!(!page.contains("<img") && !page.contains("a&b") && cards(&page)[0]["name"] == name);
        sandbox.run(&format!("{line} -o a&b.txt --force")).exits(2).says("is an input too");
        sandbox
            .write("mine.html", "mine")
            .run(&format!("{line} -o mine.html"))
            .exits(2)
            .says("--force");
    }
}

#[test]
fn the_gallery_holds_the_true_extremes_of_each_measure() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 2000 --seed 2 -o run").ok();
    let cards = cards(&sandbox.run("report run -o -").ok());
    for measure in ["difficulty", "trickiness", "steps", "keys", "exposure"] {
        for (is_greatest, flag) in [(false, ""), (true, "--reverse")] {
            let top = sandbox.run(&format!("filter run --sort {measure} --top 10 {flag}")).ok();
            for (rank, level) in (1..).zip(paragraphs(&top)) {
                let wanted = json!({"measure": measure, "isGreatest": is_greatest, "rank": rank});
                let card =
                    cards.iter().find(|card| card["ranks"].as_array().unwrap().contains(&wanted));
                assert_eq!(
                    card.unwrap()["name"],
                    format!("Level {}", field::<u64>(level, "index"))
                );
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn each_levels_command_gives_it_again() {
    let sandbox = Sandbox::new();
    sandbox.write("-mine.txt", "SKD\n\nS#D\n");
    let sources = [
        (
            "generate --preset dungeon --size 15x11 --gates 1 --keys 2 -n 3 -o source",
            "source",
            true,
        ),
        (
            "generate --algorithm prim,caves --closed-door passable --traps 9% -n 9 --include-unsolvable -o source",
            "source",
            true,
        ),
        (
            "generate --seed 1 --keep 2 -n 1 --balance steps --bins 150,160,170 -o source",
            "source",
            false,
        ),
        ("pack -n 2 -o source", "source", false),
        ("presets", "./-mine.txt", false),
    ];
    for (line, source, makes) in sources {
        let _ = std::fs::remove_dir_all(sandbox.path("source"));
        sandbox.run(line).ok();
        let cards = cards(&sandbox.run(&format!("report {source} -o -")).ok());
        assert!(cards.len() >= 2);
        for card in cards {
            assert_eq!(card["command"]["makes"], makes, "{line}");
            let line = card["command"]["line"].as_str().unwrap().replacen("keymaze", "\"$0\"", 1);
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &line, env!("CARGO_BIN_EXE_keymaze")]).current_dir(sandbox.path(""));
            let level: keymaze::Level = Ran::from(shell.output().unwrap()).ok().parse().unwrap();
            assert_eq!(card["id"], level.id().to_string(), "{line}");
        }
    }
    let read_with_flags =
        cards(&sandbox.run("report ./-mine.txt --closed-door passable -o -").ok());
    assert_eq!(read_with_flags[0]["command"], Value::Null);
}

#[test]
fn a_level_is_reported_by_its_own_objective() {
    let sandbox = Sandbox::new();
    // Straight across is 2 steps and costs 10. The way round is 4 steps and costs 4.
    sandbox.write("swamp.txt", "objective: cheapest\nS9D\n...\n");
    let page = sandbox.run("report swamp.txt -o -").ok();
    let card = &cards(&page)[0];
    assert_eq!([&card["route"], &card["par"]], [&json!("DRRU"), &json!(4)]);
    assert_eq!([&card["figures"]["cheapest_cost"], &card["figures"]["steps"]], [4.0, 2.0]);
    assert!(card["unmarked"].is_string() && page.contains("by cheapest_cost (across)"));
    assert!(!page.contains("Tricky, or only long?") && !page.contains("<option>safest_exposure"));
    let card = &cards(&sandbox.run("convert swamp.txt --to html -o -").ok())[0];
    assert_eq!([&card["route"], &card["par"]], [&json!("DRRU"), &json!(4)]);
}

#[test]
fn a_measure_that_some_levels_lack_is_not_passed_off_as_of_all() {
    let sandbox = Sandbox::new();
    let many_keys = "SKKKKKKKKKKKKKD\n\n";
    sandbox.write("a.txt", format!("{many_keys}{}{many_keys}", "SK.D\n\n".repeat(99)));
    let page = sandbox.run("report a.txt -o -").ok();
    assert!(page.contains("Trickiness leaves out 1 level of over 12 keys"));
    assert!(page.contains(r#""partlyRanked":{"trickiness":100}"#));
    assert!(
        !sandbox.run("report a.txt --heatmap steps,trickiness -o -").ok().contains("leaves out")
    );
}

#[test]
fn each_measure_of_a_pack_has_a_curve_of_its_own() {
    let sandbox = Sandbox::new();
    let chapter = |name: &str, by: &str, targets: &str| {
        format!("[[chapter]]\nname = \"{name}\"\nby = \"{by}\"\ntargets = {targets}\n")
    };
    let chapters = [
        chapter("Long <1>", "steps", "[60, 80]"),
        chapter("Keys", "keys", "[2]"),
        chapter("End", "steps", "[70]"),
    ];
    sandbox
        .write("a.toml", chapters.concat())
        .run("pack --config a.toml --tolerance 0 --seed 1 -o world")
        .ok();
    let page = sandbox.run("report world -o -").ok();
    let curves = page.split("<figcaption>Curve: ").skip(1);
    let curves = Vec::from_iter(curves.map(|rest| rest.split_once("</figure>").unwrap().0));
    let [steps, keys] = curves[..] else { panic!("{curves:?}") };
    assert_eq!([steps, keys].map(|curve| curve.matches("<circle").count()), [3, 1]);
    assert!(
        steps.starts_with("steps") && steps.contains("Long &lt;1&gt;: slots 1 to 2. End: slot 4.")
    );
    assert!(keys.starts_with("keys") && keys.contains("world-003, in slot 3: 2, target 2"));
}

#[test]
fn a_level_has_one_name_in_the_game_the_report_and_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "SD\n\nindex: 7\nS.D\n\nname: Crypt\nchapter: Below\nS..D\n");
    for line in ["report a.txt -o -", "convert a.txt --to html -o -"] {
        let cards = cards(&sandbox.run(line).ok());
        assert_eq!(
            Vec::from_iter(cards.iter().map(|card| &card["name"])),
            ["Level 0", "Level 7", "Crypt"]
        );
        assert_eq!(cards[2]["chapter"], "Below");
    }
    assert_eq!(
        sandbox.run("analyze a.txt --columns index,name").ok(),
        "index,name\n0,\n7,\n2,Crypt\n"
    );
}

#[test]
fn a_page_explains_each_rule_once_and_carries_the_settings() {
    let sandbox = Sandbox::new();
    let levels = ["S~D", "S~>D", "S~~D", "keys-needed: 1\nchaser-speed: 1\nKSKD#M", "SD#M"];
    sandbox.write("a.txt", levels.map(|level| format!("mechanics: all\n{level}\n")).join("\n"));
    let cards = cards(&sandbox.run("convert a.txt --to html -o -").ok());
    assert_eq!(
        Value::from_iter(cards.iter().map(|card| card["newRules"].clone())),
        json!([
            ["ice"],
            ["arrows"],
            null,
            ["chasers", "chaser-speed", "keys-needed"],
            ["chaser-speed"]
        ])
    );
    assert_eq!([&cards[3]["keysNeeded"], &cards[3]["chaserSpeed"]], [1, 1]);
}

#[test]
fn a_level_with_mechanics_has_its_states_and_its_idle_pieces_in_a_report() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "mechanics: arrows\nDS>.^\n\nS.D\n\nmechanics: arrows\nS<D\n");
    let page = sandbox.run("report a.txt -o -").ok();
    let [arrows, plain, shut] = &cards(&page)[..] else { panic!() };
    assert_eq!([&arrows["figures"]["states"], &arrows["figures"]["doomed"]], [3.0, 0.667]);
    assert_eq!(arrows["idle"], json!([4]));
    assert!(plain["figures"]["states"].is_null() && plain["unmarked"].is_null());
    assert_eq!([&shut["verdict"], &shut["reason"]], ["unsolvable", "arrows"]);
}
