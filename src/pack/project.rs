//! A pack in the making.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::chapter::Chapter;
use super::course::Course;
use super::fill::{Filler, put_in_order};
use super::options::PackOptions;
use super::settings::PackSettings;
use super::slot::Slot;
use crate::batch::Input;
use crate::config::{Config, settle_seed};
use crate::generate::Recipe;
use crate::job::{Context, Error, OptionError, Progress, Unit, parallel};
use crate::level::Level;
use crate::rng::Rng;
use crate::run::chosen_exports;
use crate::search::{Distance, Pool, Scorer, Spacing, Span, Variety};
use crate::store::{Folder, Source};

const MOST_SLOTS: u64 = 100_000;
const DEFAULT_BY: &str = "difficulty";
const DEFAULT_TOLERANCE: f64 = 2.0;

pub struct Project {
    /// Resolved, for `config.toml`. The course of a plain pack is in its one chapter.
    pub settings: PackSettings,
    pub base: Recipe,
    pub chapters: Vec<Chapter>,
    pub scorer: Scorer,
    pub seed: u64,
    pub tolerance: f64,
    pub spacing: [Distance; 2],
    /// The levels to choose from, if none are to be made.
    pub given: Option<Vec<Level>>,
    /// The levels that the pack must not resemble: excluded ones, and ones that were replaced.
    pub avoided: Vec<Level>,
    /// Comments that the user wrote above levels, by slot.
    pub comments: HashMap<u64, String>,
    pub recipe_name: String,
    /// The files that were read, and must not be overwritten.
    pub inputs: Vec<PathBuf>,
}

/// Why a project is set up.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Build,
    Update { folder: &'a Folder, refills: bool },
}

impl Project {
    /// The options over the config file over the defaults.
    pub fn new(options: &PackOptions, purpose: Purpose, context: &Context) -> Result<Self, Error> {
        let (config, search) = (options.recipe.load(context)?, &options.search);
        let file = PackSettings::from_sections(&config.sections).map_err(config.fault())?;
        let chapters = chapters(options, &file.course, &config)?;
        let by = options.by.clone().or(file.by).unwrap_or(DEFAULT_BY.into());
        let condition = search.condition.clone().or(file.condition);
        let scorer = Scorer::new("by", &by, condition.as_deref(), context)?;
        let tolerance = search.tolerance.or(file.tolerance).unwrap_or(DEFAULT_TOLERANCE);
        if !(0.0..Span::LARGEST).contains(&tolerance) {
            return Err(OptionError::Tolerance.into());
        }
        if !search.from.sources.is_empty() && options.recipe.shapes_levels() {
            return Err(OptionError::RecipeBesideLevels.into());
        }

        // A path in a config file starts from that file.
        let home = config.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let stored = |paths: &[PathBuf]| -> Result<Vec<Source>, Error> {
            let source = |path: &PathBuf| match purpose {
                Purpose::Update { folder, .. } if path.is_relative() => {
                    folder.source(&path.to_string_lossy())
                }
                _ => Ok(Source::Path(home.join(path))),
            };
            paths.iter().map(source).collect()
        };
        let (mut from, mut exclude) = (search.from.clone(), search.exclude.clone());
        if from.sources.is_empty() {
            from.sources = stored(&file.from)?;
        }
        for input in [&mut from, &mut exclude] {
            input.options.closed_door = input.options.closed_door.or(options.recipe.closed_door());
        }
        let mut inputs = config.inputs;
        let mut read = |input: &Input| input.read_all(&mut inputs, context, |level| level);
        let is_idle =
            from.sources.is_empty() || matches!(purpose, Purpose::Update { refills: false, .. });
        let given = if is_idle { None } else { Some(read(&from)?) };
        let avoided = [read(&Input::new(stored(&file.exclude)?))?, read(&exclude)?].concat();
        let templates = chapters.iter().filter_map(|chapter| chapter.recipe.template_path());
        inputs.extend(templates.map(Path::to_owned));

        let seed = settle_seed(search.seed.or(file.seed))?;
        let spacing = Spacing {
            layout: search.spacing.layout.or(file.min_layout_distance),
            route: search.spacing.route.or(file.min_route_distance),
        };
        let spacing @ [layout, route] = spacing.or_default();
        let absolute = |path: PathBuf| path.canonicalize().unwrap_or(path);
        let settings = PackSettings {
            name: options.name.clone().or(file.name),
            seed: Some(seed),
            course: Course::default(),
            by: Some(by),
            tolerance: Some(tolerance),
            condition,
            min_layout_distance: Some(layout),
            min_route_distance: Some(route),
            budget: search.budget.or(file.budget).map(|budget| budget.min(i64::MAX as u64)),
            from: from.sources.iter().map(|source| absolute(source.name().to_owned())).collect(),
            exclude: Vec::new(),
            columns: options.columns.clone().or(file.columns),
            export: chosen_exports(&options.export, &file.export),
            versions: file.versions,
        };
        Ok(Self {
            settings,
            base: config.recipe,
            chapters,
            scorer,
            seed,
            tolerance,
            spacing,
            given,
            avoided,
            comments: HashMap::new(),
            recipe_name: config.name,
            inputs,
        })
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.chapters.iter().flat_map(|chapter| &chapter.slots)
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.slots().filter_map(Slot::level)
    }

