//! Setting a project up: the options over the config file over the defaults.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine::generate::RecipeError;
use engine::level::Level;
use engine::measure::{Columns, default_tolerance};
use engine::solve::Objective;

use super::exports::Exports;
use super::manifest::VersionedExport;
use super::project::{Chapter, Criteria, Project};
use super::settings::{ChapterSettings, PackOptions, PackSettings, SearchOptions, SearchOverrides};
use crate::batch::{Input, parse_condition, parse_formula};
use crate::config::{
    Config, LayerReader, PackOutputs, chosen_exports, chosen_tileset, seed_or_random,
};
use crate::job::{Context, Error, OptionError};
use crate::search::{Distance, Scorer, Span};
use crate::store::{Folder, GIVEN, LEVELS, Source};

const DEFAULT_BY: &str = "difficulty";
/// What makes a level with mechanics hard is how it misleads, more than how long it is.
const DEFAULT_BY_WITH_MECHANICS: &str = "trickiness";

/// A new pack, whose options all become its settings.
pub fn for_build(options: &PackOptions, context: &Context) -> Result<Project, Error> {
    let search = &options.search;
    let mut config = options.recipe.load_for_pack(context)?;
    let mut settings = PackSettings::from_sections(&config.sections).map_err(config.to_error())?;
    let mut chapters = chapters(options, &settings, &mut config, context)?;
    // Levels taken as given leave the recipe something to do: it makes any that join them later.
    if !search.from.sources.is_empty() && !options.as_given && options.recipe.shapes_levels() {
        return Err(OptionError::RecipeBesideLevels.into());
    }
    let home = config.folder();
    let make_absolute = |paths: &mut Vec<PathBuf>| {
        for path in paths {
            *path = absolute(&home.join(&path));
        }
    };
    make_absolute(&mut settings.from);
    make_absolute(&mut settings.exclude);
    for ChapterSettings { overrides: own, .. } in &mut chapters {
        make_absolute(&mut own.from);
        // An option holds for every chapter.
        own.by.take_if(|_| options.by.is_some());
        own.tolerance.take_if(|_| search.tolerance.is_some());
        own.condition.take_if(|_| search.condition.is_some());
        own.from.retain(|_| search.from.sources.is_empty());
    }

    settings.name = options.name.clone().or(settings.name);
    settings.as_given |= options.as_given;
    settings.by = options.by.clone().or(settings.by);
    settings.seed = Some(seed_or_random(search.seed.or(settings.seed))?);
    settings.tolerance = search.tolerance.or(settings.tolerance);
    settings.condition = search.condition.clone().or(settings.condition);
    settings.budget = search.budget.or(settings.budget).map(|budget| budget.min(i64::MAX as u64));
    settings.exceptions.clear();
    settings.columns = options.columns.clone().or(settings.columns);
    settings.export = chosen_exports(&options.export, &settings.export);
    let stored_tileset = settings.tileset.as_ref().map(|path| home.join(path));
    let (asked, stored) = (options.tileset.as_deref(), stored_tileset.as_deref());
    let exports = Exports {
        formats: settings.export.iter().copied().map(VersionedExport::latest).collect(),
        tileset: chosen_tileset(asked, stored, &settings.export, context)?,
    };
    if !search.from.sources.is_empty() {
        settings.from = search.from.sources.iter().map(|source| absolute(source.name())).collect();
    }
    // Levels that are made have no objective of their own for `shortest` to override.
    let are_given = !settings.from.is_empty()
        || chapters.iter().any(|chapter| !chapter.overrides.from.is_empty());
    settings.objective = options
        .objective
        .or(settings.objective)
        .filter(|&goal| are_given || goal != Objective::Shortest);
    if chapters.iter().any(|chapter| !chapter.recipe.mechanics().is_empty()) {
        settings.by.get_or_insert(DEFAULT_BY_WITH_MECHANICS.into());
    }
    if settings.columns.is_none() {
        let columns = first_columns(settings.objective).with("trickiness");
        let has_chapters = chapters[0].name.is_some();
        settings.columns = Some(if has_chapters { columns.with("chapter") } else { columns });
    }
    // A designer's own levels may be as alike as the designer likes.
    let default_distance = if settings.as_given { Distance::new(0.0) } else { None };
    settings.min_layout_distance =
        search.spacing.layout.or(settings.min_layout_distance).or(default_distance);
    settings.min_route_distance =
        search.spacing.route.or(settings.min_route_distance).or(default_distance);

    let mut search = search.clone();
    for input in [&mut search.from, &mut search.exclude] {
        input.options.closed_door = input.options.closed_door.or(options.recipe.closed_door());
    }
    let source = |path: &Path| Ok(Source::Path(path.to_owned()));
    let mut project = Setup { search: Some(&search), source: &source, context }
        .project(config, settings, chapters)?;
    project.set_exports(exports);
    project.newly_avoided = project.avoided.iter().map(|level| format!("{level}\n")).collect();
    project.settings.exclude.clear();
    if !search.from.can_be_read_again() {
        keep_given(&mut project);
    }
    for chapter in &mut project.chapters {
        chapter.pending = Some(chapter.settings.progression.clone());
    }
    Ok(project)
}

