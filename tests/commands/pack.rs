//! `pack`, `verify` and `evolve`.

use std::collections::HashSet;

use oracle::Oracle;
use serde_json::Value;

use crate::support::sandbox::{Sandbox, numbers};
use crate::{field, paragraphs};

const BY_STEPS: &str = "pack --by steps --seed 1 -n 8 --range 20..90 --tolerance 3";

fn figures(pack: &Value, name: &str) -> Vec<f64> {
    pack["levels"].as_array().unwrap().iter().map(|level| level[name].as_f64().unwrap()).collect()
}

fn on_target(pack: &Value, tolerance: f64) -> bool {
    figures(pack, "value")
        .iter()
        .zip(figures(pack, "target"))
        .all(|(value, target)| (value - target).abs() <= tolerance + 1e-9)
}

/// The distance between two levels' obstacles, at its least over the mirrorings.
fn layout_distance(a: &Oracle, b: &Oracle) -> f64 {
    let set = |level: &Oracle, flip: usize| {
        let place = |at: usize| (at % level.width, at / level.width);
        let flipped = |(x, y)| {
            (
                if flip & 1 == 0 { x } else { level.width - 1 - x },
                if flip & 2 == 0 { y } else { level.height - 1 - y },
            )
        };
        (0..level.tiles.len())
            .filter(|&at| b"#^E".contains(&level.tiles[at]))
            .map(place)
            .map(flipped)
            .collect::<HashSet<_>>()
    };
    let distance = |flip| {
        set(a, 0).symmetric_difference(&set(b, flip)).count() as f64
            / (set(a, 0).len() + set(b, 0).len()) as f64
    };
    (0..4).map(distance).fold(1.0, f64::min)
}

#[test]
fn a_pack_follows_its_curve_whatever_the_threads() {
    let sandbox = Sandbox::new();
    let line = "pack -n 12 --range 20..80 --curve waves --seed 3 --name world";
    sandbox
        .run(&format!("{line} --threads 1 -o one"))
        .exits(0)
        .says("o achieved")
        .says("Closest layouts");
    sandbox.run(&format!("{line} --threads 3 -o three")).ok();
    sandbox.run("pack --config one/config.toml -o again").ok();
    assert!(
        sandbox.snapshot("one") == sandbox.snapshot("three")
            && sandbox.snapshot("one") == sandbox.snapshot("again")
    );
    assert_eq!(
        sandbox.snapshot("one").keys().collect::<Vec<_>>(),
        [".keymaze-checksums", "config.toml", "levels.txt", "pack.json", "stats.csv"]
    );

    let (pack, dump) = (sandbox.json("one/pack.json"), sandbox.read("one/levels.txt"));
    assert!(
        on_target(&pack, 2.0) && !figures(&pack, "target").is_sorted() && pack["complete"] == true
    );
    assert_eq!(numbers(&sandbox.read("one/stats.csv"), "difficulty"), figures(&pack, "value"));
    for (slot, level) in paragraphs(&dump).into_iter().enumerate() {
        let (oracle, listed) = (Oracle::new(level), &pack["levels"][slot]);
        assert_eq!(field::<String>(level, "name"), format!("world-{:03}", slot + 1));
        assert_eq!(
            oracle.replay(listed["route"].as_str().unwrap()).map(|figures| figures[0]),
            oracle.steps()
        );
        assert_eq!(listed["steps"].as_u64(), oracle.steps());
    }
    sandbox.run("verify one").exits(0).says("Checked 12 levels");
}

#[test]
fn the_search_reaches_past_random_levels_and_keeps_the_recipe() {
    let sandbox = Sandbox::new();
    sandbox
        .run("pack --by steps --targets 40,270,41 --tolerance 0 --keys 5 --traps 3 --seed 1 -o p")
        .ok();
    let dump = sandbox.read("p/levels.txt");
    let levels: Vec<_> = paragraphs(&dump).into_iter().map(Oracle::new).collect();
    assert_eq!(levels.iter().map(Oracle::steps).collect::<Vec<_>>(), [40, 270, 41].map(Some));
    let count = |tile| levels[1].tiles.iter().filter(|&&found| found == tile).count();
    assert_eq!((count(b'K'), count(b'^')), (5, 3));
}

