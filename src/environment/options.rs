//! An environment's options.

use engine::level::Level;
use engine::measure::{Split, SplitBy};

use super::episode::Rewards;
use super::observation::View;
use crate::config::RecipeOptions;

/// Which levels are played, and how.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct EnvironmentOptions {
    /// What levels to make. With a seed, they are those that a run keeps, in its order.
    pub recipe: RecipeOptions,
    /// Levels to draw from, in place of making any. They must be solvable, and have no more states
    /// than the [limit](engine::solve::StateLimit).
    pub levels: Option<Vec<Level>>,
    /// How those are drawn.
    pub order: Order,
    /// An expression that a level must meet.
    pub condition: Option<String>,
    /// The part that a level must be in, or `all`: `train`. A level's own field `split` tells its
    /// part, if it has one.
    pub part: Option<String>,
    /// The parts of other levels: those of the recipe's config, or `train=80,val=10,test=10`.
    pub split: Option<Split>,
    /// What decides their part, if it is not the layout.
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

/// How given levels are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Order {
    /// Each at random.
    #[default]
    Random,
    /// From the first to the last, and then again. Games that are
    /// [side by side](super::Environment::side_by_side) share them out.
    Sequential,
}
