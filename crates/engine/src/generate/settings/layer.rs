//! Settings as one source gives them: a preset, a file or the flags.

use super::choices::plain;
use super::{Preset, RecipeError, Setting};

/// A braid that no chosen algorithm uses. It still decides whether a level draws a number for one.
pub(in crate::generate) const UNUSED_BRAID: &str = "unused-braid";

/// Settings from one source, not yet checked.
#[derive(Debug, Default)]
pub struct Layer {
    /// The preset to start afresh from.
    pub preset: Option<Preset>,
    pub(in crate::generate) entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub(in crate::generate) struct Entry {
    pub setting: Setting,
    /// The value, as it would be typed after a flag.
    pub text: String,
    /// Where a file gives it.
    pub place: Option<String>,
    /// Whether it is only handed down, and so need not have an effect.
    pub is_inherited: bool,
}

impl Layer {
    /// The layer of these names and values.
    pub fn of(settings: &[(&str, &str)]) -> Result<Self, RecipeError> {
        let mut layer = Self::default();
        for &(name, text) in settings {
            layer.add(name.trim_start_matches("--"), text, None)?;
        }
        Ok(layer)
    }

    /// Adds a setting. Any error about it will name its `place`.
    pub fn add(&mut self, name: &str, text: &str, place: Option<&str>) -> Result<(), RecipeError> {
        if plain(name) == "preset" {
            self.preset = Some(Preset::named(text)?);
            return Ok(());
        }
        let is_inherited = name == UNUSED_BRAID;
        let setting = if is_inherited { Ok(Setting::Braid) } else { name.parse() };
        let setting = setting.map_err(|problem| unknown(name, problem))?;
        if self.entries.iter().any(|e| (e.setting, e.is_inherited) == (setting, is_inherited)) {
            return Err(RecipeError::of(setting, "it is set twice; keep one"));
        }
        let (text, place) = (text.to_owned(), place.map(str::to_owned));
        self.entries.push(Entry { setting, text, place, is_inherited });
        Ok(())
    }
}

/// The error for a name that is no setting, with a better hint than `problem` where there is one.
fn unknown(name: &str, problem: String) -> RecipeError {
    match plain(name).as_str() {
        "width" | "height" => {
            RecipeError::new(format!("{name:?} is not a setting; write size = \"20x15\""))
        }
        "seed" | "count" => {
            let problem = format!("{name:?} is not a setting; put it under [run]");
            RecipeError::new(problem).about_run_option(name)
        }
        _ => RecipeError::new(problem),
    }
}