#[test]
fn a_ramp_never_falls_and_levels_keep_their_distance() {
    let sandbox = Sandbox::new();
    let recipe = "--size 7x5 --traps 0 --keys 1 --by steps --seed 2 --min-layout-distance 12% --min-route-distance 0";
    sandbox.run(&format!("pack {recipe} -n 6 --range 10..14 --tolerance 6 -o first")).ok();
    sandbox
        .run(&format!("pack {recipe} -n 6 --range 10..14 --tolerance 6 --exclude first -o second"))
        .ok();
    let pack = sandbox.json("second/pack.json");
    assert!(figures(&pack, "value").is_sorted() && on_target(&pack, 6.0));

    let dump = sandbox.read("first/levels.txt") + &sandbox.read("second/levels.txt");
    let levels: Vec<_> = paragraphs(&dump).into_iter().map(Oracle::new).collect();
    let closest = |levels: &[Oracle]| {
        let pairs = (0..levels.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| layout_distance(&levels[a], &levels[b])).fold(1.0, f64::min)
    };
    assert!(closest(&levels) >= 0.12);
    assert!(
        (pack["closest"][0]["distance"].as_f64().unwrap() - closest(&levels[6..])).abs() < 1e-4
    );
}

#[test]
fn a_target_out_of_reach_is_named_and_never_padded() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.run("pack --by steps --targets 30,5000,40 --budget 2000 --seed 1 -o p").exits(1);
    ran.says("slot 2, target 5000: the nearest value reached was").says("--tolerance");
    let pack = sandbox.json("p/pack.json");
    assert_eq!((&pack["complete"], &pack["missing"][0]["slot"]), (&false.into(), &2.into()));
    assert_eq!(figures(&pack, "slot"), [1.0, 3.0]);
    sandbox.run("verify p").exits(1).prints("incomplete");
    sandbox.run("pack -n 2 --where 'keys > 9' -o none").exits(1).says("loosen --where");
    sandbox.run("verify none").exits(1).prints("incomplete");
}

#[test]
fn from_picks_existing_levels_and_wastes_none() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "name: three\nS..D\n\nname: one\nSD\n\nname: twin\nD..S\n\nS#D\n");
    // Nearest first would give the slot at 2 the only level that the slot at 4 can take.
    sandbox.run("pack --from mine.txt --by steps --targets 4,2 --tolerance 1 -o p").ok();
    assert_eq!(figures(&sandbox.json("p/pack.json"), "value"), [3.0, 1.0]);
    assert!(sandbox.read("p/levels.txt").contains("source: one"));
    sandbox
        .run("pack --from mine.txt --by steps --targets 3,3 --tolerance 0 -o q")
        .exits(1)
        .says("look like others");
    sandbox.run("pack --from mine.txt --keys 2 -o r").exits(2).says("--where");
}

#[test]
fn replacing_slots_leaves_the_rest_byte_for_byte() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{BY_STEPS} --export json -o p")).ok();
    sandbox
        .write("p/levels.txt", format!("; my favourite\n{}", sandbox.read("p/levels.txt")))
        .write("p/notes.md", "mine");
    let mut seen = HashSet::new();
    for _ in 0..3 {
        let (before, targets) =
            (sandbox.read("p/levels.txt"), figures(&sandbox.json("p/pack.json"), "target"));
        assert!(seen.insert(sandbox.json("p/pack.json")["levels"][1]["id"].to_string()));
        sandbox.run("pack --update p --replace 2,7").ok();
        let (after, pack) = (sandbox.read("p/levels.txt"), sandbox.json("p/pack.json"));
        let same: Vec<_> =
            paragraphs(&before).iter().zip(paragraphs(&after)).map(|(a, b)| *a == b).collect();
        assert_eq!(same, [true, false, true, true, true, true, false, true]);
        assert!(
            figures(&pack, "target") == targets
                && on_target(&pack, 3.0)
                && figures(&pack, "value").is_sorted()
        );
        assert_eq!(sandbox.json("p/levels.json")["levels"][1]["id"], pack["levels"][1]["id"]);
    }
    sandbox.run("verify p").ok();

    let before = sandbox.snapshot("p");
    sandbox.run("pack --update p --replace 3 --where 'keys > 9'").exits(1).says("left as it was");
    sandbox.run("pack --update p --replace 9").exits(2).says("1 to 8");
    assert!(sandbox.snapshot("p") == before && before["notes.md"] == b"mine");
}

