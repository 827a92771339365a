//! A level's states, and the turns that lead from one to another.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::layout::Layout;
use super::move_table::MoveTable;
use super::mover_tables::Next;
use super::state_set::{Node, StateSet};
use crate::buffer::{Buffer, buffered};
use crate::grid::Pos;
use crate::level::{Figures, Level, Mechanic, Move, Player, Turn};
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

    /// Whether no state of `level` counts as several. The fast paths count only states.
    pub(super) fn counts_states_once(level: &Level) -> bool {
        let size = level.size();
        let across = usize::from(size.width() + size.height());
        let squares = if level.mechanics().has(Mechanic::Ice) { across } else { Move::ALL.len() };
        (squares + 2 * Move::ALL.len()) * looks_at_a_moment(level) <= Self::WORK_OF_A_STATE
    }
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

fn looks_at_a_moment(level: &Level) -> usize {
    1 + level.pieces().map_or(0, |pieces| pieces.patrols.count())
}

/// A turn that the player survives, and that changes the state.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub from: Node,
    pub action: Move,
    pub to: Node,
}

/// Where each move leads from a node: back to that node, if it cannot be made or survived.
pub type Successors = [Node; Move::ALL.len()];

buffered!(Edge, Option<Edge>, Successors);

/// The part of a level's states that has been explored.
#[derive(Debug, Clone)]
pub struct StateGraph<'a> {
    level: Cow<'a, Level>,
    /// The order in which moves are tried, and so in which states are numbered and ties are settled.
    moves: [Move; Move::ALL.len()],
    pub(super) most_states: usize,
    table: Option<MoveTable>,
    /// Room for what the table says of one batch.
    turns: Buffer<Next>,
    states: StateSet,
    /// By node, in the order of `moves`. Those of a node that is not expanded lead nowhere.
    successors: Buffer<Successors>,
    /// All nodes before this one are expanded.
    frontier: usize,
    work: usize,
}

impl<'a> StateGraph<'a> {
    /// The nodes that are expanded together, which keeps their turns in the cache.
    const BATCH: usize = 64;

    /// One that is the same for every orientation of `level`.
    pub fn new(level: Cow<'a, Level>) -> Self {
        let moves = level.move_order();
        Self::with_moves(level, moves, StateLimit::STATES)
    }

    /// One that tries moves in the order of their letters, and has a limit of its own.
    pub fn as_drawn(level: Cow<'a, Level>, most_states: usize) -> Self {
        Self::with_moves(level, Move::ALL, most_states)
    }

    fn with_moves(
        level: Cow<'a, Level>,
        moves: [Move; Move::ALL.len()],
        most_states: usize,
    ) -> Self {
        let layout = Layout::of(&level);
        let is_light = StateLimit::counts_states_once(&level);
        Self {
            table: if is_light { MoveTable::of(&level, &layout, moves) } else { None },
            level,
            moves,
            most_states,
            states: StateSet::new(layout),
            successors: Buffer::new(),
            turns: Buffer::new(),
            frontier: 1,
            work: 0,
        }
    }

