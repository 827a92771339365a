//! A pack in the making.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Args;
use crate::cli::exit::Failure;
use crate::cli::recipe::Loaded;
use crate::cli::work::{self, Threads};
use crate::cli::{search, select, values};
use crate::generate::Recipe;
use crate::level::Level;
use crate::pack::{
    Chapter, Course, Distance, Filler, Judge, MOST_SLOTS, PackSettings, Pool, Slot, Variety,
    put_in_order,
};
use crate::words::grouped;

pub struct Project {
    /// Resolved, for `config.toml`. The course of a plain pack is in its one chapter.
    pub settings: PackSettings,
    pub base: Recipe,
    /// A chapter has no slots until its targets are known.
    pub chapters: Vec<(Chapter, Vec<Slot>)>,
    pub judge: Judge,
    pub seed: u64,
    pub tolerance: f64,
    pub least: [Distance; 2],
    /// The levels of `--from`.
    pub given: Option<Vec<Level>>,
    /// The levels that the pack must not resemble: excluded ones, and ones that were replaced.
    pub avoided: Vec<Level>,
    /// Comments that the user wrote above levels, by slot.
    pub comments: HashMap<u64, String>,
    /// The recipe's name.
    pub stem: String,
    pub inputs: Vec<PathBuf>,
}

impl Project {
    /// The flags over the config file over the defaults.
    pub fn new(
        args: &Args,
        Loaded { recipe: base, name: stem, sections, mut inputs }: Loaded,
    ) -> Result<Self, Failure> {
        let in_config = |error| Failure::in_config(&inputs, error);
        let file = PackSettings::from_sections(&sections).map_err(in_config)?;
        let chapters = chapters(
            args,
            &file,
            &base,
            Chapter::from_sections(&sections, &base).map_err(in_config)?,
        )?;
        let by = args.by.clone().or(file.by).unwrap_or("difficulty".into());
        let condition = args.condition.clone().or(file.condition);
        let judge = search::judge("--by", &by, condition.as_deref())?;
        let tolerance = args.tolerance.or(file.tolerance).unwrap_or(2.0);
        if !(0.0..1e15).contains(&tolerance) {
            return Err(Failure::input("the tolerance must be a number from 0 up, such as 2"));
        }

        // A path in a config file starts from that file.
        let home =
            inputs.first().and_then(|config| config.parent()).unwrap_or(Path::new("")).to_owned();
        let from = if args.from.is_empty() {
            file.from.iter().map(|path| home.join(path)).collect()
        } else {
            args.from.clone()
        };
        let door = args.recipe.closed_door();
        if !args.from.is_empty() && args.recipe.shapes_levels() {
            return Err(Failure::input(
                "--from chooses among existing levels; drop the recipe flags, or use --where",
            ));
        }
        let needs_levels = !from.is_empty() && (args.update.is_none() || !args.replace.is_empty());
        let given = needs_levels
            .then(|| select::read_all(&from, &args.read, door, |level| level))
            .transpose()?;
        let stored: Vec<_> = file.exclude.iter().map(|path| home.join(path)).collect();
        let (mut avoided, stored) =
            select::read_all(&stored, &Default::default(), None, |level| level)?;
        let (excluded, files) = select::read_all(&args.exclude, &args.read, door, |level| level)?;
        avoided.extend(excluded);
        let (given, given_files) = given.unzip();
        inputs.extend(stored.into_iter().chain(files).chain(given_files.into_iter().flatten()));

        let templates = chapters.iter().filter_map(|chapter| chapter.recipe.template_path());
        inputs.extend(templates.map(Path::to_owned));

        let seed = args.seed.or(file.seed).unwrap_or_else(values::fresh_seed);
        let least = args.variety.over([file.min_layout_distance, file.min_route_distance]);
        let settings = PackSettings {
            name: args.name.clone().or(file.name),
            seed: Some(seed),
            course: Course::default(),
            by: Some(by),
            tolerance: Some(tolerance),
            condition,
            min_layout_distance: Some(least[0]),
            min_route_distance: Some(least[1]),
            budget: args.budget.or(file.budget),
            from: from
                .iter()
                .filter_map(|path| path.canonicalize().ok().or(Some(path.clone())))
                .collect(),
            exclude: Vec::new(),
            columns: args.columns.clone().or(file.columns),
            export: crate::cli::folder::exports(&args.export, file.export),
            versions: file.versions,
        };
        let chapters = chapters.into_iter().map(|chapter| (chapter, Vec::new())).collect();
        let comments = HashMap::new();
        Ok(Self {
            settings,
            base,
            chapters,
            judge,
            seed,
            tolerance,
            least,
            given,
            avoided,
            comments,
            stem,
            inputs,
        })
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.chapters.iter().flat_map(|(_, slots)| slots)
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.slots().filter_map(|slot| Some(&slot.found.as_ref().ok()?.level))
    }

