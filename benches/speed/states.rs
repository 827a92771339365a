//! The search over states beside two peers, on the same solvable levels, with every answer checked.

use std::hint::black_box;

use keymaze::generate::Recipe;
use keymaze::{Level, Objective, Player, Solver, Tile};
use oracle::mechanics::{Model, Peer};
use pathfinding::prelude::bfs;

use crate::peer::{SCATTER, SEED, recipe};
use crate::{header, medians, seconds};

pub fn run() {
    header(&[
        "levels",
        "step count, µs",
        "ratio to the peer over `Level::step`",
        "ratio to the packed peer",
        "with the route, µs",
    ]);
    compare("8x7, one chaser: `chase`", &preset("chase"));
    let patrols = [Tile::LeftPatrol, Tile::RightPatrol, Tile::UpPatrol, Tile::DownPatrol];
    compare("20x15, four patrols", &strewn(30, &patrols));
    compare("20x15, ice on 120 squares", &strewn(300, &[Tile::Ice; 120]));
    compare("10x8, `ice`", &preset("ice"));
    let locks = [[Tile::SmallKey; 2], [Tile::Lock; 2], [Tile::Lock; 2]];
    compare("20x15, four locks and two small keys", &strewn(30, locks.as_flattened()));
    compare("11x7, locks: `vault`", &preset("vault"));
}

fn preset(name: &str) -> Vec<Level> {
    let recipe = Recipe::preset(name).unwrap();
    (0..300).map(|index| recipe.level(SEED, index).unwrap()).collect()
}

/// The first levels of the plain benchmark that are solvable with `pieces` strewn over their floor.
fn strewn(count: usize, pieces: &[Tile]) -> Vec<Level> {
    let recipe = recipe(SCATTER);
    let levels = (0..).map(|index| {
        let mut draft = recipe.level(SEED, index).unwrap().to_draft();
        let mut floor = Vec::from_iter(draft.squares(|tile| tile == Tile::Floor));
        for (number, &piece) in (1..).zip(pieces) {
            let place = (index as usize + 7) * number * 7_919 % floor.len();
            draft.set(floor.swap_remove(place), piece).unwrap();
        }
        draft.build().unwrap()
    });
    levels.filter(|level| Solver::new().steps(level).is_some()).take(count).collect()
}

/// What a program that has only the rules would write.
fn over_the_rules(level: &Level) -> Option<u64> {
    let onward = |&player: &Player| {
        level.moves().iter().filter_map(move |&action| level.step(player, action).ok())
    };
    Some(bfs(&level.player(), onward, |&player| level.is_won(player))?.len() as u64 - 1)
}

fn compare(what: &str, levels: &[Level]) {
    let peers = Vec::from_iter(levels.iter().map(|it| Peer::new(&Model::new(&it.to_string()))));
    let answers = Vec::from_iter(peers.iter().map(Peer::steps));
    let time = |solve: &dyn Fn(usize) -> Option<u64>| {
        let pass =
            || (0..levels.len()).for_each(|at| assert_eq!(solve(black_box(at)), answers[at]));
        seconds(pass) / levels.len() as f64
    };
    let solver = Solver::new();
    let [ours, over_rules, packed, with_route] = medians(|| {
        let ours = time(&|at| solver.steps(&levels[at]));
        [
            ours,
            time(&|at| over_the_rules(&levels[at])) / ours,
            time(&|at| peers[at].steps()) / ours,
            time(&|at| Some(solver.solve(&levels[at], Objective::Shortest).ok()?.figures.steps)),
        ]
    });
    let (ours, with_route) = (ours * 1e6, with_route * 1e6);
    println!("| {what} | {ours:.1} | {over_rules:.1}x | {packed:.1}x | {with_route:.1} |");
}
