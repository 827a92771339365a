//! Layers of settings, each over the last, and checked together once all are in.

use super::canvas::Canvas;
use super::plan::Plan;
use super::settings::{
    Algorithm, Amount, Bounds, Entry, Layer, Preset, RecipeError, Setting, Settings,
};
use crate::words::{grouped, list};

/// A recipe under construction: layers of settings, each over the last.
pub struct Stack {
    settings: Settings,
    /// What the user asked for, and so must get. All else is inherited, and gives way.
    asked: Vec<Entry>,
}

impl Stack {
    pub(super) fn on(settings: Settings) -> Self {
        Self { settings, asked: Vec::new() }
    }

    /// With only `preset` in it.
    pub fn on_preset(preset: Preset) -> Result<Self, RecipeError> {
        let mut stack = Self::on(Settings::default());
        for preset in [Preset::DEFAULT, preset] {
            stack = stack.push(&Layer::of(preset.settings)?)?;
        }
        Ok(Self::on(stack.settings))
    }

    /// The braid of `settings`, if it is unused and fixed. A level then draws no number for it, as it
    /// would for the range that a whole recipe inherits.
    pub(super) fn unused_braid(settings: &Settings) -> Option<Amount> {
        let is_fixed = settings.braid.low == settings.braid.high;
        (is_fixed && !settings.uses(Setting::Braid)).then_some(Amount::Share(settings.braid))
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
            let blame = |problem| RecipeError::of(*setting, problem).at(place.as_deref());
            self.settings.set(*setting, text).map_err(blame)?;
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
        let (size, most) = (self.settings.size, grouped(most_squares as u64));
        if size.squares() <= most_squares {
            return Ok(self);
        }
        let problem =
            format!("{size} is past the limit of {most} squares for a preview; make it smaller");
        Err(RecipeError::of(Setting::Size, problem))
    }

    pub(super) fn check(mut self) -> Result<(Settings, Plan), RecipeError> {
        match self.plan() {
            Ok(plan) => Ok((self.settings, plan)),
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
        let canvas = Canvas::new(&self.settings)?;
        for &setting in Setting::ALL {
            self.make_room_for_drawn(setting, canvas.drawn.count(setting))?;
        }
        let plan = Plan::new(&self.settings, canvas)?;
        plan.try_out()?;
        Ok(plan)
    }

    fn unused(&self, setting: Setting) -> RecipeError {
        let users = match setting {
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
        let drawer = if self.settings.template.is_some() { "template" } else { "border" };
        let Some(amount) = self.settings.amount_mut(setting) else { return Ok(()) };
        let most = amount.on(squares).high;
        if most >= drawn {
            return Ok(());
        }
        if self.asked.iter().any(|entry| entry.setting == setting) {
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
