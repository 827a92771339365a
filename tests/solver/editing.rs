//! What an editor asks of the library, against the oracle.

use keymaze::generate::Recipe;
use keymaze::job::Context;
use keymaze::review::{Assessment, what_if};
use keymaze::search::{Improvement, VariantOptions, variants};
use keymaze::{ClosedDoor, Difficulty, Level, Objective, Solver, Tile, Trickiness};
use oracle::Oracle;

use crate::support::levels::{for_all, levels, small_sizes};

/// Each objective, and the place of its figure among the oracle's steps, exposure and cost.
const OBJECTIVES: [(Objective, usize); 3] =
    [(Objective::Shortest, 0), (Objective::Safest, 1), (Objective::Cheapest, 2)];

#[test]
fn par_and_its_what_if_map_are_right_under_every_objective() {
    for_all(120, levels(small_sizes(), 3), |level| {
        let (oracle, is_passable) =
            (Oracle::new(&level.to_string()), level.closed_door() == ClosedDoor::Passable);
        for (objective, figure) in OBJECTIVES {
            let par_of =
                |oracle: &Oracle| oracle.best(objective.name()).map(|figures| figures[figure]);
            let par = match Assessment::of(level.to_draft(), objective, Solver::new()) {
                Assessment::Solvable { par, difficulty, .. } => {
                    assert_eq!(Some(difficulty), Difficulty::of(&level, Solver::new()));
                    Some(par)
                }
                _ => None,
            };
            assert_eq!(par, par_of(&oracle), "{objective}\n{level}");

            let mut expected = Vec::new();
            for (square, pos) in level.size().positions().enumerate() {
                let new = match level.tile(pos) {
                    tile if tile.is_obstacle() => b'.',
                    tile if tile == Tile::Floor || tile.gate_colour().is_some() => b'#',
                    _ => continue,
                };
                let after = par_of(
                    &oracle.changed(is_passable, |at, old| if at == square { new } else { old }),
                );
                expected.extend((after != par).then_some((pos, after)));
            }
            let map = what_if(&level, objective, &Context::new()).unwrap();
            assert_eq!(
                Vec::from_iter(map.iter().map(|change| (change.pos, change.steps))),
                expected,
                "{objective}\n{level}"
            );
        }
    });
}

/// The first solvable levels of some presets.
fn samples() -> impl Iterator<Item = Level> {
    ["classic", "scatter", "dungeon"].into_iter().flat_map(|preset| {
        let recipe =
            Recipe::preset(preset).unwrap().with(&[("size", "17x11"), ("traps", "6")]).unwrap();
        let all = (0..).map(move |index| recipe.level(3, index).unwrap());
        all.filter(|level| Solver::new().steps(level).is_some()).take(2)
    })
}

/// Its variants, with its left half locked or not, once each is known to be sound.
fn sound_variants(level: &Level, wish: Improvement, is_locked: bool) -> Vec<Level> {
    let mut options = VariantOptions::new(wish);
    options.seed = Some(1);
    options.locked.extend(
        level.size().positions().filter(|pos| is_locked && pos.x < level.size().width() / 2),
    );
    let found = variants(level, &options, &Context::new()).unwrap();
    for variant in &found {
        let changed =
            level.size().positions().filter(|&pos| level.tile(pos) != variant.level.tile(pos));
        assert_eq!(Vec::from_iter(changed), variant.changed);
        assert!(variant.changed.iter().all(|pos| !options.locked.contains(pos)), "\n{level}");
        assert!(Oracle::new(&variant.level.to_string()).steps().is_some(), "\n{level}");
        assert_eq!(variant.level.keys().len(), level.keys().len());
    }
    found.into_iter().map(|variant| variant.level).collect()
}

#[test]
fn trickier_variants_are_trickier_and_keep_off_locked_squares() {
    let trickiness = |level: &Level| Trickiness::of(level, Solver::new());
    let drawn = [
        "S.......\n........\n........\n.......D",
        "mechanics: chasers\n.....S..\n...####.\n..#.....\nD#K..#..\n..#...#.\n........\nM.......",
    ];
    for level in samples().step_by(2).chain(drawn.map(|text| text.parse().unwrap())) {
        let found = sound_variants(&level, Improvement::Trickier, true);
        assert!(!found.is_empty(), "\n{level}");
        assert!(found.iter().all(|variant| trickiness(variant) > trickiness(&level)), "\n{level}");
    }
}

#[test]
fn tightened_variants_have_no_idle_piece_and_no_floor_out_of_reach() {
    for level in samples() {
        sound_variants(&level, Improvement::Tighter, true);
        let found = sound_variants(&level, Improvement::Tighter, false);
        assert!(found.len() > 1, "\n{level}");
        for variant in found {
            let oracle = Oracle::new(&variant.to_string());
            assert_eq!(oracle.idle(b"^ERGBYP"), 0, "\n{variant}");
            let states = oracle.states();
            let mut floor = (0..).zip(&oracle.tiles).filter(|(_, tile)| **tile == b'.');
            assert!(
                floor.all(|(square, _)| states.iter().any(|state| state.0 == square)),
                "\n{variant}"
            );
            assert!(sound_variants(&variant, Improvement::Tighter, false).is_empty());
        }
    }
}
