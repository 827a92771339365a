//! Every position of a level, and the figures that follow from them.

use std::collections::{BTreeMap, HashMap};

use pathfinding::num_traits::Zero;
use pathfinding::prelude::{bfs, bfs_reach, dijkstra_all};

use super::rules::{Model, Outcome, Position, Square, Turn};
use crate::Ranked;

/// Where a turn leads: to a position, by its number, or to a win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    Playing(usize),
    Won,
}

/// A turn that the player survives.
#[derive(Debug, Clone, Copy)]
struct Edge {
    letter: char,
    to: Node,
    ends_on: Square,
    figures: [u64; 3],
}

const START: Node = Node::Playing(0);

pub struct Analysis {
    model: Model,
    /// All that the player can reach alive, short of a win. The start comes first.
    pub positions: Vec<Position>,
    numbers: HashMap<Position, usize>,
    edges: Vec<Vec<Edge>>,
    steps_to_go: HashMap<Node, Ranked>,
}

impl Model {
    fn turns(&self, from: &Position) -> Vec<(char, Turn)> {
        let survived = |letter| match self.turn(from, letter) {
            Outcome::Survived(turn) => Some((letter, turn)),
            Outcome::NoMove | Outcome::Killed => None,
        };
        self.moves().chars().filter_map(survived).collect()
    }

    /// The fewest steps, by a breadth-first search that ends at the first win.
    pub fn steps(&self) -> Option<u64> {
        let onward = |(position, _): &(Position, bool)| {
            self.turns(position).into_iter().map(|(_, turn)| (turn.after, turn.won))
        };
        let path = bfs(&(self.start(), false), onward, |&(_, won)| won)?;
        Some(path.len() as u64 - 1)
    }

    /// `None` if the level has more than `most` positions.
    pub fn analyse(&self, most: usize) -> Option<Analysis> {
        let onward = |position: &Position| {
            let turns = self.turns(position).into_iter();
            turns.filter(|(_, turn)| !turn.won).map(|(_, turn)| turn.after)
        };
        let positions: Vec<Position> = bfs_reach(self.start(), onward).take(most + 1).collect();
        if positions.len() > most {
            return None;
        }
        let numbers: HashMap<Position, usize> = positions.iter().cloned().zip(0..).collect();
        let edge = |(letter, turn): (char, Turn)| Edge {
            letter,
            to: if turn.won { Node::Won } else { Node::Playing(numbers[&turn.after]) },
            ends_on: turn.after.player,
            figures: turn.figures,
        };
        let edges_of = |position| self.turns(position).into_iter().map(edge).collect();
        let edges: Vec<Vec<Edge>> = positions.iter().map(edges_of).collect();
        let steps_to_go = least_to_go(&edges, "shortest");
        Some(Analysis { model: self.clone(), positions, numbers, edges, steps_to_go })
    }
}

/// For each node from which a route wins, the least figures that do, in the objective's order.
fn least_to_go(edges: &[Vec<Edge>], objective: &str) -> HashMap<Node, Ranked> {
    let mut into: HashMap<Node, Vec<(Node, Ranked)>> = HashMap::new();
    for (from, edges) in edges.iter().enumerate() {
        for edge in edges {
            let turn = Ranked::by(objective, edge.figures);
            into.entry(edge.to).or_default().push((Node::Playing(from), turn));
        }
    }
    let paths = dijkstra_all(&Node::Won, |node| into.get(node).cloned().unwrap_or_default());
    let totals = paths.into_iter().map(|(node, (_, total))| (node, total));
    totals.chain([(Node::Won, Ranked::zero())]).collect()
}

impl Analysis {
    pub fn steps(&self) -> Option<u64> {
        self.steps_from(START)
    }

    /// The fewest steps that win from `position`.
    pub fn to_go(&self, position: &Position) -> Option<u64> {
        self.steps_from(Node::Playing(self.numbers[position]))
    }

    fn steps_from(&self, node: Node) -> Option<u64> {
        self.steps_to_go.get(&node).map(|ranked| ranked.0[0])
    }

    fn edges(&self, node: Node) -> &[Edge] {
        match node {
            Node::Playing(number) => &self.edges[number],
            Node::Won => &[],
        }
    }

