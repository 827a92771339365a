//! A [`Recipe`], and building one from layers of settings.

use std::fmt;
use std::sync::Arc;

use super::canvas::Canvas;
use super::mutate::Change;
use super::plan::Plan;
use super::puzzle::Search;
use super::settings::{
    Algorithm, Amount, Bounds, Entry, Layer, Preset, RecipeError, Setting, Settings, UNUSED_BRAID,
};
use crate::grid::Size;
use crate::level::{Level, Mechanics};
use crate::rng::Rng;
use crate::words::{grouped, list};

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
    /// `minefield`, `puzzle` or `heist`, and with mechanics `ice`, `arrows`, `vault`, `patrol`, `chase`
    /// or `gauntlet`.
    pub fn preset(name: &str) -> Result<Self, RecipeError> {
        RecipeBuilder::from_preset(Preset::named(name)?)?.finish()
    }

    /// This recipe with some settings changed, each a name and a value as text.
    ///
    /// They are applied together. One that no chosen algorithm uses is an error. A `template`
    /// is the drawing itself, in strict level text.
    pub fn with(&self, settings: &[(&str, &str)]) -> Result<Self, RecipeError> {
        self.with_layer(&Layer::of(settings)?)?.finish()
    }

    /// The size of every level.
    pub fn size(&self) -> Size {
        self.settings.size
    }

    /// The mechanics that its levels may have.
    pub fn mechanics(&self) -> Mechanics {
        self.plan.mechanics
    }

    /// Level `index` of `seed`. It depends on nothing else, on any platform and in any release of
    /// the same [`GENERATOR_VERSION`](super::GENERATOR_VERSION).
    ///
    /// A recipe that cannot be met is refused when it is built, so an error here is rare: it takes
    /// a recipe at the very edge of what fits, or a grid too large to have been tried out.
    #[inline]
    pub fn level(&self, seed: u64, index: u64) -> Result<Level, RecipeError> {
        self.plan.level(seed, index, false)
    }

    /// Like [`level`](Self::level), with the label that the column `braid` reads.
    #[inline]
    pub fn level_of_run(&self, seed: u64, index: u64) -> Result<Level, RecipeError> {
        self.plan.level(seed, index, true)
    }

    /// The name and value of every setting. Together they owe nothing to any preset.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let entry = |&setting: &Setting| Some((setting.name(), self.settings.get(setting)?));
        let unused = self.settings.unused_braid().map(|braid| (UNUSED_BRAID, braid.to_string()));
        let stored = Setting::ALL.iter().filter(|&&setting| self.settings.is_stored(setting));
        stored.filter_map(entry).chain(unused)
    }

    /// The value of a setting as it is typed, unless it has none or has no bearing on the levels.
    pub fn value(&self, setting: &str) -> Option<String> {
        self.settings.get(setting.parse().ok()?)
    }

    /// The name and value of each setting in which it differs from `other`.
    pub fn settings_differing_from(&self, other: &Self) -> Vec<(String, String)> {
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

    /// One small random change to a `level` that this recipe made, or to an earlier mutation of
    /// one.
    ///
    /// The result keeps the recipe's size, amounts, look and placement, and the level's labels. It
    /// may be unsolvable, unless the recipe is tight, and then it is tight too. `None` means that
    /// this attempt did not apply, and another may.
    #[inline]
    pub fn mutate(&self, level: &Level, rng: &mut Rng) -> Option<Level> {
        if !self.plan.mechanics.is_empty() {
            Search::new(&self.plan, rng).mutate(level, rng)
        } else if self.plan.is_refined {
            self.plan.mutate_refined(level, rng)
        } else {
            self.plan.change(level, Change::Any, rng)
        }
    }

    /// About how many levels of `classic` could be made in the time of one of these, size for size.
    /// It is 1 unless levels are improved by a search. Searches scale their budgets by it.
    pub fn level_cost(&self) -> u64 {
        self.costs().level
    }

    /// The same for one [mutation](Self::mutate), with the count of its steps.
    pub fn mutation_cost(&self) -> u64 {
        self.costs().mutation
    }

    /// Round figures from `puzzle`, for gates from `heist`, and for mechanics from their presets. What
    /// searches find depends on them, so they must not change.
    fn costs(&self) -> Costs {
        if !self.plan.mechanics.is_empty() {
            Costs { level: 8_000, mutation: 400 }
        } else if !self.plan.is_refined {
            Costs { level: 1, mutation: 1 }
        } else if self.plan.gates.high > 0 {
            Costs { level: 8_000, mutation: 150 }
        } else {
            Costs { level: 200, mutation: 50 }
        }
    }

    /// This recipe with `layer` on top, to be finished. A preset in the layer starts afresh.
    pub fn with_layer(&self, layer: &Layer) -> Result<RecipeBuilder, RecipeError> {
        match layer.preset {
            Some(preset) => RecipeBuilder::from_preset(preset)?.push(layer),
            None => RecipeBuilder::on(self.settings.clone()).push(layer),
        }
    }
}