    /// How many slots there are, or will be.
    pub fn length(&self) -> u64 {
        self.chapters.iter().map(|chapter| chapter.course.slots()).sum()
    }

    /// Sets the targets that are not yet known, and fills the empty slots.
    pub fn fill(&mut self) -> Result<(), Error> {
        let context = self.scorer.context.clone();
        let mut variety = Variety::new(self.spacing, context.solver());
        for level in self.avoided.iter().chain(self.levels()) {
            variety.add(level);
        }
        let (filled, total) = (AtomicU64::new(self.levels().count() as u64), self.length());
        let progress = |more| {
            let done = filled.fetch_add(more, Ordering::Relaxed) + more;
            context.progress(Progress::new(Unit::Slots, done, Some(total)));
        };
        let filled = parallel::scope(&context, || self.fill_chapters(&mut variety, &progress))?;
        context.stop_if_cancelled().and(filled)
    }

    fn fill_chapters(
        &mut self,
        variety: &mut Variety,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), Error> {
        let Self { chapters, scorer, given, settings, seed, tolerance, .. } = self;
        let mut filler = Filler { scorer, variety, budget: settings.budget, progress };
        let mut first = 1;
        for (number, Chapter { recipe, course, slots, .. }) in (0..).zip(chapters) {
            let numbers = first..first + course.slots();
            first = numbers.end;
            if !slots.is_empty() && slots.iter().all(|slot| slot.found.is_ok()) {
                continue;
            }
            let pool = match given {
                Some(levels) => Pool::of(levels, scorer)?,
                None => Pool::sample(
                    recipe,
                    chapter_seed(*seed, number),
                    course.slots() as usize,
                    scorer,
                )?,
            };
            if slots.is_empty() {
                let targets = numbers.zip(course.settle(&pool));
                *slots =
                    targets.map(|(number, target)| Slot::new(number, target, *tolerance)).collect();
            }
            let was_empty: Vec<_> = slots.iter().map(|slot| slot.found.is_err()).collect();
            filler.fill(slots, pool);
            let mut fresh: Vec<_> =
                slots.iter_mut().zip(was_empty).filter(|(_, was_empty)| *was_empty).collect();
            if course.is_ramp() {
                put_in_order(fresh.iter_mut().map(|(slot, _)| &mut **slot));
            }
            for scored in fresh.iter_mut().filter_map(|(slot, _)| slot.found.as_mut().ok()) {
                keep_name_as_source(&mut scored.level);
            }
        }
        Ok(())
    }
}

/// Seeds are under 2^63, so no later chapter shares levels with another pack's first.
fn chapter_seed(seed: u64, chapter: u64) -> u64 {
    if chapter == 0 { seed } else { Rng::new(seed, chapter).bits() | 1 << 63 }
}

/// The campaign's chapters, or else the one chapter that the options and `[pack]` describe.
fn chapters(
    options: &PackOptions,
    stored: &Course,
    config: &Config,
) -> Result<Vec<Chapter>, Error> {
    let mut chapters =
        Chapter::from_sections(&config.sections, &config.recipe).map_err(config.fault())?;
    if chapters.is_empty() {
        let (recipe, course) = (config.recipe.clone(), options.course.over(stored));
        if let Some(fault) = course.fault() {
            return Err(OptionError::Course(fault).into());
        }
        chapters.push(Chapter { name: None, recipe, course, slots: Vec::new() });
    } else if !options.course.is_empty() || !stored.is_empty() {
        return Err(OptionError::CourseBesideChapters.into());
    } else {
        for chapter in &mut chapters {
            chapter.recipe = options.recipe.over(&chapter.recipe)?;
        }
    }
    let slots = chapters.iter().map(|chapter| chapter.course.slots()).fold(0, u64::saturating_add);
    if slots > MOST_SLOTS {
        return Err(OptionError::TooManySlots(MOST_SLOTS).into());
    }
    Ok(chapters)
}

/// Frees a level's name for its slot.
fn keep_name_as_source(level: &mut Level) {
    let labels = level.labels_mut();
    if let Some(name) = labels.name.take() {
        labels.set_field("source", name);
    }
}
