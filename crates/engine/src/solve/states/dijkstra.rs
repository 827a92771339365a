//! The best route from one state to a win under any objective, by Dijkstra's search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, StateGraph, StateLimit};
use super::state_set::Node;
use crate::buffer::Buffer;
use crate::level::{Figures, Route};
use crate::solve::objective::{Objective, Rank};

/// What the search knows once it has found that the level can be won.
#[derive(Debug)]
pub struct BestRoutes {
    objective: Objective,
    /// The nodes that rank before the win, best first. A best route visits its nodes in this order.
    settled: Buffer<Node>,
    /// For each node that was met, the rank of the best route to it so far.
    ranks: Buffer<Rank>,
}

impl BestRoutes {
    /// `None` if no route from `from` wins.
    pub fn search(
        graph: &mut StateGraph,
        from: Node,
        objective: Objective,
    ) -> Result<Option<Self>, StateLimit> {
        let mut settled = Buffer::new();
        let mut ranks = Buffer::filled(Rank::NEVER, graph.len());
        ranks[from.index()] = Rank::ZERO;
        let mut heap = BinaryHeap::from([Reverse((Rank::ZERO, from))]);
        while let Some(Reverse((rank, node))) = heap.pop() {
            if rank >= ranks[Node::WIN.index()] {
                return Ok(Some(Self { objective, settled, ranks }));
            }
            if rank > ranks[node.index()] {
                continue;
            }
            graph.expand(node)?;
            ranks.resize(graph.len(), Rank::NEVER);
            settled.push(node);
            for edge in graph.edges(node) {
                let known = &mut ranks[edge.to.index()];
                if *known > rank {
                    let through = rank + objective.rank(graph.figures(edge));
                    if through < *known {
                        *known = through;
                        heap.push(Reverse((through, edge.to)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The figures of a best route.
    pub fn figures(&self) -> Figures {
        self.objective.unrank(self.ranks[Node::WIN.index()])
    }

    /// Of the best routes, the one that comes first in the graph's order of moves.
    pub fn route(&self, graph: &StateGraph) -> Route {
        let mut leads_to_win = Buffer::filled(false, self.ranks.len());
        leads_to_win[Node::WIN.index()] = true;
        let first_best = |from: Node, leads_to_win: &[bool]| {
            graph
                .edges(from)
                .find(|&edge| leads_to_win[edge.to.index()] && self.is_best(graph, edge))
        };
        for &node in self.settled.iter().rev() {
            leads_to_win[node.index()] = first_best(node, &leads_to_win).is_some();
        }
        let first = self.settled.first().and_then(|&from| first_best(from, &leads_to_win));
        let path = std::iter::successors(first, |edge| first_best(edge.to, &leads_to_win));
        path.map(|edge| edge.action).collect()
    }

    /// Whether `edge` is the last turn of a best route to where it leads.
    fn is_best(&self, graph: &StateGraph, edge: Edge) -> bool {
        let through = self.ranks[edge.from.index()] + self.objective.rank(graph.figures(edge));
        through == self.ranks[edge.to.index()]
    }
}
