//! A level's states, and the turns that lead from one to another.

use std::borrow::Cow;
use std::fmt;

use super::state_set::{Node, StateSet};
use crate::buffer::{Buffer, buffered};
use crate::level::{Figures, Level, Mechanic, Move, Player, Tile, Turn};
use crate::words::grouped;

/// A search met more than [`StateLimit::STATES`] states, and gave up. The level may or may not be
/// solvable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StateLimit;

impl StateLimit {
    /// The most states that a search holds. One with very long slides or very many patrols counts as
    /// several, so that a refusal is always quick.
    pub const STATES: usize = 2_000_000;

    /// The work that counts as one state, in looks at a square or at a patrol.
    const WORK_OF_A_STATE: usize = 256;
}

impl fmt::Display for StateLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the search reached its limit of {} states; use fewer movers, keys or locks, or a \
             smaller grid",
            grouped(Self::STATES as u64)
        )
    }
}

impl std::error::Error for StateLimit {}

/// A turn that the player survives.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub to: Node,
    pub action: Move,
    is_exposed: bool,
    cost: u32,
}

impl Edge {
    #[inline]
    pub fn figures(self) -> Figures {
        Figures { steps: 1, exposure: self.is_exposed.into(), cost: self.cost.into() }
    }
}

/// Where a node's edges begin and end.
#[derive(Debug, Clone, Copy)]
struct Span(u32, u32);

buffered!(Edge, Option<Span>);

/// The part of a level's states that has been explored.
#[derive(Debug, Clone)]
pub struct StateGraph<'a> {
    level: Cow<'a, Level>,
    /// The order in which moves are tried, and so in which states are numbered and ties are settled.
    moves: [Move; Move::ALL.len()],
    most_states: usize,
    /// Whether anything can be stood beside.
    has_dangers: bool,
    states: StateSet,
    edges: Buffer<Edge>,
    /// For each node, where its edges are. `None` until it is expanded.
    spans: Buffer<Option<Span>>,
    work: usize,
}

impl<'a> StateGraph<'a> {
    /// One that is the same for every orientation of `level`.
    pub fn new(level: Cow<'a, Level>) -> Self {
        Self { moves: level.move_order(), ..Self::as_drawn(level, StateLimit::STATES) }
    }

    /// One that tries moves in the order of their letters, and has a lower limit.
    pub fn as_drawn(level: Cow<'a, Level>, most_states: usize) -> Self {
        let states = StateSet::new(&level);
        let spans = Buffer::filled(Some(Span(0, 0)), 1);
        let has_dangers = level.has_movers() || level.count(Tile::is_hazard) > 0;
        Self {
            level,
            moves: Move::ALL,
            most_states,
            has_dangers,
            states,
            edges: Buffer::new(),
            spans,
            work: 0,
        }
    }

    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How many nodes there are, the win included.
    #[inline]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Every node but the win.
    pub fn states(&self) -> impl Iterator<Item = Node> + Clone + use<> {
        (1..self.len()).map(Node::at)
    }

    /// The state of any node but the win.
    #[inline]
    pub fn player(&self, node: Node) -> Player {
        self.states.get(node)
    }

    /// The node of `player`, which is added if it is new.
    #[inline(always)]
    pub fn node(&mut self, player: &Player) -> Node {
        if self.level.is_won(*player) {
            return Node::WIN;
        }
        let node = self.states.insert(player);
        if node.index() == self.spans.len() {
            self.spans.push(None);
        }
        node
    }

    pub fn start(&mut self) -> Node {
        self.node(&self.level.player())
    }

    /// The turns from `node`, if it is expanded.
    #[inline]
    pub fn edges(&self, node: Node) -> &[Edge] {
        self.spans[node.index()]
            .map_or(&[], |Span(first, end)| &self.edges[first as usize..end as usize])
    }

    /// Tries every move from `node`, unless that was done before.
    pub fn expand(&mut self, node: Node) -> Result<(), StateLimit> {
        if self.spans[node.index()].is_some() {
            return Ok(());
        }
        if self.states.len().max(self.work / StateLimit::WORK_OF_A_STATE) > self.most_states {
            return Err(StateLimit);
        }
        let player = self.player(node);
        let first = self.edges.len() as u32;
        let looks = 1 + self.level.pieces().map_or(0, |pieces| pieces.patrols.count());
        for action in self.moves.into_iter().take(self.level.moves().len()) {
            let turn = self.level.watch_turn(player, action, |_| self.work += looks);
            if let Ok(Turn { player: next, cost, killer: None }) = turn {
                let is_exposed = self.has_dangers && self.level.is_exposed(next);
                let to = self.node(&next);
                self.edges.push(Edge { to, action, is_exposed, cost });
            }
        }
        self.spans[node.index()] = Some(Span(first, self.edges.len() as u32));
        Ok(())
    }

    /// Expands every node from `first` on, and all that those lead to.
    pub fn expand_from(&mut self, first: Node) -> Result<(), StateLimit> {
        let mut next = first.index();
        while next < self.len() {
            self.expand(Node::at(next))?;
            next += 1;
        }
        Ok(())
    }

    /// For each square, whether the player stands on it or enters it in a turn that they survive.
    pub fn squares_entered(&self) -> Buffer<bool> {
        let size = self.level.size();
        let has_slides = self.level.mechanics().has(Mechanic::Ice);
        let mut entered = Buffer::filled(false, size.squares());
        for node in self.states() {
            let player = self.player(node);
            let mut mark = |moment: Player| entered[size.index(moment.pos())] = true;
            mark(player);
            for edge in self.edges(node).iter().filter(|edge| has_slides || edge.to == Node::WIN) {
                let _ = self.level.watch_turn(player, edge.action, &mut mark);
            }
        }
        entered
    }
}
