//! `ensure-solvable` and gates, held against the oracle.

use oracle::{GATES, KEYS};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::levels::for_all;
use crate::{COUNTED, PRESETS, algorithms, pictures, sample, try_recipe};

#[test]
fn every_algorithm_can_be_made_solvable() {
    for algorithm in algorithms() {
        for size in ["12x1", "2x9", "5x5", "20x15"] {
            for level in sample(
                &format!("algorithm={algorithm} size={size} keys=3 traps=15% ensure-solvable=true"),
                15,
            ) {
                assert!(level.is_solvable(), "{level}");
            }
        }
    }
}

#[test]
fn it_holds_where_chance_all_but_never_does() {
    let dense = "algorithm=scatter walls=20% traps=35% enemies=5% keys=5";
    assert!(sample(dense, 3_000).filter(|level| level.is_solvable()).count() < 3);
    for level in sample(&format!("{dense} ensure-solvable=true"), 200) {
        assert!(level.is_solvable(), "{level}");
        assert_eq!(["#", "^", "E", "K"].map(|tile| level.count(tile)), [60, 105, 15, 5]);
    }
}

#[test]
fn it_holds_with_no_square_to_spare() {
    for settings in [
        "algorithm=scatter walls=150 traps=143 keys=5",
        "algorithm=caves walls=100 traps=193 keys=5",
        "algorithm=scatter size=10x1 walls=0 traps=0 keys=8",
        "size=9x9 braid=0 traps=40 keys=7",
    ] {
        for level in sample(&format!("{settings} ensure-solvable=true"), 30) {
            assert!(level.is_solvable() && level.count(".") == 0, "{level}");
        }
    }
}

#[test]
fn gates_matter_and_their_keys_come_first() {
    for (algorithm, gates) in algorithms().flat_map(|algorithm| [1, 3, 5].map(|n| (algorithm, n))) {
        let walls = if COUNTED.contains(&algorithm) { "walls=30%" } else { "" };
        for level in sample(&format!("algorithm={algorithm} gates={gates} keys=5 {walls}"), 15) {
            assert!(level.is_solvable() && level.every_gate_matters(), "{level}");
            assert_eq!(
                [GATES, "rgbyp", KEYS].map(|t| level.count(t)),
                [gates, gates, 5],
                "{level}"
            );
            assert!(walls.is_empty() || level.count("#") == 90, "{level}");
            assert!(algorithm == "scatter" || level.is_connected(), "{level}");
        }
    }
}

#[test]
fn gates_leave_a_perfect_maze_perfect() {
    assert!(sample("gates=4 braid=0", 30).all(|maze| maze.is_connected() && maze.loops() == 0));
}

#[test]
fn a_range_of_keys_starts_no_lower_than_the_gates() {
    assert!(sample("gates=3", 50).all(|level| (3..=5).contains(&level.count(KEYS))));
    assert!(sample("preset=dungeon keys=1", 20).all(|level| level.count(GATES) == 1));
}

#[test]
fn presets_are_as_solvable_as_they_say() {
    for preset in PRESETS {
        let solvable = sample(&format!("preset={preset}"), 100).filter(|l| l.is_solvable()).count();
        let expected = if matches!(preset, "classic" | "scatter") { 40..=90 } else { 100..=100 };
        assert!(expected.contains(&solvable), "{preset}: {solvable}");
    }
}

#[test]
fn any_recipe_is_refused_at_once_or_always_met() {
    let one_of = |name: &'static str, values: &'static str| {
        select(Vec::from_iter(values.split(' '))).prop_map(move |value| format!("{name}={value}"))
    };
    let words = vec![
        one_of("border", "false false true"),
        one_of("braid", "0 50% 100%"),
        one_of("enemies", "0 0 2 10%"),
        one_of("terrain", "0 0 10%"),
        one_of("place-ends", "random far edge"),
        one_of("place-keys", "random spread dead-ends"),
        one_of("place-traps", "random detour"),
        one_of("place-enemies", "random guard"),
        one_of("closed-door", "blocks passable"),
    ];
    let layout = select(&["scatter", "caves", "drunkard", "rooms", "backtracker", "prim"][..]);
    let symmetry = select(&["none", "none", "none", "left-right", "both", "half-turn"][..]);
    let amounts = (0..60_usize, 0..30_usize, 0..4_usize, 0..3_usize);
    let met = std::cell::Cell::new(0);
    for_all(400, (words, layout, symmetry, (1..18, 1..14), amounts), |case| {
        let (words, algorithm, symmetry, (width, height), (walls, traps, gates, plain)) = case;
        let settings = format!(
            "algorithm={algorithm},kruskal,scatter symmetry={symmetry} size={width}x{height} \
             walls={walls}%..{}% traps=0..{traps}% gates={gates} keys={} ensure-solvable=true {}",
            walls + 15,
            gates + plain,
            words.join(" "),
        );
        match try_recipe(&settings) {
            Err(error) => assert!(error.setting().is_some(), "{error}"),
            Ok(recipe) => {
                met.set(met.get() + 1);
                for level in pictures(&recipe, 20) {
                    assert!(level.is_solvable() && level.every_gate_matters(), "{settings}{level}");
                    assert!(level.is_symmetric(symmetry), "{settings}{level}");
                    assert_eq!((level.count(GATES), level.count(KEYS)), (gates, gates + plain));
                }
            }
        }
    });
    assert!(met.get() > 150, "only {} recipes were met", met.get());
}
