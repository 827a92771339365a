//! What is learnt by going backwards from the win: which states are doomed, and how far the rest
//! have to go.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, StateGraph, StateLimit};
use super::state_set::Node;
use crate::buffer::Buffer;
use crate::level::{Level, Move, Player};
use crate::solve::objective::Objective;

/// For each node, the nodes from which a turn leads to it.
struct Predecessors {
    /// Where each node's list ends, and the next begins.
    ends: Buffer<u32>,
    nodes: Buffer<Node>,
}

impl Predecessors {
    /// By the edges of `sources`.
    fn new(graph: &StateGraph, sources: impl Iterator<Item = Node> + Clone) -> Self {
        let mut ends = Buffer::filled(0, graph.len());
        for edge in sources.clone().flat_map(|node| graph.edges(node)) {
            ends[edge.to.index()] += 1;
        }
        // Each list is empty at first, and its end moves up as it is filled.
        let mut total = 0;
        for end in ends.iter_mut() {
            total += std::mem::replace(end, total);
        }
        let mut nodes = Buffer::filled(Node::WIN, total as usize);
        for node in sources {
            for edge in graph.edges(node) {
                nodes[ends[edge.to.index()] as usize] = node;
                ends[edge.to.index()] += 1;
            }
        }
        Self { ends, nodes }
    }

    #[inline]
    fn of(&self, node: Node) -> &[Node] {
        let first = node.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.nodes[first as usize..self.ends[node.index()] as usize]
    }
}

/// The states that a player can reach alive, short of a win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Census {
    pub states: u64,
    /// Those from which no route wins.
    pub doomed: u64,
}

impl Census {
    /// For a graph that has grown from the level's start alone.
    pub fn of(graph: &mut StateGraph) -> Result<Self, StateLimit> {
        let start = graph.start();
        graph.expand_from(start)?;
        let predecessors = Predecessors::new(graph, graph.states());
        let mut is_doomed = Buffer::filled(true, graph.len());
        let mut pending = Buffer::filled(Node::WIN, 1);
        let states = graph.len() as u64 - 1;
        let mut doomed = states;
        while let Some(node) = pending.pop() {
            for &before in predecessors.of(node) {
                if std::mem::take(&mut is_doomed[before.index()]) {
                    doomed -= 1;
                    pending.push(before);
                }
            }
        }
        Ok(Self { states, doomed })
    }

    /// The doomed share, to the nearest thousandth.
    pub fn doomed_thousandths(self) -> u64 {
        (1_000 * self.doomed + self.states / 2) / self.states
    }
}

const NO_ROUTE: u64 = u64::MAX;

/// The [length](Objective::length) still to go from any state.
#[derive(Debug, Clone)]
pub struct StateGuide {
    graph: StateGraph<'static>,
    objective: Objective,
    /// By node. The nodes that have one lead only to each other, so theirs never changes.
    lengths: Vec<u64>,
}

impl StateGuide {
    pub fn new(level: Level, objective: Objective) -> Self {
        Self { graph: StateGraph::new(Cow::Owned(level)), objective, lengths: vec![0] }
    }

    pub fn level(&self) -> &Level {
        self.graph.level()
    }

    pub fn length(&mut self, player: Player) -> Result<Option<u64>, StateLimit> {
        let node = self.settled(player)?;
        Ok(Some(self.lengths[node.index()]).filter(|&length| length != NO_ROUTE))
    }

    pub fn best_moves(&mut self, player: Player) -> Result<[bool; Move::ALL.len()], StateLimit> {
        let node = self.settled(player)?;
        let length = self.lengths[node.index()];
        let mut best = [false; Move::ALL.len()];
        for edge in self.graph.edges(node) {
            best[edge.action as usize] = length != NO_ROUTE && self.length_through(edge) == length;
        }
        Ok(best)
    }

    /// The node of `player`, once it has its length.
    fn settled(&mut self, player: Player) -> Result<Node, StateLimit> {
        let node = self.graph.node(&player);
        if node.index() >= self.lengths.len() {
            self.graph.expand_from(Node::at(self.lengths.len()))?;
            self.settle_new_nodes();
        }
        Ok(node)
    }

    /// Dijkstra's search, backwards from the nodes that have their lengths.
    fn settle_new_nodes(&mut self) {
        let new = (self.lengths.len()..self.graph.len()).map(Node::at);
        let predecessors = Predecessors::new(&self.graph, new.clone());
        self.lengths.resize(self.graph.len(), NO_ROUTE);
        let mut heap = BinaryHeap::new();
        let improve = |guide: &mut Self, node: Node| {
            let through = guide.graph.edges(node).iter().map(|edge| guide.length_through(edge));
            let least = through.min().filter(|&least| least < guide.lengths[node.index()])?;
            guide.lengths[node.index()] = least;
            Some(Reverse((least, node)))
        };
        heap.extend(new.filter_map(|node| improve(self, node)));
        while let Some(Reverse((length, node))) = heap.pop() {
            if length == self.lengths[node.index()] {
                heap.extend(
                    predecessors.of(node).iter().filter_map(|&before| improve(self, before)),
                );
            }
        }
    }

    #[inline]
    fn length_through(&self, edge: &Edge) -> u64 {
        self.lengths[edge.to.index()].saturating_add(self.objective.length(edge.figures()))
    }
}