#[test]
fn an_edit_by_hand_fails_verify_until_it_is_accepted() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{BY_STEPS} -o p")).ok();
    let dump = sandbox.read("p/levels.txt");
    let with_third =
        |grid: &str| dump.replace(paragraphs(&dump)[2], &format!("name: Mine\nindex: 3\n{grid}"));
    sandbox
        .write("p/levels.txt", with_third("S#D"))
        .run("pack --update p")
        .exits(1)
        .says("slot 3 is unsolvable");
    sandbox
        .write("p/levels.txt", with_third("S.K.D"))
        .run("verify p")
        .exits(1)
        .prints("Mine in")
        .prints("edited");
    sandbox.run("pack --update p").exits(0).says("off its target");
    sandbox.run("verify p").ok();
    let third = &sandbox.json("p/pack.json")["levels"][2];
    assert_eq!((&third["name"], &third["route"]), (&"Mine".into(), &"RRRR".into()));

    let json = sandbox.read("p/pack.json");
    sandbox
        .write("p/pack.json", json.replace("\"RRRR\"", "\"RRRL\""))
        .run("verify p")
        .exits(1)
        .prints("does not win");
    sandbox
        .write("p/pack.json", json)
        .write("p/levels.txt", dump.replace(&format!("{}\n\n", paragraphs(&dump)[2]), ""));
    sandbox.run("verify p").exits(1).prints("7 levels, not 8");
    sandbox.run("pack --update p").exits(1).says("--replace 3");
    sandbox.run("pack --update p --replace 3").ok();
}

#[test]
fn verify_catches_any_change_to_a_run() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 40 --seed 1 --split a=1,b=1 --include-unsolvable -o run").ok();
    sandbox.run("verify run").exits(0).says("every claim holds");
    let changes = [
        ("levels.txt", "#", "^", "not what the seed makes"),
        ("levels.txt", "steps: ", "steps: 1", "its steps is"),
        ("stats.csv", "true", "false", "its solvable is true"),
    ];
    for (file, from, to, complaint) in changes {
        let (path, whole) = (format!("run/{file}"), sandbox.read(&format!("run/{file}")));
        sandbox
            .write(&path, whole.replacen(from, to, 1))
            .run("verify run")
            .exits(1)
            .prints(complaint);
        sandbox.write(&path, whole);
    }
    sandbox.run("verify .").exits(2).says("pack or run");
}

#[test]
fn the_example_campaign_builds_in_chapters_and_can_be_revised() {
    let sandbox = Sandbox::new();
    sandbox.write("campaign.toml", include_str!("../../configs/campaign.toml"));
    sandbox.run("pack --config campaign.toml --seed 1 --enemies 1 -o p").ok();
    sandbox.run("pack --update p --replace 30").ok();
    let dump = sandbox.read("p/levels.txt");
    let levels = paragraphs(&dump);
    assert_eq!(
        [4, 5, 29].map(|slot| field::<String>(levels[slot], "chapter")),
        ["The key", "Traps", "The heist"]
    );
    let count = |slot: usize, tile| {
        Oracle::new(levels[slot]).tiles.iter().filter(|&&found| found == tile).count()
    };
    assert_eq!([count(0, b'K'), count(0, b'^'), count(29, b'E'), count(29, b'r')], [1, 0, 1, 1]);
    assert!(levels.len() == 30 && on_target(&sandbox.json("p/pack.json"), 1.5));
    for level in levels.into_iter().map(Oracle::new) {
        assert!((level.width, level.height) == (20, 15) && level.steps() >= Some(30));
    }
    sandbox.run("pack --config campaign.toml -n 5").exits(2).says("[[chapter]]");
}

#[test]
fn evolve_beats_random_levels_whatever_the_threads() {
    let (sandbox, recipe) = (
        Sandbox::new(),
        "--size 8x6 --algorithm scatter --walls 10%..50% --keys 2 --traps 0 --seed 1",
    );
    let line =
        format!("evolve --maximize steps -n 3 --budget 120000 --where 'walls <= 20' {recipe}");
    let dump = sandbox.run(&format!("{line} --threads 1")).ok();
    assert_eq!(dump, sandbox.run(&format!("{line} --threads 3")).ok());
    let steps: Vec<_> =
        paragraphs(&dump).into_iter().map(|level| Oracle::new(level).steps().unwrap()).collect();
    assert!(
        steps.len() == 3 && steps.is_sorted_by(|a, b| a >= b) && dump.matches('#').count() <= 60
    );
    sandbox
        .run(&format!(
            "generate {recipe} -n 50000 --keep 1 --no-levels --where 'steps >= {}' -o run",
            steps[2]
        ))
        .exits(1);

    let least = sandbox.run(&format!("evolve --minimize steps -n 1 --budget 20000 {recipe}")).ok();
    assert_eq!(Oracle::new(&least).steps(), Some(3));
}

#[test]
fn a_stored_pack_still_verifies_and_updates() {
    let (sandbox, stored) =
        (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/stored"));
    for (name, bytes) in sandbox.snapshot(stored) {
        sandbox.write(&format!("p/{name}"), bytes);
    }
    sandbox.run("verify p").exits(0).says("Checked 4 levels");
    sandbox.run("pack --update p").ok();
    assert!(sandbox.snapshot("p") == sandbox.snapshot(stored));
    sandbox.run("pack --update p --replace 2").ok();
}
