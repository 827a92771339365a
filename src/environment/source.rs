//! An environment's options, and the levels that they give it.

use engine::expr::Condition;
use engine::generate::Recipe;
use engine::grid::Size;
use engine::level::{Level, Mechanic};
use engine::measure::{Measured, Split, SplitBy};
use engine::rng::Rng;
use engine::solve::{Guide, Objective, Reason, Solver, StateLimit};

use super::episode::Rewards;
use super::observation::View;
use crate::batch::parse_condition;
use crate::config::RecipeOptions;
use crate::job::{Context, Error, InputError, OptionError};
use crate::words::{counted, list};

/// Which levels are played, and how.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct EnvironmentOptions {
    /// What levels to make. With a seed, they are those that a run keeps, in its order.
    pub recipe: RecipeOptions,
    /// Levels to draw from at random, in place of making any. They must be solvable, and have no
    /// more states than the [limit](StateLimit).
    pub levels: Option<Vec<Level>>,
    /// An expression that a level must meet.
    pub condition: Option<String>,
    /// The part of `split` that a level must be in.
    pub part: Option<String>,
    /// The parts: `train=80,val=10,test=10`.
    pub split: Option<Split>,
    /// What decides the part, if it is not the layout.
    pub split_by: Option<SplitBy>,
    /// What the agent sees.
    pub view: View,
    /// The steps after which an episode is cut off: four for each square, and at least twice par.
    pub max_steps: Option<u64>,
    /// What the agent is paid.
    pub rewards: Rewards,
    /// Whether an episode goes on once it can no longer be won.
    pub play_on_when_doomed: bool,
}

const USUAL_SPLIT: &str = "train=80,val=10,test=10";
/// The levels of `classic` that are tried for one episode, and the fewest of any recipe.
const TRIES: u64 = 200_000;
const LEAST_TRIES: u64 = 300;

pub enum LevelSource {
    Generated(Box<Recipe>, Criteria),
    /// One or more.
    Given(Vec<Level>),
}

/// What an environment's observations and moves have to allow for.
pub struct Kind {
    pub is_plain: bool,
    pub has_movers: bool,
}

/// An episode tells what is to go from every state, which takes more of a search than a route does.
fn check_states(level: &Level) -> Result<(), StateLimit> {
    if !level.is_plain() {
        Guide::new(level.clone(), Objective::Shortest).try_to_go(level.player())?;
    }
    Ok(())
}

/// What a level must be.
pub struct Criteria {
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

impl Cursor {
    fn advance(&mut self) -> u64 {
        self.index += 1;
        self.index - 1
    }
}

impl Criteria {
    fn new(options: &EnvironmentOptions, solver: Solver) -> Result<Self, OptionError> {
        let condition = parse_condition(options.condition.as_deref())?;
        let Some(name) = &options.part else {
            if options.split.is_some() || options.split_by.is_some() {
                return Err(OptionError::Needs("a split", "the name of the part to play"));
            }
            return Ok(Self { solver, condition, part: None });
        };
        let split = options.split.clone();
        let mut split = split.unwrap_or_else(|| USUAL_SPLIT.parse().expect("this is a split"));
        if let Some(by) = options.split_by {
            split = split.by(by);
        }
        let Some(place) = split.names().position(|part| part == name) else {
            return Err(OptionError::NoSuchPart(name.clone(), list(split.names())));
        };
        Ok(Self { solver, condition, part: Some((split, place, name.clone())) })
    }

    fn admits(&self, level: &Level) -> bool {
        let measured = Measured::new(level, self.solver);
        self.part.as_ref().is_none_or(|(split, place, _)| split.place(split.key(level)) == *place)
            && measured.steps().is_some()
            && self.condition.holds(&measured)
    }

