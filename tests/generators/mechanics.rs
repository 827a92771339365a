//! Recipes with mechanics, held against the oracle.

use std::collections::HashSet;

use engine::rng::Rng;
use keymaze::Level;
use keymaze::generate::{Recipe, from_toml, to_toml};
use oracle::Picture;
use oracle::mechanics::{Analysis, Model};

use crate::{recipe, refusal};

pub const PRESETS: [&str; 6] = ["ice", "arrows", "vault", "patrol", "chase", "gauntlet"];
const MECHANICS: [&str; 5] = ["~", "<>av", "fL", "{}AV", "M"];

fn levels(recipe: &Recipe, count: u64) -> Vec<Level> {
    (0..count).map(|index| recipe.level(7, index).unwrap()).collect()
}

fn analysed(model: &Model) -> Analysis {
    model.analyse(1_000_000).unwrap()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// It is solvable, and taking any one mechanic away changes its par.
#[track_caller]
fn assert_is_a_puzzle(level: &Level) {
    let model = Model::new(&level.to_string());
    let par = model.steps();
    assert!(par.is_some() && !level.is_plain(), "\n{level}");
    for symbols in MECHANICS.into_iter().filter(|symbols| !model.find(symbols).is_empty()) {
        let without = model.changed(|_, tile| if symbols.contains(tile) { '.' } else { tile });
        assert_ne!(without.steps(), par, "without {symbols}\n{level}");
    }
}

/// Floor in the place of any one piece changes its par, or lowers the doomed share.
#[track_caller]
fn assert_nothing_is_idle(level: &Level) {
    let model = Model::new(&level.to_string());
    let par = model.steps();
    let doomed = |model: &Model| (analysed(model).doomed() * 1_000.0).round();
    for piece in model.find("<>avL{}AVM^ERGBYP") {
        let without = model.changed(|square, tile| if square == piece { '.' } else { tile });
        assert!(without.steps() != par || doomed(&without) < doomed(&model), "{piece:?}\n{level}");
    }
}

#[track_caller]
fn assert_looks_designed(level: &Level) {
    let picture = Picture::new(level);
    let size = level.size();
    let is_wall = |pos| level.symbol(pos) == '#';
    let is_lone = |&pos: &_| is_wall(pos) && !size.neighbours(pos).any(is_wall);
    assert_eq!(size.positions().find(is_lone), None, "\n{level}");
    assert!(picture.is_connected(), "\n{level}");
}

#[test]
fn every_preset_makes_puzzles_in_which_nothing_is_idle() {
    for preset in PRESETS {
        let levels = levels(&Recipe::preset(preset).unwrap(), 15);
        assert_eq!(HashSet::<_>::from_iter(levels.iter().map(Level::id)).len(), levels.len());
        for level in &levels {
            assert_is_a_puzzle(level);
            assert_nothing_is_idle(level);
            assert_looks_designed(level);
        }
        let analyses =
            Vec::from_iter(levels.iter().map(|it| analysed(&Model::new(&it.to_string()))));
        let median_of =
            |figure: fn(&Analysis) -> f64| median(analyses.iter().map(figure).collect());
        assert!(median_of(|it| it.surprise().unwrap()) >= 15.0, "{preset}");
        if preset != "patrol" {
            assert!(median_of(Analysis::doomed) >= 0.2, "{preset}");
            assert!(median_of(|it| it.best_routes() as f64) <= 4.0, "{preset}");
        }
    }
}

#[test]
fn a_mutation_is_as_tight_as_its_recipe() {
    for preset in PRESETS {
        let recipe = Recipe::preset(preset).unwrap();
        let rng = &mut Rng::new(1, 0);
        let mut level = recipe.level(7, 0).unwrap();
        let mut changes = 0;
        for _ in 0..30 {
            if let Some(changed) = recipe.mutate(&level, rng) {
                level = changed;
                changes += 1;
            }
        }
        assert!(changes >= 5, "{preset}: {changes}");
        assert_is_a_puzzle(&level);
        assert_nothing_is_idle(&level);
        assert_looks_designed(&level);
    }
}

#[test]
fn mechanics_mix_with_every_other_setting() {
    for (settings, symbols, counts) in [
        ("size=11x9 keys=2 ice=20", "~", 20..=20),
        ("size=11x9 keys=2 arrows=3..5 terrain=8 border=true", "<>av", 3..=5),
        ("size=11x9 keys=2 gates=1 locks=2", "L", 2..=2),
        ("size=9x7 keys=1 patrols=1 symmetry=left-right closed-door=passable", "{}AV", 1..=1),
        ("preset=chase chasers=2 chaser-speed=1 size=7x6", "M", 2..=2),
        ("preset=chase gates=1 keys=2 traps=2", "^", 2..=2),
        (
            "template=S??????\n???????\n???#???\n???????\n??????D algorithm=bars keys=1 chasers=1",
            "M",
            1..=1,
        ),
    ] {
        let recipe = recipe(settings);
        assert_eq!(from_toml(&to_toml(&recipe)).as_ref(), Ok(&recipe));
        for level in levels(&recipe, 2) {
            assert_is_a_puzzle(&level);
            assert!(counts.contains(&Picture::new(&level).count(symbols)), "{settings}\n{level}");
            assert_eq!(level.to_string().contains("chaser-speed: 1"), settings.contains("speed=1"));
        }
    }
}

#[test]
fn a_plain_recipe_says_nothing_of_mechanics() {
    let text = to_toml(&Recipe::preset("puzzle").unwrap());
    assert!(!text.contains("ice") && !text.contains("chaser"), "{text}");
}

#[test]
fn what_cannot_be_made_is_refused_by_name() {
    for (settings, expected) in [
        ("size=40x40 ice=10", "size: 40x40 is past the limit of 1,024 squares"),
        ("chasers=4", "chasers: 4 is past the limit"),
        ("chaser-speed=1", "chaser-speed: there are no chasers"),
        ("algorithm=scatter walls=0 size=6x6 locks=3", "locks: with locks = 3"),
        ("template=mechanics:ice\nS~??D", "template: a template cannot have mechanics"),
    ] {
        assert!(refusal(settings).starts_with(expected), "{}", refusal(settings));
    }
}

#[test]
fn a_presets_amounts_give_way_to_a_small_size_and_the_users_do_not() {
    for (preset, size) in [("puzzle", "7x7"), ("dungeon", "7x7"), ("ice", "5x4"), ("vault", "5x4")]
    {
        let recipe = recipe(&format!("preset={preset} size={size}"));
        assert_eq!(from_toml(&to_toml(&recipe)).as_ref(), Ok(&recipe));
        for level in levels(&recipe, 8) {
            assert!(Model::new(&level.to_string()).steps().is_some() && !level.keys().is_empty());
        }
    }
    assert!(refusal("preset=puzzle size=7x7 traps=12").starts_with("traps:"));
}
