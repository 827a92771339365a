//! Each column, on levels small enough to count, and against the oracle where it can be.

use std::collections::BTreeSet;

use oracle::{Oracle, State};

use crate::support::agreement::{PRESETS, among_equal_steps, overall, played};
use crate::support::sandbox::{Sandbox, column, numbers};
use crate::{field, paragraphs};

fn analyzed(levels: &str) -> String {
    Sandbox::new().pipe(levels, "analyze - --columns all").ok()
}

#[track_caller]
fn assert_cells(level: &str, expected: &str) {
    let csv = analyzed(level);
    for (name, cell) in expected.split(' ').map(|pair| pair.split_once('=').unwrap()) {
        assert_eq!(column(&csv, name), [cell], "{name} of\n{level}");
    }
}

#[test]
fn counts_and_layout() {
    let level = "S..#.\n.#.#.\n...^E\n#r#R#\n#D###\n";
    assert_cells(level, "width=5 height=5 keys=1 gates=1 walls=10 traps=1 enemies=1");
    assert_cells(level, "floor=13 reachable=10 regions=3 dead_ends=3 junctions=1 loops=1");
    assert_cells(level, "grid=S..#./.#.#./...^E/#r#R#/#D### route=DDRDD");
    assert_cells("S.\n.D\n", "loops=1 junctions=0 dead_ends=0");
    assert_cells(
        "S.R.D.\n",
        "solvable=false reachable=2 steps= turns= difficulty= tier= death_rate=",
    );
}

#[test]
fn the_routes_shape() {
    // Right to the fork, down for the key, back up, and on to the door.
    let level = "S...D\n##.##\n##K#.\n";
    assert_cells(
        level,
        "steps=8 turns=3 decisions=2 backtrack=2 first_leg=4 last_leg=4 coverage=1.000",
    );
    assert_cells(
        ".S.D\n",
        "decisions=1 backtrack=0 coverage=0.750 first_leg= last_leg= best_orders=1",
    );
}

#[test]
fn the_puzzle() {
    assert_cells("KS.K.KD\n", "steps=7 greedy_regret=0");
    // Nearest first takes 2 + 3 + 9 + 10 steps, and the far key first 4 + 10.
    assert_cells("K...S.K..KD\n", "steps=14 greedy_regret=10");
    assert_cells("S^D\n...\n", "hazard_detour=2 exposure=2");
    assert_cells("DSKKK\n", "best_orders=1");
    assert_cells("KSK\n#D#\n", "best_orders=2");
}

/// The orders of first pickup on all the shortest routes from `state`.
fn orders(oracle: &Oracle, state: State, steps: u64) -> BTreeSet<Vec<u32>> {
    let is_best =
        |&next: &State| oracle.best_from(next, "shortest").map(|best| best[0] + 1) == Some(steps);
    let onward = |next: State| {
        let key = Vec::from_iter((next.1 != state.1).then_some(next.0));
        orders(oracle, next, steps - 1).into_iter().map(move |rest| [key.clone(), rest].concat())
    };
    if steps == 0 {
        [Vec::new()].into()
    } else {
        oracle.successors(state).filter(is_best).flat_map(onward).collect()
    }
}

#[test]
fn best_orders_and_hazard_detour_agree_with_the_oracle() {
    let sandbox = Sandbox::new();
    for flags in
        ["--size 4x4", "--size 5x3 --closed-door passable", "--size 5x4 --gates 1", "--size 33x2"]
    {
        let recipe = "--algorithm scatter --walls 15% --traps 1 --keys 3..4 --keep 25 --seed 1 --where 'steps < 36'";
        let dump = sandbox.run(&format!("generate {recipe} {flags} -o -")).ok();
        let [counted, detours] =
            ["best_orders", "hazard_detour"].map(|name| numbers(&analyzed(&dump), name));
        for (row, level) in paragraphs(&dump).into_iter().enumerate() {
            let (oracle, steps) = (Oracle::new(level), field(level, "steps"));
            assert_eq!(
                counted[row],
                orders(&oracle, oracle.start(), steps).len() as f64,
                "\n{level}"
            );
            let safe = oracle
                .changed(oracle.door_passable, |_, tile| if tile == b'^' { b'.' } else { tile });
            assert_eq!(detours[row], (steps - safe.steps().unwrap()) as f64, "\n{level}");
        }
    }
}

