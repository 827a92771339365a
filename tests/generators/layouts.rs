//! The walls that each algorithm places, and the shaping of them.

use std::collections::{BTreeMap, BTreeSet};

use oracle::KEYS;

use crate::{COUNTED, MAZES, algorithms, recipe, sample};

const SIZES: [(usize, usize); 16] = [
    (1, 3),
    (6, 1),
    (2, 2),
    (2, 7),
    (8, 2),
    (3, 3),
    (4, 4),
    (5, 6),
    (9, 9),
    (10, 7),
    (20, 15),
    (22, 18),
    (33, 5),
    (3, 40),
    (7, 31),
    (131, 5),
];

#[test]
fn mazes_are_perfect_at_every_size() {
    for (algorithm, (width, height)) in MAZES.into_iter().flat_map(|a| SIZES.map(|size| (a, size)))
    {
        let settings =
            format!("algorithm={algorithm} size={width}x{height} braid=0 keys=0 traps=0");
        for maze in sample(&settings, 10) {
            assert!(maze.is_connected() && maze.loops() == 0, "{maze}");
        }
    }
}

#[test]
fn mazes_and_rooms_reach_every_edge() {
    for algorithm in MAZES.into_iter().chain(["rooms"]) {
        for (width, height) in SIZES {
            for level in sample(&format!("algorithm={algorithm} size={width}x{height} keys=0"), 5) {
                let floor = level.find(".SD^").into_iter().map(|square| level.xy(square));
                let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = floor.unzip();
                assert_eq!((columns.len(), rows.len()), (width, height), "{level}");
            }
        }
    }
}

#[test]
fn open_layouts_have_exactly_their_walls_and_all_but_scatter_one_floor() {
    for (algorithm, (width, height)) in
        COUNTED.into_iter().flat_map(|a| SIZES.map(|size| (a, size)))
    {
        let room = width * height - 2;
        for walls in [0, room / 10, room * 2 / 5, room * 3 / 4, room] {
            let settings = format!("algorithm={algorithm} size={width}x{height} walls={walls}");
            for level in sample(&format!("{settings} keys=0 traps=0"), 5) {
                assert_eq!(level.count("#"), walls, "{level}");
                assert!(algorithm == "scatter" || level.is_connected(), "{level}");
            }
        }
    }
}

#[test]
fn rooms_are_connected_at_every_size() {
    for (width, height) in SIZES {
        for level in sample(&format!("algorithm=rooms size={width}x{height} keys=1"), 30) {
            assert!(level.is_connected(), "{level}");
        }
    }
}

#[test]
fn every_amount_is_exact() {
    let intents = "place-ends=far place-keys=dead-ends place-traps=detour place-enemies=guard";
    for algorithm in algorithms() {
        for extra in ["", intents, "ensure-solvable=true", "gates=2 border=true"] {
            let amounts = "keys=4 traps=3% enemies=5 terrain=10% terrain-cost=4..6";
            for level in sample(&format!("algorithm={algorithm} {amounts} {extra}"), 10) {
                let counts = ["S", "D", KEYS, "^", "E", "456", "23789"].map(|t| level.count(t));
                assert_eq!(counts, [1, 1, 4, 9, 5, 30, 0], "{level}");
            }
        }
    }
}

#[test]
fn a_grid_can_be_filled_to_the_last_square() {
    for algorithm in COUNTED {
        for level in sample(&format!("algorithm={algorithm} size=6x5 walls=10 keys=16 traps=2"), 20)
        {
            assert_eq!(level.count("."), 0, "{level}");
        }
    }
}

#[test]
fn ranges_are_drawn_from_end_to_end() {
    let levels =
        Vec::from_iter(sample("algorithm=scatter walls=10%..11% keys=0..3 traps=8..9", 200));
    let seen = |tiles| Vec::from_iter(BTreeSet::from_iter(levels.iter().map(|l| l.count(tiles))));
    assert_eq!(seen("#"), [30, 31, 32, 33]);
    assert_eq!(seen("K"), [0, 1, 2, 3]);
    assert_eq!(seen("^"), [8, 9]);
}

