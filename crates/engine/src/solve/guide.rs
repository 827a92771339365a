//! What is still to go from every state of one level, and which moves are best there.

use std::fmt;

use super::Objective;
use super::leg_guide::LegGuide;
use super::states::{StateGuide, StateLimit};
use crate::level::{Level, Move, PlainLevel, Player};

/// Gives, for any state of one level, how much is still to go, and every move that is best. It
/// works out only what it is asked, and remembers it.
///
/// ```
/// use keymaze_engine::level::{Level, Move};
/// use keymaze_engine::solve::{Guide, Objective};
///
/// let level: Level = "S.\n.K\nD.".parse()?;
/// let mut guide = Guide::new(level.clone(), Objective::Shortest);
/// assert_eq!(guide.to_go(level.player()), Some(4));
/// assert_eq!(Move::ALL.map(Move::letter), ['D', 'L', 'R', 'U', 'W']);
/// assert_eq!(guide.best_moves(level.player()), [true, false, true, false, false]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Guide {
    objective: Objective,
    search: Search,
}

// A box would be an allocation for each plain level of a batch.
#[allow(clippy::large_enum_variant)]
#[derive(Clone)]
enum Search {
    Legs(LegGuide),
    States(Box<StateGuide>),
}

impl Guide {
    /// A guide to the routes that are best by `objective`.
    pub fn new(level: Level, objective: Objective) -> Self {
        let objective = objective.simplest_for(&level);
        let search = match PlainLevel::of(&level) {
            Some(plain) => Search::Legs(LegGuide::new(plain, objective)),
            None => Search::States(Box::new(StateGuide::new(level, objective))),
        };
        Self { objective, search }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        match &self.search {
            Search::Legs(guide) => guide.level(),
            Search::States(guide) => guide.level(),
        }
    }

    /// The least steps still to go, or cost or exposure, if a win is found from there.
    pub fn to_go(&mut self, player: Player) -> Option<u64> {
        self.try_to_go(player).ok().flatten()
    }

    /// The same, and `None` only if it is proven that the state is doomed. With mechanics it searches
    /// every state that can follow, so once it has answered for one, it answers for all those too.
    pub fn try_to_go(&mut self, player: Player) -> Result<Option<u64>, StateLimit> {
        let length = match &mut self.search {
            Search::Legs(guide) => guide.length(player),
            Search::States(guide) if guide.level().size().contains(player.pos()) => {
                guide.length(player)?
            }
            Search::States(_) => None,
        };
        Ok(length.map(|length| self.objective.first_figure(length)))
    }

    /// For each of [`Move::ALL`], whether a best route from there begins so. Under `safest`, a best
    /// route is a shortest of the safest.
    pub fn best_moves(&mut self, player: Player) -> [bool; Move::ALL.len()] {
        match &mut self.search {
            Search::Legs(guide) => {
                let [down, left, right, up] = guide.best_moves(player);
                [down, left, right, up, false]
            }
            Search::States(guide) if guide.level().size().contains(player.pos()) => {
                guide.best_moves(player).unwrap_or_default()
            }
            Search::States(_) => Default::default(),
        }
    }
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Guide");
        fields.field("level", self.level()).field("objective", &self.objective);
        fields.finish_non_exhaustive()
    }
}
