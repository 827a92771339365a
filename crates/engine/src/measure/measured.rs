//! A level's figures, each worked out on demand and at most once.

use std::cell::OnceCell;

use super::planner::{self, Outlook};
use super::states::{Shortest, StateFigures};
use super::structure::FloorFigures;
use super::trickiness::{Inputs, Pitfalls, Trickiness, TrickinessVersion};
use super::walker::Walk;
use super::{Difficulty, Workload, clumsy, explorer, structure};
use crate::buffer::Buffer;
use crate::grid::Pos;
use crate::level::text::Rating;
use crate::level::{Canonical, Figures, Level, LevelId, PlainLevel, Route, Tile};
use crate::rng::Rng;
use crate::solve::{Objective, Problem, Reason, Solver, Tour, reason_with_mechanics};

/// Which stream of a level's id each simulated player draws from. Stored results depend on these.
const EXPLORER_STREAM: u64 = 4;
const CLUMSY_STREAM: u64 = 5;

/// What levels are measured with. A [`Solver`] alone makes one with today's formulas.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Meter {
    /// The solver.
    pub solver: Solver,
    /// The formula for trickiness. A stored run or pack keeps the one that it was made with.
    pub trickiness: TrickinessVersion,
}

impl From<Solver> for Meter {
    #[inline]
    fn from(solver: Solver) -> Self {
        Self { solver, trickiness: TrickinessVersion::default() }
    }
}

/// A level with its figures, each worked out when it is first asked for, and at most once.
///
/// Whatever could depend on a tie is measured on the canonical level, so that all mirrorings and
/// rotations of a level get the same figures. A figure that needs a route is `None` if none is
/// found, and one that only a [`PlainLevel`] has is `None` on any other.
pub struct Measured<'a> {
    /// The level, as it was given.
    pub level: &'a Level,
    /// Where it was read.
    pub file: Option<&'a str>,
    solver: Solver,
    trickiness_version: TrickinessVersion,
    canonical: OnceCell<Canonical<'a>>,
    id: OnceCell<LevelId>,
    steps: OnceCell<Option<u64>>,
    reason: OnceCell<Reason>,
    tour: OnceCell<Option<Tour>>,
    states: OnceCell<StateFigures<'a>>,
    walk: OnceCell<Option<Walk>>,
    reachable: OnceCell<Option<u64>>,
    difficulty: OnceCell<Option<Difficulty>>,
    layout: OnceCell<Option<FloorFigures>>,
    outlook: OnceCell<Option<Outlook>>,
    pitfalls: OnceCell<Option<Pitfalls>>,
    idle_pieces: OnceCell<Option<Buffer<Pos>>>,
    slow: [OnceCell<Option<u64>>; SlowFigure::DeathRate as usize + 1],
}

/// The figures that take a search or a simulation of their own.
#[derive(Debug, Clone, Copy)]
pub(super) enum SlowFigure {
    CheapestCost,
    SafestExposure,
    HazardDetour,
    BestOrders,
    /// In tenths.
    ExplorerSteps,
    /// In thousandths.
    DeathRate,
}

/// The par route of a solvable level, which is the best by its own objective, and its difficulty.
#[derive(Debug, Clone)]
pub struct Rated {
    /// The best route by the level's own objective.
    pub route: Route,
    /// Its difficulty, which no objective changes.
    pub difficulty: Difficulty,
    /// Its trickiness, which only [`Measured::rated_in_full`] works out.
    pub trickiness: Option<Trickiness>,
}

impl Rated {
    /// The same, as level text records it.
    pub fn rating(&self) -> Rating<'_> {
        let trickiness = self.trickiness.map(Trickiness::value);
        Rating { route: &self.route, difficulty: self.difficulty.value(), trickiness }
    }
}

