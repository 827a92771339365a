//! The figures that come from the search over states. One graph serves them all.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use super::walker::Walk;
use crate::buffer::Buffer;
use crate::level::{Figures, Level, Route};
use crate::solve::{
    BestRoutes, Census, Edge, Node, Objective, StateGraph, StateLimit, search_from_start,
};

/// A level's graph, and what has been learnt from it.
pub struct StateFigures<'a> {
    graph: RefCell<StateGraph<'a>>,
    shortest: OnceCell<Result<Option<ShortestRoutes>, StateLimit>>,
    census: OnceCell<Option<Census>>,
}

/// The routes of a level that take the fewest steps.
pub struct ShortestRoutes {
    /// The best of them.
    pub route: Route,
    pub figures: Figures,
    pub walk: Walk,
    /// The moves of the route at which the player has more than one [option](options).
    pub decisions: u64,
    /// The squares that the player can stand on in fewer steps than it takes to win, and the door.
    pub ground: u64,
}

impl<'a> StateFigures<'a> {
    pub fn new(level: &'a Level) -> Self {
        let graph = RefCell::new(StateGraph::new(Cow::Borrowed(level)));
        Self { graph, shortest: OnceCell::new(), census: OnceCell::new() }
    }

    pub fn shortest(&self) -> Result<Option<&ShortestRoutes>, StateLimit> {
        let search = || {
            let graph = &mut self.graph.borrow_mut();
            let best = search_from_start(graph, Objective::Shortest)?;
            Ok(best.map(|best| ShortestRoutes::of(graph, &best)))
        };
        self.shortest.get_or_init(search).as_ref().map(Option::as_ref).map_err(|&limit| limit)
    }

    /// `None` past the limit.
    pub fn census(&self) -> Option<Census> {
        *self.census.get_or_init(|| {
            // That needs only a part of the graph, and must not meet the limit because of the rest.
            self.shortest().ok()?;
            Census::of(&mut self.graph.borrow_mut()).ok()
        })
    }

    /// The squares that the player can enter alive.
    pub fn reachable(&self) -> Option<u64> {
        self.census()?;
        Some(self.graph.borrow().squares_entered().iter().copied().map(u64::from).sum())
    }
}

impl ShortestRoutes {
    fn of(graph: &StateGraph, best: &BestRoutes) -> Self {
        let path = best.path(graph);
        let start = best.settled()[0];
        let (mut before, mut here) = (start, start);
        let mut decisions = 0;
        for edge in &path {
            decisions += u64::from(options(graph, before, here).count() > 1);
            (before, here) = (here, edge.to);
        }

        let size = graph.level().size();
        let mut is_ground = Buffer::filled(false, size.squares());
        for &node in best.settled() {
            is_ground[size.index(graph.player(node).pos())] = true;
        }
        Self {
            route: path.iter().map(|edge| edge.action).collect(),
            figures: best.figures(),
            walk: Walk::of_graph(graph, best),
            decisions,
            ground: 1 + is_ground.iter().copied().map(u64::from).sum::<u64>(),
        }
    }
}

/// The moves from `here` that the player survives, and that lead neither there nor back to `before`.
fn options<'a>(graph: &'a StateGraph, before: Node, here: Node) -> impl Iterator<Item = &'a Edge> {
    graph.edges(here).iter().filter(move |edge| edge.to != here && edge.to != before)
}
