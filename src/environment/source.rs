//! The levels that an environment plays: made as they are needed, or drawn from a given set.

use engine::expr::Condition;
use engine::generate::Recipe;
use engine::grid::Size;
use engine::level::{Level, Mechanic};
use engine::measure::Measured;
use engine::rng::Rng;
use engine::solve::{Guide, Objective, Reason, Solver, StateLimit};

use super::episode::Origin;
use super::options::{EnvironmentOptions, Order};
use super::part::{Part, USUAL_PART, label};
use crate::batch::parse_condition;
use crate::config::to_toml;
use crate::job::{Context, Error, InputError, Notice, OptionError};
use crate::run::RunSettings;
use crate::words::{counted, list};

/// The levels of `classic` that are tried for one episode, and the fewest of any recipe.
const TRIES: u64 = 200_000;
const LEAST_TRIES: u64 = 300;

pub struct LevelSource {
    pub levels: Levels,
    pub kind: Kind,
    criteria: Criteria,
}

pub enum Levels {
    Generated {
        recipe: Box<Recipe>,
        /// The recipe and its run's settings, as a config that needs no other file.
        config: String,
    },
    Given {
        all: Vec<Level>,
        /// The places of those that are played, rising. There is at least one.
        played: Vec<usize>,
        order: Order,
    },
}

/// What an environment's observations and moves have to allow for. It goes by the levels of every
/// part, so that one agent fits them all.
pub struct Kind {
    pub is_plain: bool,
    pub has_movers: bool,
    /// The greatest height and width.
    pub extent: [usize; 2],
}

/// What a level must be.
struct Criteria {
    solver: Solver,
    condition: Condition,
    part: Option<Part>,
}

/// How far one game has come in the levels of its seed.
#[derive(Debug, Clone, Copy)]
pub struct Cursor {
    pub seed: u64,
    pub drawn: u64,
    /// Its place among the games that share out a sequence, and how many they are.
    pub game: u64,
    pub games: u64,
}

impl Cursor {
    fn advance(&mut self) -> u64 {
        self.drawn += 1;
        self.drawn - 1
    }
}

/// The height and width that hold both an `extent` and a level of this `size`.
pub fn widened([height, width]: [usize; 2], size: Size) -> [usize; 2] {
    [height.max(size.height().into()), width.max(size.width().into())]
}

/// An episode tells what is to go from every state, which takes more of a search than a route does.
fn check_states(level: &Level) -> Result<(), StateLimit> {
    if !level.is_plain() {
        Guide::new(level.clone(), Objective::Shortest).try_to_go(level.player())?;
    }
    Ok(())
}

impl Criteria {
    fn new(options: &EnvironmentOptions, run: RunSettings, solver: Solver) -> Result<Self, Error> {
        let condition = parse_condition(options.condition.as_deref())?;
        let part = Part::named(
            options.part.as_deref().unwrap_or(USUAL_PART),
            options.split.clone().or(run.split),
            options.split_by.or(run.split_by),
            options.levels.as_deref().unwrap_or_default(),
        )?;
        Ok(Self { solver, condition, part })
    }

    fn is_in_part(&self, level: &Level) -> bool {
        self.part.as_ref().is_none_or(|part| part.has(level))
    }

    fn admits(&self, level: &Level) -> bool {
        let measured = Measured::new(level, self.solver);
        self.is_in_part(level) && measured.steps().is_some() && self.condition.holds(&measured)
    }

    /// The error for so many `levels`, none of which passed.
    fn failed_by(&self, levels: u64) -> OptionError {
        let mut requirements = vec!["is solvable".to_owned()];
        let mut fixes = Vec::new();
        if !self.condition.is_empty() {
            requirements.push(format!("meets `{}`", self.condition.source()));
        }
        if !self.condition.is_empty() || self.part.is_none() {
            fixes.push("ask for less");
        }
        if let Some(Part { name, .. }) = &self.part {
            requirements.push(format!("is in the part `{name}`"));
            fixes.push(
                "choose the split `all`, or, as levels with the same walls share a part, use more \
                 layouts or split by level",
            );
        }
        let (levels, requirements) = (counted(levels, "level"), list(requirements));
        let fixes = fixes.join(", or ");
        OptionError::NoLevelToPlay(format!("none of {levels} {requirements}; {fixes}"))
    }

    /// Warns where the part of some `given` levels is not what the `options` would lead one to think.
    fn warn_of_parts(&self, given: &[Level], options: &EnvironmentOptions, context: &Context) {
        let Some(part) = &self.part else { return };
        let labelled = || given.iter().filter(|level| label(level).is_some());
        if options.split.is_some() && labelled().any(|it| part.has(it) != part.has_by_shares(it)) {
            context.notice(Notice::LabelsOverShares);
        }
        if options.part.is_none() {
            let held_out = given.iter().filter(|level| label(level).is_none() && !part.has(level));
            if let count @ 1.. = held_out.count() {
                context.notice(Notice::HeldOut { levels: count as u64, of: given.len() as u64 });
            }
        }
    }
}

impl LevelSource {
    pub fn new(options: &EnvironmentOptions, context: &Context) -> Result<Self, Error> {
        match &options.levels {
            Some(given) => Self::of_given(given, options, context),
            None => Self::of_recipe(options, context),
        }
    }