/// What makes a solvable level tricky or dull. Squares are in reading order.
#[derive(Debug, Clone)]
pub struct Challenge {
    /// How easily a player misses the shortest route.
    pub trickiness: Trickiness,
    /// The moves of the route that leave a junction.
    pub decisions: u64,
    /// The chance, 0 to 1, that the simulated planner takes the keys in too long an order.
    pub order_miss: f64,
    /// The steps that it loses by its order, on average.
    pub order_excess: f64,
    /// The fewest turns on junctions, added up over the legs.
    pub fork_turns: u64,
    /// The squares that look like a shortcut on some leg, and are none.
    pub lures: Vec<Pos>,
    /// The hazards that, each taken alone, could be floor without shortening the route.
    pub idle_hazards: Vec<Pos>,
    /// The gate squares of which the same is true.
    pub idle_gates: Vec<Pos>,
}

impl Difficulty {
    /// The level's difficulty, or `None` if it is unsolvable.
    pub fn of(level: &Level, solver: Solver) -> Option<Self> {
        Measured::new(level, solver).difficulty()
    }
}

impl Trickiness {
    /// The level's trickiness, or `None` if it is unsolvable.
    pub fn of(level: &Level, solver: Solver) -> Option<Self> {
        Measured::new(level, solver).trickiness()
    }
}

/// The level's par route and difficulty, or `None` if it is unsolvable.
pub fn rate(level: &Level, solver: Solver) -> Option<Rated> {
    Measured::new(level, solver).rated()
}

impl<'a> Measured<'a> {
    /// Works nothing out yet.
    #[inline]
    pub fn new(level: &'a Level, meter: impl Into<Meter>) -> Self {
        let Meter { solver, trickiness } = meter.into();
        Self {
            level,
            file: None,
            solver,
            trickiness_version: trickiness,
            walk: OnceCell::new(),
            canonical: OnceCell::new(),
            id: OnceCell::new(),
            steps: OnceCell::new(),
            reason: OnceCell::new(),
            tour: OnceCell::new(),
            states: OnceCell::new(),
            reachable: OnceCell::new(),
            difficulty: OnceCell::new(),
            layout: OnceCell::new(),
            outlook: OnceCell::new(),
            pitfalls: OnceCell::new(),
            idle_pieces: OnceCell::new(),
            slow: Default::default(),
        }
    }

    /// Its index label, or else 0.
    pub fn index(&self) -> u64 {
        self.level.labels().index.unwrap_or(0)
    }

    /// Its [id](Level::id).
    pub fn id(&self) -> LevelId {
        *self.id.get_or_init(|| self.canonical().id())
    }

    /// The fewest steps, if a win is found.
    #[inline]
    pub fn steps(&self) -> Option<u64> {
        *self.steps.get_or_init(|| match self.tour.get() {
            _ if !self.level.is_plain() => self.states().steps(self.solver).ok()?,
            Some(tour) => tour.as_ref().map(|tour| tour.figures.steps),
            None => self.solver.steps(self.level),
        })
    }

    /// Whether any route wins, unless the search gave up at its limit.
    #[inline]
    pub fn solvable(&self) -> Option<bool> {
        let is_decided = self.level.is_plain() || self.states().steps(self.solver).is_ok();
        is_decided.then(|| self.steps().is_some())
    }

    /// Why no route was found, if none was.
    pub fn reason(&self) -> Option<Reason> {
        match self.solvable() {
            Some(true) => None,
            Some(false) => Some(*self.reason.get_or_init(|| match self.level.is_plain() {
                true => self.solver.reason(self.level),
                false => reason_with_mechanics(self.level),
            })),
            None => Some(Reason::Limit),
        }
    }

    /// Finds the shortest route, and returns whether there is one. If any figure will need the
    /// route, call this before [`steps`](Self::steps), which then come free.
    pub fn find_route(&self) -> bool {
        self.figures().is_some()
    }

    /// The figures of the shortest route.
    #[inline]
    pub(super) fn figures(&self) -> Option<Figures> {
        if self.level.is_plain() {
            Some(self.tour()?.figures)
        } else {
            Some(self.shortest()?.figures)
        }
    }

    /// The shortest tour of the canonical level, if that is plain.
    pub(super) fn tour(&self) -> Option<&Tour> {
        let solve = || match self.steps.get() {
            Some(None) => None,
            _ => self.solver.tour(&self.problem()?, Objective::Shortest),
        };
        self.tour.get_or_init(solve).as_ref()
    }

