//! The figures that come from the search over states. One graph serves them all.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use super::walker::Walk;
use crate::level::{Figures, Level, Route};
use crate::solve::{
    Census, Objective, ShortestRoutes, Solver, StateGraph, StateLimit, unless_cut_in_two,
};

/// A level's graph, and what has been learnt from it.
pub struct StateFigures<'a> {
    level: &'a Level,
    graph: OnceCell<RefCell<StateGraph<'a>>>,
    steps: OnceCell<Result<Option<u64>, StateLimit>>,
    shortest: OnceCell<Result<Option<Shortest>, StateLimit>>,
    walk: OnceCell<Walk>,
    census: OnceCell<Option<Census>>,
}

/// The routes of a level that take the fewest steps.
pub struct Shortest {
    routes: ShortestRoutes,
    /// The best of them.
    pub route: Route,
    pub figures: Figures,
    /// The moves of the route at which the player has another way on: one that they survive, and that
    /// does not lead back.
    pub decisions: u64,
    /// The squares that the player can stand on in fewer steps than it takes to win, and the door.
    pub ground: u64,
}

impl<'a> StateFigures<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self {
            level,
            graph: OnceCell::new(),
            steps: OnceCell::new(),
            shortest: OnceCell::new(),
            walk: OnceCell::new(),
            census: OnceCell::new(),
        }
    }

    fn graph(&self) -> &RefCell<StateGraph<'a>> {
        self.graph.get_or_init(|| RefCell::new(StateGraph::new(Cow::Borrowed(self.level))))
    }

    /// The fewest that win. They take less work than the routes, and come free after them.
    pub fn steps(&self, solver: Solver) -> Result<Option<u64>, StateLimit> {
        *self.steps.get_or_init(|| match self.shortest.get() {
            Some(_) => Ok(self.shortest()?.map(|shortest| shortest.figures.steps)),
            None => solver.least_figure(self.level, Objective::Shortest),
        })
    }

    pub fn shortest(&self) -> Result<Option<&Shortest>, StateLimit> {
        let search = || {
            if let Some(&steps @ (Ok(None) | Err(_))) = self.steps.get() {
                return steps.map(|_| None);
            }
            let graph = &mut self.graph().borrow_mut();
            let found = ShortestRoutes::search(graph, self.level.player());
            let routes = unless_cut_in_two(self.level, found.map(|(_, routes)| routes))?;
            Ok(routes.map(|routes| Shortest::of(graph, routes)))
        };
        self.shortest.get_or_init(search).as_ref().map(Option::as_ref).map_err(|&limit| limit)
    }

    pub fn walk(&self) -> Option<Walk> {
        let routes = &self.shortest().ok()??.routes;
        Some(*self.walk.get_or_init(|| Walk::of_graph(&self.graph().borrow(), routes)))
    }

    /// `None` past the limit.
    pub fn census(&self) -> Option<Census> {
        *self.census.get_or_init(|| {
            // Those routes need an empty graph, and must not meet the limit because of the rest.
            if !self.level.is_plain() {
                self.shortest().ok()?;
            }
            Census::of(&mut self.graph().borrow_mut()).ok()
        })
    }

    /// The squares that the player can enter alive.
    pub fn reachable(&self) -> Option<u64> {
        self.census()?;
        Some(self.graph().borrow().squares_entered().iter().copied().map(u64::from).sum())
    }
}

impl Shortest {
    fn of(graph: &StateGraph, routes: ShortestRoutes) -> Self {
        let (path, figures) = routes.best(graph);
        let (mut before, mut decisions) = (routes.start(), 0);
        for edge in &path {
            let options = graph.edges(edge.from).filter(|other| other.to != before);
            (before, decisions) = (edge.from, decisions + u64::from(options.count() > 1));
        }
        let route = path.iter().map(|edge| edge.action).collect();
        Self { route, figures, decisions, ground: routes.ground + 1, routes }
    }
}
