//! The best routes from one state to a win, by Dijkstra's search or, for steps, a breadth-first one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, StateGraph, StateLimit};
use super::state_set::Node;
use crate::buffer::Buffer;
use crate::level::{Figures, Route};
use crate::solve::objective::{Objective, Rank};

/// What a search knows once it has found that the level can be won.
#[derive(Debug)]
pub struct BestRoutes {
    objective: Objective,
    /// The nodes that rank before the win, best first. A best route visits its nodes in this order.
    settled: Buffer<Node>,
    /// For each node that was met, the rank of the best route to it so far.
    ranks: Buffer<Rank>,
}

/// The nodes that are met and not yet settled.
enum Frontier {
    /// Every turn is one step, so nodes are met in the order of their steps.
    Queue {
        nodes: Buffer<Node>,
        next: usize,
    },
    Heap(BinaryHeap<Reverse<(Rank, Node)>>),
}

impl Frontier {
    #[inline]
    fn improve(&mut self, node: Node, before: Rank, now: Rank) {
        match self {
            Self::Queue { nodes, .. } if before == Rank::NEVER => nodes.push(node),
            Self::Queue { .. } => {}
            Self::Heap(heap) => heap.push(Reverse((now, node))),
        }
    }

    /// The next node to settle, unless no route through one could be as good as the best win.
    #[inline]
    fn pop(&mut self, ranks: &[Rank]) -> Option<Node> {
        let win = ranks[Node::WIN.index()];
        match self {
            Self::Queue { nodes, next } => {
                let node = *nodes.get(*next)?;
                *next += 1;
                (ranks[node.index()].first() < win.first()).then_some(node)
            }
            Self::Heap(heap) => loop {
                let Reverse((rank, node)) = heap.pop()?;
                if rank == ranks[node.index()] {
                    break (rank < win).then_some(node);
                }
            },
        }
    }
}

impl BestRoutes {
    /// `None` if no route from `from` wins.
    pub fn search(
        graph: &mut StateGraph,
        from: Node,
        objective: Objective,
    ) -> Result<Option<Self>, StateLimit> {
        let mut frontier = match objective {
            Objective::Shortest => Frontier::Queue { nodes: Buffer::new(), next: 0 },
            _ => Frontier::Heap(BinaryHeap::new()),
        };
        let mut settled = Buffer::new();
        let mut ranks = Buffer::filled(Rank::NEVER, graph.len());
        ranks[from.index()] = Rank::ZERO;
        frontier.improve(from, Rank::NEVER, Rank::ZERO);
        while let Some(node) = frontier.pop(&ranks) {
            graph.expand(node)?;
            ranks.resize(graph.len(), Rank::NEVER);
            settled.push(node);
            for edge in graph.edges(node) {
                let rank = ranks[node.index()] + objective.rank(edge.figures());
                let known = &mut ranks[edge.to.index()];
                if rank < *known {
                    frontier.improve(edge.to, std::mem::replace(known, rank), rank);
                }
            }
        }
        let can_win = ranks[Node::WIN.index()] != Rank::NEVER;
        Ok(can_win.then_some(Self { objective, settled, ranks }))
    }

    /// The figures of a best route.
    pub fn figures(&self) -> Figures {
        self.objective.unrank(self.ranks[Node::WIN.index()])
    }

    /// The nodes that rank before the win, best first.
    pub fn settled(&self) -> &[Node] {
        &self.settled
    }

    /// Whether `edge` is the last turn of a route that is best by the objective's first figure alone.
    #[inline]
    pub fn is_direct(&self, from: Node, edge: &Edge) -> bool {
        self.rank_through(from, edge).first() == self.ranks[edge.to.index()].first()
    }

    /// Of the best routes, the one that comes first in the graph's order of moves.
    pub fn route(&self, graph: &StateGraph) -> Route {
        self.path(graph).iter().map(|edge| edge.action).collect()
    }

    /// The turns of that route.
    pub fn path(&self, graph: &StateGraph) -> Buffer<Edge> {
        let is_best =
            |from, edge: &Edge| self.rank_through(from, edge) == self.ranks[edge.to.index()];
        let leads_to_win = self.leading_to_win(graph, is_best);
        let first_best = |from: Node| {
            let mut edges = graph.edges(from).iter();
            edges.find(|edge| leads_to_win[edge.to.index()] && is_best(from, edge)).copied()
        };
        let first = self.settled.first().and_then(|&from| first_best(from));
        std::iter::successors(first, |edge| first_best(edge.to)).collect()
    }

    /// For each node, whether it is on a route that is best by the objective's first figure alone.
    pub fn on_direct_routes(&self, graph: &StateGraph) -> Buffer<bool> {
        self.leading_to_win(graph, |from, edge| self.is_direct(from, edge))
    }

    /// For each node, whether edges that are `allowed` lead from it to the win.
    fn leading_to_win(
        &self,
        graph: &StateGraph,
        allowed: impl Fn(Node, &Edge) -> bool,
    ) -> Buffer<bool> {
        let mut leads = Buffer::filled(false, self.ranks.len());
        leads[Node::WIN.index()] = true;
        for &node in self.settled.iter().rev() {
            leads[node.index()] =
                graph.edges(node).iter().any(|edge| leads[edge.to.index()] && allowed(node, edge));
        }
        leads
    }

    #[inline]
    fn rank_through(&self, from: Node, edge: &Edge) -> Rank {
        self.ranks[from.index()] + self.objective.rank(edge.figures())
    }
}
