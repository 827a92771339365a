//! What a caller can ask of an environment.

use engine::level::Level;
use engine::measure::{Split, SplitBy};

use crate::config::RecipeOptions;

/// Which levels are played, and how.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct EnvironmentOptions {
    /// What levels to make. With a seed, they are those that a run keeps, in its order.
    pub recipe: RecipeOptions,
    /// Levels to draw from at random, in place of making any. They must be solvable.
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
    pub sight: Sight,
    /// The steps after which an episode is cut off: four for each square, and at least twice par.
    pub max_steps: Option<u64>,
    /// What the agent is paid.
    pub rewards: Rewards,
}

/// What an agent sees: tile codes, with itself as the start. The keys that it holds, and their gates,
/// are floor. Beyond the edge all is wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Sight {
    /// The whole grid. Smaller levels lie in the top left corner.
    #[default]
    Full,
    /// So many squares to each side of itself, with up still up.
    Around(u16),
}

/// What a move earns. Those that apply are added up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Rewards {
    /// For leaving by the door: 1.
    pub win: f64,
    /// For stepping on a hazard: -1.
    pub death: f64,
    /// For picking up a key: 0.
    pub key: f64,
    /// For every move, also one that is blocked: 0.
    pub step: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { win: 1.0, death: -1.0, key: 0.0, step: 0.0 }
    }
}
