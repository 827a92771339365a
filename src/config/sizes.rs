//! Sizes that grow through a pack, and the recipe that each of them gets.

use std::fmt;
use std::ops::Range;

use engine::generate::{Layer, Recipe, RecipeError, Setting};
use engine::grid::Size;

use crate::words::suggest;

/// The key that lists the amounts which every size must have as they are written.
pub const FIXED_AMOUNTS: &str = "fixed-amounts";

/// The settings that give way to a size that has no room for them.
const AMOUNTS: [Setting; 11] = [
    Setting::Walls,
    Setting::Keys,
    Setting::Gates,
    Setting::Traps,
    Setting::Enemies,
    Setting::Terrain,
    Setting::Ice,
    Setting::Arrows,
    Setting::Locks,
    Setting::Patrols,
    Setting::Chasers,
];

/// `7x7..15x11`. Neither side shrinks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SizeRange {
    pub first: Size,
    pub last: Size,
}

impl SizeRange {
    fn parse(first: &str, last: &str) -> Result<Self, RecipeError> {
        let error = |problem: &dyn fmt::Display| RecipeError::of(Setting::Size, problem);
        let [first, last] = [first, last].map(|end| end.trim().parse::<Size>());
        let first = first.map_err(|problem| error(&problem))?;
        let last = last.map_err(|problem| error(&problem))?;
        let range = Self { first, last };
        if range.contains(first) {
            return Ok(range);
        }
        Err(error(&format!("a side shrinks in {range}; write sizes that grow, such as 7x7..15x11")))
    }

    pub fn contains(self, size: Size) -> bool {
        (self.first.width()..=self.last.width()).contains(&size.width())
            && (self.first.height()..=self.last.height()).contains(&size.height())
    }

    /// The size of the slot at `place`, from 0, among so many `slots`.
    pub fn at(self, place: u64, slots: u64) -> Size {
        let steps = u128::from(slots.max(2) - 1);
        let place = u128::from(place).min(steps);
        let side = |first: u16, last: u16| {
            u128::from(first) + (u128::from(last - first) * place + steps / 2) / steps
        };
        let width = side(self.first.width(), self.last.width());
        let height = side(self.first.height(), self.last.height());
        Size::new(width as usize, height as usize).unwrap_or(self.last)
    }

    /// The sizes of the slots at `places` among so many `slots`.
    pub fn part(self, places: Range<u64>, slots: u64) -> Self {
        let last = places.end.saturating_sub(1).max(places.start);
        Self { first: self.at(places.start, slots), last: self.at(last, slots) }
    }
}

impl fmt::Display for SizeRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}..{}", self.first, self.last)
    }
}

/// What some settings say of sizes, beyond their recipe, which has the last size of a range.
#[derive(Debug, Clone, Default)]
pub struct Sizing {
    /// Whether they give a size, or a range of them.
    pub is_set: bool,
    range: Option<SizeRange>,
    /// The amounts that they give.
    named: Vec<Setting>,
    /// Those that [`FIXED_AMOUNTS`] lists, which then count in their place.
    listed: Option<Vec<Setting>>,
}

impl Sizing {
    /// The sizes, if there are several.
    pub fn range(&self) -> Option<SizeRange> {
        self.range.filter(|range| range.first != range.last)
    }

    pub fn with_range(&self, range: SizeRange) -> Self {
        Self { range: Some(range), ..self.clone() }
    }

    /// Notes a setting, and returns the value that the recipe gets.
    pub(super) fn note(&mut self, setting: Setting, text: String) -> Result<String, RecipeError> {
        if AMOUNTS.contains(&setting) {
            self.named.push(setting);
        }
        self.is_set |= matches!(setting, Setting::Size | Setting::Template);
        match text.split_once("..") {
            Some((first, last)) if setting == Setting::Size => {
                Ok(self.range.insert(SizeRange::parse(first, last)?).last.to_string())
            }
            _ => Ok(text),
        }
    }

    /// Notes the value of [`FIXED_AMOUNTS`].
    pub(super) fn list(&mut self, names: &toml::Value) -> Result<(), RecipeError> {
        let amount = |name: &toml::Value| {
            let text = name.as_str().unwrap_or_default();
            text.parse().ok().filter(|setting| AMOUNTS.contains(setting)).ok_or_else(|| {
                let fix = suggest(text, AMOUNTS.map(Setting::name));
                RecipeError::new(format!("{FIXED_AMOUNTS}: {name} is not an amount; {fix}"))
            })
        };
        let names = names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice);
        self.listed = Some(names.iter().map(amount).collect::<Result<_, _>>()?);
        Ok(())
    }

    /// The amounts that must not give way.
    fn fixed(&self) -> impl Iterator<Item = Setting> {
        let fixed = self.listed.as_ref().unwrap_or(&self.named);
        AMOUNTS.into_iter().filter(|amount| fixed.contains(amount))
    }

    /// These settings on top of those `below`.
    pub fn over(&self, below: &Self) -> Self {
        Self {
            is_set: self.is_set || below.is_set,
            range: if self.is_set { self.range } else { below.range },
            named: self.fixed().chain(below.fixed()).collect(),
            listed: None,
        }
    }

    /// Refuses a range, for a call that makes levels of one recipe.
    pub fn check_one_size(&self) -> Result<(), RecipeError> {
        let Some(range) = self.range() else { return Ok(()) };
        let problem = format!(
            "{range} is a range, which only the levels of a pack can grow through; give one size, such \
             as {}",
            range.last
        );
        Err(RecipeError::of(Setting::Size, problem))
    }

    /// `recipe` at `size`, with its amounts lowered to fit unless they are fixed.
    pub fn recipe_at(&self, recipe: &Recipe, size: Size) -> Result<Recipe, RecipeError> {
        if size == recipe.size() {
            return Ok(recipe.clone());
        }
        let mut layer = Layer::default();
        layer.add(Setting::Size.name(), &size.to_string(), None)?;
        for name in self.fixed().map(Setting::name) {
            if let Some(value) = recipe.value(name) {
                layer.add(name, &value, None)?;
            }
        }
        recipe.with_layer(&layer)?.without_unused().finish()
    }

    /// The `toml` of a whole recipe, with the range in place of its size. It gives every amount, so it
    /// has to say which are fixed.
    pub fn restate(&self, toml: String) -> String {
        let Some(range) = self.range() else { return toml };
        let fixed = toml::Value::from(Vec::from_iter(self.fixed().map(Setting::name)));
        let stated = format!("size = \"{range}\"\n{FIXED_AMOUNTS} = {fixed}\n");
        toml.replacen(&format!("size = \"{}\"\n", range.last), &stated, 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_run_evenly_from_end_to_end() {
        let range = SizeRange::parse("7x7", " 15x11").unwrap();
        let sizes = |slots| Vec::from_iter((0..slots).map(|at| range.at(at, slots).to_string()));
        assert_eq!(sizes(5), ["7x7", "9x8", "11x9", "13x10", "15x11"]);
        assert_eq!(sizes(1), ["7x7"]);
        assert_eq!(range.part(1..4, 5).to_string(), "9x8..13x10");
        assert!(SizeRange::parse("7x9", "15x7").is_err());
    }
}
