//! Recipes and the levels that they make.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod cli;
mod golden;
mod layouts;
mod mechanics;
mod placement;
mod recipes;
mod solvable;
mod templates;
mod tight;

use keymaze::generate::{Recipe, RecipeError, to_toml};
use oracle::Picture;

const MAZES: [&str; 11] = [
    "backtracker",
    "kruskal",
    "prim",
    "wilson",
    "aldous-broder",
    "hunt-and-kill",
    "growing-tree",
    "eller",
    "sidewinder",
    "binary-tree",
    "division",
];
const COUNTED: [&str; 3] = ["scatter", "caves", "drunkard"];
const PRESETS: [&str; 9] = [
    "classic",
    "scatter",
    "labyrinth",
    "dungeon",
    "caves",
    "swamp",
    "minefield",
    "puzzle",
    "heist",
];

fn algorithms() -> impl Iterator<Item = &'static str> {
    MAZES.into_iter().chain(COUNTED).chain(["rooms", "chambers"])
}

/// The default preset under `settings`, written `name=value name=value`.
fn try_recipe(settings: &str) -> Result<Recipe, RecipeError> {
    let pairs = settings.split(' ').filter_map(|pair| pair.split_once('='));
    Recipe::preset("classic")?.with(&Vec::from_iter(pairs))
}

#[track_caller]
fn recipe(settings: &str) -> Recipe {
    try_recipe(settings).unwrap_or_else(|error| panic!("{settings}: {error}"))
}

/// The message with which `settings` are refused.
#[track_caller]
fn refusal(settings: &str) -> String {
    try_recipe(settings).expect_err(settings).to_string()
}

/// The first levels of a recipe.
fn pictures(recipe: &Recipe, count: u64) -> impl Iterator<Item = Picture> + use<> {
    let recipe = recipe.clone();
    (0..count).map(move |index| match recipe.level(7, index) {
        Ok(level) => Picture::new(&level),
        Err(error) => panic!("level {index}: {error}\n{}", to_toml(&recipe)),
    })
}

#[track_caller]
fn sample(settings: &str, count: u64) -> impl Iterator<Item = Picture> + use<> {
    pictures(&recipe(settings), count)
}
