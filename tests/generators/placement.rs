//! Each choice of placement does what it says, where plain chance does not.

use oracle::Picture;

use crate::sample;

/// Of 100 levels, how many are `as_meant` when left to chance, and how many with `choice`.
fn with_and_without(base: &str, choice: &str, as_meant: impl Fn(&Picture) -> bool) -> [usize; 2] {
    ["", choice].map(|choice| sample(&format!("{base} {choice}"), 100).filter(&as_meant).count())
}

#[track_caller]
fn assert_makes_the_difference(
    base: &str,
    choice: &str,
    least: usize,
    as_meant: impl Fn(&Picture) -> bool,
) {
    let [by_chance, by_choice] = with_and_without(base, choice, as_meant);
    assert!(by_chance < 50 && by_choice >= least, "{base} {choice}: {by_chance}, {by_choice}");
}

#[test]
fn far_ends_are_nearly_as_far_apart_as_can_be() {
    for base in ["algorithm=backtracker", "algorithm=caves", "algorithm=rooms"] {
        assert_makes_the_difference(base, "place-ends=far", 95, |level| {
            let walks = level.walks();
            walks[&level.find("D")[0]] * 4 >= walks.values().max().unwrap() * 3
        });
    }
}

#[test]
fn edge_ends_are_on_the_edge_or_just_inside_a_border() {
    for (base, depth) in [("algorithm=scatter", 0), ("algorithm=prim", 0), ("border=true", 1)] {
        assert_makes_the_difference(base, "place-ends=edge", 100, |level| {
            level.find("SD").into_iter().all(|end| level.depth(end) == depth)
        });
    }
}

#[test]
fn spread_keys_keep_their_distance() {
    assert_makes_the_difference("algorithm=scatter keys=5", "place-keys=spread", 95, |level| {
        let things = level.find("SDK");
        let is_clear = |key| things.iter().all(|&at| at == key || level.manhattan(at, key) >= 5);
        level.find("K").into_iter().all(is_clear)
    });
}

#[test]
fn keys_go_in_dead_ends() {
    assert_makes_the_difference(
        "algorithm=prim braid=0 keys=4",
        "place-keys=dead-ends",
        95,
        |level| level.find("K").into_iter().all(|key| level.exits(key).len() == 1),
    );
}

#[test]
fn detour_traps_lengthen_the_best_route() {
    for layout in ["braid=0", "braid=100%", "algorithm=scatter", "algorithm=caves"] {
        let base = format!("{layout} keys=2 traps=6 ensure-solvable=true");
        let [by_chance, by_choice] = with_and_without(&base, "place-traps=detour", |level| {
            let safe =
                level.oracle.changed(false, |_, tile| if tile == b'^' { b'.' } else { tile });
            safe.steps() < level.oracle.steps()
        });
        assert!(
            by_choice >= 85 && by_choice > by_chance + 20,
            "{layout}: {by_chance}, {by_choice}"
        );
    }
}

#[test]
fn guards_stand_by_every_key_and_block_none() {
    let base = "algorithm=caves walls=25% keys=3 enemies=3 traps=0";
    assert_makes_the_difference(base, "place-enemies=guard", 95, |level| {
        let is_guarded = |key| level.find("E").iter().any(|&at| level.manhattan(at, key) <= 2);
        level.is_solvable() && level.find("K").into_iter().all(is_guarded)
    });
}

#[test]
fn terrain_lies_in_patches() {
    for level in sample("algorithm=scatter walls=10% terrain=20% terrain-cost=5", 30) {
        let has_company =
            |&square: &usize| level.exits(square).iter().any(|&at| level.shows(at, "5"));
        assert!(level.find("5").into_iter().filter(has_company).count() >= 57, "{level}");
    }
}

#[test]
fn terrain_may_cost_more_than_a_digit() {
    for level in sample("terrain=12 terrain-cost=100..65535", 10) {
        assert_eq!(level.oracle.costs.iter().filter(|&&cost| cost >= 100).count(), 12, "{level}");
    }
}

#[test]
fn the_swamp_makes_the_shortest_route_a_dear_one() {
    let differs =
        |level: &Picture| level.oracle.least_cost() < level.oracle.best("shortest").map(|f| f[2]);
    assert!(sample("preset=swamp", 50).filter(differs).count() >= 40);
}
