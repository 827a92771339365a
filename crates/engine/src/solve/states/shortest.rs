//! The fewest steps from one state to a win, and the routes that take them, breadth first.

use std::borrow::Cow;
use std::ops::Range;

use super::floods::{Floods, Keep};
use super::graph::{Edge, StateGraph, StateLimit};
use super::state_set::Node;
use crate::buffer::Buffer;
use crate::level::{Figures, Level, Player, Route};
use crate::solve::objective::{Objective, Rank};

/// How a breadth-first search ended. Every way to search gives the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StepCount {
    /// The fewest that win.
    pub steps: Option<u64>,
    /// The states that are reached in fewer steps than that; or all, if no route wins.
    pub nearer: usize,
    /// Those, the states that are reached in just as many, and one for the win.
    pub met: usize,
}

impl StepCount {
    /// From the start of `level`.
    pub fn of(level: &Level, most_states: usize) -> Result<Self, StateLimit> {
        if let Some(flooded) = Floods::spread(level, level.player(), most_states, Keep::Count) {
            return flooded.map(|floods| floods.count);
        }
        let mut graph = StateGraph::as_drawn(Cow::Borrowed(level), most_states);
        graph.start();
        by_layers(&mut graph, |_| {})
    }
}

/// Grows a graph of one state until a move wins. Nodes are numbered as they are met, so those that lie
/// equally far from the first are a range, and `show` sees each such layer.
fn by_layers(
    graph: &mut StateGraph,
    mut show: impl FnMut(&Range<usize>),
) -> Result<StepCount, StateLimit> {
    let (mut layer, mut steps, mut wins) = (1..1, 0, false);
    while !wins && layer.end < graph.len() {
        (layer, steps) = (layer.end..graph.len(), steps + 1);
        show(&layer);
        wins = graph.expand_range(layer.clone())?;
    }
    Ok(StepCount { steps: wins.then_some(steps), nearer: layer.end - 1, met: graph.len() })
}

const OFF_ROUTE: u32 = u32::MAX;

/// All the routes from one state that win in the fewest steps.
#[derive(Debug)]
pub struct ShortestRoutes {
    /// Their nodes, the win aside, each before those that it leads to.
    nodes: Buffer<Node>,
    /// By node, its steps to go if it is one of them.
    to_go: Buffer<u32>,
    /// How many squares the player can stand on in fewer steps than it takes to win.
    pub ground: u64,
}

impl ShortestRoutes {
    /// For an empty `graph` and a player who has not won. The routes are `None` if there are none.
    pub fn search(
        graph: &mut StateGraph,
        from: Player,
    ) -> Result<(StepCount, Option<Self>), StateLimit> {
        let start = graph.node(&from);
        let Some(flooded) =
            Floods::spread(graph.level(), graph.player(start), graph.most_states, Keep::Layers)
        else {
            return Self::by_graph(graph);
        };
        let floods = flooded?;
        let count = floods.count;
        let Some(steps) = count.steps else { return Ok((count, None)) };
        let ground = floods.ground();
        let on_route = floods.into_routes();
        let mut routes = Self { nodes: Buffer::new(), to_go: Buffer::filled(0, 1), ground };
        routes.to_go.push(steps as u32);
        routes.nodes.push(start);
        // The graph grows along the routes alone, and numbers their nodes in the same order.
        let mut next = 0;
        while let Some(&node) = routes.nodes.get(next) {
            next += 1;
            graph.expand(node)?;
            routes.to_go.resize(graph.len(), OFF_ROUTE);
            let to_go = routes.to_go[node.index()] - 1;
            for Edge { to, .. } in graph.edges(node) {
                if routes.to_go[to.index()] == OFF_ROUTE && on_route.has(graph.player(to), to_go) {
                    routes.to_go[to.index()] = to_go;
                    routes.nodes.push(to);
                }
            }
        }
        Ok((count, Some(routes)))
    }

    pub(super) fn by_graph(
        graph: &mut StateGraph,
    ) -> Result<(StepCount, Option<Self>), StateLimit> {
        let mut layers = Buffer::new();
        let count = by_layers(graph, |layer| layers.push([layer.start, layer.end]))?;
        if count.steps.is_none() {
            return Ok((count, None));
        }
        let size = graph.level().size();
        let mut is_ground = Buffer::filled(false, size.squares());
        let (mut nodes, mut to_go) = (Buffer::new(), Buffer::filled(OFF_ROUTE, graph.len()));
        to_go[Node::WIN.index()] = 0;
        for (after, &[first, end]) in (0..).zip(layers.iter().rev()) {
            for node in (first..end).rev().map(Node::at) {
                is_ground[size.index(graph.pos(node))] = true;
                let successors = graph.successors(node).into_iter();
                if successors.fold(false, |any, to| any | (to_go[to.index()] == after)) {
                    to_go[node.index()] = after + 1;
                    nodes.push(node);
                }
            }
        }
        nodes.reverse();
        let ground = is_ground.iter().copied().map(u64::from).sum();
        Ok((count, Some(Self { nodes, to_go, ground })))
    }

    pub fn start(&self) -> Node {
        self.nodes[0]
    }

    /// Whether `edge`, from a node of these routes, is a turn of one.
    #[inline]
    pub fn has(&self, edge: Edge) -> bool {
        self.to_go[edge.to.index()].checked_add(1) == Some(self.to_go[edge.from.index()])
    }

    /// The turns and the figures of the route with the least exposure and then cost. Of several, it is
    /// the one that comes first in the graph's order of moves.
    pub fn best(&self, graph: &StateGraph) -> (Buffer<Edge>, Figures) {
        let objective = Objective::Shortest;
        // The nodes are few among the graph's, and in the order of their numbers.
        let place = |node: Node| self.nodes.binary_search(&node).ok();
        let mut ranks = Buffer::filled(Rank::ZERO, self.nodes.len());
        let mut choices = Buffer::filled(None, self.nodes.len());
        for (at, &node) in self.nodes.iter().enumerate().rev() {
            let ranked = graph.edges(node).filter(|&edge| self.has(edge)).map(|edge| {
                let rest = place(edge.to).map_or(Rank::ZERO, |to| ranks[to]);
                (rest + objective.rank(graph.figures(edge)), edge)
            });
            if let Some((rank, edge)) = ranked.min_by_key(|&(rank, _)| rank) {
                (ranks[at], choices[at]) = (rank, Some(edge));
            }
        }
        let path = std::iter::successors(choices[0], |edge| choices[place(edge.to)?]);
        (path.collect(), objective.unrank(ranks[0]))
    }

    /// The moves of that route.
    pub fn route(&self, graph: &StateGraph) -> (Route, Figures) {
        let (path, figures) = self.best(graph);
        (path.iter().map(|edge| edge.action).collect(), figures)
    }
}
