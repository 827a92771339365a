//! keymaze beside knossos, on the algorithms that both have and the same number of cells.
//!
//! knossos stops at a grid of cells. keymaze is timed to a whole level: it also draws the tiles,
//! places a start and a door, and checks the result.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use keymaze::generate::Recipe;
use keymaze::{Level, Tile};
use knossos::maze::{self, Algorithm, Bias, Method, OrthogonalMazeBuilder};

type Rival = fn() -> Box<dyn Algorithm>;

const ALGORITHMS: [(&str, Rival); 10] = [
    ("backtracker", || Box::new(maze::RecursiveBacktracking)),
    ("kruskal", || Box::new(maze::Kruskal)),
    ("prim", || Box::new(maze::Prim::new())),
    ("aldous-broder", || Box::new(maze::AldousBroder)),
    ("hunt-and-kill", || Box::new(maze::HuntAndKill::new())),
    ("growing-tree", || Box::new(maze::GrowingTree::new(Method::Newest75Random25))),
    ("eller", || Box::new(maze::Eller)),
    ("sidewinder", || Box::new(maze::Sidewinder)),
    ("binary-tree", || Box::new(maze::BinaryTree::new(Bias::NorthWest))),
    ("division", || Box::new(maze::RecursiveDivision)),
];

/// Columns and rows of cells, and the mazes made in one round.
const SIZES: [(usize, usize, u32); 2] = [(10, 8, 500), (50, 50, 10)];

/// The two take turns, and the best round of each counts.
const ROUNDS: usize = 25;

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "{:<15}{:>7}{:>14}{:>14}{:>8}",
        "algorithm", "cells", "knossos µs", "keymaze µs", "ratio"
    );
    for (columns, rows, mazes) in SIZES {
        for (name, rival) in ALGORITHMS {
            let size = format!("{}x{}", 2 * columns - 1, 2 * rows - 1);
            let bare = [
                ("algorithm", name),
                ("size", &size),
                ("braid", "0"),
                ("keys", "0"),
                ("traps", "0"),
            ];
            let recipe = Recipe::preset("classic")?.with(&bare)?;
            let theirs = || {
                OrthogonalMazeBuilder::new().width(columns).height(rows).algorithm(rival()).build()
            };
            assert!(theirs().is_valid());
            assert_eq!(
                floor(&recipe.level(1, 0)?),
                2 * columns * rows - 1,
                "a tree over every cell"
            );

            let (mut their_best, mut our_best) = (Duration::MAX, Duration::MAX);
            for seed in 0..ROUNDS as u64 {
                their_best = their_best.min(time_each(mazes, |_| theirs()));
                our_best = our_best.min(time_each(mazes, |index| recipe.level(seed, index.into())));
            }
            let [theirs, ours] = [their_best, our_best].map(|time| time.as_secs_f64() * 1e6);
            let cells = format!("{columns}x{rows}");
            println!("{name:<15}{cells:>7}{theirs:>14.2}{ours:>14.2}{:>7.1}x", theirs / ours);
        }
    }
    Ok(())
}

fn time_each<T>(count: u32, make: impl Fn(u32) -> T) -> Duration {
    let started = Instant::now();
    (0..count).for_each(|index| drop(black_box(make(index))));
    started.elapsed() / count
}

fn floor(level: &Level) -> usize {
    level.tiles().iter().filter(|&&tile| tile != Tile::Wall).count()
}