struct Costs {
    level: u64,
    mutation: u64,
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

/// A recipe under construction: layers of settings, each over the last, and checked together once
/// all are in.
pub struct RecipeBuilder {
    /// Those that it began with: a preset's or a recipe's, which need no trial run.
    proven: Settings,
    settings: Settings,
    /// What the user asked for, and so must get. All else is inherited, and gives way.
    asked: Vec<Entry>,
}

impl RecipeBuilder {
    fn on(settings: Settings) -> Self {
        Self { proven: settings.clone(), settings, asked: Vec::new() }
    }

    /// With only `preset` in it.
    pub fn from_preset(preset: Preset) -> Result<Self, RecipeError> {
        let mut builder = Self::on(Settings::default());
        for preset in [Preset::DEFAULT, preset] {
            builder = builder.push(&Layer::of(preset.settings)?)?;
        }
        Ok(Self::on(builder.settings))
    }

    /// With `layer` on top.
    pub fn push(mut self, layer: &Layer) -> Result<Self, RecipeError> {
        let sets = |setting| layer.entries.iter().any(|entry| entry.setting == setting);
        let (new_algorithm, new_template) = (sets(Setting::Algorithm), sets(Setting::Template));
        self.asked.retain(|entry| match entry.setting {
            setting if sets(setting) || new_template => false,
            Setting::Walls | Setting::Braid => !new_algorithm,
            _ => true,
        });
        // A template brings a size and a door rule, which its own layer may then contradict.
        let mut entries = layer.entries.clone();
        entries.sort_by_key(|entry| (entry.setting != Setting::Template, !entry.is_inherited));
        for Entry { setting, text, place, .. } in &entries {
            let error_at = |problem| RecipeError::of(*setting, problem).at(place.as_deref());
            self.settings.set(*setting, text).map_err(error_at)?;
        }
        self.asked.extend(entries.into_iter().filter(|entry| !entry.is_inherited));
        Ok(self)
    }

    /// Forgets that settings were asked for which no chosen algorithm uses.
    pub fn without_unused(mut self) -> Self {
        self.asked.retain(|entry| self.settings.uses(entry.setting));
        self
    }

    /// Fails if the levels would have over so many squares. It is quick, where checking is not.
    pub fn within(self, most_squares: usize) -> Result<Self, RecipeError> {
        let size = self.settings.size;
        let most = grouped(most_squares as u64);
        if size.squares() <= most_squares {
            return Ok(self);
        }
        let problem =
            format!("{size} is past the limit of {most} squares for a preview; make it smaller");
        Err(RecipeError::of(Setting::Size, problem))
    }

    /// The recipe, if its settings can be met together.
    pub fn finish(mut self) -> Result<Recipe, RecipeError> {
        match self.plan() {
            Ok(plan) => Ok(Recipe { settings: self.settings, plan: Arc::new(plan) }),
            Err(error) => {
                let entry = self.asked.iter().find(|e| error.setting() == Some(e.setting.name()));
                Err(error.at(entry.and_then(|entry| entry.place.as_deref())))
            }
        }
    }

