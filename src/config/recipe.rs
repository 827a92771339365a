//! A recipe from its layers: settings over a config file over a preset.

use std::path::{Path, PathBuf};

use engine::generate::{Layer, Preset, Recipe, RecipeBuilder, RecipeError};
use engine::level::ClosedDoor;

use super::file::LayerReader;
use super::game;
use super::section::normal_key;
use super::sizes::Sizing;
use crate::boundary::Boundary;
use crate::format::file_name;
use crate::job::{ConfigError, Context, Error, Notice};
use crate::store::{CONFIG, Folder, Source};

/// What levels to make: some settings, over a config file, over a preset. By default, `classic`.
///
/// ```
/// use keymaze::RecipeOptions;
///
/// let recipe = RecipeOptions::preset("dungeon").with("size", "24x16").recipe()?;
/// assert_eq!(recipe.size().width(), 24);
/// # Ok::<(), keymaze::generate::RecipeError>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RecipeOptions {
    /// A config file. A run or a pack also takes its own settings from it, unless its options say
    /// otherwise.
    pub config: Option<Source>,
    /// Each setting's name and value, as a user would type them. `preset` is one too.
    pub settings: Vec<(String, String)>,
}

/// A recipe, and what came with it.
pub struct Config {
    pub recipe: Recipe,
    pub sizing: Sizing,
    /// The preset's name or the file's stem, safe in a path.
    pub name: String,
    /// The file's `[run]`, `[pack]` and `[[chapter]]`, as written.
    pub sections: toml::Table,
    pub file: Option<PathBuf>,
    /// The files on disk that were read.
    pub inputs: Vec<PathBuf>,
}

impl Config {
    /// The `config.toml` of the run or pack in `folder`.
    pub fn stored(folder: &Folder, context: &Context) -> Result<Self, Error> {
        Ok(RecipeOptions::file(folder.source(CONFIG)?).load_for_pack(context)?)
    }

    fn of_one_size(self) -> Result<Self, RecipeError> {
        self.sizing.check_one_size().map(|()| self)
    }

    /// For `map_err`: ties an error in the sections to their file.
    pub fn to_error(&self) -> impl Fn(ConfigError) -> Error {
        |error| Error::Config(self.file.clone().unwrap_or_default(), error)
    }

    /// Where the file's relative paths start from.
    pub fn folder(&self) -> &Path {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }
}

impl RecipeOptions {
    /// The built-in recipe of this name.
    pub fn preset(name: &str) -> Self {
        Self::default().with("preset", name)
    }

    /// The recipe in this config file.
    pub fn file(config: Source) -> Self {
        Self { config: Some(config), settings: Vec::new() }
    }

    /// With `setting` set to `value`.
    pub fn with(mut self, setting: &str, value: &str) -> Self {
        let setting = normal_key(setting);
        self.settings.retain(|(name, _)| *name != setting);
        self.settings.push((setting, value.to_owned()));
        self
    }

    /// The recipe.
    pub fn recipe(&self) -> Result<Recipe, RecipeError> {
        Ok(self.load_with(&Boundary::default(), &RecipeBuilder::finish)?.of_one_size()?.recipe)
    }

    pub(crate) fn load(&self, context: &Context) -> Result<Config, RecipeError> {
        self.load_and_warn(context)?.of_one_size()
    }

    /// A pack may also have a range of sizes, or the preset that is a whole game.
    pub(crate) fn load_for_pack(&self, context: &Context) -> Result<Config, RecipeError> {
        self.with_game_as_file().load_and_warn(context)
    }

    /// Fails if the levels of a pack would have over so many squares.
    #[cfg(feature = "studio")]
    pub(crate) fn check_small_for_pack(
        &self,
        most_squares: usize,
        context: &Context,
    ) -> Result<(), RecipeError> {
        let finish = |stack: RecipeBuilder| stack.within(most_squares)?.without_unused().finish();
        self.with_game_as_file().load_with(context.boundary(), &finish).map(drop)
    }

    fn with_game_as_file(&self) -> Self {
        let is_game = |(name, value): &(String, String)| name == "preset" && game::is_named(value);
        let mut options = self.clone();
        if self.config.is_none() && self.settings.iter().any(is_game) {
            options.settings.retain(|setting| !is_game(setting));
            options.config = Some(Source::Bytes(game::NAME.into(), game::FILE.as_bytes().into()));
        }
        options
    }

    fn load_and_warn(&self, context: &Context) -> Result<Config, RecipeError> {
        if let Some(Source::Path(path)) = &self.config
            && path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
        {
            context.notice(Notice::EmptyConfig(path.clone()));
        }
        let config = self.load_with(context.boundary(), &RecipeBuilder::finish)?;
        self.warn_of_idle_settings(&config.recipe, context);
        Ok(config)
    }

