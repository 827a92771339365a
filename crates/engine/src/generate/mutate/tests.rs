//! Long chains of mutations, judged by the oracle's view of a level.

use std::collections::BTreeSet;

use oracle::{GATES, KEYS, Picture};

use crate::generate::{Recipe, mutate_freely};
use crate::level::Level;
use crate::rng::Rng;

fn recipe(settings: &str) -> Recipe {
    let pairs = Vec::from_iter(settings.split(' ').filter_map(|pair| pair.split_once('=')));
    Recipe::preset("classic").unwrap().with(&pairs).unwrap()
}

/// A level of the recipe, and then what each of `attempts` makes of the last.
fn chain(settings: &str, index: u64, attempts: usize) -> Vec<Picture> {
    let recipe = recipe(settings);
    let mut rng = Rng::new(2, index);
    let mut level = recipe.level(1, index).unwrap();
    let mut chain = vec![Picture::new(&level)];
    for _ in 0..attempts {
        if let Some(changed) = recipe.mutate(&level, &mut rng) {
            assert!(changed != level && changed.labels() == level.labels());
            assert_eq!(
                (changed.size(), changed.closed_door()),
                (level.size(), level.closed_door())
            );
            chain.push(Picture::new(&changed));
            level = changed;
        }
    }
    assert!(chain.len() > attempts / 10, "{settings}: only {} applied", chain.len());
    chain
}

/// Asserts that no mutation changes what `seen` sees.
#[track_caller]
fn assert_keeps<T: PartialEq>(settings: &str, seen: impl Fn(&Picture) -> T) {
    for index in 0..3 {
        let chain = chain(settings, index, 400);
        let first = seen(&chain[0]);
        for level in &chain {
            assert!(seen(level) == first, "{settings}{}{level}", chain[0]);
        }
    }
}

fn values(chain: &[Picture], seen: impl Fn(&Picture) -> usize) -> Vec<usize> {
    Vec::from_iter(BTreeSet::from_iter(chain.iter().map(seen)))
}

#[test]
fn exact_amounts_stay() {
    for algorithm in ["scatter", "caves", "drunkard", "rooms"] {
        let settings = format!(
            "algorithm={algorithm} keys=3 traps=4 enemies=2 terrain=30 closed-door=passable"
        );
        assert_keeps(&settings, |level| {
            (["#", "K", "^", "E"].map(|t| level.count(t)), level.find("23456789"))
        });
    }
}

#[test]
fn amounts_roam_their_whole_ranges() {
    for algorithm in ["scatter", "caves"] {
        let chain =
            chain(&format!("algorithm={algorithm} walls=99..102 keys=1..5 traps=3..8"), 0, 20_000);
        assert_eq!(values(&chain, |level| level.count("#")), [99, 100, 101, 102]);
        assert_eq!(values(&chain, |level| level.count("K")), [1, 2, 3, 4, 5]);
        assert_eq!(values(&chain, |level| level.count("^")), [3, 4, 5, 6, 7, 8]);
    }
}

#[test]
fn a_maze_stays_a_connected_maze_with_as_many_loops() {
    let frame =
        format!("template=S..???????????\n{}??????###????D\n", "??????????????\n".repeat(7));
    for extra in
        ["", "size=9x9", "size=22x12 symmetry=both", "symmetry=half-turn", "gates=2", &frame]
    {
        for braid in ["0", "60%"] {
            let settings = format!("braid={braid} {extra}");
            assert_keeps(&settings, |maze| (maze.is_connected(), maze.loops()));
            let chain = chain(&settings, 0, 400);
            assert_ne!(chain[0].find("#"), chain[chain.len() - 1].find("#"));
        }
    }
    let is_post = |maze: &Picture, at| maze.xy(at).0 % 2 == 1 && maze.xy(at).1 % 2 == 1;
    assert_keeps("size=15x11", |maze| {
        maze.find("#").into_iter().filter(|&at| is_post(maze, at)).count()
    });
}

#[test]
fn loops_roam_within_what_the_braid_range_makes() {
    let settings = "algorithm=prim braid=30%..60%";
    let made =
        Vec::from_iter((0..500).map(|i| Picture::new(&recipe(settings).level(1, i).unwrap())));
    let made = values(&made, Picture::loops);
    let chain = chain(settings, 0, 10_000);
    let reached = values(&chain, Picture::loops);
    assert!(reached.len() > 5 && reached.iter().all(|loops| made.contains(loops)), "{reached:?}");
    assert!(chain.iter().all(Picture::is_connected));
}

#[test]
fn caves_stay_whole_and_smooth_and_rooms_keep_their_walls() {
    assert_keeps("algorithm=caves", Picture::is_connected);
    assert_keeps("algorithm=drunkard symmetry=left-right", Picture::is_connected);
    assert_keeps("algorithm=rooms", |level| level.find("#"));
    let rim = |cave: &Picture| cave.find("#").iter().map(|&at| cave.exits(at).len()).sum::<usize>();
    let chain = chain("algorithm=caves", 0, 10_000);
    assert!(chain.iter().all(|cave| rim(cave) < rim(&chain[0]) * 3 / 2));
}

