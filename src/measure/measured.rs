//! A level's figures, each worked out on demand and at most once.

use std::cell::OnceCell;

use super::layout::FloorFigures;
use super::{Difficulty, explorer, slips, walk};
use crate::level::text::Rating;
use crate::level::{Canonical, Level, LevelId, Route};
use crate::rng::Rng;
use crate::solve::{Objective, Problem, Reason, Solver, Tour};

/// Which stream of a level's id each simulated player draws from. Stored results depend on these.
const EXPLORER_STREAM: u64 = 4;
const SLIPS_STREAM: u64 = 5;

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
    layout: OnceCell<FloorFigures>,
    slow: [OnceCell<Option<u64>>; Slow::DeathRate as usize + 1],
}

/// The figures that take a search or a simulation of their own.
#[derive(Debug, Clone, Copy)]
pub(super) enum Slow {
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
        let (canonical, id, steps, reason, tour, reachable, difficulty, layout, slow) =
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
            slow,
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
        if self.steps().is_some() {
            return None;
        }
        Some(*self.reason.get_or_init(|| self.solver.reason(self.level)))
    }

    /// The shortest tour of the canonical level. If it is needed at all, ask for it before
    /// [`steps`](Self::steps), which then come free.
    pub fn tour(&self) -> Option<&Tour> {
        let solve = || match self.steps.get() {
            Some(None) => None,
            _ => self.solver.tour(&self.problem(), Objective::Shortest),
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
        *self.reachable.get_or_init(|| self.solver.reach(&self.problem()).with_door())
    }

    pub(super) fn layout(&self) -> FloorFigures {
        *self.layout.get_or_init(|| FloorFigures::of(self.level))
    }

    pub(super) fn decisions(&self) -> Option<u64> {
        Some(walk::decisions(&self.canonical().level, &self.tour()?.route))
    }

    pub(super) fn squares_walked(&self) -> Option<u64> {
        Some(walk::squares_walked(&self.canonical().level, &self.tour()?.route))
    }

    pub(super) fn slow(&self, figure: Slow) -> Option<u64> {
        *self.slow[figure as usize].get_or_init(|| {
            let (steps, solver, problem) = (self.steps()?, self.solver, self.problem());
            let rng = |stream| Rng::new(self.id().0, stream);
            match figure {
                Slow::CheapestCost => solver.least(&problem, Objective::Cheapest),
                Slow::SafestExposure => solver.least(&problem, Objective::Safest),
                Slow::HazardDetour => Some(
                    steps - solver.least(&problem.with_hazards_as_floor(), Objective::Shortest)?,
                ),
                Slow::BestOrders => solver.best_orders(&problem),
                Slow::ExplorerSteps => {
                    explorer::mean_tenths(problem.level, &mut rng(EXPLORER_STREAM))
                }
                Slow::DeathRate => Some(slips::deaths_per_thousand(
                    problem.level,
                    &self.tour()?.route,
                    &mut rng(SLIPS_STREAM),
                )),
            }
        })
    }

    fn canonical(&self) -> &Canonical<'a> {
        self.canonical.get_or_init(|| self.level.canonical())
    }

    fn problem(&self) -> Problem<'_> {
        Problem::new(&self.canonical().level)
    }
}
