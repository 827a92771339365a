//! The flags of every command that takes a recipe.

use std::path::PathBuf;

use engine::generate::{SettingInfo, Takes};
use engine::level::ClosedDoor;

use crate::config::RecipeOptions;
use crate::store::Source;

/// Values stay text here, so that a flag and a file are read by the same code.
#[derive(clap::Args, Debug, Clone, Default)]
#[command(next_help_heading = "Recipe")]
pub struct RecipeArgs {
    /// Read the recipe from a TOML file; flags win over it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Start from classic (the default), puzzle, heist, scatter, labyrinth, dungeon, caves, swamp or
    /// minefield
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    #[arg(long, value_name = "WxH", help = help("size"))]
    size: Option<String>,
    #[arg(long, value_name = "NAME,...", help = help("algorithm"))]
    algorithm: Option<String>,
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, help = help("walls"))]
    walls: Option<String>,
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true, help = help("braid"))]
    braid: Option<String>,
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", help = help("border"))]
    border: Option<String>,
    #[arg(long, value_name = "KIND", help = help("symmetry"))]
    symmetry: Option<String>,
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, help = help("keys"))]
    keys: Option<String>,
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, help = help("gates"))]
    gates: Option<String>,
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, help = help("traps"))]
    traps: Option<String>,
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, help = help("enemies"))]
    enemies: Option<String>,
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, help = help("terrain"))]
    terrain: Option<String>,
    #[arg(long, value_name = "COST", allow_negative_numbers = true, help = help("terrain-cost"))]
    terrain_cost: Option<String>,
    #[arg(long, value_name = "HOW", help = help("place-ends"))]
    place_ends: Option<String>,
    #[arg(long, value_name = "HOW", help = help("place-keys"))]
    place_keys: Option<String>,
    #[arg(long, value_name = "HOW", help = help("place-traps"))]
    place_traps: Option<String>,
    #[arg(long, value_name = "HOW", help = help("place-enemies"))]
    place_enemies: Option<String>,
    #[arg(long, value_name = "RULE", help = help("closed-door"))]
    closed_door: Option<ClosedDoor>,
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", help = help("ensure-solvable"))]
    ensure_solvable: Option<String>,
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", help = help("tight"))]
    tight: Option<String>,
    #[arg(long, value_name = "FILE", help = help("template"))]
    template: Option<String>,
}

/// What the table of settings says of one.
fn help(name: &str) -> String {
    let setting = SettingInfo::all().find(|setting| setting.name == name).expect("it is a setting");
    match setting.takes {
        Takes::OneOf(words) | Takes::SomeOf(words) => {
            format!("{} [{}]", setting.meaning, words.join(", "))
        }
        _ => setting.meaning.to_owned(),
    }
}

impl RecipeArgs {
    pub fn options(&self) -> RecipeOptions {
        let flags = [
            ("preset", self.preset.as_deref()),
            ("size", self.size.as_deref()),
            ("algorithm", self.algorithm.as_deref()),
            ("walls", self.walls.as_deref()),
            ("braid", self.braid.as_deref()),
            ("border", self.border.as_deref()),
            ("symmetry", self.symmetry.as_deref()),
            ("keys", self.keys.as_deref()),
            ("gates", self.gates.as_deref()),
            ("traps", self.traps.as_deref()),
            ("enemies", self.enemies.as_deref()),
            ("terrain", self.terrain.as_deref()),
            ("terrain-cost", self.terrain_cost.as_deref()),
            ("place-ends", self.place_ends.as_deref()),
            ("place-keys", self.place_keys.as_deref()),
            ("place-traps", self.place_traps.as_deref()),
            ("place-enemies", self.place_enemies.as_deref()),
            ("closed-door", self.closed_door.map(ClosedDoor::name)),
            ("ensure-solvable", self.ensure_solvable.as_deref()),
            ("tight", self.tight.as_deref()),
            ("template", self.template.as_deref()),
        ];
        let given =
            flags.into_iter().filter_map(|(name, value)| Some((name.into(), value?.into())));
        RecipeOptions { config: self.config.clone().map(Source::Path), settings: given.collect() }
    }
}