    /// For a look at levels of up to so many squares. A setting that does not apply is dropped.
    pub(crate) fn load_small(
        &self,
        most_squares: usize,
        context: &Context,
    ) -> Result<Config, RecipeError> {
        let finish = |stack: RecipeBuilder| stack.within(most_squares)?.without_unused().finish();
        let config = self.load_with(context.boundary(), &finish)?.of_one_size()?;
        // Even a braid that no algorithm uses decides whether a level draws a number for it.
        let mut used = self.clone();
        used.settings.retain(|(name, _)| name == "preset" || config.recipe.uses(name));
        if used.settings == self.settings {
            Ok(config)
        } else {
            used.load_with(context.boundary(), &finish)
        }
    }

    fn warn_of_idle_settings(&self, recipe: &Recipe, context: &Context) {
        let asked =
            |setting| self.pairs().find(|(name, _)| *name == setting).map(|(_, value)| value);
        // A recipe that differs in no setting makes the same levels.
        let is_same_with =
            |setting, value| recipe.with(&[(setting, value)]).is_ok_and(|other| other == *recipe);
        if asked("terrain-cost").is_some() && is_same_with("terrain", "0") {
            context.notice(Notice::IdleSetting("terrain-cost", "the recipe has no terrain"));
        }
        let is_off =
            |value: &str| ["false", "no", "off", "0"].contains(&&*value.trim().to_lowercase());
        if asked("ensure-solvable").is_some_and(is_off) && is_same_with("ensure-solvable", "true") {
            let why = "levels with gates, and tight ones, are always made solvable";
            context.notice(Notice::IdleSetting("ensure-solvable", why));
        }
    }

    /// The recipe with a sweep's `varied` settings on top. Any that do not apply to it are dropped.
    pub(crate) fn varied(&self, varied: &[(&str, &str)]) -> Result<Recipe, RecipeError> {
        let (varied, sizing) = read_flags(varied)?;
        let options = match varied.preset {
            Some(preset) => self.clone().with("preset", preset.name),
            None => self.clone(),
        };
        let finish = |stack: RecipeBuilder| stack.push(&varied)?.without_unused().finish();
        let config = options.load_with(&Boundary::default(), &finish)?;
        sizing.over(&config.sizing).check_one_size()?;
        Ok(config.recipe)
    }

    /// The settings that go on top of each chapter's recipe, if there are any.
    pub(crate) fn for_chapters(&self) -> Result<Option<(Layer, Sizing)>, RecipeError> {
        let settings = Vec::from_iter(self.pairs().filter(|(name, _)| *name != "preset"));
        (!settings.is_empty()).then(|| read_flags(&settings)).transpose()
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether any setting was given that only a generator can follow.
    pub(crate) fn shapes_levels(&self) -> bool {
        self.pairs().any(|(name, _)| name != "closed-door")
    }

    /// The door rule among the settings, which holds for levels that are read as well.
    pub(crate) fn closed_door(&self) -> Option<ClosedDoor> {
        self.pairs().find(|(name, _)| *name == "closed-door")?.1.parse().ok()
    }

    fn load_with(
        &self,
        boundary: &Boundary,
        finish: &dyn Fn(RecipeBuilder) -> Result<Recipe, RecipeError>,
    ) -> Result<Config, RecipeError> {
        let mut reader = LayerReader::new(boundary);
        let (file, sections) = match &self.config {
            None => Default::default(),
            Some(Source::Bytes(name, bytes)) => reader.toml(bytes, Some(name))?,
            Some(source) => reader.file(source.name())?,
        };
        let file_sizing = reader.take_sizing();
        let settings = reader.flags(&Vec::from_iter(self.pairs()))?;
        let sizing = reader.take_sizing().over(&file_sizing);
        let preset = settings.preset.or(file.preset).unwrap_or(Preset::DEFAULT);
        let recipe = finish(RecipeBuilder::from_preset(preset)?.push(&file)?.push(&settings)?)?;
        let path = self.config.as_ref().map(Source::name);
        let mut inputs = Vec::from_iter(self.config.as_ref().and_then(Source::on_disk));
        inputs.extend(reader.templates);
        Ok(Config {
            name: path.map_or(preset.name.to_owned(), name_after),
            sections,
            file: path.map(Path::to_owned),
            inputs,
            recipe,
            sizing,
        })
    }
}

fn read_flags(flags: &[(&str, &str)]) -> Result<(Layer, Sizing), RecipeError> {
    let boundary = Boundary::default();
    let mut reader = LayerReader::new(&boundary);
    Ok((reader.flags(flags)?, reader.take_sizing()))
}

fn name_after(file: &Path) -> String {
    let name = file_name::RECIPE.clean(&file.file_stem().unwrap_or_default().to_string_lossy());
    if name.is_empty() { "recipe".to_owned() } else { name }
}
