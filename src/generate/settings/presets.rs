//! The recipes in `configs/`, compiled in.

use super::choices::plain;
use super::error::RecipeError;
use crate::words::suggest;

/// A built-in recipe. [`Recipe::preset`](crate::generate::Recipe::preset) takes its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// Its name, such as `classic`.
    pub name: &'static str,
    /// Its recipe file, with comments.
    pub text: &'static str,
}

macro_rules! preset {
    ($name:literal) => {
        Preset { name: $name, text: include_str!(concat!("../../../configs/", $name, ".toml")) }
    };
}

impl Preset {
    /// What every recipe starts from, the other presets included.
    pub const DEFAULT: Self = preset!("classic");

    pub(crate) const ALL: [Self; 9] = [
        Self::DEFAULT,
        preset!("scatter"),
        preset!("labyrinth"),
        preset!("dungeon"),
        preset!("caves"),
        preset!("swamp"),
        preset!("minefield"),
        preset!("puzzle"),
        preset!("heist"),
    ];

    /// Every preset, the default first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter()
    }

    /// The preset of this name.
    pub fn named(name: &str) -> Result<Self, RecipeError> {
        let word = plain(name);
        Self::ALL.into_iter().find(|preset| preset.name == word).ok_or_else(|| {
            let names = Self::ALL.map(|preset| preset.name);
            RecipeError::new(format!("{name:?} is not a preset; {}", suggest(&word, names)))
        })
    }

    /// What the preset is for: the comment that opens its file.
    pub fn about(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}
