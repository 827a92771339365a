//! What makes two levels look alike: where their obstacles stand, and where their routes go.

use engine::grid::{Pos, Size, set_bits};
use engine::level::{Level, LevelId, Orientation};
use engine::solve::{Objective, Problem, Solver};
use serde::{Deserialize, Serialize};

use crate::job::{Context, parallel};

/// A way in which two levels can look alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Aspect {
    /// The walls, traps and enemies.
    Layout,
    /// The squares that the shortest route stands on.
    Route,
}

impl Aspect {
    pub(super) const BOTH: [Self; 2] = [Self::Layout, Self::Route];

    /// `layout` or `route`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Layout => "layout",
            Self::Route => "route",
        }
    }
}

/// A set of squares of a grid that is no taller than wide.
#[derive(Debug, Clone)]
pub struct Squares {
    pub size: Size,
    pub count: u32,
    words: Vec<u64>,
}

impl Squares {
    fn new(size: Size, squares: impl Iterator<Item = Pos>) -> Self {
        let mut words = vec![0_u64; size.squares().div_ceil(64)];
        for index in squares.map(|pos| size.index(pos)) {
            words[index / 64] |= 1 << (index % 64);
        }
        Self { size, count: words.iter().map(|word| word.count_ones()).sum(), words }
    }

    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(place, &word)| set_bits(word).map(move |bit| place * 64 + bit))
    }

    /// The set in every orientation that keeps its size.
    pub fn turns(&self) -> Vec<Self> {
        let size = self.size;
        let turned = |turn: Orientation| {
            Self::new(size, self.indices().map(|i| turn.pos(size, size.pos(i))))
        };
        Orientation::landscape(size).map(turned).collect()
    }

    /// The share of the two sets' squares that the other set lacks, at its least over `turns`:
    /// 0 for equal sets, and 1 for sets with nothing in common or on different grids.
    pub fn distance(&self, turns: &[Self]) -> f64 {
        let Some(other) = turns.first().filter(|other| other.size == self.size) else { return 1.0 };
        let differing = |turn: &Self| {
            turn.words.iter().zip(&self.words).map(|(a, b)| (a ^ b).count_ones()).sum::<u32>()
        };
        f64::from(turns.iter().map(differing).min().unwrap_or(0))
            / f64::from((self.count + other.count).max(1))
    }
}

#[derive(Debug, Clone)]
pub struct Footprint {
    pub id: LevelId,
    /// By [`Aspect`].
    pub squares: [Squares; 2],
}

impl Footprint {
    pub fn of_each(levels: Vec<&Level>, context: &Context) -> Vec<Self> {
        parallel::map(levels, |level| Self::of(level, context.solver()))
    }

    pub fn of(level: &Level, solver: Solver) -> Self {
        let canonical = level.canonical();
        let (level, size) = (&*canonical.level, canonical.level.size());
        let route = solver
            .tour(&Problem::new(level), Objective::Shortest)
            .map(|tour| tour.route)
            .unwrap_or_default();
        let layout =
            Squares::new(size, size.positions().filter(|&pos| level.tile(pos).is_obstacle()));
        let route = Squares::new(size, route.squares(level.start()).chain([level.start()]));
        Self { id: canonical.id(), squares: [layout, route] }
    }
}
