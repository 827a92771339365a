//! What a caller asks of a pack, and the `[pack]` and `[[chapter]]` tables that record it.

use std::path::PathBuf;

use engine::generate::{Layer, Recipe, RecipeError};
use engine::grid::Size;
use engine::level::Level;
use engine::measure::Columns;
use engine::solve::Objective;
use serde::{Deserialize, Serialize};

use super::progression::Progression;
use crate::batch::Input;
use crate::config;
use crate::config::{Config, LayerReader, RecipeOptions, Sizing, Versions, as_text, invalid};
use crate::format::Export;
use crate::job::{ConfigError, parallel};
use crate::search::{Distance, Spacing};
use crate::store::Overwrite;

/// What a new pack is to be. What is left out comes from the recipe's config file, or else has the
/// default that is given here.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PackOptions {
    /// What levels to make. Its `size` may be a range such as `7x7..15x11`, through which the levels
    /// grow, and its `preset` may be `adventure`, which is a whole campaign.
    pub recipe: RecipeOptions,
    /// What the levels are named after: the folder's name.
    pub name: Option<String>,
    /// The measure that the curve is of, a column or an expression: `difficulty`, or `trickiness` if
    /// the recipe has mechanics.
    pub by: Option<String>,
    /// The slots and their targets.
    pub course: Progression,
    /// How levels are found for them.
    pub search: SearchOptions,
    /// Whether the pack is all the levels of `search.from`, in their order and under their names.
    pub as_given: bool,
    /// What each level's par and route are the best by: the fewest steps.
    pub objective: Option<Objective>,
    /// The columns of the statistics.
    pub columns: Option<Columns>,
    /// More formats to write the levels in.
    pub export: Vec<Export>,
    /// A tileset to draw its Tiled maps with.
    pub tileset: Option<PathBuf>,
    /// What in the folder may be overwritten.
    pub overwrite: Overwrite,
    /// Whether only to report what would be written.
    pub dry_run: bool,
}

/// How levels are found for a pack's slots.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SearchOptions {
    /// How far a level may be from its target: 2, or less for a measure with a small range.
    pub tolerance: Option<f64>,
    /// An expression that every level must meet.
    pub condition: Option<String>,
    /// Levels to choose from, in place of making new ones.
    pub from: Input,
    /// Levels to keep out, with their look-alikes.
    pub exclude: Input,
    /// How unlike each other the levels must be.
    pub spacing: Spacing,
    /// Evaluations to search for each slot: 1,000,000 for `steps` at 20x15, and fewer for measures
    /// that take longer and for larger grids.
    pub budget: Option<u64>,
    /// The seed: one chosen at random.
    pub seed: Option<u64>,
}

/// How to revise a pack. Slots count from 1. A slot that a level leaves is named as the pack is now,
/// and one that a level goes to as the pack will be.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct UpdateOptions {
    /// The slots to refill at the same targets.
    pub replace: Vec<u64>,
    /// The slots to take out.
    pub remove: Vec<u64>,
    /// Each slot whose level moves, and where to.
    pub moves: Vec<(u64, u64)>,
    /// Levels of the designer's own, and the slot of the first of them.
    pub insert: Vec<(u64, Input)>,
    /// Levels that take the place of those in these slots, with their targets and files. That is an
    /// edit, unless the slot is among those to `replace`: then its level is kept as an avoided one.
    pub put: Vec<(u64, Level)>,
    /// Slots to add at the end. Without a range or targets, the pack's curve goes on.
    pub extend: Option<Progression>,
    /// How levels are found this once. What is left out is as the pack has it. Only the excluded
    /// levels are remembered.
    pub search: SearchOptions,
    /// What par and route are the best by from now on.
    pub objective: Option<Objective>,
    /// The columns of the statistics from now on.
    pub columns: Option<Columns>,
    /// Formats to write the levels in, beside those that the pack has. One that it has already is
    /// brought up to the latest version.
    pub export: Vec<Export>,
    /// A tileset to draw its Tiled maps with from now on.
    pub tileset: Option<PathBuf>,
    /// Whether a file that has to change is overwritten even if it was edited.
    pub discard_edits: bool,
    /// Whether only to report what would change.
    pub dry_run: bool,
}

/// The `[pack]` table of a config file.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct PackSettings {
    pub name: Option<String>,
    #[serde(deserialize_with = "as_text::seed")]
    pub seed: Option<u64>,
    #[serde(flatten)]
    pub progression: Progression,
    pub by: Option<String>,
    pub tolerance: Option<f64>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    #[serde(with = "as_text::option")]
    pub min_layout_distance: Option<Distance>,
    #[serde(with = "as_text::option")]
    pub min_route_distance: Option<Distance>,
    pub budget: Option<u64>,
    #[serde(with = "as_text::option")]
    pub objective: Option<Objective>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub as_given: bool,
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<PathBuf>,
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<PathBuf>,
    /// The ids of the levels that may break its condition and its distances.
    #[serde(
        deserialize_with = "as_text::list::deserialize",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub exceptions: Vec<String>,
    #[serde(with = "as_text::option")]
    pub columns: Option<Columns>,
    #[serde(with = "as_text::list")]
    pub export: Vec<Export>,
    pub tileset: Option<PathBuf>,
    #[serde(flatten)]
    pub versions: Versions,
}