    /// What the search over states finds, on a plain level too.
    pub(super) fn states(&self) -> &StateFigures<'a> {
        self.states.get_or_init(|| StateFigures::new(self.level))
    }

    pub(super) fn walk(&self) -> Option<Walk> {
        *self.walk.get_or_init(|| {
            if !self.level.is_plain() {
                return self.states().walk();
            }
            self.steps()?;
            self.plain().map(Walk::of_plain)
        })
    }

    /// -log2 of the chance that a walker who sees one move ahead wins in the fewest steps.
    pub fn surprise(&self) -> Option<f64> {
        Some(self.walk()?.surprise as f64 / 100.0)
    }

    fn shortest(&self) -> Option<&Shortest> {
        self.states().shortest().ok()?
    }

    /// The share of the states that are doomed, in thousandths.
    pub(super) fn doomed(&self) -> Option<u64> {
        if self.level.is_plain() {
            // Every move can be walked back, so the states are all doomed or none is.
            return Some(if self.steps().is_some() { 0 } else { 1_000 });
        }
        Some(self.states().census()?.doomed_thousandths())
    }

    /// The shortest route.
    pub(crate) fn route(&self) -> Option<Route> {
        self.route_under(Objective::Shortest)
    }

    fn route_under(&self, objective: Objective) -> Option<Route> {
        Some(match (self.level.is_plain(), objective) {
            (true, Objective::Shortest) => self.tour()?.original_route(self.canonical()),
            (true, _) => {
                self.solver.tour(&self.problem()?, objective)?.original_route(self.canonical())
            }
            (false, Objective::Shortest) => self.shortest()?.route.clone(),
            (false, _) => self.solver.solve(self.level, objective).ok()?.route,
        })
    }

    /// Its difficulty.
    pub(crate) fn difficulty(&self) -> Option<Difficulty> {
        *self.difficulty.get_or_init(|| self.workload().map(Workload::difficulty))
    }

    /// What its difficulty is made of.
    #[inline]
    pub fn workload(&self) -> Option<Workload> {
        Some(match self.plain() {
            Some(plain) => Workload::of_tour(plain, self.tour()?, self.reachable()?),
            None => Workload::of_states(self.level, self.shortest()?),
        })
    }

    /// Its par route and difficulty.
    pub fn rated(&self) -> Option<Rated> {
        let route = self.route_under(self.level.objective())?;
        Some(Rated { route, difficulty: self.difficulty()?, trickiness: None })
    }

    /// The same with its trickiness, which takes longer.
    pub fn rated_in_full(&self) -> Option<Rated> {
        self.rated().map(|rated| Rated { trickiness: self.trickiness(), ..rated })
    }

    /// Its trickiness.
    pub fn trickiness(&self) -> Option<Trickiness> {
        if self.trickiness_version == TrickinessVersion::Two {
            return Some(Trickiness::of_surprise(self.walk()?.surprise));
        }
        let pitfalls = self.pitfalls()?;
        Some(Trickiness::of_inputs(Inputs {
            keys: self.level.keys().len() as u64,
            decisions: self.decisions()?,
            order_miss: self.outlook()?.miss_thousandths(),
            lure: pitfalls.lures.len() as u64,
            fork_turns: pitfalls.fork_turns,
        }))
    }

    /// What its trickiness is made of, and the pieces that do not matter.
    pub fn challenge(&self) -> Option<Challenge> {
        let size = self.level.size();
        let outlook = self.outlook()?;
        let pitfalls = self.pitfalls()?;
        let mut is_lure = vec![false; size.squares()];
        for &pos in &pitfalls.lures {
            is_lure[size.index(self.canonical().orientation.original_pos(size, pos))] = true;
        }
        Some(Challenge {
            trickiness: self.trickiness()?,
            decisions: self.decisions()?,
            order_miss: outlook.miss_thousandths() as f64 / 1_000.0,
            order_excess: outlook.excess_hundredths() as f64 / 100.0,
            fork_turns: pitfalls.fork_turns,
            lures: size.positions().filter(|&pos| is_lure[size.index(pos)]).collect(),
            idle_hazards: self.idle(Tile::is_hazard)?.collect(),
            idle_gates: self.idle(Tile::is_gate)?.collect(),
        })
    }

    pub(super) fn outlook(&self) -> Option<Outlook> {
        *self.outlook.get_or_init(|| {
            let orders = self.solver.key_orders(&self.problem()?)?;
            Some(planner::outlook(&orders, self.level.keys().len()))
        })
    }

    /// Those of the canonical level.
    pub(super) fn pitfalls(&self) -> Option<&Pitfalls> {
        let find = || Some(Pitfalls::of(self.plain()?, &self.tour()?.key_order));
        self.pitfalls.get_or_init(find).as_ref()
    }

    /// The idle pieces that are `wanted`.
    pub(super) fn idle(&self, wanted: fn(Tile) -> bool) -> Option<impl Iterator<Item = Pos>> {
        let idle =
            self.idle_pieces.get_or_init(|| self.solver.idle_squares(self.level)).as_ref()?;
        Some(idle.iter().copied().filter(move |&pos| wanted(self.level.tile(pos))))
    }

    pub(super) fn reachable(&self) -> Option<u64> {
        *self.reachable.get_or_init(|| {
            let Some(problem) = self.problem() else { return self.states().reachable() };
            // Where every key is known to be in reach, one flood will do.
            let is_solved = matches!(self.tour.get(), Some(Some(_)));
            let problem = if is_solved { problem.with_gates_unlocked() } else { problem };
            Some(self.solver.reach(&problem).with_door())
        })
    }

    pub(super) fn layout(&self) -> Option<FloorFigures> {
        *self.layout.get_or_init(|| PlainLevel::of(self.level).map(FloorFigures::of))
    }

    pub(super) fn decisions(&self) -> Option<u64> {
        Some(match self.plain() {
            Some(plain) => structure::decisions(plain, &self.tour()?.moves),
            None => self.shortest()?.decisions,
        })
    }

    pub(super) fn turns(&self) -> Option<u64> {
        Some(structure::turns(self.route()?.moves().iter().filter_map(|action| action.direction())))
    }

    pub(super) fn squares_walked(&self) -> Option<u64> {
        Some(structure::squares_walked(self.plain()?, &self.tour()?.moves))
    }

    pub(super) fn slow(&self, figure: SlowFigure) -> Option<u64> {
        *self.slow[figure as usize].get_or_init(|| {
            let steps = self.steps()?;
            let solver = self.solver;
            let least = |objective| solver.least_figure(self.level, objective).ok()?;
            let rng = |stream| Rng::new(self.id().0, stream);
            match figure {
                SlowFigure::CheapestCost => least(Objective::Cheapest),
                SlowFigure::SafestExposure => least(Objective::Safest),
                SlowFigure::HazardDetour => {
                    let harmless = self.problem()?.with_hazards_as_floor();
                    Some(steps - solver.least(&harmless, Objective::Shortest)?)
                }
                SlowFigure::BestOrders => solver.best_orders(&self.problem()?),
                SlowFigure::ExplorerSteps => {
                    explorer::mean_tenths(self.plain()?, &mut rng(EXPLORER_STREAM))
                }
                SlowFigure::DeathRate => Some(clumsy::deaths_per_thousand(
                    self.plain()?,
                    &self.tour()?.moves,
                    &mut rng(CLUMSY_STREAM),
                )),
            }
        })
    }

    fn canonical(&self) -> &Canonical<'a> {
        self.canonical.get_or_init(|| self.level.canonical())
    }

    /// The canonical level, if it is plain.
    #[inline]
    fn plain(&self) -> Option<PlainLevel<'_>> {
        self.level.is_plain().then(|| PlainLevel::of(&self.canonical().level))?
    }

    #[inline]
    fn problem(&self) -> Option<Problem<'_>> {
        self.plain().map(Problem::new)
    }
}
