//! The preset that is a whole game: a campaign in a built-in file.

use engine::generate::{Preset, RecipeError};

use crate::words::suggest;

pub const NAME: &str = "adventure";
pub const FILE: &str = include_str!("../../configs/adventure.toml");

/// Whether `preset` names it.
pub fn is_named(preset: &str) -> bool {
    preset.trim().eq_ignore_ascii_case(NAME)
}

/// The preset of this name that is one recipe.
pub fn recipe_preset(name: &str) -> Result<Preset, RecipeError> {
    if is_named(name) {
        return Err(RecipeError::new(format!(
            "{NAME} is a whole game in chapters, and no one recipe; build it with `keymaze pack --preset \
             {NAME}`, or print its file to edit with `keymaze presets {NAME}`. For levels of one kind, \
             use ice, arrows, vault, patrol, chase or gauntlet"
        )));
    }
    Preset::named(name).map_err(|_| {
        let names = Preset::all().map(|preset| preset.name).chain([NAME]);
        RecipeError::new(format!("{name:?} is not a preset; {}", suggest(name.trim(), names)))
    })
}
