//! The key orders of a level with few gate squares, whichever of them are floor or wall, from one round
//! of floods.
//!
//! With every gate shut, the floods give the steps between all *nodes*: the stops, and then the gates.
//! To open a gate is then to let each path go by way of its node, as in Floyd and Warshall's algorithm.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::Problem;
use super::distances::{LANES, Legs, Length};
use super::held_karp::{OrderTable, Stage};
use super::problem::KeySet;
use crate::buffer::Buffer;
use crate::grid::Pos;
use crate::level::{Colours, Level, TileSet};

/// Each one doubles the tables. A generator sets no more.
const MOST_GATES: usize = 5;
/// The lengths of a row that are worked on together. Most graphs have no more nodes.
const CHUNK: usize = 2 * LANES;

/// Bit `i` stands for the gate at place `i` in reading order.
pub(super) type GateSet = u8;

pub(super) type Nodes = ArrayVec<Pos, { Level::MAX_KEYS + 2 + MOST_GATES }>;

/// `None` if the level has no gates, or too many.
pub(super) fn nodes(problem: &Problem) -> Option<Nodes> {
    let gates = || problem.level.find(TileSet::GATES);
    let is_few = problem.shut() != Colours::NONE && gates().nth(MOST_GATES).is_none();
    is_few.then(|| problem.stops().iter().copied().chain(gates()).collect())
}

pub(super) struct GateGraph<L: Length> {
    keys: usize,
    /// For each set of open gates, a table of [`Legs`], and a bit for each stop that can be reached.
    tables: Buffer<L>,
    in_reach: [KeySet; 1 << MOST_GATES],
    /// For each set of keys, the gates that they open.
    opened: Buffer<GateSet>,
}

impl<L: Length> GateGraph<L> {
    /// For winning a level from its start. `link` sets the steps between the `nodes` that cross no gate.
    #[inline]
    pub fn new(problem: &Problem, nodes: &[Pos], link: impl FnOnce(Legs<L>)) -> Self {
        let (level, keys) = (problem.level, problem.keys().len());
        let gates = &nodes[problem.stops().len()..];
        let width = nodes.len().next_multiple_of(CHUNK);
        let size = width * nodes.len();
        let mut lengths = Buffer::filled(L::INFINITE, size);
        link(Legs { lengths: &mut lengths, width });
        for gate in problem.stops().len()..nodes.len() {
            let first = lengths.len();
            lengths.extend_from_within(..);
            for matrix in lengths[first..].chunks_exact_mut(size) {
                open(matrix.as_chunks_mut().0, width / CHUNK, gate);
            }
        }

        let (mut tables, mut in_reach) = (Buffer::new(), [0; 1 << MOST_GATES]);
        for (matrix, in_reach) in lengths.chunks_exact(size).zip(&mut in_reach) {
            for stop in (0..keys).chain([keys + 1]) {
                // What fills the last chunk of a row is never read.
                let row = &matrix[stop * width..].as_chunks::<LANES>().0[..=keys / LANES];
                row.iter().for_each(|&chunk| tables.extend(chunk));
                *in_reach |= KeySet::from(matrix[stop * width + keys] != L::INFINITE) << stop;
            }
        }

        let mut opened = Buffer::filled(0, 1 << keys);
        for (key, &pos) in problem.keys().iter().enumerate() {
            let colour = level.tile(pos).key_colour();
            let is_opened = |&gate: &Pos| level.tile(gate).gate_colour() == colour;
            let own = gates.iter().rfold(0, |set, gate| set << 1 | GateSet::from(is_opened(gate)));
            let (without, with) = opened.split_at_mut(1 << key);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | own);
        }
        Self { keys, tables, in_reach, opened }
    }

    /// With floor in the place of some gates and walls in that of others, if the level can then be won.
    pub fn orders(&self, floors: GateSet, walls: GateSet) -> Option<OrderTable<L>> {
        let table = |held: KeySet| (self.opened[held as usize] | floors) & !walls;
        let in_reach = |table: GateSet| self.in_reach[usize::from(table) % self.in_reach.len()];
        let all = (1 << self.keys) - 1;
        // To take every key in reach is never a mistake.
        let held = (0..=MOST_GATES).fold(0, |held, _| in_reach(table(held)) & all);
        if held != all || in_reach(table(all)) >> (self.keys + 1) == 0 {
            return None;
        }
        let stage = |held| {
            let stage = Stage { table: table(held), ..Stage::default() };
            select_unpredictable(held & !in_reach(stage.table) == 0, Some(stage), None)
        };
        Some(OrderTable::of_tables(
            self.keys,
            self.tables.clone(),
            (0..all + 1).map(stage).collect(),
        ))
    }
}

/// Lets each path of a `matrix`, whose rows have so many `chunks`, go by way of `node`.
#[inline(never)]
fn open<L: Length>(matrix: &mut [[L; CHUNK]], chunks: usize, node: usize) {
    for chunk in 0..chunks {
        let into_node = matrix[node * chunks + chunk];
        for row in matrix.chunks_exact_mut(chunks) {
            let onward = row[node / CHUNK][node % CHUNK];
            L::shorten(&mut row[chunk], &into_node, onward);
        }
    }
}
