//! The built-in recipes.

use super::choices::plain;
use super::error::RecipeError;
use crate::words::suggest;

/// A built-in recipe. [`Recipe::preset`](crate::generate::Recipe::preset) takes its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// Its name, such as `classic`.
    pub name: &'static str,
    /// What it sets, on top of the default preset.
    pub(in crate::generate) settings: &'static [(&'static str, &'static str)],
}

impl Preset {
    /// What every recipe starts from, the other presets included.
    pub const DEFAULT: Self = Self {
        name: "classic",
        settings: &[
            ("size", "20x15"),
            ("algorithm", "backtracker"),
            ("braid", "90%..100%"),
            ("keys", "1..5"),
            ("traps", "0.4%..3.6%"),
            ("enemies", "0"),
            ("ensure-solvable", "false"),
        ],
    };

    const ALL: [Self; 9] = [
        Self::DEFAULT,
        Self {
            name: "scatter",
            settings: &[
                ("algorithm", "scatter"),
                ("walls", "15%..30%"),
                ("keys", "1..5"),
                ("traps", "2%..5%"),
                ("enemies", "0%..1%"),
            ],
        },
        Self {
            name: "labyrinth",
            settings: &[
                ("size", "31x21"),
                ("algorithm", "backtracker,hunt-and-kill,growing-tree,wilson"),
                ("braid", "0%..15%"),
                ("border", "true"),
                ("keys", "2..7"),
                ("traps", "3..10"),
                ("enemies", "0..3"),
                ("place-ends", "far"),
                ("place-keys", "dead-ends"),
                ("place-traps", "detour"),
                ("place-enemies", "guard"),
                ("ensure-solvable", "true"),
            ],
        },
        Self {
            name: "dungeon",
            settings: &[
                ("size", "31x19"),
                ("algorithm", "rooms"),
                ("border", "true"),
                ("keys", "2..5"),
                ("gates", "1..4"),
                ("traps", "3..10"),
                ("enemies", "2..6"),
                ("place-ends", "far"),
                ("place-keys", "spread"),
                ("place-traps", "detour"),
                ("place-enemies", "guard"),
            ],
        },
        Self {
            name: "caves",
            settings: &[
                ("size", "32x16"),
                ("algorithm", "caves"),
                ("walls", "40%..50%"),
                ("keys", "1..5"),
                ("traps", "1%..3%"),
                ("enemies", "1..6"),
                ("place-ends", "far"),
                ("place-keys", "spread"),
                ("place-enemies", "guard"),
                ("ensure-solvable", "true"),
            ],
        },
        Self {
            name: "swamp",
            settings: &[
                ("algorithm", "scatter"),
                ("walls", "8%..18%"),
                ("terrain", "30%..45%"),
                ("terrain-cost", "3..9"),
                ("keys", "1..4"),
                ("traps", "1%..3%"),
                ("place-ends", "edge"),
                ("place-keys", "spread"),
                ("ensure-solvable", "true"),
            ],
        },
        Self {
            name: "minefield",
            settings: &[
                ("algorithm", "scatter"),
                ("walls", "2%..6%"),
                ("keys", "2..7"),
                ("traps", "25%..45%"),
                ("enemies", "1%..3%"),
                ("place-ends", "far"),
                ("place-keys", "spread"),
                ("ensure-solvable", "true"),
            ],
        },
        Self {
            name: "puzzle",
            settings: &[
                ("size", "20x15"),
                ("algorithm", "chambers"),
                ("keys", "4..6"),
                ("traps", "4..7"),
                ("enemies", "0..2"),
                ("place-keys", "misleading"),
                ("tight", "true"),
            ],
        },
        Self {
            name: "heist",
            settings: &[
                ("size", "21x15"),
                ("algorithm", "chambers"),
                ("keys", "5..6"),
                ("gates", "2..3"),
                ("traps", "2..4"),
                ("enemies", "2..3"),
                ("place-ends", "edge"),
                ("place-keys", "misleading"),
                ("place-enemies", "guard"),
                ("tight", "true"),
            ],
        },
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
}