impl PackSettings {
    const KEYS: [&str; 16] = [
        "name",
        "seed",
        "by",
        "tolerance",
        "where",
        "min-layout-distance",
        "min-route-distance",
        "budget",
        "objective",
        "as-given",
        "from",
        "exclude",
        "exceptions",
        "columns",
        "export",
        "tileset",
    ];

    pub fn spacing(&self) -> [Distance; 2] {
        Spacing { layout: self.min_layout_distance, route: self.min_route_distance }.or_default()
    }

    pub fn from_sections(sections: &toml::Table) -> Result<Self, ConfigError> {
        let keys = [&Self::KEYS[..], &Progression::KEYS].concat();
        let settings: Self = config::section("[pack]", sections.get("pack"), &keys)?;
        settings.versions.check()?;
        Ok(settings)
    }
}

/// A `[[chapter]]` table.
pub struct ChapterSettings {
    pub name: Option<String>,
    pub recipe: Recipe,
    pub sizing: Sizing,
    /// Whether its sizes are its own. If not, a range is that of the whole pack.
    pub has_own_sizes: bool,
    pub progression: Progression,
    pub overrides: SearchOverrides,
}

/// What a chapter says in place of `[pack]`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchOverrides {
    pub by: Option<String>,
    pub tolerance: Option<f64>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    #[serde(deserialize_with = "as_text::paths", skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<PathBuf>,
}

impl SearchOverrides {
    const KEYS: [&str; 4] = ["by", "tolerance", "where", "from"];
}

impl ChapterSettings {
    /// The chapters of a campaign. Their recipe settings go on top of the file's own.
    pub fn read_all(config: &Config, reader: &mut LayerReader) -> Result<Vec<Self>, ConfigError> {
        let Some(tables) = config.sections.get("chapter") else { return Ok(Vec::new()) };
        let tables = Vec::<toml::Table>::deserialize(tables.clone())
            .map_err(|_| invalid("[chapter]", "begin each chapter with [[chapter]]"))?;
        let read =
            (1..).zip(tables).map(|(number, table)| Self::read(number, table, config, reader));
        let chapters = (1..).zip(read.collect::<Result<Vec<_>, _>>()?).collect();
        // To check a recipe takes making some levels of it.
        let finish = |(number, (chapter, layer)): (usize, (Self, Layer))| {
            let recipe = chapter.recipe.with_layer(&layer).and_then(|stack| stack.finish());
            let recipe =
                recipe.map_err(|error| invalid(&Self::title(number), error.to_string()))?;
            Ok(Self { recipe, ..chapter })
        };
        parallel::map(chapters, finish).into_iter().collect()
    }

    fn title(number: usize) -> String {
        format!("[[chapter]] number {number}")
    }

    /// The chapter with the file's recipe, and the settings that are yet to go on top of that.
    fn read(
        number: usize,
        table: toml::Table,
        config: &Config,
        reader: &mut LayerReader,
    ) -> Result<(Self, Layer), ConfigError> {
        let section = Self::title(number);
        let mut name = format!("Chapter {number}");
        let [mut progression, mut overrides, mut recipe] = [(); 3].map(|()| toml::Table::new());
        for (key, value) in table {
            let part = match config::normal_key(&key).as_str() {
                "name" => {
                    name = value.as_str().map_or_else(|| value.to_string(), String::from);
                    continue;
                }
                key if Progression::KEYS.contains(&key) => &mut progression,
                key if SearchOverrides::KEYS.contains(&key) => &mut overrides,
                _ => &mut recipe,
            };
            part.insert(key, value);
        }
        let progression: Progression =
            config::section(&section, Some(&progression.into()), &Progression::KEYS)?;
        // A chapter whose levels have all been removed or moved stays, for its recipe.
        if let Some(error) = progression.error().filter(|_| progression.slots() > 0) {
            return Err(invalid(&section, error));
        }
        let overrides = config::section(&section, Some(&overrides.into()), &SearchOverrides::KEYS)?;
        let layer = reader.table(recipe, config.folder());
        let layer = layer.map_err(|error| invalid(&section, error.to_string()))?;
        let own = reader.take_sizing();
        let has_own_sizes = own.is_set || layer.preset.is_some();
        let chapter = Self {
            name: Some(name),
            recipe: config.recipe.clone(),
            sizing: if has_own_sizes { own } else { own.over(&config.sizing) },
            has_own_sizes,
            progression,
            overrides,
        };
        Ok((chapter, layer))
    }

    /// Its recipe at one of its sizes.
    pub fn recipe_at(&self, size: Size) -> Result<Recipe, RecipeError> {
        let place = self.name.as_ref().map(|name| format!("chapter {name:?}"));
        self.sizing.recipe_at(&self.recipe, size).map_err(|error| error.at(place.as_deref()))
    }

    /// The chapter as a table that owes nothing to the recipe above it.
    pub fn to_table(&self) -> toml::Table {
        // Naming a preset cuts the chapter off from the base recipe, and the settings cover it.
        let first = [("name", self.name.as_deref().unwrap_or_default()), ("preset", "classic")];
        let mut table: toml::Table =
            first.into_iter().map(|(key, value)| (key.to_owned(), value.into())).collect();
        table.extend(toml::Table::try_from(&self.progression).unwrap_or_default());
        table.extend(toml::Table::try_from(&self.overrides).unwrap_or_default());
        let recipe = self.sizing.restate(config::to_toml(&self.recipe));
        table.extend(recipe.parse::<toml::Table>().unwrap_or_default());
        table
    }
}