/// The columns that a new pack's begin with, and all those of a stored pack that lists none.
fn first_columns(objective: Option<Objective>) -> Columns {
    let columns = PackOutputs::default().columns();
    match objective {
        Some(Objective::Cheapest) => columns.with("cheapest_cost"),
        Some(Objective::Safest) => columns.with("safest_exposure"),
        _ => columns,
    }
}

/// Has the config name a file of the pack's own for the levels that were given.
fn keep_given(project: &mut Project) {
    if project.settings.as_given {
        project.settings.from = vec![LEVELS.into()];
    } else if let Some(levels) = &project.chapters[0].criteria.given {
        project.given = Some(levels.iter().map(|level| format!("{level}\n")).collect());
        project.settings.from = vec![GIVEN.into()];
    }
}

/// The pack in `folder`, without its slots. With a `search`, it is made ready to find levels.
pub fn of_stored(
    folder: &Folder,
    search: Option<&SearchOptions>,
    context: &Context,
) -> Result<Project, Error> {
    let mut config = Config::stored(folder, context)?;
    let mut settings = PackSettings::from_sections(&config.sections).map_err(config.to_error())?;
    let chapters = chapters(&PackOptions::default(), &settings, &mut config, context)?;
    if settings.as_given {
        // Those levels are all in it already, so any new ones come from its recipe.
        settings.from.clear();
    }
    let source = |path: &Path| match path.to_str() {
        Some(name) if path.is_relative() => folder.source(name),
        _ => Ok(Source::Path(path.to_owned())),
    };
    let mut project =
        Setup { search, source: &source, context }.project(config, settings, chapters)?;
    // The pack's own files are there to be rewritten.
    project.inputs.retain(|input| folder.on_disk().is_none_or(|home| input.parent() != Some(home)));
    Ok(project)
}

fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

/// The campaign's chapters, or else the one chapter that the options and `[pack]` describe.
fn chapters(
    options: &PackOptions,
    stored: &PackSettings,
    config: &mut Config,
    context: &Context,
) -> Result<Vec<ChapterSettings>, Error> {
    let mut reader = LayerReader::new(context.boundary());
    let mut chapters = ChapterSettings::read_all(config, &mut reader).map_err(config.to_error())?;
    config.inputs.extend(reader.templates);
    if chapters.is_empty() {
        let progression = options.course.over(&stored.progression);
        if let Some(error) = progression.error() {
            return Err(OptionError::Progression(error).into());
        }
        chapters.push(ChapterSettings {
            name: None,
            recipe: config.recipe.clone(),
            sizing: config.sizing.clone(),
            has_own_sizes: true,
            progression,
            overrides: SearchOverrides::default(),
        });
    } else if !options.course.is_empty() || !stored.progression.is_empty() {
        return Err(OptionError::CourseBesideChapters.into());
    } else {
        if let Some((layer, sizing)) = options.recipe.for_chapters()? {
            for chapter in &mut chapters {
                chapter.recipe = chapter.recipe.with_layer(&layer)?.without_unused().finish()?;
                chapter.has_own_sizes &= !sizing.is_set;
                chapter.sizing =
                    if sizing.is_set { sizing.clone() } else { sizing.over(&chapter.sizing) };
            }
        }
        share_out_sizes(&mut chapters)?;
    }
    Ok(chapters)
}

/// Gives each chapter that has no sizes of its own its part of the pack's range.
fn share_out_sizes(chapters: &mut [ChapterSettings]) -> Result<(), RecipeError> {
    let slots = chapters.iter().map(|it| it.progression.slots()).fold(0, u64::saturating_add);
    let mut places = 0..0;
    for chapter in chapters {
        places = places.end..chapter.progression.slots().saturating_add(places.end);
        if let Some(range) = chapter.sizing.range().filter(|_| !chapter.has_own_sizes) {
            let part = range.part(places.clone(), slots);
            chapter.recipe = chapter.recipe_at(part.last)?;
            chapter.sizing = chapter.sizing.with_range(part);
        }
    }
    Ok(())
}

