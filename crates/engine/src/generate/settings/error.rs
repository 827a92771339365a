//! What is wrong with a recipe, and where.

use std::fmt;

use super::Setting;

/// A recipe that cannot be read, or cannot be met. The message names the setting and the fix.
///
/// ```
/// use keymaze_engine::generate::Recipe;
///
/// let error = Recipe::preset("classic")?.with(&[("keys", "17")]).unwrap_err();
/// assert_eq!(error.setting(), Some("keys"));
/// assert!(error.to_string().starts_with("keys: 17 is past the limit"));
/// # Ok::<(), keymaze_engine::generate::RecipeError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RecipeError {
    place: Option<String>,
    setting: Option<Setting>,
    problem: String,
    run_option: Option<String>,
}

impl RecipeError {
    /// A `problem` with no one setting.
    pub fn new(problem: impl fmt::Display) -> Self {
        Self { place: None, setting: None, problem: problem.to_string(), run_option: None }
    }

    /// A `problem` with one `setting`.
    pub fn of(setting: Setting, problem: impl fmt::Display) -> Self {
        Self { setting: Some(setting), ..Self::new(problem) }
    }

    /// The same error at a `place` in a file.
    pub fn at(self, place: Option<&str>) -> Self {
        Self { place: place.map(str::to_owned), ..self }
    }

    pub(super) fn about_run_option(self, name: &str) -> Self {
        Self { run_option: Some(name.to_owned()), ..self }
    }

    /// The option of a run, such as `seed`, that was given as if it were a setting of the recipe.
    pub fn run_option(&self) -> Option<&str> {
        self.run_option.as_deref()
    }

    /// The name of the setting to change, if one is to blame.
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
