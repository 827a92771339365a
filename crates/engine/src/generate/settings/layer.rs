//! Settings as one source gives them: a file, the flags or a built-in preset.

use super::choices::normalized;
use super::{RecipeError, Setting};
use crate::words::suggest;

/// A braid that no chosen algorithm uses. It still decides whether a level draws a number for one.
pub(crate) const UNUSED_BRAID: &str = "unused-braid";

/// Settings from one source, not yet checked.
#[derive(Debug, Default)]
pub struct Layer {
    /// The preset to start afresh from.
    pub preset: Option<Preset>,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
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
        if normalized(name) == "preset" {
            self.preset = Some(Preset::named(text)?);
            return Ok(());
        }
        let is_inherited = name == UNUSED_BRAID;
        let setting = if is_inherited { Ok(Setting::Braid) } else { name.parse() };
        let setting = setting.map_err(|problem| unknown(name, problem))?;
        if self.entries.iter().any(|e| (e.setting, e.is_inherited) == (setting, is_inherited)) {
            return Err(RecipeError::of(setting, "it is set twice; keep one"));
        }
        let text = text.to_owned();
        let place = place.map(str::to_owned);
        self.entries.push(Entry { setting, text, place, is_inherited });
        Ok(())
    }
}

/// The error for a name that is no setting, with a better hint than `problem` where there is one.
fn unknown(name: &str, problem: String) -> RecipeError {
    match normalized(name).as_str() {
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

/// A built-in recipe. [`Recipe::preset`](crate::generate::Recipe::preset) takes its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    /// Its name, such as `classic`.
    pub name: &'static str,
    /// What it sets, on top of the default preset.
    pub(crate) settings: &'static [(&'static str, &'static str)],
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

    const ALL: [Self; 15] = [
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
        Self {
            name: "ice",
            settings: &[
                ("size", "10x8"),
                ("algorithm", "bars"),
                ("walls", "12%..22%"),
                ("keys", "1..2"),
                ("traps", "1..3"),
                ("ice", "48%..68%"),
                ("place-keys", "spread"),
                ("tight", "true"),
            ],
        },
        Self {
            name: "arrows",
            settings: &[
                ("size", "9x7"),
                ("algorithm", "bars"),
                ("walls", "24%..34%"),
                ("keys", "2"),
                ("traps", "0"),
                ("arrows", "3..9"),
                ("place-keys", "spread"),
                ("tight", "true"),
            ],
        },
        Self {
            name: "vault",
            settings: &[
                ("size", "11x7"),
                ("algorithm", "halls"),
                ("keys", "1"),
                ("traps", "0"),
                ("locks", "3..5"),
                ("place-keys", "spread"),
                ("tight", "true"),
            ],
        },
        Self {
            name: "patrol",
            settings: &[
                ("size", "9x7"),
                ("algorithm", "bars"),
                ("walls", "28%..36%"),
                ("keys", "1..2"),
                ("traps", "0"),
                ("patrols", "2..3"),
                ("place-keys", "spread"),
                ("tight", "true"),
            ],
        },
        Self {
            name: "chase",
            settings: &[
                ("size", "8x7"),
                ("algorithm", "bars"),
                ("walls", "16%..30%"),
                ("keys", "1"),
                ("traps", "0"),
                ("chasers", "1"),
                ("tight", "true"),
            ],
        },
        Self {
            name: "gauntlet",
            settings: &[
                ("size", "9x7"),
                ("algorithm", "bars"),
                ("walls", "16%..28%"),
                ("keys", "1"),
                ("traps", "0"),
                ("ice", "15%..45%"),
                ("arrows", "0..3"),
                ("chasers", "1"),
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
        let word = normalized(name);
        Self::ALL.into_iter().find(|preset| preset.name == word).ok_or_else(|| {
            let names = Self::ALL.map(|preset| preset.name);
            RecipeError::new(format!("{name:?} is not a preset; {}", suggest(&word, names)))
        })
    }
}
