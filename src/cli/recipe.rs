//! The flags of every command that takes a recipe.

use std::path::PathBuf;

use crate::config::RecipeOptions;
use crate::level::ClosedDoor;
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
    /// Width and height, such as 20x15
    #[arg(long, value_name = "WxH")]
    size: Option<String>,
    /// What lays the walls; a list draws one for each level
    ///
    /// Mazes: backtracker, kruskal, prim, wilson, aldous-broder, hunt-and-kill, growing-tree,
    /// eller, sidewinder, binary-tree, division. Open layouts: scatter, caves, rooms, drunkard,
    /// chambers.
    #[arg(long, value_name = "NAME,...")]
    algorithm: Option<String>,
    /// Walls of scatter, caves and drunkard. An AMOUNT is 12, 5%, 8..16 or 3%..6%
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    walls: Option<String>,
    /// The share of a maze's dead ends opened into loops, such as 0, 50% or 20%..80%
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    braid: Option<String>,
    /// A wall all round
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    border: Option<String>,
    /// Symmetric walls: none, left-right, top-bottom, both or half-turn
    #[arg(long, value_name = "KIND")]
    symmetry: Option<String>,
    /// Keys, up to 16
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    keys: Option<String>,
    /// Keys that get a colour and a gate, up to 5; implies --ensure-solvable
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    gates: Option<String>,
    /// Traps
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    traps: Option<String>,
    /// Enemies
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    enemies: Option<String>,
    /// Squares of costly ground, laid in patches
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    terrain: Option<String>,
    /// What a patch of that ground costs to enter, such as 5 or 2..9
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    terrain_cost: Option<String>,
    /// Where the start and the door go: random, far or edge
    #[arg(long, value_name = "HOW")]
    place_ends: Option<String>,
    /// Where keys go: random, spread, dead-ends or misleading (the nearest is not the best)
    #[arg(long, value_name = "HOW")]
    place_keys: Option<String>,
    /// Where traps go: random, or detour (on the short way)
    #[arg(long, value_name = "HOW")]
    place_traps: Option<String>,
    /// Where enemies go: random, or guard (beside keys)
    #[arg(long, value_name = "HOW")]
    place_enemies: Option<String>,
    /// What the door does while a key is missing: blocks or passable
    #[arg(long, value_name = "RULE")]
    closed_door: Option<ClosedDoor>,
    /// Build every level so that it can be solved
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    ensure_solvable: Option<String>,
    /// Make every hazard and gate lengthen the best route, and leave no floor out of reach
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    tight: Option<String>,
    /// A level in which `?` marks the squares left to the generator
    #[arg(long, value_name = "FILE")]
    template: Option<String>,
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
