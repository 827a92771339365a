//! What is learnt by going backwards from the win: which states are doomed, and how far the rest
//! have to go.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, StateGraph, StateLimit};
use super::state_set::Node;
use crate::buffer::{BranchlessVec, Buffer};
use crate::level::{Level, Move, Player};
use crate::solve::objective::Objective;

const MOVES: usize = Move::ALL.len();

/// For each node, a linked list of the turns that lead to it. A turn is numbered by its node and its
/// place among that one's successors, and as the win has no turns, 0 ends a list.
struct Predecessors {
    heads: Buffer<u32>,
    /// For each turn from the `first` on, the next in its list.
    links: Buffer<u32>,
    first: usize,
}

impl Predecessors {
    /// By the turns of the nodes from `first` on.
    fn new(graph: &StateGraph, first: Node) -> Self {
        let mut heads = Buffer::filled(0, graph.len());
        let mut links = Buffer::filled(0, (graph.len() - first.index()) * MOVES);
        for (node, links) in (first.index()..).zip(links.as_chunks_mut::<MOVES>().0) {
            // A move that fails leads back to its node. It is listed like any other, and then dropped.
            let own = heads[node];
            for (place, to) in graph.successors(Node::at(node)).into_iter().enumerate() {
                links[place] =
                    std::mem::replace(&mut heads[to.index()], (node * MOVES + place) as u32);
            }
            heads[node] = own;
        }
        Self { heads, links, first: first.index() * MOVES }
    }

    /// The node and the place of each turn that leads to `node`.
    #[inline]
    fn of(&self, node: Node) -> impl Iterator<Item = (Node, usize)> {
        let listed = |turn: u32| (turn != 0).then_some(turn as usize);
        let next = move |&turn: &usize| listed(self.links[turn - self.first]);
        let turns = std::iter::successors(listed(self.heads[node.index()]), next);
        turns.map(|turn| (Node::at(turn / MOVES), turn % MOVES))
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
        graph.expand_all()?;
        let predecessors = Predecessors::new(graph, start);
        let mut is_doomed = Buffer::filled(true, graph.len());
        let mut pending = BranchlessVec::new(graph.len());
        pending.push_if(true, Node::WIN.index());
        let states = graph.len() as u64 - 1;
        let mut doomed = states + 1;
        while let Some(node) = pending.pop() {
            doomed -= 1;
            for (before, _) in predecessors.of(Node::at(node)) {
                pending.push_if(std::mem::take(&mut is_doomed[before.index()]), before.index());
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
            self.graph.expand_all()?;
            self.settle_new_nodes();
        }
        Ok(node)
    }

    /// Dijkstra's search, backwards from the nodes that have their lengths.
    fn settle_new_nodes(&mut self) {
        let first = self.lengths.len();
        let predecessors = Predecessors::new(&self.graph, Node::at(first));
        self.lengths.resize(self.graph.len(), NO_ROUTE);
        let mut heap = BinaryHeap::new();
        for node in (first..self.graph.len()).map(Node::at) {
            let into_known = self.graph.edges(node).filter(|edge| edge.to.index() < first);
            heap.extend(into_known.filter_map(|edge| self.improve(edge)));
        }
        while let Some(Reverse((length, node))) = heap.pop() {
            if length == self.lengths[node.index()] {
                for (before, place) in predecessors.of(node) {
                    heap.extend(self.improve(self.graph.edge(before, place)));
                }
            }
        }
    }

    /// Takes `edge` if it is the best way on so far, and then gives its node for the heap.
    fn improve(&mut self, edge: Edge) -> Option<Reverse<(u64, Node)>> {
        let known = self.lengths[edge.from.index()];
        if known <= self.lengths[edge.to.index()] {
            return None;
        }
        let length = Some(self.length_through(edge)).filter(|&length| length < known)?;
        self.lengths[edge.from.index()] = length;
        Some(Reverse((length, edge.from)))
    }

    #[inline]
    fn length_through(&self, edge: Edge) -> u64 {
        let turn = match self.objective {
            Objective::Shortest => 1,
            objective => objective.length(self.graph.figures(edge)),
        };
        self.lengths[edge.to.index()].saturating_add(turn)
    }
}
