//! The fast paths against the search that asks [`Level::turn`] for every move.

use std::borrow::Cow;

use super::floods::{Floods, Keep};
use super::layout::Layout;
use super::move_table::MoveTable;
use super::*;
use crate::grid::Pos;
use crate::level::{Level, Move, Player};
use crate::measure::Walk;
use crate::rng::Rng;

/// Low enough that some levels pass it.
const MOST_STATES: usize = 6_000;

/// What may be strewn over a level, and the most squares of each in a hundred.
const PIECES: [(&str, usize); 9] = [
    ("#", 25),
    ("~", 70),
    ("M", 1),
    ("{}AV", 3),
    ("Krgb", 3),
    ("RGBD", 4),
    ("fL", 5),
    ("<>av", 8),
    ("^E2", 4),
];

fn random_level(rng: &mut Rng) -> Level {
    loop {
        let (width, height) =
            rng.pick(&[(5, 4), (8, 8), (11, 7), (32, 3), (3, 16), (20, 15)]).unwrap();
        let mut tiles = vec![b'.'; width * height];
        for (symbols, share) in PIECES {
            let most = if rng.chance(1, 2) { (share * tiles.len()).div_ceil(100) } else { 0 };
            for _ in 0..rng.between(most.min(1), most) {
                tiles[rng.below(width * height)] = rng.pick(symbols.as_bytes()).unwrap();
            }
        }
        for symbol in *b"SD" {
            tiles[rng.below(width * height)] = symbol;
        }
        let rules = [
            "closed-door: passable\n",
            "chaser-speed: 1\n",
            "keys-needed: 1\n",
            "keys-needed: 0\n",
        ];
        let rules = String::from_iter(rules.into_iter().filter(|_| rng.chance(1, 3)));
        let rows =
            String::from_iter(tiles.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n"));
        if let Ok(level) = format!("mechanics: all\n{rules}{rows}").parse() {
            return level;
        }
    }
}

/// Where a player is after some random moves, short of a win.
fn wander(level: &Level, rng: &mut Rng) -> Player {
    (0..rng.below(3) * 20).fold(level.player(), |player, _| {
        let next = level.step(player, rng.pick(level.moves()).unwrap());
        next.ok().filter(|&next| !level.is_won(next)).unwrap_or(player)
    })
}

fn graph(level: &Level) -> StateGraph<'_> {
    StateGraph::as_drawn(Cow::Borrowed(level), MOST_STATES)
}

#[test]
fn the_move_table_makes_the_same_graph() {
    let (mut tabled, rng) = (0, &mut Rng::new(1, 0));
    for _ in 0..600 {
        let level = random_level(rng);
        tabled += usize::from(MoveTable::of(&level, &Layout::of(&level), Move::ALL).is_some());
        let [fast, general] = [graph(&level), graph(&level).without_table()].map(|mut graph| {
            graph.start();
            let ended = graph.expand_all();
            let nodes = graph.states().map(|node| (graph.player(node), graph.successors(node)));
            (ended, Vec::from_iter(nodes))
        });
        assert!(fast == general, "\n{level}");
    }
    assert!(tabled > 400, "{tabled}");
}

#[test]
fn floods_find_the_same_counts_and_routes() {
    let (mut won, mut lost, mut refused, rng) = (0, 0, 0, &mut Rng::new(2, 0));
    for _ in 0..3_000 {
        let level = random_level(rng);
        let from = wander(&level, rng);
        if Floods::spread(&level, from, MOST_STATES, Keep::Count).is_none() {
            continue;
        }
        let describe =
            |graph: &StateGraph, (count, routes): (StepCount, Option<ShortestRoutes>)| {
                let routes = routes.map(|routes| {
                    let Walk { routes: number, surprise } = Walk::of_graph(graph, &routes);
                    (routes.route(graph), routes.ground, number, surprise)
                });
                (count, routes)
            };
        let (mut fast, mut general) = (graph(&level), graph(&level).without_table());
        general.node(&from);
        let flooded = ShortestRoutes::search(&mut fast, from).map(|it| describe(&fast, it));
        let searched = ShortestRoutes::by_graph(&mut general).map(|it| describe(&general, it));
        assert_eq!(flooded, searched, "from {from:?}\n{level}");
        match searched {
            Ok((_, Some(_))) => won += 1,
            Ok((_, None)) => lost += 1,
            Err(StateLimit) => refused += 1,
        }
    }
    assert!(won > 200 && lost > 50 && refused > 5, "{won} {lost} {refused}");
}

#[test]
fn a_step_count_is_that_of_the_routes() {
    let rng = &mut Rng::new(3, 0);
    for _ in 0..600 {
        let level = random_level(rng);
        let mut general = graph(&level).without_table();
        general.start();
        let searched = ShortestRoutes::by_graph(&mut general).map(|(count, _)| count);
        assert_eq!(StepCount::of(&level, MOST_STATES), searched, "\n{level}");
    }
}

#[test]
fn a_slide_enters_every_square_on_its_way() {
    let level: Level = "mechanics: ice\nS~~K~D\n#~###.".parse().unwrap();
    let mut graph = graph(&level);
    Census::of(&mut graph).unwrap();
    let entered = graph.squares_entered();
    let squares = level.size().positions().filter(|&pos| entered[level.size().index(pos)]);
    assert!(squares.eq((0..6).map(|x| Pos::new(x, 0))));
}