    /// The error for so many `levels`, none of which passed.
    fn failed_by(&self, levels: u64) -> OptionError {
        let mut requirements = vec!["is solvable".to_owned()];
        if !self.condition.is_empty() {
            requirements.push(format!("meets `{}`", self.condition.source()));
        }
        let mut fix = "ask for less";
        if let Some((_, _, name)) = &self.part {
            requirements.push(format!("is in the part `{name}`"));
            fix = "levels with the same walls share a part, so use more layouts or split by level";
        }
        let (levels, requirements) = (counted(levels, "level"), list(requirements));
        OptionError::NoLevelToPlay(format!("none of {levels} {requirements}; {fix}"))
    }
}

impl LevelSource {
    pub fn new(options: &EnvironmentOptions, context: &Context) -> Result<Self, Error> {
        let criteria = Criteria::new(options, context.solver())?;
        let Some(given) = &options.levels else {
            return Ok(Self::Generated(Box::new(options.recipe.load(context)?.recipe), criteria));
        };
        if options.recipe.config.is_some() || !options.recipe.settings.is_empty() {
            return Err(OptionError::RecipeBesideLevels.into());
        }
        let mut levels = Vec::new();
        for (place, level) in (0..).zip(given) {
            context.stop_if_cancelled()?;
            let too_large =
                |limit: StateLimit| InputError::InvalidGrid(place as usize, limit.to_string());
            match Measured::new(level, context.solver()).reason() {
                Some(Reason::Limit) => return Err(too_large(StateLimit).into()),
                Some(reason) => {
                    return Err(InputError::Unsolvable(format!("level {place}"), reason).into());
                }
                None => {}
            }
            if criteria.admits(level) {
                check_states(level).map_err(too_large)?;
                let mut level = level.clone();
                level.labels_mut().index = Some(place);
                levels.push(level);
            }
        }
        if levels.is_empty() {
            return Err(criteria.failed_by(given.len() as u64).into());
        }
        Ok(Self::Given(levels))
    }

    /// It goes by all the levels in the `options`, and not only by those that are played, so that
    /// one agent fits every part of a split.
    pub fn kind(&self, options: &EnvironmentOptions) -> Kind {
        if let Self::Generated(recipe, _) = self {
            let mechanics = recipe.mechanics();
            let has_movers = mechanics.has(Mechanic::Patrols) || mechanics.has(Mechanic::Chasers);
            return Kind { is_plain: mechanics.is_empty(), has_movers };
        }
        let levels = || options.levels.iter().flatten();
        Kind {
            is_plain: levels().all(Level::is_plain),
            has_movers: levels().any(Level::has_movers),
        }
    }

    /// The greatest height and width of any level.
    pub fn extent(&self) -> [usize; 2] {
        let sizes = match self {
            Self::Generated(recipe, _) => vec![recipe.size()],
            Self::Given(levels) => levels.iter().map(Level::size).collect(),
        };
        let larger = |[height, width]: [usize; 2], size: &Size| {
            [height.max(size.height().into()), width.max(size.width().into())]
        };
        sizes.iter().fold([0, 0], larger)
    }

    /// The level at the `cursor`, which moves past it.
    pub fn next(&self, cursor: &mut Cursor) -> Result<Level, Error> {
        let (recipe, criteria) = match self {
            Self::Generated(recipe, criteria) => (recipe, criteria),
            Self::Given(levels) => {
                let place = Rng::new(cursor.seed, cursor.advance()).below(levels.len());
                return Ok(levels[place].clone());
            }
        };
        let cost = recipe.level_cost() * (recipe.size().squares() as u64 / 300).max(1);
        let tries = (TRIES / cost).max(LEAST_TRIES);
        for _ in 0..tries {
            let level = recipe.level_of_run(cursor.seed, cursor.advance())?;
            if criteria.admits(&level) && check_states(&level).is_ok() {
                return Ok(level);
            }
        }
        Err(criteria.failed_by(tries).into())
    }

    /// The given level that was at `place`, if it may be played.
    pub fn given(&self, place: u64) -> Result<Level, OptionError> {
        let Self::Given(levels) = self else {
            return Err(OptionError::Needs("choosing a level", "a fixed set of levels"));
        };
        let found = levels.binary_search_by_key(&Some(place), |level| level.labels().index);
        let Ok(found) = found else {
            let reason = format!("level {place} is not in the set, or not in this part of it");
            return Err(OptionError::NoLevelToPlay(reason));
        };
        Ok(levels[found].clone())
    }
}