#[test]
fn the_border_the_symmetry_and_the_drawing_stay() {
    let template = "S?????????\n???#K^????\n??????????\n??????????\n????E????.\n";
    for algorithm in ["scatter", "caves", "drunkard", "wilson"] {
        assert_keeps(&format!("algorithm={algorithm} border=true symmetry=both"), |level| {
            let border = level.find("#").into_iter().filter(|&wall| level.depth(wall) == 0);
            (border.count(), level.is_symmetric("both"))
        });
        assert_keeps(&format!("algorithm={algorithm} traps=2..4 template={template}"), |level| {
            [0, 13, 14, 15, 44, 49].map(|square| level.oracle.tiles[square])
        });
    }
}

#[test]
fn gates_keep_their_keys_and_still_matter() {
    for algorithm in ["scatter", "caves", "rooms", "kruskal"] {
        assert_keeps(&format!("algorithm={algorithm} gates=3"), |level| {
            (level.find(GATES), level.count("rgbyp"), level.every_gate_matters())
        });
    }
}

#[test]
fn placement_choices_still_hold() {
    assert_keeps("algorithm=scatter place-ends=edge", |level| {
        level.find("SD").into_iter().all(|end| level.depth(end) == 0)
    });
    assert_keeps("place-ends=far", |level| {
        let walks = level.walks();
        walks[&level.find("D")[0]] >= walks.values().max().unwrap() * 3 / 4
    });
    assert_keeps("algorithm=prim braid=0 place-keys=dead-ends", |level| {
        level.find(KEYS).into_iter().all(|key| level.exits(key).len() == 1)
    });
    assert_keeps("algorithm=scatter keys=4 place-keys=spread", |level| {
        let is_clear =
            |key| level.find("SDK").iter().all(|&at| at == key || level.manhattan(at, key) >= 4);
        level.find("K").into_iter().all(is_clear)
    });
    assert_keeps("algorithm=scatter walls=10% enemies=3 place-enemies=guard", |level| {
        let is_on_guard =
            |enemy| level.find("K").iter().any(|&key| level.manhattan(enemy, key) <= 2);
        level.find("E").into_iter().all(is_on_guard)
    });
    assert_keeps("algorithm=caves keys=0 place-traps=detour", |level| {
        let safe = level.oracle.changed(false, |_, tile| if tile == b'^' { b'.' } else { tile });
        safe.steps() != level.oracle.steps()
    });
}

#[test]
fn a_level_of_another_recipe_is_left_alone() {
    let classic = recipe("");
    let mut rng = Rng::new(1, 1);
    for other in ["size=9x9", "algorithm=caves"] {
        let level = recipe(other).level(1, 0).unwrap();
        assert!((0..50).all(|_| classic.mutate(&level, &mut rng).is_none()));
    }
}

#[test]
fn a_tight_level_stays_tight_and_within_its_amounts() {
    for (settings, keys, traps) in [
        ("preset=puzzle", 4..=6, 4..=7),
        ("preset=heist", 5..=6, 2..=4),
        ("preset=puzzle symmetry=left-right", 4..=6, 4..=7),
        ("tight=true keys=2..3 traps=3", 2..=3, 3..=3),
        ("tight=true algorithm=scatter keys=3 traps=2..4", 3..=3, 2..=4),
        ("tight=true algorithm=caves keys=3 traps=3", 3..=3, 3..=3),
        ("tight=true algorithm=rooms keys=3 traps=3", 3..=3, 3..=3),
    ] {
        let chain = chain(settings, 0, 150);
        assert!(values(&chain, |level| level.oracle.steps().unwrap() as usize).len() > 5);
        for level in chain {
            assert!(level.is_tight(), "{settings}{level}");
            assert!(
                keys.contains(&level.count(KEYS)) && traps.contains(&level.count("^")),
                "{level}"
            );
        }
    }
}

#[test]
fn a_puzzles_walls_stay_thin_and_do_not_wear_away() {
    for level in chain("preset=puzzle", 1, 3_000) {
        assert!(!level.has_doubled_wall() && (80..125).contains(&level.count("#")), "{level}");
    }
}

#[test]
fn a_designers_level_keeps_its_pieces_its_rim_and_if_asked_its_walls() {
    let drawn =
        "###########\n#S..#..r..#\n#.#.#.###.#\n#.#...^.K.#\n#.###R###.#\n#..3#.D#..#\n###########";
    let first: Level = drawn.parse().unwrap();
    let tile_counts = |level: &Level| {
        let picture = Picture::new(level);
        let rim = picture.find("#").into_iter().filter(|&wall| picture.depth(wall) == 0).count();
        (["#", "^", "K", "r", "R"].map(|symbol| picture.count(symbol)), picture.find("3"), rim)
    };
    for keep_walls in [true, false] {
        let mut level = first.clone();
        let mut rng = Rng::new(4, 0);
        let (mut layouts, mut levels) = (BTreeSet::new(), BTreeSet::new());
        for _ in 0..2_000 {
            level = mutate_freely(&level, keep_walls, &mut rng).unwrap_or(level);
            assert_eq!(tile_counts(&level), tile_counts(&first), "{level}");
            layouts.insert(Picture::new(&level).find("#"));
            levels.insert(level.to_string());
        }
        assert!(levels.len() > 300 && (layouts.len() == 1) == keep_walls);
    }
}
