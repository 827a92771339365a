//! What is wrong with a recipe, and where.

use std::fmt;

use super::Setting;
use crate::boundary::OutOfBounds;

/// A recipe that cannot be read, or cannot be met. The message names the setting and the fix.
///
/// ```
/// use keymaze::generate::Recipe;
///
/// let error = Recipe::from_toml("keys = 17").unwrap_err();
/// assert_eq!(error.setting(), Some("keys"));
/// assert!(error.to_string().starts_with("line 1, column 1: keys: 17 is past the limit"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RecipeError {
    place: Option<String>,
    setting: Option<Setting>,
    problem: String,
    run_option: Option<String>,
}

impl RecipeError {
    pub(super) fn new(problem: impl fmt::Display) -> Self {
        Self { place: None, setting: None, problem: problem.to_string(), run_option: None }
    }

    pub(crate) fn out_of_bounds(outside: OutOfBounds) -> Self {
        Self::new(outside)
    }

    pub(in crate::generate) fn of(setting: Setting, problem: impl fmt::Display) -> Self {
        Self { setting: Some(setting), ..Self::new(problem) }
    }

    pub(in crate::generate) fn at(self, place: Option<&str>) -> Self {
        Self { place: place.map(str::to_owned), ..self }
    }

    pub(super) fn about_run_option(self, name: &str) -> Self {
        Self { run_option: Some(name.to_owned()), ..self }
    }

    /// The option of a run, such as `seed`, that was given as if it were a setting of the recipe.
    pub fn run_option(&self) -> Option<&str> {
        self.run_option.as_deref()
    }

    /// The name of the setting to change, if one is at fault.
    pub fn setting(&self) -> Option<&str> {
        self.setting.map(Setting::name)
    }
}

impl fmt::Display for RecipeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for lead in [self.place.as_deref(), self.setting()].into_iter().flatten() {
            write!(f, "{lead}: ")?;
        }
        f.write_str(&self.problem)
    }
}
