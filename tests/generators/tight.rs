//! Levels on which every piece matters, judged by the oracle.

use std::collections::HashSet;

use keymaze::generate::to_toml;
use oracle::{GATES, KEYS, Picture};

use crate::{COUNTED, algorithms, recipe, refusal, sample};

#[track_caller]
fn assert_tight(settings: &str, count: u64, check: impl Fn(&Picture) -> bool) {
    for level in sample(settings, count) {
        assert!(level.is_tight() && check(&level), "{settings}{level}");
    }
}

#[test]
fn every_algorithm_makes_tight_levels_with_the_amounts_asked_for() {
    for algorithm in algorithms() {
        let walls = if COUNTED.contains(&algorithm) { "walls=100" } else { "" };
        let settings = format!("tight=true algorithm={algorithm} {walls} keys=3 traps=4 enemies=1");
        let amounts = |level: &Picture| {
            [KEYS, "^", "E"].map(|symbols| level.count(symbols)) == [3, 4, 1]
                && (walls.is_empty() || level.count("#") == 100)
        };
        assert_tight(&settings, 8, amounts);
        assert_tight(
            &format!("{settings} closed-door=passable terrain=20 border=true"),
            2,
            |level| amounts(level) && level.count("23456789") == 20,
        );
        assert_tight(&format!("{settings} gates=1"), 3, |level| {
            amounts(level) && level.count(GATES) == 1
        });
    }
}

#[test]
fn a_tight_level_keeps_its_symmetry_and_placement() {
    for algorithm in ["backtracker", "scatter", "caves", "rooms", "chambers"] {
        for symmetry in ["left-right", "both", "half-turn"] {
            let settings =
                format!("tight=true algorithm={algorithm} symmetry={symmetry} keys=4 traps=3");
            assert_tight(&settings, 3, |level| level.is_symmetric(symmetry));
        }
    }
    assert_tight("preset=puzzle place-ends=edge", 20, |level| {
        level.find("SD").iter().all(|&end| level.depth(end) == 0)
    });
}

#[test]
fn a_template_stays_as_drawn_and_its_hazards_matter_too() {
    let drawing = "S..????????????\n???????????????\n?????##^##?????\n?????#.K.#?????\n\
                   ?????##.##?????\n???????????????\n??????????????D\n";
    let is_as_drawn = |level: &Picture| {
        let drawn = drawing.bytes().filter(|&symbol| symbol != b'\n');
        drawn.zip(&level.oracle.tiles).all(|(drawn, &tile)| drawn == b'?' || drawn == tile)
    };
    for algorithm in ["backtracker", "scatter", "caves", "rooms", "chambers"] {
        let settings =
            format!("tight=true algorithm={algorithm} keys=3 traps=3 template={drawing}");
        assert_tight(&settings, 5, |level| is_as_drawn(level) && level.count("^") == 3);
    }
}

#[test]
fn what_cannot_be_tight_is_refused_with_the_setting_to_loosen() {
    for (settings, start, fix) in [
        ("preset=minefield", "traps: ", "ask for fewer traps"),
        // A lone key must be fetched first in any case.
        ("keys=1 gates=1 size=9x1 traps=0", "gates: ", "ask for fewer gates or more keys"),
        ("traps=0 template=S???????#.#\n???????D###\n", "template: ", "nobody can reach"),
        ("traps=1 template=S???????##^\n???????D###\n", "template: ", "every drawn hazard"),
    ] {
        let message = refusal(&format!("{settings} tight=true"));
        assert!(message.starts_with(start) && message.contains(fix), "{settings}: {message}");
        assert!(message.ends_with("or turn tight off"), "{message}");
    }
}

#[test]
fn only_a_tight_recipe_is_written_with_the_setting() {
    assert!(!to_toml(&recipe("")).contains("tight"));
    assert!(to_toml(&recipe("preset=puzzle")).contains("tight = true\n"));
    assert!(!to_toml(&recipe("preset=puzzle tight=false")).contains("tight"));
}

#[test]
fn chambers_fill_any_grid_with_thin_walls() {
    for size in ["20x15", "21x15", "20x16", "8x8", "4x30", "2x9", "64x40"] {
        for level in sample(&format!("algorithm=chambers size={size} keys=1 traps=0"), 30) {
            assert!(level.is_connected() && !level.has_doubled_wall(), "{level}");
        }
    }
}

#[test]
fn puzzles_are_tight_and_all_different() {
    assert_tight("preset=puzzle", 500, |level| {
        let counts = [KEYS, "^E", GATES].map(|symbols| level.count(symbols));
        counts[0] >= 3 && counts[1] >= 4 && counts[2] == 0 && !level.has_doubled_wall()
    });
    let puzzle = recipe("preset=puzzle");
    let layouts = (0..500).map(|index| puzzle.level(7, index).unwrap().layout_id());
    assert_eq!(layouts.collect::<HashSet<_>>().len(), 500);
}

#[test]
fn each_gate_of_a_heist_matters_and_is_walked_through() {
    assert_tight("preset=heist", 40, |level| {
        let steps_with_wall = |gate: usize| {
            level.oracle.changed(false, |at, tile| if at == gate { b'#' } else { tile }).steps()
        };
        let gates = level.find(GATES);
        gates.len() >= 2
            && gates.iter().all(|&gate| steps_with_wall(gate) != level.oracle.steps())
            && !level.has_doubled_wall()
    });
}

#[cfg(feature = "cli")]
#[test]
fn the_nearest_key_is_the_wrong_one_and_little_is_walked_twice() {
    use crate::support::sandbox::{Sandbox, numbers};

    for (preset, count, most_retraced) in [("puzzle", 500, 0.25), ("heist", 60, 0.4)] {
        let sandbox = Sandbox::new();
        let flags = "--seed 3 --columns steps,backtrack,greedy_regret --no-levels -o run";
        sandbox.run(&format!("generate --preset {preset} -n {count} {flags}")).ok();
        let [steps, backtrack, regret] = ["steps", "backtrack", "greedy_regret"]
            .map(|name| numbers(&sandbox.read("run/stats.csv"), name));
        assert!(regret.iter().filter(|&&regret| regret > 0.0).count() * 10 >= count * 9);
        let is_brisk = |&level: &usize| backtrack[level] <= steps[level] * most_retraced;
        assert!((0..count).filter(is_brisk).count() * 2 > count, "{preset}");
    }
}
