//! The recipes in `configs/`, compiled in.

use super::choices::plain;
use crate::words::suggest;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Preset {
    pub name: &'static str,
    /// The commented file.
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

    pub const ALL: [Self; 7] = [
        Self::DEFAULT,
        preset!("scatter"),
        preset!("labyrinth"),
        preset!("dungeon"),
        preset!("caves"),
        preset!("swamp"),
        preset!("minefield"),
    ];

    pub fn named(name: &str) -> Result<Self, String> {
        let word = plain(name);
        Self::ALL.into_iter().find(|preset| preset.name == word).ok_or_else(|| {
            let names = Self::ALL.map(|preset| preset.name);
            format!("{name:?} is not a preset; {}", suggest(&word, names))
        })
    }

    /// What the preset is for: the comment that opens its file.
    pub fn about(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}
