//! Setting a project up: the options over the config file over the defaults.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine::level::Level;
use engine::measure::default_tolerance;
use engine::solve::Objective;

use super::aim::Aim;
use super::chapter::{Chapter, ChapterSettings, OwnSearch};
use super::options::{PackOptions, SearchOptions};
use super::project::Project;
use super::settings::PackSettings;
use crate::batch::{Input, parse_condition, parse_formula};
use crate::config::{Config, RecipeOptions, chosen_exports, settle_seed};
use crate::job::{Context, Error, OptionError};
use crate::pack::stored::Choices;
use crate::search::{Distance, Scorer, Spacing, Span};
use crate::store::{CONFIG, Folder, GIVEN, LEVELS, Source};

const DEFAULT_BY: &str = "difficulty";

/// A new pack, whose options all become its settings.
pub fn for_build(options: &PackOptions, context: &Context) -> Result<Project, Error> {
    let search = &options.search;
    let mut config = options.recipe.load(context)?;
    let mut settings = PackSettings::from_sections(&config.sections).map_err(config.fault())?;
    let mut chapters = chapters(options, &settings, &mut config, context)?;
    // Levels taken as given leave the recipe something to do: it makes any that join them later.
    if !search.from.sources.is_empty() && !options.as_given && options.recipe.shapes_levels() {
        return Err(OptionError::RecipeBesideLevels.into());
    }
    let home = config.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
    let whole = |paths: &mut Vec<PathBuf>| {
        for path in paths {
            *path = absolute(&home.join(&path));
        }
    };
    whole(&mut settings.from);
    whole(&mut settings.exclude);
    for ChapterSettings { own, .. } in &mut chapters {
        whole(&mut own.from);
        // An option holds for every chapter.
        own.by.take_if(|_| options.by.is_some());
        own.tolerance.take_if(|_| search.tolerance.is_some());
        own.condition.take_if(|_| search.condition.is_some());
        own.from.retain(|_| search.from.sources.is_empty());
    }

    settings.name = options.name.clone().or(settings.name);
    settings.as_given |= options.as_given;
    settings.by = options.by.clone().or(settings.by);
    settings.seed = Some(settle_seed(search.seed.or(settings.seed))?);
    settings.tolerance = search.tolerance.or(settings.tolerance);
    settings.condition = search.condition.clone().or(settings.condition);
    settings.budget = search.budget.or(settings.budget).map(|budget| budget.min(i64::MAX as u64));
    settings.exceptions.clear();
    settings.columns = options.columns.clone().or(settings.columns);
    settings.export = chosen_exports(&options.export, &settings.export);
    if !search.from.sources.is_empty() {
        settings.from = search.from.sources.iter().map(|source| absolute(source.name())).collect();
    }
    // Levels that are made have no objective of their own for `shortest` to override.
    let are_given =
        !settings.from.is_empty() || chapters.iter().any(|chapter| !chapter.own.from.is_empty());
    settings.objective = options
        .objective
        .or(settings.objective)
        .filter(|&goal| are_given || goal != Objective::Shortest);
    // A designer's own levels may be as alike as the designer likes.
    let unless_said = if settings.as_given { Distance::new(0.0) } else { None };
    settings.min_layout_distance =
        search.spacing.layout.or(settings.min_layout_distance).or(unless_said);
    settings.min_route_distance =
        search.spacing.route.or(settings.min_route_distance).or(unless_said);

    let mut search = search.clone();
    for input in [&mut search.from, &mut search.exclude] {
        input.options.closed_door = input.options.closed_door.or(options.recipe.closed_door());
    }
    let source = |path: &Path| Ok(Source::Path(path.to_owned()));
    let mut project = Setup { search: Some(&search), source: &source, context }
        .project(config, settings, chapters)?;
    project.newly_avoided = project.avoided.iter().map(|level| format!("{level}\n")).collect();
    project.settings.exclude.clear();
    if !search.from.can_be_read_again() {
        keep_given(&mut project);
    }
    for chapter in &mut project.chapters {
        chapter.coming = Some(chapter.settings.course.clone());
    }
    Ok(project)
}