    fn plan(&mut self) -> Result<Plan, RecipeError> {
        if let Some(entry) = self.asked.iter().find(|entry| !self.settings.uses(entry.setting)) {
            return Err(self.unused(entry.setting));
        }
        let first_error = match self.plan_as_set() {
            Ok(plan) => return Ok(plan),
            Err(error) => error,
        };
        // What a preset asks for may not fit a size that is chosen on top of it.
        let mut error = first_error.clone();
        while self.is_asked(Setting::Size) && self.lower_inherited(error.setting()) {
            match self.plan_as_set() {
                Ok(plan) => return Ok(plan),
                Err(next) => error = next,
            }
        }
        Err(first_error)
    }

    fn plan_as_set(&mut self) -> Result<Plan, RecipeError> {
        let canvas = Canvas::new(&self.settings)?;
        for &setting in Setting::ALL {
            self.make_room_for_drawn(setting, canvas.drawn.count(setting))?;
        }
        let plan = Plan::new(&self.settings, canvas)?;
        if self.settings != self.proven {
            plan.trial_run()?;
        }
        Ok(plan)
    }

    fn is_asked(&self, setting: Setting) -> bool {
        self.asked.iter().any(|entry| entry.setting == setting)
    }

    /// Lowers the inherited amounts: the hazards alone if one is to `blame`, or else all. Returns
    /// whether any could be lowered.
    fn lower_inherited(&mut self, blame: Option<&str>) -> bool {
        const HAZARDS: [Setting; 2] = [Setting::Traps, Setting::Enemies];
        if self.settings.template.is_some() {
            return false;
        }
        let blames_a_hazard = HAZARDS.iter().any(|hazard| blame == Some(hazard.name()));
        blames_a_hazard && self.lower(&HAZARDS) || self.lower(Setting::ALL)
    }

    fn lower(&mut self, settings: &[Setting]) -> bool {
        let squares = self.settings.size.squares();
        let mut any = false;
        for &setting in settings {
            let is_asked = self.is_asked(setting);
            if let Some(amount) = self.settings.amount_mut(setting).filter(|_| !is_asked) {
                // A preset is about its keys and its mechanics, so it keeps one of each.
                let can_go = matches!(setting, Setting::Traps | Setting::Enemies | Setting::Walls);
                any |= amount.lower(squares, usize::from(!can_go));
            }
        }
        any
    }

    fn unused(&self, setting: Setting) -> RecipeError {
        let users = match setting {
            Setting::ChaserSpeed => {
                return RecipeError::of(
                    setting,
                    "there are no chasers; leave it out, or set chasers to 1",
                );
            }
            Setting::Braid => "a maze such as backtracker".to_owned(),
            _ => {
                let users = Algorithm::ALL.iter().filter(|algorithm| algorithm.uses(setting));
                format!("one of {}", list(users))
            }
        };
        let chosen = list(&self.settings.algorithms);
        let problem = format!("not used by {chosen}; leave it out, or set algorithm to {users}");
        RecipeError::of(setting, problem)
    }

    /// What the template and the border draw counts towards an amount, so an inherited one rises.
    fn make_room_for_drawn(&mut self, setting: Setting, drawn: usize) -> Result<(), RecipeError> {
        let squares = self.settings.size.squares();
        let is_asked = self.is_asked(setting);
        let drawer = if self.settings.template.is_some() { "template" } else { "border" };
        let Some(amount) = self.settings.amount_mut(setting) else { return Ok(()) };
        let most = amount.on(squares).high;
        if most >= drawn {
            return Ok(());
        }
        if is_asked {
            let problem = format!(
                "the {drawer} alone has {drawn}, which count towards the {most} asked for; ask for \
                 at least {drawn}"
            );
            return Err(RecipeError::of(setting, problem));
        }
        *amount = Amount::Count(Bounds::exactly(drawn));
        if setting == Setting::Walls {
            self.settings.walls = None;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_passes_the_trial_run_that_it_is_spared() {
        for preset in Preset::all() {
            assert!(
                Recipe::preset(preset.name).unwrap().plan.trial_run().is_ok(),
                "{}",
                preset.name
            );
        }
    }
}
