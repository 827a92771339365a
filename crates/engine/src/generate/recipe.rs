//! Recipes: what levels to make.

use std::fmt;
use std::sync::Arc;

use super::mutate::Change;
use super::plan::Plan;
use super::settings::{Layer, Preset, RecipeError, Setting, Settings, UNUSED_BRAID};
use super::stack::Stack;
use crate::grid::Size;
use crate::level::Level;
use crate::rng::Rng;

/// What a level and a mutation cost where levels are refined: round figures from `puzzle`, and for
/// gates from `heist`. What searches find depends on them, so they must not change.
const REFINED_COSTS: [u64; 2] = [200, 50];
const REFINED_COSTS_WITH_GATES: [u64; 2] = [8_000, 150];

/// What levels to make: a size, algorithms, amounts and placement, checked against each other.
///
/// ```
/// use keymaze_engine::generate::Recipe;
///
/// let recipe = Recipe::preset("classic")?.with(&[("size", "31x9"), ("keys", "3")])?;
/// let level = recipe.level(2024, 0)?;
/// assert_eq!(level.keys().len(), 3);
/// assert_eq!(level, recipe.level(2024, 0)?);
/// # Ok::<(), keymaze_engine::generate::RecipeError>(())
/// ```
#[derive(Clone)]
pub struct Recipe {
    settings: Settings,
    plan: Arc<Plan>,
}

impl Recipe {
    /// A built-in recipe: `classic`, `scatter`, `labyrinth`, `dungeon`, `caves`, `swamp`,
    /// `minefield`, `puzzle` or `heist`.
    pub fn preset(name: &str) -> Result<Self, RecipeError> {
        Stack::on_preset(Preset::named(name)?)?.finish()
    }

    /// This recipe with some settings changed, each a name and a value as text.
    ///
    /// They are applied together. One that no chosen algorithm uses is an error. A `template`
    /// is the drawing itself, in strict level text.
    pub fn with(&self, settings: &[(&str, &str)]) -> Result<Self, RecipeError> {
        self.under(&Layer::of(settings)?)?.finish()
    }

    /// The size of every level.
    pub fn size(&self) -> Size {
        self.settings.size
    }

    /// Level `index` of `seed`. It depends on nothing else, on any platform and in any release of
    /// the same [`GENERATOR_VERSION`](super::GENERATOR_VERSION).
    ///
    /// A recipe that cannot be met is refused when it is built, so an error here is rare: it takes
    /// a recipe at the very edge of what fits, or a grid too large to have been tried out.
    #[inline]
    pub fn level(&self, seed: u64, index: u64) -> Result<Level, RecipeError> {
        self.plan.level(seed, index)
    }

    /// Like [`level`](Self::level), with the label that the column `braid` reads.
    #[inline]
    pub fn level_of_run(&self, seed: u64, index: u64) -> Result<Level, RecipeError> {
        let mut level = self.plan.level(seed, index)?;
        level.labels_mut().braid = self.plan.braid_of(seed, index);
        Ok(level)
    }

    /// The name and value of every setting. Together they owe nothing to any preset.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let entry = |&setting: &Setting| Some((setting.name(), self.settings.get(setting)?));
        let unused = Stack::unused_braid(&self.settings);
        let unused = unused.map(|braid| (UNUSED_BRAID, braid.to_string()));
        Setting::ALL.iter().filter_map(entry).chain(unused)
    }

    /// The value of a setting as it is typed, unless it has none or has no bearing on the levels.
    pub fn value(&self, setting: &str) -> Option<String> {
        self.settings.get(setting.parse().ok()?)
    }

    /// The name and value of each setting in which it differs from `other`.
    pub fn settings_beside(&self, other: &Self) -> Vec<(String, String)> {
        let differing = |setting: &Setting| {
            let value = self.value(setting.name())?;
            (other.value(setting.name()).as_ref() != Some(&value))
                .then(|| (setting.to_string(), value))
        };
        Setting::ALL.iter().filter_map(differing).collect()
    }

    /// Whether `setting` is one, and has a bearing on some chosen algorithm.
    pub fn uses(&self, setting: &str) -> bool {
        setting.parse().is_ok_and(|setting| self.settings.uses(setting))
    }

    /// One small random change to a `level` that this recipe made, or to an earlier mutation of one.
    ///
    /// The result keeps the recipe's size, amounts, look and placement, and the level's labels. It
    /// may be unsolvable, unless the recipe is tight, and then it is tight too. `None` means that this attempt did not apply, and another may.
    #[inline]
    pub fn mutate(&self, level: &Level, rng: &mut Rng) -> Option<Level> {
        if self.plan.is_refined {
            self.plan.mutate_refined(level, rng)
        } else {
            self.plan.change(level, Change::Any, rng)
        }
    }

    /// About how many levels of `classic` could be made in the time of one of these, size for size.
    /// It is 1 unless levels are improved by a search. Searches scale their budgets by it.
    pub fn level_cost(&self) -> u64 {
        self.costs()[0]
    }

    /// The same for one [mutation](Self::mutate), with the count of its steps.
    pub fn mutation_cost(&self) -> u64 {
        self.costs()[1]
    }

    fn costs(&self) -> [u64; 2] {
        if !self.plan.is_refined {
            [1, 1]
        } else if self.plan.gates.high > 0 {
            REFINED_COSTS_WITH_GATES
        } else {
            REFINED_COSTS
        }
    }

    /// This recipe with `layer` on top, to be finished. A preset in the layer starts afresh.
    pub fn under(&self, layer: &Layer) -> Result<Stack, RecipeError> {
        match layer.preset {
            Some(preset) => Stack::on_preset(preset)?.push(layer),
            None => Stack::on(self.settings.clone()).push(layer),
        }
    }
}

impl Stack {
    /// The recipe, if its settings can be met together.
    pub fn finish(self) -> Result<Recipe, RecipeError> {
        let (settings, plan) = self.check()?;
        Ok(Recipe { settings, plan: Arc::new(plan) })
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.settings()).finish()
    }
}

/// Recipes with the same settings make the same levels.
impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.settings().eq(other.settings())
    }
}
