//! Where an environment's levels come from.

use engine::expr::Condition;
use engine::generate::Recipe;
use engine::grid::Size;
use engine::level::Level;
use engine::measure::{Measured, Split};
use engine::rng::Rng;
use engine::solve::Solver;

use super::options::EnvironmentOptions;
use crate::batch::{parse_condition, settled_split};
use crate::job::{Context, Error, InputError, OptionError};
use crate::words::{counted, list};

const USUAL_SPLIT: &str = "train=80,val=10,test=10";
/// The levels of `classic` that are tried for one episode, and the fewest of any recipe.
const TRIES: u64 = 200_000;
const LEAST_TRIES: u64 = 300;

pub enum Supply {
    Made(Box<Recipe>, Test),
    /// One or more.
    Given(Vec<Level>),
}

/// What a level must be.
pub struct Test {
    solver: Solver,
    condition: Condition,
    /// The split, and the place and name of the part that is wanted.
    part: Option<(Split, usize, String)>,
}

/// How far one game has come in the levels of its seed.
#[derive(Debug, Clone, Copy)]
pub struct Cursor {
    pub seed: u64,
    pub index: u64,
}

impl Test {
    fn new(options: &EnvironmentOptions, solver: Solver) -> Result<Self, OptionError> {
        let condition = parse_condition(options.condition.as_deref())?;
        let Some(name) = &options.part else {
            if options.split.is_some() || options.split_by.is_some() {
                return Err(OptionError::Needs("a split", "the name of the part to play"));
            }
            return Ok(Self { solver, condition, part: None });
        };
        let split = options.split.clone().or(USUAL_SPLIT.parse().ok());
        let part = settled_split(split.as_ref(), options.split_by)?.map(|split| {
            let place = split.names().position(|part| part == name);
            let place =
                place.ok_or_else(|| OptionError::NoSuchPart(name.clone(), list(split.names())))?;
            Ok((split, place, name.clone()))
        });
        Ok(Self { solver, condition, part: part.transpose()? })
    }

    fn admits(&self, level: &Level) -> bool {
        let measured = Measured::new(level, self.solver);
        self.part.as_ref().is_none_or(|(split, place, _)| split.place(split.key(level)) == *place)
            && measured.steps().is_some()
            && self.condition.holds(&measured)
    }

    /// The error for so many `levels`, none of which passed.
    fn failed_by(&self, levels: u64) -> OptionError {
        let mut demands = vec!["is solvable".to_owned()];
        if !self.condition.is_empty() {
            demands.push(format!("meets `{}`", self.condition.source()));
        }
        let mut fix = "ask for less";
        if let Some((_, _, name)) = &self.part {
            demands.push(format!("is in the part `{name}`"));
            fix = "levels with the same walls share a part, so use more layouts or split by level";
        }
        OptionError::NoLevelToPlay(format!(
            "none of {} {}; {fix}",
            counted(levels, "level"),
            list(demands)
        ))
    }
}

impl Supply {
    pub fn new(options: &EnvironmentOptions, context: &Context) -> Result<Self, Error> {
        let test = Test::new(options, context.solver())?;
        let Some(given) = &options.levels else {
            return Ok(Self::Made(Box::new(options.recipe.load(context)?.recipe), test));
        };
        if options.recipe.config.is_some() || !options.recipe.settings.is_empty() {
            return Err(OptionError::RecipeBesideLevels.into());
        }
        let mut levels = Vec::new();
        for (place, level) in (0..).zip(given) {
            context.stop_if_cancelled()?;
            if let Some(reason) = Measured::new(level, context.solver()).reason() {
                return Err(InputError::Unsolvable(format!("level {place}"), reason).into());
            }
            if test.admits(level) {
                let mut level = level.clone();
                level.labels_mut().index = Some(place);
                levels.push(level);
            }
        }
        if levels.is_empty() {
            return Err(test.failed_by(given.len() as u64).into());
        }
        Ok(Self::Given(levels))
    }

    /// The greatest height and width of any level.
    pub fn extent(&self) -> [usize; 2] {
        let sizes = match self {
            Self::Made(recipe, _) => vec![recipe.size()],
            Self::Given(levels) => levels.iter().map(Level::size).collect(),
        };
        let larger = |[height, width]: [usize; 2], size: &Size| {
            [height.max(size.height().into()), width.max(size.width().into())]
        };
        sizes.iter().fold([0, 0], larger)
    }

    /// The level at the `cursor`, which moves past it.
    pub fn next(&self, cursor: &mut Cursor) -> Result<Level, Error> {
        let mut next_index = || {
            cursor.index += 1;
            (cursor.seed, cursor.index - 1)
        };
        let (recipe, test) = match self {
            Self::Made(recipe, test) => (recipe, test),
            Self::Given(levels) => {
                let (seed, index) = next_index();
                return Ok(levels[Rng::new(seed, index).below(levels.len())].clone());
            }
        };
        let cost = recipe.level_cost() * (recipe.size().squares() as u64 / 300).max(1);
        let tries = (TRIES / cost).max(LEAST_TRIES);
        for _ in 0..tries {
            let (seed, index) = next_index();
            let level = recipe.level_of_run(seed, index)?;
            if test.admits(&level) {
                return Ok(level);
            }
        }
        Err(test.failed_by(tries).into())
    }

    /// The given level that was at `place`, if it may be played.
    pub fn given(&self, place: u64) -> Result<Level, OptionError> {
        let Self::Given(levels) = self else {
            return Err(OptionError::Needs("choosing a level", "a fixed set of levels"));
        };
        let found = levels.binary_search_by_key(&Some(place), |level| level.labels().index);
        let none = |_| {
            OptionError::NoLevelToPlay(format!(
                "level {place} is not in the set, or not in this part of it"
            ))
        };
        Ok(levels[found.map_err(none)?].clone())
    }
}