/// Has the config name a file of the pack's own for the levels that were given.
fn keep_given(project: &mut Project) {
    if project.settings.as_given {
        project.settings.from = vec![LEVELS.into()];
    } else if let Some(levels) = &project.chapters[0].aim.given {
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
    let mut config = RecipeOptions::file(folder.source(CONFIG)?).load(context)?;
    let mut settings = PackSettings::from_sections(&config.sections).map_err(config.fault())?;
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
    let mut reader = crate::config::LayerReader::new(context.boundary());
    let mut chapters = ChapterSettings::read_all(config, &mut reader).map_err(config.fault())?;
    config.inputs.extend(reader.templates);
    if chapters.is_empty() {
        let (recipe, course) = (config.recipe.clone(), options.course.over(&stored.course));
        if let Some(fault) = course.fault() {
            return Err(OptionError::Course(fault).into());
        }
        chapters.push(ChapterSettings { name: None, recipe, course, own: OwnSearch::default() });
    } else if !options.course.is_empty() || !stored.course.is_empty() {
        return Err(OptionError::CourseBesideChapters.into());
    } else {
        for chapter in &mut chapters {
            chapter.recipe = options.recipe.over(&chapter.recipe)?;
        }
    }
    Ok(chapters)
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
        let usual_tolerance = default_tolerance(&parse_formula("by", by)?);
        settings.tolerance.get_or_insert(usual_tolerance);
        settings.columns.get_or_insert_with(|| match settings.objective {
            Some(Objective::Cheapest) => Choices::default_columns().with("cheapest_cost"),
            Some(Objective::Safest) => Choices::default_columns().with("safest_exposure"),
            _ => Choices::default_columns(),
        });
        let [layout, route] = settings.spacing();
        (settings.min_layout_distance, settings.min_route_distance) = (Some(layout), Some(route));
        let spacing = Spacing {
            layout: search.spacing.layout.or(Some(layout)),
            route: search.spacing.route.or(Some(route)),
        };

        let mut project = Project {
            seed: settle_seed(search.seed.or(settings.seed))?,
            budget: search.budget.or(settings.budget),
            spacing: spacing.or_default(),
            objective: settings.objective,
            settings,
            base: config.recipe,
            recipe_name: config.name,
            chapters: Vec::new(),
            avoided: Vec::new(),
            newly_avoided: String::new(),
            given: None,
            next_number: 1,
            inputs: config.inputs,
            context: self.context.clone(),
        };
        let Project { settings, inputs, chapters: ready, .. } = &mut project;
        let for_all = if search.from.sources.is_empty() {
            self.read(&settings.from, &search.from, inputs)?
        } else {
            Some(search.from.read_all(inputs, self.context, |level| level)?.into())
        };
        for mut chapter in chapters {
            let own = if search.from.sources.is_empty() {
                self.read(&chapter.own.from, &search.from, inputs)?
            } else {
                None
            };
            let aim = self.aim(&mut chapter.own, settings, &search, own.or(for_all.clone()))?;
            ready.push(Chapter { settings: chapter, aim, slots: Vec::new(), coming: None });
        }
        let earlier =
            self.read(&project.settings.exclude, &Input::default(), &mut project.inputs)?;
        project.avoided.extend_from_slice(earlier.as_deref().unwrap_or_default());
        for level in search.exclude.read_all(&mut project.inputs, self.context, |level| level)? {
            project.avoid(level);
        }
        Ok(project)
    }

    fn aim(
        &self,
        own: &mut OwnSearch,
        pack: &PackSettings,
        search: &SearchOptions,
        given: Option<Arc<[Level]>>,
    ) -> Result<Aim, Error> {
        let by = own.by.as_deref().or(pack.by.as_deref()).unwrap_or(DEFAULT_BY);
        let rule = own.condition.as_deref().or(pack.condition.as_deref());
        let scorer = Scorer::new("by", by, search.condition.as_deref().or(rule), self.context)?;
        let rule = parse_condition(rule)?;
        if own.by.is_some() && own.by != pack.by {
            // The pack's tolerance is in the units of another measure.
            own.tolerance.get_or_insert(search.tolerance.unwrap_or(default_tolerance(&scorer.by)));
        }
        let tolerance = search.tolerance.or(own.tolerance).or(pack.tolerance).unwrap_or_default();
        if !(0.0..Span::LARGEST).contains(&tolerance) {
            return Err(OptionError::Tolerance.into());
        }
        Ok(Aim { scorer, tolerance, given, rule })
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
        Ok(Some(
            like.clone()
                .with_sources(sources)
                .read_all(inputs, self.context, |level| level)?
                .into(),
        ))
    }
}