#[test]
fn a_list_mixes_algorithms_and_each_level_says_which() {
    let (mixed, mut seen) = (recipe("algorithm=prim,scatter walls=12 braid=0"), BTreeMap::new());
    for level in (0..200).map(|index| mixed.level(1, index).unwrap()) {
        let name = level.labels().algorithm.as_ref().unwrap().to_string();
        assert_eq!(level.to_string().matches('#').count() == 12, name == "scatter", "{level}");
        *seen.entry(name).or_insert(0) += 1;
    }
    assert!(seen.len() == 2 && seen.values().all(|&count| count > 70), "{seen:?}");
}

#[test]
fn braid_opens_its_share_of_the_dead_ends() {
    for algorithm in MAZES {
        // One seed carves one maze, whatever is done to it afterwards.
        let braided =
            |share| sample(&format!("algorithm={algorithm} size=30x21 braid={share}"), 10);
        for ((perfect, half), full) in braided("0").zip(braided("50%")).zip(braided("100%")) {
            assert!(half.dead_ends().abs_diff(perfect.dead_ends() / 2) <= 1, "{perfect}{half}");
            assert!(full.dead_ends() == 0 && full.is_connected(), "{full}");
        }
    }
}

#[test]
fn a_border_is_a_wall_all_round_a_whole_layout() {
    for algorithm in algorithms() {
        for level in sample(&format!("algorithm={algorithm} border=true"), 10) {
            assert_eq!(level.find("#").iter().filter(|&&wall| level.depth(wall) == 0).count(), 66);
            assert!(algorithm == "scatter" || level.is_connected(), "{level}");
        }
    }
    assert!(sample("algorithm=caves border=true walls=50%", 10).all(|l| l.count("#") == 150));
}

#[test]
fn symmetry_holds_for_every_algorithm() {
    for symmetry in ["left-right", "top-bottom", "both", "half-turn"] {
        for (algorithm, size) in
            algorithms().flat_map(|a| ["5x6", "9x9", "20x15", "22x12"].map(|s| (a, s)))
        {
            let walls = if COUNTED.contains(&algorithm) && size == "9x9" { "walls=32" } else { "" };
            let settings = format!("algorithm={algorithm} size={size} symmetry={symmetry} {walls}");
            for level in sample(&settings, 8) {
                assert!(level.is_symmetric(symmetry), "{symmetry}{level}");
                assert!(algorithm == "scatter" || level.is_connected(), "{symmetry}{level}");
                assert!(walls.is_empty() || level.count("#") == 32, "{level}");
            }
        }
    }
}

/// How far the layouts of `settings` are from filling `kinds` equally.
fn chi_square(settings: &str, symbols: &str, kinds: usize) -> f64 {
    const EACH: usize = 50;
    let mut seen = BTreeMap::new();
    for level in sample(&format!("{settings} keys=0 traps=0"), (kinds * EACH) as u64) {
        *seen
            .entry(symbols.chars().map(|s| level.find(&s.to_string())).collect::<Vec<_>>())
            .or_insert(0) += 1;
    }
    assert!(seen.len() <= kinds);
    let counts = seen.into_values().chain(std::iter::repeat(0_usize)).take(kinds);
    counts.map(|count| count.abs_diff(EACH).pow(2) as f64 / EACH as f64).sum()
}

#[test]
fn wilson_and_aldous_broder_are_uniform_over_spanning_trees() {
    // A grid of 3x3 cells has 192. With 191 degrees of freedom, chance passes 257 once in 1,000.
    let unevenness =
        |algorithm| chi_square(&format!("algorithm={algorithm} size=5x5 braid=0"), "#", 192);
    assert!(unevenness("wilson") < 257.0);
    assert!(unevenness("aldous-broder") < 257.0);
    assert!(unevenness("prim") > 257.0, "the test must be able to tell a biased algorithm");
}

#[test]
fn plain_placement_is_uniform() {
    // Two walls, a start and a door go on six squares in 180 ways. The limit is as above.
    assert!(chi_square("algorithm=scatter size=3x2 walls=2", "#SD", 180) < 243.0);
    assert!(chi_square("algorithm=scatter size=5x4 walls=16 border=true", "#SD", 180) < 243.0);
}
