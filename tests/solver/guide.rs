//! What is to go from every state, and every best move.

use keymaze::{Direction, Guide, Level, Objective, Pos, Solver};
use oracle::{Oracle, State};
use proptest::prelude::*;

use crate::support::levels::{boundary_sizes, for_all, levels, small_sizes};

/// Each objective, and which of steps, exposure and cost make a move best under it.
const OBJECTIVES: [(Objective, &[usize]); 3] =
    [(Objective::Shortest, &[0]), (Objective::Cheapest, &[2]), (Objective::Safest, &[1, 0])];

fn is_best(
    oracle: &Oracle,
    state: State,
    direction: Direction,
    (name, figures): (&str, &[usize]),
) -> Option<bool> {
    let next = oracle.play(state, direction.letter())?;
    let (whole, rest) = (oracle.best_from(state, name)?, oracle.best_from(next, name)?);
    Some(
        figures
            .iter()
            .all(|&figure| oracle.figures(next.0)[figure] + rest[figure] == whole[figure]),
    )
}

#[test]
fn the_guide_agrees_with_the_oracle_from_any_square_with_any_keys() {
    for_all(150, (levels(small_sizes(), 5), any::<u32>()), |(level, bits)| {
        let oracle = Oracle::new(&level.to_string());
        let bits = bits & ((1 << level.keys().len()) - 1);
        let held = level.keys().iter().enumerate().filter(|(key, _)| bits >> key & 1 == 1);
        let held: Vec<Pos> = held.map(|(_, &pos)| pos).collect();
        for (objective, figures) in OBJECTIVES {
            let mut guide = Guide::new(level.clone(), objective);
            for (square, pos) in (0..).zip(level.size().positions()) {
                let (player, state) = (level.player_at(pos, &held), oracle.enter(square, bits));
                assert_eq!(player.is_some(), state.is_some());
                let (Some(player), Some(state)) = (player, state) else { continue };
                let to_go = oracle.best_from(state, objective.name()).map(|best| best[figures[0]]);
                assert_eq!(
                    guide.to_go(player),
                    to_go,
                    "{objective} at {pos} with {held:?}\n{level}"
                );
                let best = Direction::ALL.map(|direction| {
                    is_best(&oracle, state, direction, (objective.name(), figures)) == Some(true)
                });
                assert_eq!(
                    guide.best_moves(player)[..4],
                    best,
                    "{objective} at {pos} with {held:?}\n{level}"
                );
            }
        }
    });
}

#[test]
fn it_agrees_with_the_solver_on_larger_levels_with_many_keys() {
    for_all(40, levels(boundary_sizes(), 12), |level: Level| {
        let mut guide = Guide::new(level.clone(), Objective::Shortest);
        assert_eq!(guide.to_go(level.player()), Solver::new().steps(&level), "\n{level}");
    });
}

#[test]
fn with_many_keys_it_agrees_with_the_oracle_whatever_is_held() {
    let levels = levels(Just((5, 4)), 9).prop_filter("too few", |level| level.keys().len() > 6);
    for_all(60, (levels, any::<[u32; 4]>()), |(level, sets)| {
        let oracle = Oracle::new(&level.to_string());
        let mut guide = Guide::new(level.clone(), Objective::Shortest);
        for bits in sets.map(|bits| bits & ((1 << level.keys().len()) - 1)) {
            let held = level.keys().iter().enumerate().filter(|(key, _)| bits >> key & 1 == 1);
            let held: Vec<Pos> = held.map(|(_, &pos)| pos).collect();
            for (square, pos) in (0..).zip(level.size().positions()) {
                let Some(player) = level.player_at(pos, &held) else { continue };
                let best = oracle.best_from(oracle.enter(square, bits).unwrap(), "shortest");
                assert_eq!(guide.to_go(player), best.map(|best| best[0]), "{player:?}\n{level}");
            }
        }
    });
}

#[test]
fn a_player_from_another_level_is_no_panic() {
    let (other, level): (Level, Level) = ("KKK.S.D".parse().unwrap(), "SKD".parse().unwrap());
    let mut guide = Guide::new(level, Objective::Shortest);
    assert_eq!(guide.to_go(other.player()), None);
    let laden = other.player_at(Pos::new(0, 0), other.keys()).unwrap();
    assert_eq!(guide.to_go(laden), Some(2));
}