    /// Of all the best routes from `position`, the one that comes first in the alphabet, with its
    /// steps, exposure and cost.
    pub fn best_from(&self, position: &Position, objective: &str) -> Option<(String, [u64; 3])> {
        let to_go = least_to_go(&self.edges, objective);
        let mut node = Node::Playing(self.numbers[position]);
        let mut route = String::new();
        let mut total = Ranked::zero();
        while node != Node::Won {
            let goal = *to_go.get(&node)?;
            let keeps_goal = |edge: &&Edge| {
                let turn = Ranked::by(objective, edge.figures);
                to_go.get(&edge.to).is_some_and(|&rest| turn + rest == goal)
            };
            let edge = self.edges(node).iter().find(keeps_goal).unwrap();
            route.push(edge.letter);
            total = total + Ranked(edge.figures);
            node = edge.to;
        }
        Some((route, total.0))
    }

    pub fn best(&self, objective: &str) -> Option<(String, [u64; 3])> {
        self.best_from(&self.positions[0], objective)
    }

    /// The share of the positions from which no route wins.
    pub fn doomed(&self) -> f64 {
        let doomed = self.positions.iter().filter(|position| self.to_go(position).is_none());
        doomed.count() as f64 / self.positions.len() as f64
    }

    /// The turns from `node` that leave one step fewer to go.
    fn shortest_turns(&self, node: Node) -> impl Iterator<Item = &Edge> {
        let is_shortest = move |edge: &&Edge| {
            self.steps_from(edge.to).is_some_and(|rest| Some(rest + 1) == self.steps_from(node))
        };
        self.edges(node).iter().filter(is_shortest)
    }

    /// How many strings of moves win in the fewest steps.
    pub fn best_routes(&self) -> u128 {
        let mut layer = BTreeMap::from([(START, 1)]);
        for _ in 0..self.steps().unwrap_or(0) {
            let mut next = BTreeMap::new();
            for (node, routes) in layer {
                for edge in self.shortest_turns(node) {
                    *next.entry(edge.to).or_insert(0) += routes;
                }
            }
            layer = next;
        }
        layer.get(&Node::Won).copied().unwrap_or(0)
    }

    /// -log2 of the chance that a naive walker wins in the fewest steps, not rounded.
    pub fn surprise(&self) -> Option<f64> {
        let mut chances =
            BTreeMap::from([(Walker { at: START, came_from: None, last: None }, 1.0)]);
        let mut bits = 0.0;
        for _ in 0..self.steps()? {
            let mut next = BTreeMap::new();
            for (walker, chance) in chances {
                let all: f64 = self.edges(walker.at).iter().map(|e| self.weight(walker, e)).sum();
                for edge in self.shortest_turns(walker.at) {
                    let moved =
                        Walker { at: edge.to, came_from: Some(walker.at), last: Some(edge.letter) };
                    *next.entry(moved).or_insert(0.0) += chance * self.weight(walker, edge) / all;
                }
            }
            // The chances are kept as shares of those still on course, so that none underflows.
            let on_course: f64 = next.values().sum();
            bits -= on_course.log2();
            chances =
                next.into_iter().map(|(walker, chance)| (walker, chance / on_course)).collect();
        }
        Some(bits)
    }

    /// 0 for a turn that is none of the walker's options.
    fn weight(&self, walker: Walker, edge: &Edge) -> f64 {
        let Node::Playing(number) = walker.at else { return 0.0 };
        if edge.to == walker.at || Some(edge.to) == walker.came_from {
            return 0.0;
        }
        let before = &self.positions[number];
        let goals = self.model.goals(before);
        let distance = |(x, y): Square| {
            goals.iter().map(|&(goal_x, goal_y)| x.abs_diff(goal_x) + y.abs_diff(goal_y)).min()
        };
        let nearer = if distance(edge.ends_on) < distance(before.player) { 3.0 } else { 1.0 };
        let repeats = if walker.last == Some(edge.letter) { 7.0 } else { 1.0 };
        nearer * repeats
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Walker {
    at: Node,
    came_from: Option<Node>,
    last: Option<char>,
}
