//! `repair` against trying every set of changes.

use keymaze::review::Assessment;
use keymaze::{ClosedDoor, Draft, Level, Objective, Solver, Tile};
use oracle::Oracle;
use proptest::prelude::*;

use crate::support::levels::{for_all, levels};

fn fewest_changes(level: &Level) -> Option<usize> {
    let oracle = Oracle::new(&level.to_string());
    let obstacles: Vec<_> =
        (0..oracle.tiles.len()).filter(|&s| b"#^E".contains(&oracle.tiles[s])).collect();
    let fixes = |set: &u32| {
        let is_cleared =
            |square| obstacles.iter().zip(0..).any(|(&s, bit)| s == square && set >> bit & 1 == 1);
        let clear = |square, tile| if is_cleared(square) { b'.' } else { tile };
        oracle.changed(level.closed_door() == ClosedDoor::Passable, clear).steps().is_some()
    };
    let mut sets: Vec<u32> = (0..1 << obstacles.len()).collect();
    sets.sort_by_key(|set| set.count_ones());
    sets.last().copied().filter(fixes)?;
    sets.into_iter().find(fixes).map(|set| set.count_ones() as usize)
}

/// Levels with much of their floor walled up, so that repairs take several changes.
fn cramped(most_keys: usize) -> impl Strategy<Value = Level> {
    (levels((2..=5_usize, 1..=4_usize), most_keys), any::<u32>()).prop_map(|(level, walls)| {
        let mut draft: Draft = level.to_draft();
        for (bit, pos) in level.size().positions().enumerate() {
            if level.tile(pos) == Tile::Floor && (walls >> bit & 1 == 1 || bit % 2 == 1) {
                draft.set(pos, Tile::Wall).unwrap();
            }
        }
        draft.build().unwrap()
    })
}

#[test]
fn repairs_make_levels_solvable_and_are_minimal_when_they_say_so() {
    for_all(1_000, cramped(7), |level| {
        let (repair, fewest) = (Solver::new().repair(&level), fewest_changes(&level));
        assert_eq!(repair.is_some(), fewest.is_some(), "\n{level}");
        let Some(repair) = repair else { return };
        assert!(Oracle::new(&repair.level.to_string()).steps().is_some(), "\n{level}");
        let changed = level.size().positions().filter(|&p| level.tile(p) != repair.level.tile(p));
        assert_eq!(changed.collect::<Vec<_>>(), repair.cleared);
        assert!(repair.cleared.iter().all(|&pos| level.tile(pos).is_obstacle()));

        let gated = level.tiles().iter().any(|tile| tile.gate_colour().is_some());
        assert!(repair.minimal || gated || level.keys().len() > 5, "\n{level}");
        assert!(!repair.minimal || Some(repair.cleared.len()) == fewest, "\n{level}");
    });
}

#[test]
fn the_editors_repair_is_the_smallest_with_gates_and_many_keys_too() {
    let improved = std::cell::Cell::new(0);
    for_all(2_000, cramped(9), |level| {
        let level: Level = format!("objective: cheapest\n{level}").parse().unwrap();
        let assessment = Assessment::of(level.to_draft(), Objective::Shortest, Solver::new());
        let Assessment::Unsolvable { repair: Some(repair), .. } = assessment else { return };
        assert!(Oracle::new(&repair.level.to_string()).steps().is_some(), "\n{level}");
        assert!(repair.minimal, "\n{level}");
        assert_eq!(Some(repair.cleared.len()), fewest_changes(&level), "\n{level}");
        let par = Solver::new().solve(&repair.level, Objective::Cheapest).unwrap().figures.cost;
        assert!(repair.level.to_string().contains(&format!("par: {par}\n")), "\n{level}");
        let plain = Solver::new().repair(&level).unwrap();
        improved.set(improved.get() + usize::from(plain.cleared.len() > repair.cleared.len()));
    });
    assert!(improved.get() > 0, "no case needed the search");
}
