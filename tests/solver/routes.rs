//! Random levels: steps, reasons, figures, routes and hints.

use keymaze::generate::Recipe;
use keymaze::{Draft, Figures, Kernel, Level, Objective, Pos, Size, Solver};
use oracle::Oracle;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::levels::{boundary_sizes, for_all, levels, small_sizes};

const OBJECTIVES: [Objective; 3] = [Objective::Shortest, Objective::Cheapest, Objective::Safest];

fn triple(figures: Figures) -> [u64; 3] {
    [figures.steps, figures.exposure, figures.cost]
}

fn agrees_with_the_oracle(level: Level) {
    let oracle = Oracle::new(&level.to_string());
    let (steps, reason) = (oracle.steps(), oracle.reason());
    for objective in OBJECTIVES {
        let best = oracle.best(objective.name());
        let answer = Solver::new().solve(&level, objective);
        assert_eq!(answer.as_ref().err().map(|reason| reason.name()), reason, "\n{level}");
        if let Ok(solution) = &answer {
            assert_eq!(Some(triple(solution.figures)), best, "{objective}\n{level}");
            assert_eq!(oracle.replay(&solution.route.to_string()), best, "{objective}\n{level}");
            let replay = level.replay(&solution.route);
            assert!(replay.won);
            assert_eq!(
                (replay.figures, &replay.key_order),
                (solution.figures, &solution.key_order)
            );
        }
        for solver in Kernel::available().map(Solver::with_kernel) {
            assert_eq!(solver.steps(&level), steps, "{solver:?}\n{level}");
            assert_eq!(solver.solve(&level, objective), answer, "{solver:?}\n{level}");
        }
    }
}

#[test]
fn small_levels_are_solved_exactly() {
    for_all(3_000, levels(small_sizes(), 6), agrees_with_the_oracle);
}

#[test]
fn levels_at_the_kernels_edges_are_solved_exactly() {
    for_all(250, levels(boundary_sizes(), 4), agrees_with_the_oracle);
}

#[test]
fn gates_on_grids_past_the_kernels_are_solved_exactly() {
    let has_gates = |level: &Level| level.gate_colours().iter().count() > 0;
    for_all(
        150,
        levels(Just((65, 3)), 5).prop_filter("no gates", has_gates),
        agrees_with_the_oracle,
    );
}

#[test]
fn levels_of_the_usual_size_are_solved_exactly() {
    let plain = |level: &Level| level.size().positions().all(|pos| level.cost(pos).get() == 1);
    for_all(150, levels(Just((20, 15)), 5).prop_filter("no costs", plain), agrees_with_the_oracle);
}

#[test]
fn levels_with_many_keys_are_solved_exactly() {
    for_all(40, levels(Just((6, 5)), 16), agrees_with_the_oracle);
}

#[test]
fn the_best_orders_of_many_keys_are_all_found() {
    for algorithm in ["scatter", "backtracker", "kruskal"] {
        let settings = [("size", "7x5"), ("keys", "12"), ("traps", "1"), ("algorithm", algorithm)];
        let recipe = Recipe::preset("classic").unwrap().with(&settings).unwrap();
        for level in (0..6).map(|index| canonical(&recipe.level(1, index).unwrap())) {
            let route = Solver::new().solve(&level, Objective::Shortest).ok();
            let expected = Oracle::new(&level.to_string()).first_best_route("shortest");
            assert_eq!(route.map(|best| best.route.to_string()), expected, "\n{level}");
        }
    }
}

fn canonical(level: &Level) -> Level {
    let landscape = orientations(level).filter(|l| l.size().width() >= l.size().height());
    let costs = |l: &Level| l.size().positions().map(|pos| l.cost(pos)).collect::<Vec<_>>();
    landscape.min_by_key(|l| (l.tiles().to_vec(), costs(l))).unwrap()
}

/// The level in each of its eight orientations.
fn orientations(level: &Level) -> impl Iterator<Item = Level> {
    let (width, height) = (level.size().width(), level.size().height());
    (0..8).map(move |turn| {
        let (w, h) = if turn & 4 == 0 { (width, height) } else { (height, width) };
        let mut draft = Draft::new(Size::new(w.into(), h.into()).unwrap());
        draft.closed_door = level.closed_door();
        for pos in level.size().positions() {
            let x = if turn & 1 == 0 { pos.x } else { width - 1 - pos.x };
            let y = if turn & 2 == 0 { pos.y } else { height - 1 - pos.y };
            let to = if turn & 4 == 0 { Pos::new(x, y) } else { Pos::new(y, x) };
            draft.set(to, level.tile(pos)).unwrap();
            draft.set_cost(to, level.cost(pos)).unwrap();
        }
        draft.build().unwrap()
    })
}

#[test]
fn turning_a_level_changes_no_figure_and_no_id() {
    for_all(400, levels(small_sizes(), 5), |level| {
        let figures = |level| OBJECTIVES.map(|o| Solver::new().solve(level, o).map(|s| s.figures));
        let turned: Vec<_> = orientations(&level).collect();
        for other in &turned {
            assert_eq!(figures(other), figures(&level));
            assert_eq!((other.id(), other.layout_id()), (level.id(), level.layout_id()));
        }
    });
}

#[test]
fn ties_go_to_the_first_route_in_the_alphabet_in_the_canonical_orientation() {
    for_all(400, levels(small_sizes(), 4), |level| {
        let canonical = canonical(&level);
        let oracle = Oracle::new(&canonical.to_string());
        for objective in OBJECTIVES {
            let route =
                Solver::new().solve(&canonical, objective).ok().map(|s| s.route.to_string());
            assert_eq!(
                route,
                oracle.first_best_route(objective.name()),
                "{objective}\n{canonical}"
            );
        }
    });
}

#[test]
fn routes_from_any_state_are_best_and_the_rules_agree() {
    for_all(1_500, (levels(small_sizes(), 5), any::<Index>()), |(level, pick)| {
        let oracle = Oracle::new(&level.to_string());
        let state @ (square, held) = *pick.get(&oracle.states());
        let pos = level.size().positions().nth(square as usize).unwrap();
        let keys = level.keys().iter().enumerate().filter(|(key, _)| held >> key & 1 == 1);
        let player = level.player_at(pos, &keys.map(|(_, &pos)| pos).collect::<Vec<_>>()).unwrap();
        for direction in keymaze::Direction::ALL {
            assert_eq!(
                level.step(player, direction).is_ok(),
                oracle.play(state, direction.letter()).is_some()
            );
        }
        for objective in OBJECTIVES {
            let route = Solver::new().route_from(&level, player, objective);
            let figures = route.map(|route| oracle.replay_from(state, &route.to_string()).unwrap());
            assert_eq!(figures, oracle.best_from(state, objective.name()), "{state:?}\n{level}");
        }
    });
}
