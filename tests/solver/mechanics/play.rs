//! Random walks: every turn, what is to go, and the advice.

use keymaze::play::{Advice, Game};
use keymaze::{Guide, Level, Move, Objective, Player, Pos, Solver, Stop};
use oracle::mechanics::{Analysis, Model, Outcome, Position, Square, Turn};
use proptest::sample::Index;

use super::mixes::for_all_mixes;

fn square(pos: Pos) -> Square {
    (pos.x.into(), pos.y.into())
}

fn survived(model: &Model, position: &Position, action: Move) -> Option<Turn> {
    match model.turn(position, action.letter()) {
        Outcome::Survived(turn) => Some(turn),
        Outcome::NoMove | Outcome::Killed => None,
    }
}

/// The states of a walk that neither dies nor wins, as the engine and the oracle have them.
fn walk(level: &Level, model: &Model, picks: &[Index]) -> Vec<(Player, Position)> {
    let mut states = vec![(level.player(), model.start())];
    for pick in picks {
        let (player, position) = &states[states.len() - 1];
        let onward = |action| Some((action, survived(model, position, action)?));
        let turns = Vec::from_iter(Move::ALL.into_iter().filter_map(onward).filter(|it| !it.1.won));
        if turns.is_empty() {
            break;
        }
        let (action, turn) = pick.get(&turns);
        states.push((level.step(*player, *action).unwrap(), turn.after.clone()));
    }
    states
}

fn assert_same_state(level: &Level, model: &Model, player: Player, position: &Position) {
    assert_eq!(square(player.pos()), position.player);
    assert_eq!(player.small_keys() as usize, position.small_keys_held());
    assert_eq!(level.is_door_open(player), model.is_door_open(position));

    let movers = level
        .movers(player)
        .map(|(pos, tile)| (square(pos), tile.facing().map(keymaze::Direction::letter)));
    let (patrols, mut chasers): (Vec<_>, Vec<_>) = movers.partition(|mover| mover.1.is_some());
    chasers.sort_unstable();
    let expected = position.patrols.iter().map(|patrol| (patrol.square, Some(patrol.heading)));
    assert_eq!(patrols, Vec::from_iter(expected));
    assert_eq!(chasers, Vec::from_iter(position.chasers.iter().map(|&chaser| (chaser, None))));

    for pos in level.size().positions() {
        let here = square(pos);
        let symbol = model.tile(here);
        let is_gone = match symbol {
            'r' | 'g' | 'b' if model.keys_needed == Some(0) => position.colours.contains(&symbol),
            'K' | 'r' | 'g' | 'b' => position.keys.contains(&here),
            'R' | 'G' | 'B' => position.colours.contains(&symbol.to_ascii_lowercase()),
            'f' => position.small_keys.contains(&here),
            'L' => position.opened_locks.contains(&here),
            _ => "{}AVM".contains(symbol),
        };
        assert_eq!(level.is_vacated(player, pos), is_gone, "{symbol} at {pos}");
    }
}

#[test]
fn every_turn_of_a_random_walk_follows_the_rules() {
    for_all_mixes(2_000, |mix, _, picks| {
        let level = mix.level();
        let model = mix.model();
        assert_eq!(String::from_iter(level.moves().iter().map(|it| it.letter())), model.moves());
        for (player, position) in walk(&level, &model, picks) {
            assert_same_state(&level, &model, player, &position);
            for action in Move::ALL {
                let outcome = model.turn(&position, action.letter());
                let turn = level.turn(player, action);
                let is_deadly = turn.ok().map(|turn| turn.killer.is_some());
                match outcome {
                    Outcome::NoMove => assert_eq!(is_deadly, None, "{action:?} in {position:?}"),
                    Outcome::Killed => {
                        assert_eq!(is_deadly, Some(true), "{action:?} in {position:?}")
                    }
                    Outcome::Survived(expected) => {
                        assert_eq!(is_deadly, Some(false), "{action:?} in {position:?}");
                        let turn = turn.unwrap();
                        assert_eq!(square(turn.player.pos()), expected.after.player);
                        assert_eq!(level.is_won(turn.player), expected.won);
                        let exposure = level.is_exposed(turn.player).into();
                        assert_eq!([1, exposure, turn.cost.into()], expected.figures);
                    }
                }
            }
        }
    });
}

/// Each objective, and which of steps, exposure and cost make a move best under it.
const OBJECTIVES: [(Objective, &[usize]); 3] =
    [(Objective::Shortest, &[0]), (Objective::Cheapest, &[2]), (Objective::Safest, &[1, 0])];

#[test]
fn the_guide_knows_what_is_to_go_and_every_best_move() {
    for_all_mixes(500, |mix, analysis, picks| {
        let level = mix.level();
        let model = mix.model();
        for (objective, figures) in OBJECTIVES {
            let best =
                |position: &Position| Some(analysis.best_from(position, objective.name())?.1);
            let mut guide = Guide::new(level.clone(), objective);
            // Backwards, so that the guide has to add to what it knows.
            for (player, position) in walk(&level, &model, &picks[..9]).iter().rev().step_by(3) {
                let whole = best(position);
                assert_eq!(guide.try_to_go(*player), Ok(whole.map(|whole| whole[figures[0]])));
                let is_best = |action| {
                    let turn = survived(&model, position, action)?;
                    let rest = if turn.won { [0; 3] } else { best(&turn.after)? };
                    let whole = whole?;
                    Some(figures.iter().all(|&it| turn.figures[it] + rest[it] == whole[it]))
                };
                let expected = Move::ALL.map(|action| is_best(action) == Some(true));
                assert_eq!(guide.best_moves(*player), expected, "{objective} in {position:?}");
            }
        }
    });
}

fn assert_sound_advice(game: &Game, model: &Model, analysis: &Analysis, past: &[Position]) {
    let now = &past[past.len() - 1];
    let doomed = past.iter().rev().take_while(|it| analysis.to_go(it).is_none()).count();
    let undo = doomed + usize::from(game.death().is_some());
    match game.advice().unwrap() {
        advice if doomed == past.len() => assert_eq!(advice, Advice::Unsolvable),
        Advice::Play(action) if undo == 0 => {
            let turn = survived(model, now, action).unwrap();
            let rest = if turn.won { Some(0) } else { analysis.to_go(&turn.after) };
            assert_eq!(rest.map(|rest| rest + 1), analysis.to_go(now));
        }
        advice => assert_eq!(advice, Advice::Undo(undo)),
    }
}

#[test]
fn advice_is_a_best_move_or_the_fewest_moves_to_undo() {
    let longest_undo = std::cell::Cell::new(0);
    for_all_mixes(700, |mix, analysis, picks| {
        let model = mix.model();
        let mut game = Game::new(mix.level(), Solver::new());
        let mut past = vec![model.start()];
        for &action in picks.iter().map(|pick| pick.get(&Move::ALL)) {
            let stepped = game.step(action);
            match model.turn(&past[past.len() - 1], action.letter()) {
                Outcome::NoMove => continue,
                Outcome::Killed => assert_eq!(stepped.err(), game.killer().map(Stop::Hazard)),
                Outcome::Survived(turn) if turn.won => return assert_eq!(game.advice(), None),
                Outcome::Survived(turn) => past.push(turn.after),
            }
            assert_sound_advice(&game, &model, analysis, &past);
            if let Some(Advice::Undo(moves)) = game.advice() {
                longest_undo.update(|longest| longest.max(moves));
            }
            if game.death().is_some() {
                game.undo();
            }
        }
    });
    assert!(longest_undo.get() > 5);
}
