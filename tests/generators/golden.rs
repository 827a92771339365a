//! The promise that a seed keeps its levels. If one of these changes, so must `GENERATOR_VERSION`.

use crate::support::pinned::assert_pinned;
use crate::{recipe, sample};

/// Each line: the hash of a recipe's first 40 levels, and its settings.
const PINNED: &str = include_str!("golden.txt");
/// The same for recipes whose levels are refined by a search, and for `chambers`.
const PINNED_TIGHT: &str = include_str!("golden-tight.txt");
/// The hash of the first 3 levels of recipes with mechanics, and of the layouts that suit them.
const PINNED_MECHANICS: &str = include_str!("golden-mechanics.txt");

#[test]
fn seeds_keep_their_levels_with_mechanics() {
    assert_pinned(PINNED_MECHANICS, |settings| {
        let recipe = recipe(settings);
        (0..3).map(|index| recipe.level(7, index).unwrap().to_string()).collect()
    });
}

#[test]
fn seeds_keep_their_tight_levels() {
    assert_pinned(PINNED_TIGHT, |settings| {
        sample(settings, 40).map(|level| level.to_string()).collect()
    });
}

#[test]
fn seeds_keep_their_levels() {
    assert_eq!(keymaze::generate::GENERATOR_VERSION, 1);
    assert_pinned(PINNED, |settings| {
        sample(&settings.replace('/', "\n"), 40).map(|level| level.to_string()).collect()
    });
}
