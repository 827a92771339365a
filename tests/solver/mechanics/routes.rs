//! Best routes, their ties, reasons, and what turning a level leaves as it is.

use std::cell::RefCell;
use std::collections::BTreeSet;

use keymaze::{Figures, Level, Objective, Reason, Solver};
use oracle::mechanics::Model;

use super::mixes::{Mix, for_all_mixes, turned_in};

fn triple(figures: Figures) -> [u64; 3] {
    [figures.steps, figures.exposure, figures.cost]
}

#[test]
fn mixes_are_solved_exactly_under_every_objective() {
    for_all_mixes(3_000, |mix, analysis, _| {
        let level = mix.level();
        let model = mix.model();
        assert_eq!(Solver::new().steps(&level), analysis.steps());
        for objective in Objective::ALL {
            let best = analysis.best(objective.name()).map(|(_, figures)| figures);
            let solution = Solver::new().solve(&level, objective).ok();
            assert_eq!(solution.as_ref().map(|it| triple(it.figures)), best, "{objective}");
            let Some(solution) = solution else { continue };
            assert_eq!(model.replay(&solution.route.to_string()), best, "{objective}");
            let replay = level.replay(&solution.route);
            assert!(replay.won && replay.figures == solution.figures, "{objective}");
        }
    });
}

/// The turns under which a level stays the same one.
fn turns(mix: &Mix) -> std::ops::Range<u8> {
    if mix.has("M") { 0..4 } else { 0..8 }
}

/// Those that give the canonical orientation. A symmetric level has several.
fn canonical_turns(mix: &Mix) -> Vec<u8> {
    let order = |&turn: &u8| {
        let level = mix.turned(turn).level();
        (level.codes().to_vec(), level.costs().to_vec())
    };
    let allowed = turns(mix).filter(|&turn| mix.has("M") || mix.turned(turn).is_landscape());
    let allowed = Vec::from_iter(allowed);
    let least = allowed.iter().map(order).min();
    allowed.into_iter().filter(|turn| Some(order(turn)) == least).collect()
}

#[test]
fn ties_go_to_the_first_route_in_the_alphabet_in_the_canonical_orientation() {
    for_all_mixes(800, |mix, analysis, _| {
        if analysis.steps().is_none() {
            return;
        }
        let turns = canonical_turns(mix);
        let canonical = mix.turned(turns[0]).model().analyse(analysis.positions.len()).unwrap();
        for objective in Objective::ALL {
            let (first, _) = canonical.best(objective.name()).unwrap();
            let route = Solver::new().solve(&mix.level(), objective).unwrap().route.to_string();
            let turned =
                |&turn: &u8| String::from_iter(route.chars().map(|it| turned_in("LRUD", it, turn)));
            assert!(
                turns.iter().map(turned).any(|it| it == first),
                "{objective}: {route}, {first}"
            );
        }
    });
}

#[test]
fn turning_a_level_changes_no_figure_and_no_id() {
    for_all_mixes(500, |mix, _, _| {
        let level = mix.level();
        let figures = |level: &Level| {
            Objective::ALL.map(|it| Solver::new().solve(level, it).map(|best| best.figures))
        };
        let expected = figures(&level);
        for turn in turns(mix) {
            let other = mix.turned(turn).level();
            assert_eq!((other.id(), figures(&other)), (level.id(), expected), "turn {turn}");
        }
        let transposed = mix.turned(4);
        if turns(mix).all(|turn| mix.turned(turn) != transposed) {
            assert_ne!(transposed.level().id(), level.id());
        }
    });
}

/// Puts the obstacles back one kind at a time, and names the first that makes it unsolvable.
fn reason(model: &Model) -> Option<&'static str> {
    let ladder = [
        ("walls", ""),
        ("hazards", "^E"),
        ("door", ""),
        ("gates", "RGBYP"),
        ("locks", "fL"),
        ("arrows", "<>av"),
        ("ice", "~"),
        ("patrols", "{}AV"),
        ("chasers", "M"),
    ];
    let fails = |&rung: &usize| {
        let is_later = |tile| ladder[rung + 1..].iter().any(|(_, symbols)| symbols.contains(tile));
        let mut relaxed = model.changed(|_, tile| if is_later(tile) { '.' } else { tile });
        relaxed.door_passable |= ladder[rung + 1..].iter().any(|&(name, _)| name == "door");
        relaxed.steps().is_none()
    };
    (0..ladder.len()).find(fails).map(|rung| ladder[rung].0)
}

#[test]
fn the_reason_is_the_first_kind_of_obstacle_that_cannot_be_overcome() {
    let seen = RefCell::new(BTreeSet::new());
    for_all_mixes(2_000, |mix, analysis, _| {
        if analysis.steps().is_none() {
            let found = Solver::new().solve(&mix.level(), Objective::Shortest).unwrap_err();
            assert_eq!(Some(found.name()), reason(&mix.model()));
            seen.borrow_mut().insert(found.name());
        }
    });
    let proofs = Reason::NAMES.into_iter().filter(|&name| name != Reason::Limit.name());
    assert_eq!(seen.take(), BTreeSet::from_iter(proofs));
}