struct Setup<'a> {
    /// `None` if no level is to be found, and so none need be read.
    search: Option<&'a SearchOptions>,
    /// The file that a path in the config names.
    source: &'a dyn Fn(&Path) -> Result<Source, Error>,
    context: &'a Context,
}

impl Setup<'_> {
    fn project(
        &self,
        config: Config,
        mut settings: PackSettings,
        chapters: Vec<ChapterSettings>,
    ) -> Result<Project, Error> {
        let search = self.search.cloned().unwrap_or_default();
        let by = settings.by.get_or_insert(DEFAULT_BY.into());
        let tolerance = default_tolerance(&parse_formula("by", by)?);
        settings.tolerance.get_or_insert(tolerance);
        settings.columns.get_or_insert(first_columns(settings.objective));
        let [layout, route] = settings.spacing();
        (settings.min_layout_distance, settings.min_route_distance) = (Some(layout), Some(route));

        let context = settings.versions.applied_to(self.context);
        let mut project = Project {
            seed: seed_or_random(search.seed.or(settings.seed))?,
            budget: search.budget.or(settings.budget),
            spacing: [
                search.spacing.layout.unwrap_or(layout),
                search.spacing.route.unwrap_or(route),
            ],
            objective: settings.objective,
            settings,
            base: config.recipe,
            recipe_name: config.name,
            chapters: Vec::new(),
            exports: Exports::default(),
            avoided: Vec::new(),
            newly_avoided: String::new(),
            given: None,
            next_number: 1,
            inputs: config.inputs,
            context,
        };
        let Project { settings, inputs, chapters: ready, .. } = &mut project;
        let overrides_config = !search.from.sources.is_empty();
        let for_all = if overrides_config {
            Some(search.from.read_all(inputs, self.context, |level| level)?.into())
        } else {
            self.read(&settings.from, &search.from, inputs)?
        };
        for mut chapter in chapters {
            settings.versions.check_recipe(&chapter.recipe)?;
            let paths = if overrides_config { &[] } else { &chapter.overrides.from[..] };
            let own = self.read(paths, &search.from, inputs)?;
            let criteria =
                self.criteria(&mut chapter.overrides, settings, &search, own.or(for_all.clone()))?;
            ready.push(Chapter { settings: chapter, criteria, slots: Vec::new(), pending: None });
        }
        let excluded =
            self.read(&project.settings.exclude, &Input::default(), &mut project.inputs)?;
        project.avoided.extend_from_slice(excluded.as_deref().unwrap_or_default());
        for level in search.exclude.read_all(&mut project.inputs, self.context, |level| level)? {
            project.avoid(level);
        }
        Ok(project)
    }

    fn criteria(
        &self,
        own: &mut SearchOverrides,
        pack: &PackSettings,
        search: &SearchOptions,
        given: Option<Arc<[Level]>>,
    ) -> Result<Criteria, Error> {
        let by = own.by.as_deref().or(pack.by.as_deref()).unwrap_or(DEFAULT_BY);
        let rule = own.condition.as_deref().or(pack.condition.as_deref());
        let context = pack.versions.applied_to(self.context);
        let scorer = Scorer::new("by", by, search.condition.as_deref().or(rule), &context)?;
        let rule = parse_condition(rule)?;
        if own.by.is_some() && own.by != pack.by {
            // The pack's tolerance is in the units of another measure.
            own.tolerance.get_or_insert(search.tolerance.unwrap_or(default_tolerance(&scorer.by)));
        }
        let tolerance = search.tolerance.or(own.tolerance).or(pack.tolerance).unwrap_or_default();
        if !(0.0..Span::LARGEST).contains(&tolerance) {
            return Err(OptionError::Tolerance.into());
        }
        Ok(Criteria { scorer, tolerance, given, rule })
    }

    /// The levels in the files that the config names, if there are any and they are needed.
    fn read(
        &self,
        paths: &[PathBuf],
        like: &Input,
        inputs: &mut Vec<PathBuf>,
    ) -> Result<Option<Arc<[Level]>>, Error> {
        if paths.is_empty() || self.search.is_none() {
            return Ok(None);
        }
        let sources: Vec<_> =
            paths.iter().map(|path| (self.source)(path)).collect::<Result<_, _>>()?;
        let input = like.clone().with_sources(sources);
        Ok(Some(input.read_all(inputs, self.context, |level| level)?.into()))
    }
}
