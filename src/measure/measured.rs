//! A level's figures, each worked out on demand and at most once.

use std::cell::OnceCell;

use super::layout::Layout;
use super::{COLUMNS, Difficulty, explorer, slips, walk};
use crate::expr::{Row, Value};
use crate::level::text::Rating;
use crate::level::{Canonical, Level, LevelId, Route};
use crate::rng::Rng;
use crate::solve::{Objective, Quest, Reason, Solver, Tour};

/// Whatever could depend on a tie is measured on the canonical level, so that all mirrorings and
/// rotations of a level get the same figures.
pub struct Measured<'a> {
    pub level: &'a Level,
    /// Where it was read.
    pub file: Option<&'a str>,
    solver: Solver,
    canonical: OnceCell<Canonical<'a>>,
    id: OnceCell<LevelId>,
    steps: OnceCell<Option<u64>>,
    reason: OnceCell<Reason>,
    tour: OnceCell<Option<Tour>>,
    reachable: OnceCell<u64>,
    difficulty: OnceCell<Option<Difficulty>>,
    layout: OnceCell<Layout>,
    dear: [OnceCell<Option<u64>>; Dear::DeathRate as usize + 1],
}

/// The figures that take a search or a simulation of their own.
#[derive(Debug, Clone, Copy)]
pub(super) enum Dear {
    CheapestCost,
    SafestExposure,
    HazardDetour,
    BestOrders,
    /// In tenths.
    ExplorerSteps,
    /// In thousandths.
    DeathRate,
}

/// The par route and difficulty of a solvable level.
#[derive(Debug, Clone)]
pub struct Rated {
    pub route: Route,
    pub difficulty: Difficulty,
}

impl Rated {
    pub fn rating(&self) -> Rating<'_> {
        Rating { route: &self.route, difficulty: self.difficulty.value() }
    }
}

pub fn rate(level: &Level, solver: Solver) -> Option<Rated> {
    Measured::new(level, solver).rated()
}

impl<'a> Measured<'a> {
    #[inline]
    pub fn new(level: &'a Level, solver: Solver) -> Self {
        let (canonical, id, steps, reason, tour, reachable, difficulty, layout, dear) =
            Default::default();

        Self {
            level,
            file: None,
            solver,
            canonical,
            id,
            steps,
            reason,
            tour,
            reachable,
            difficulty,
            layout,
            dear,
        }
    }

    pub fn index(&self) -> u64 {
        self.level.labels().index.unwrap_or(0)
    }

    pub fn id(&self) -> LevelId {
        *self.id.get_or_init(|| self.canonical().id())
    }

    /// The fewest steps, if the level is solvable.
    #[inline]
    pub fn steps(&self) -> Option<u64> {
        *self.steps.get_or_init(|| match self.tour.get() {
            Some(tour) => tour.as_ref().map(|tour| tour.figures.steps),
            None => self.solver.steps(self.level),
        })
    }

    /// Why it is not, if it is not.
    pub fn reason(&self) -> Option<Reason> {
        self.steps().is_none().then(|| *self.reason.get_or_init(|| self.solver.reason(self.level)))
    }

    /// The shortest tour of the canonical level. If it is needed at all, ask for it before
    /// [`steps`](Self::steps), which then come free.
    pub fn tour(&self) -> Option<&Tour> {
        let solve = || match self.steps.get() {
            Some(None) => None,
            _ => self.solver.tour(&self.quest(), Objective::Shortest),
        };
        self.tour.get_or_init(solve).as_ref()
    }

    pub fn route(&self) -> Option<Route> {
        Some(self.tour()?.original_route(self.canonical()))
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        let rate = |tour| Difficulty::of_tour(&self.canonical().level, tour, self.reachable());
        *self.difficulty.get_or_init(|| self.tour().map(rate))
    }

    pub fn rated(&self) -> Option<Rated> {
        Some(Rated { route: self.route()?, difficulty: self.difficulty()? })
    }

    pub(super) fn reachable(&self) -> u64 {
        *self.reachable.get_or_init(|| self.solver.reach(&self.quest()).with_door())
    }

    pub(super) fn layout(&self) -> Layout {
        *self.layout.get_or_init(|| Layout::of(self.level))
    }

    pub(super) fn decisions(&self) -> Option<u64> {
        Some(walk::decisions(&self.canonical().level, &self.tour()?.route))
    }

    pub(super) fn squares_walked(&self) -> Option<u64> {
        Some(walk::squares_walked(&self.canonical().level, &self.tour()?.route))
    }

    pub(super) fn dear(&self, figure: Dear) -> Option<u64> {
        *self.dear[figure as usize].get_or_init(|| {
            let (steps, solver, quest) = (self.steps()?, self.solver, self.quest());
            let rng = || Rng::new(self.id().0, figure as u64);
            match figure {
                Dear::CheapestCost => solver.least(&quest, Objective::Cheapest),
                Dear::SafestExposure => solver.least(&quest, Objective::Safest),
                Dear::HazardDetour => Some(
                    steps - solver.least(&quest.with_hazards_as_floor(), Objective::Shortest)?,
                ),
                Dear::BestOrders => solver.best_orders(&quest),
                Dear::ExplorerSteps => explorer::mean_tenths(quest.level, &mut rng()),
                Dear::DeathRate => {
                    Some(slips::deaths_per_thousand(quest.level, &self.tour()?.route, &mut rng()))
                }
            }
        })
    }

    fn canonical(&self) -> &Canonical<'a> {
        self.canonical.get_or_init(|| self.level.canonical())
    }

    fn quest(&self) -> Quest<'_> {
        Quest::new(&self.canonical().level)
    }
}

impl Row for Measured<'_> {
    #[inline]
    fn value(&self, column: usize) -> Value<'_> {
        COLUMNS[column].read(self)
    }
}