    /// The same graph, with every turn left to [`Level::turn`].
    #[cfg(test)]
    pub(super) fn without_table(self) -> Self {
        Self { table: None, ..self }
    }

    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How many nodes there are, the win included.
    #[inline]
    pub fn len(&self) -> usize {
        self.states.len() + 1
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

    /// The player's square in that state.
    #[inline]
    pub fn pos(&self, node: Node) -> Pos {
        self.states.pos(node)
    }

    /// The node of `player`, which is added if it is new.
    #[inline(always)]
    pub fn node(&mut self, player: &Player) -> Node {
        if self.level.is_won(*player) { Node::WIN } else { self.states.insert(player) }
    }

    pub fn start(&mut self) -> Node {
        self.node(&self.level.player())
    }

    /// Those of `node`, which lead nowhere unless it is expanded.
    #[inline]
    pub fn successors(&self, node: Node) -> Successors {
        self.successors.get(node.index()).copied().unwrap_or([node; Move::ALL.len()])
    }

    /// The turn that leads to the successor at `place`.
    #[inline]
    pub fn edge(&self, from: Node, place: usize) -> Edge {
        Edge { from, action: self.moves[place], to: self.successors(from)[place] }
    }

    /// The turns from a node, if it is expanded.
    #[inline]
    pub fn edges(&self, from: Node) -> impl Iterator<Item = Edge> + use<> {
        let turns = self.moves.into_iter().zip(self.successors(from));
        turns.filter(move |&(_, to)| to != from).map(move |(action, to)| Edge { from, action, to })
    }

    /// Plays the turn again. Few searches need more of it than where it leads.
    pub fn figures(&self, edge: Edge) -> Figures {
        let Ok(Turn { player, cost, .. }) = self.level.turn(self.player(edge.from), edge.action)
        else {
            return Figures::default();
        };
        Figures { steps: 1, exposure: self.level.is_exposed(player).into(), cost: cost.into() }
    }

    /// The square on which a turn ends.
    #[inline]
    pub fn end(&self, edge: Edge) -> Pos {
        if edge.to != Node::WIN {
            return self.pos(edge.to);
        }
        let player = self.player(edge.from);
        self.level.step(player, edge.action).unwrap_or(player).pos()
    }

    fn check_limit(&self) -> Result<(), StateLimit> {
        let states = self.states.len().max(self.work / StateLimit::WORK_OF_A_STATE);
        if states > self.most_states { Err(StateLimit) } else { Ok(()) }
    }

    /// Tries every move from `node`.
    pub fn expand(&mut self, node: Node) -> Result<(), StateLimit> {
        self.expand_range(node.index()..node.index() + 1).map(drop)
    }

    /// Expands every node, and all that those lead to.
    pub fn expand_all(&mut self) -> Result<(), StateLimit> {
        while self.frontier < self.len() {
            self.expand_range(self.frontier..self.len())?;
        }
        Ok(())
    }

    /// Expands the nodes with these numbers in order, and returns whether a move from one wins.
    pub(super) fn expand_range(&mut self, nodes: Range<usize>) -> Result<bool, StateLimit> {
        let unlisted = (self.successors.len()..nodes.end).map(|at| [Node::at(at); Move::ALL.len()]);
        self.successors.extend(unlisted);
        let (mut wins, mut first) = (false, nodes.start);
        while first < nodes.end {
            self.check_limit()?;
            let batch = first..nodes.end.min(first + Self::BATCH);
            first = batch.end;
            wins |= if self.table.is_some() { self.look_up(batch) } else { self.play(batch) };
        }
        self.check_limit()?;
        if nodes.contains(&self.frontier) {
            self.frontier = nodes.end;
        }
        Ok(wins)
    }

    /// Expands by [`Level::turn`] alone.
    fn play(&mut self, nodes: Range<usize>) -> bool {
        let looks = looks_at_a_moment(&self.level);
        for node in nodes.clone() {
            let player = self.player(Node::at(node));
            for (place, action) in self.moves.into_iter().enumerate() {
                let turn = self.level.watch_turn(player, action, |_| self.work += looks);
                if let Ok(Turn { player, killer: None, .. }) = turn {
                    self.successors[node][place] = self.node(&player);
                }
            }
        }
        self.successors[nodes].as_flattened().contains(&Node::WIN)
    }

    /// Expands by the table.
    fn look_up(&mut self, nodes: Range<usize>) -> bool {
        let Self { level, moves, states, table: Some(table), turns, .. } = self else {
            return false;
        };
        let (layout, words) = (states.layout(), states.packed(nodes.clone()));
        let mut wins = Buffer::new();
        if turns.len() < words.len() {
            turns.resize(words.len(), Next::default());
        }
        table.turns(level, words, turns, |at, place| {
            match level.step(layout.unpack(&words[at..=at]), moves[place]) {
                Ok(next) if !level.is_won(next) => return layout.word(&next),
                Ok(_) => wins.push([at, place]),
                Err(_) => {}
            }
            words[at]
        });
        let successors = &mut self.successors[nodes];
        states.insert_words(&turns[..successors.len()], successors);
        for &[at, place] in &wins {
            successors[at][place] = Node::WIN;
        }
        !wins.is_empty()
    }

    /// For each square, whether the player stands on it or enters it in a turn that they survive.
    pub fn squares_entered(&self) -> Buffer<bool> {
        let size = self.level.size();
        let has_slides = self.level.mechanics().has(Mechanic::Ice);
        let mut entered = Buffer::filled(false, size.squares());
        for node in self.states() {
            let from = self.pos(node);
            entered[size.index(from)] = true;
            if !has_slides && !self.successors(node).contains(&Node::WIN) {
                continue;
            }
            for edge in self.edges(node) {
                let (mut pos, end) = (from, self.end(edge));
                while let Some(direction) = edge.action.direction().filter(|_| pos != end) {
                    pos = pos.moved(direction);
                    entered[size.index(pos)] = true;
                }
            }
        }
        entered
    }
}