    /// Sets the targets that are not yet known, and fills the empty slots.
    pub fn fill(&mut self, threads: Threads) -> Result<(), Failure> {
        let mut variety = Variety::new(self.least, self.judge.solver);
        self.avoided.iter().chain(self.levels()).for_each(|level| variety.add(level));
        let bar = work::progress(
            Some(self.chapters.iter().map(|(chapter, _)| chapter.course.slots()).sum()),
            "slots",
        );
        bar.inc(self.levels().count() as u64);
        let Self { chapters, judge, given, settings, seed, tolerance, .. } = self;
        let mut filler = Filler {
            judge,
            variety: &mut variety,
            budget: settings.budget,
            progress: &|slots| bar.inc(slots),
        };
        search::in_parallel(threads, || {
            let mut first = 1;
            for (number, (Chapter { recipe, course, .. }, slots)) in (0_u64..).zip(chapters) {
                let numbers = first..first + course.slots();
                first = numbers.end;
                if !slots.is_empty() && slots.iter().all(|slot| slot.found.is_ok()) {
                    continue;
                }
                // Seeds are under 2^63, so no later chapter shares levels with another pack's first.
                let seed = if number == 0 {
                    *seed
                } else {
                    crate::rng::Rng::new(*seed, number).bits() | 1 << 63
                };
                let pool = match given {
                    Some(levels) => Pool::of(levels, judge)?,
                    None => Pool::sample(recipe, seed, course.slots() as usize, judge)?,
                };
                if slots.is_empty() {
                    *slots = numbers
                        .zip(course.settle(&pool))
                        .map(|(n, target)| Slot::new(n, target, *tolerance))
                        .collect();
                }
                let empty: Vec<_> = slots.iter().map(|slot| slot.found.is_err()).collect();
                filler.fill(slots, pool);
                let mut fresh: Vec<_> = slots
                    .iter_mut()
                    .zip(empty)
                    .filter_map(|(slot, empty)| empty.then_some(slot))
                    .collect();
                if course.is_ramp() {
                    put_in_order(fresh.iter_mut().map(|slot| &mut **slot));
                }
                for scored in fresh.iter_mut().filter_map(|slot| slot.found.as_mut().ok()) {
                    disown(&mut scored.level);
                }
            }
            Ok(())
        })
    }
}

/// The campaign's chapters, or else the one chapter that the flags and `[pack]` describe.
fn chapters(
    args: &Args,
    file: &PackSettings,
    base: &Recipe,
    mut campaign: Vec<Chapter>,
) -> Result<Vec<Chapter>, Failure> {
    let flags = Course {
        count: args.count,
        range: args.range,
        curve: args.curve,
        targets: args.targets.clone(),
    };
    if campaign.is_empty() {
        let stored = file.course.clone();
        let course = match (flags.is_empty(), flags.targets.is_empty()) {
            (true, _) => stored,
            (_, false) => flags,
            _ => Course {
                count: flags.count.or(stored.count),
                range: flags.range.or(stored.range),
                curve: flags.curve.or(stored.curve),
                ..flags
            },
        };
        course.fault().map_or(Ok(()), |fault| Err(Failure::input(fault)))?;
        campaign.push(Chapter { name: None, recipe: base.clone(), course });
    } else if !flags.is_empty() || !file.course.is_empty() {
        return Err(Failure::input(
            "each chapter has its own count, range and curve; set them under [[chapter]]",
        ));
    } else {
        for chapter in &mut campaign {
            chapter.recipe = args.recipe.over(&chapter.recipe)?;
        }
    }
    if campaign.iter().map(|chapter| chapter.course.slots()).fold(0, u64::saturating_add)
        > MOST_SLOTS
    {
        return Err(Failure::Input(format!(
            "the limit is {} levels a pack; make several, with --exclude",
            grouped(MOST_SLOTS)
        )));
    }
    Ok(campaign)
}

/// Frees a level's name for its slot. One that it had is kept as a field.
fn disown(level: &mut Level) {
    let labels = level.labels_mut();
    if let Some(name) = labels.name.take() {
        labels.set_field("source", name);
    }
}