#[test]
fn the_simulated_players() {
    assert_cells("S.....K..D\n", "explorer_steps=9.0 death_rate=0.000");
    // It sees the key at once, but must walk to the end of the wall to find the way round.
    assert_cells("S.....\n#####.\nDK....\n", "explorer_steps=12.0");
    // Half the time it tries the wrong arm first, until it sees that arm's end: 4 steps lost.
    let fork = numbers(&analyzed("....S....D\n"), "explorer_steps")[0];
    assert!(5.5 < fork && fork < 8.5, "{fork}");
    // Before each of 20 moves, two slips in three kill: 1 - (57/59)^20 is 0.498.
    let plank = numbers(
        &analyzed(&format!("{0}\nS{1}D\n{0}\n", "^".repeat(21), ".".repeat(19))),
        "death_rate",
    )[0];
    assert!((plank - 0.498).abs() < 0.07, "{plank}");
}

#[test]
fn a_mirrored_or_rotated_level_gets_the_same_figures() {
    let sandbox = Sandbox::new();
    for preset in ["classic", "dungeon", "minefield"] {
        let dump = sandbox.run(&format!("generate --preset {preset} --keep 15 --seed 2 -o -")).ok();
        let turned = |level: &str| {
            let rows: Vec<_> =
                level.lines().filter(|line| !line.contains(':')).map(str::as_bytes).collect();
            let line = |x: usize| {
                rows.iter().rev().map(|row| row[x] as char).chain(['\n']).collect::<String>()
            };
            (0..rows[0].len()).map(line).collect::<String>() + "\n"
        };
        let (before, after) = (
            analyzed(&dump),
            analyzed(&paragraphs(&dump).into_iter().map(turned).collect::<String>()),
        );
        let may_differ = ["index", "algorithm", "width", "height", "grid", "route"];
        for name in
            before.lines().next().unwrap().split(',').filter(|name| !may_differ.contains(name))
        {
            assert_eq!(column(&before, name), column(&after, name), "{name}");
        }
    }
}

#[test]
fn difficulty_follows_its_formula_and_rises_with_length() {
    // (8 + 0.1 * 2 + 0.2 * 7 * 2/3) * (1 + 0.04 * 1) is 9.49 steps of work, at 0.25 each.
    assert_cells(
        "S...D\n##.##\n#^K##\n",
        "steps=8 decisions=2 reachable=7 exposure=1 difficulty=2.3 tier=easy",
    );
    let corridors: String =
        (0..200).map(|length| format!("S{}D\n\n", ".".repeat(length))).collect();
    let rated = numbers(&Sandbox::new().pipe(corridors, "analyze -").ok(), "difficulty");
    assert!(rated.is_sorted_by(|shorter, longer| shorter < longer), "{rated:?}");
}

#[test]
fn difficulty_ranks_levels_as_the_simulated_players_do() {
    let levels = PRESETS.map(|preset| played(preset, 200, 31_337)).concat();
    let (all, tied) = (overall(&levels, |level| level.difficulty), among_equal_steps(&levels));
    assert!(all >= 0.8 && tied >= 0.4, "{all} in all, {tied} among equal steps");
}

#[test]
fn the_presets_cover_5_to_95() {
    for (preset, condition) in [("classic", "difficulty <= 5"), ("labyrinth", "difficulty >= 95")] {
        Sandbox::new()
            .run(&format!(
                "generate --preset {preset} --seed 1 -n 10000 --keep 5 --where '{condition}' -o -"
            ))
            .ok();
    }
}