    fn of_recipe(options: &EnvironmentOptions, context: &Context) -> Result<Self, Error> {
        if options.order != Order::Random {
            return Err(OptionError::Needs("an order", "a fixed set of levels").into());
        }
        let config = options.recipe.load(context)?;
        let run = RunSettings::from_sections(&config.sections).map_err(config.to_error())?;
        let criteria = Criteria::new(options, run, context.solver())?;
        let (recipe, mut sections) = (config.recipe, config.sections);
        let mechanics = recipe.mechanics();
        let kind = Kind {
            is_plain: mechanics.is_empty(),
            has_movers: mechanics.has(Mechanic::Patrols) || mechanics.has(Mechanic::Chasers),
            extent: widened([0, 0], recipe.size()),
        };
        sections.retain(|name, _| name == "run");
        let config = format!("{}{sections}", to_toml(&recipe));
        Ok(Self { levels: Levels::Generated { recipe: Box::new(recipe), config }, kind, criteria })
    }

    fn of_given(
        given: &[Level],
        options: &EnvironmentOptions,
        context: &Context,
    ) -> Result<Self, Error> {
        if options.recipe.config.is_some() || !options.recipe.settings.is_empty() {
            return Err(OptionError::RecipeBesideLevels.into());
        }
        let criteria = Criteria::new(options, RunSettings::default(), context.solver())?;
        let (mut played, mut extent) = (Vec::new(), [0, 0]);
        for (place, level) in given.iter().enumerate() {
            context.stop_if_cancelled()?;
            let too_large = |limit: StateLimit| InputError::InvalidGrid(place, limit.to_string());
            let measured = Measured::new(level, context.solver());
            match measured.reason() {
                Some(Reason::Limit) => return Err(too_large(StateLimit).into()),
                Some(reason) => {
                    return Err(InputError::Unsolvable(format!("level {place}"), reason).into());
                }
                None if !criteria.condition.holds(&measured) => continue,
                None => extent = widened(extent, level.size()),
            }
            if criteria.is_in_part(level) {
                check_states(level).map_err(too_large)?;
                played.push(place);
            }
        }
        if played.is_empty() {
            return Err(criteria.failed_by(given.len() as u64).into());
        }
        criteria.warn_of_parts(given, options, context);
        let kind = Kind {
            is_plain: given.iter().all(Level::is_plain),
            has_movers: given.iter().any(Level::has_movers),
            extent,
        };
        let levels = Levels::Given { all: given.to_vec(), played, order: options.order };
        Ok(Self { levels, kind, criteria })
    }

    /// The level at the `cursor`, which moves past it.
    pub fn next(&self, cursor: &mut Cursor) -> Result<(Level, Origin), Error> {
        match &self.levels {
            Levels::Generated { recipe, .. } => self.generate(recipe, cursor),
            Levels::Given { all, played, order: Order::Random } => {
                let turn = Rng::new(cursor.seed, cursor.advance()).below(played.len());
                Ok(numbered(all, played[turn], 0))
            }
            Levels::Given { all, played, order: Order::Sequential } => {
                let turn = cursor.advance() * cursor.games + cursor.game;
                let count = played.len() as u64;
                Ok(numbered(all, played[(turn % count) as usize], turn / count))
            }
        }
    }

    fn generate(&self, recipe: &Recipe, cursor: &mut Cursor) -> Result<(Level, Origin), Error> {
        let cost = recipe.level_cost() * (recipe.size().squares() as u64 / 300).max(1);
        let tries = (TRIES / cost).max(LEAST_TRIES);
        for _ in 0..tries {
            let index = cursor.advance();
            let level = recipe.level_of_run(cursor.seed, index)?;
            if self.criteria.admits(&level) && check_states(&level).is_ok() {
                return Ok((level, Origin { index: Some(index), epoch: 0 }));
            }
        }
        Err(self.criteria.failed_by(tries).into())
    }

    /// The given level that was at `place`, if it may be played.
    pub fn given(&self, place: u64) -> Result<(Level, Origin), OptionError> {
        let Levels::Given { all, played, .. } = &self.levels else {
            return Err(OptionError::Needs("choosing a level by number", "a fixed set of levels"));
        };
        let Ok(found) = played.binary_search_by_key(&place, |&place| place as u64) else {
            let part = self.criteria.part.as_ref();
            let part = part.map(|part| format!(", or not in its part `{}`", part.name));
            let reason = format!("level {place} is not in the set{}", part.unwrap_or_default());
            return Err(OptionError::NoLevelToPlay(reason));
        };
        Ok(numbered(all, played[found], 0))
    }

    /// Fails unless an episode on `level` can tell what is to go from every state.
    pub fn check_solvable(&self, level: &Level) -> Result<(), InputError> {
        let unsolvable = |reason| InputError::Unsolvable("the level".into(), reason);
        match Measured::new(level, self.criteria.solver).reason() {
            Some(reason) => Err(unsolvable(reason)),
            None => check_states(level).map_err(|StateLimit| unsolvable(Reason::Limit)),
        }
    }
}

fn numbered(all: &[Level], place: usize, epoch: u64) -> (Level, Origin) {
    let (mut level, index) = (all[place].clone(), Some(place as u64));
    level.labels_mut().index = index;
    (level, Origin { index, epoch })
}
