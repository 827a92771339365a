//! Changing a maze on its lattice, so that it stays one connected maze.

use super::edit::{DARTS, Edit};
use crate::generate::board::Board;
use crate::generate::maze::{self, Lattice, Passage};
use crate::generate::settings::{Bounds, Symmetry};
use crate::generate::step_map::{Queue, StepMap};
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

impl Edit<'_> {
    /// Opens a passage, and shuts another on the loop that this makes.
    pub(super) fn swap_passages(&mut self) -> Option<()> {
        let opened = self.any_passage(|edit, passage| !passage.is_open(&edit.board))?;
        let [from, to] = opened.ends();
        if self.board.is_wall(from) || self.board.is_wall(to) {
            return None;
        }
        let flood = StepMap::between(&self.board, from, to, TileSet::WALLS);
        let length = flood.steps(to)? as usize;
        let way = std::iter::successors(Some(to), |&square| flood.nearer(square).next());
        let mut passages =
            way.skip(self.rng.below(length)).filter_map(|at| self.plan.lattice.passage_at(at));
        let shut = passages.find(|&passage| self.can_shut(passage))?;

        let before = if self.is_intricate() { Some(self.shape()) } else { None };
        if !opened.dig(&mut self.board) {
            return None;
        }
        self.shut(shut);
        if before.is_some_and(|before| before != self.shape()) {
            return None;
        }
        Some(())
    }

    /// Opens a dead end or shuts a loop, within what the recipe's range of braid comes to.
    pub(super) fn add_or_remove_loop(&mut self) -> Option<()> {
        let (allowed, lattice) = (self.passages_allowed(), &self.plan.lattice);
        if self.rng.chance(1, 2) {
            let opened = self.any_passage(|Self { board, .. }, passage| {
                !passage.is_open(board) && passage.ends().iter().any(|&end| board.exits(end) == 1)
            })?;
            if !opened.dig(&mut self.board) || open_passages(lattice, &self.board) > allowed.high {
                return None;
            }
        } else {
            let shut = self.any_passage(Self::can_shut)?;
            let pieces = if self.plan.canvas.has_template { self.pieces() } else { 1 };
            self.shut(shut);
            if open_passages(lattice, &self.board) < allowed.low || self.pieces() != pieces {
                return None;
            }
        }
        Some(())
    }

    fn any_passage(&mut self, wanted: impl Fn(&Self, Passage) -> bool) -> Option<Passage> {
        (0..DARTS)
            .find_map(|_| self.plan.lattice.random_passage(self.rng).filter(|&p| wanted(self, p)))
    }

    fn can_shut(&self, passage: Passage) -> bool {
        passage.squares().all(|square| self.is_bare_all_round(square))
    }

    fn shut(&mut self, passage: Passage) {
        for square in passage.squares() {
            self.board.paint(square, Tile::Wall);
        }
    }

    /// Whether a swap changes more than its two passages, or may meet squares off the lattice.
    fn is_intricate(&self) -> bool {
        self.plan.canvas.has_template || self.plan.canvas.symmetry != Symmetry::None
    }

    /// The pieces, and the pairs of neighbours less the squares, which together fix the loops.
    fn shape(&self) -> (usize, isize) {
        let (board, stride) = (&self.board, self.board.canvas.stride);
        let open = |square| isize::from(!board.is_wall(square));
        let floor = (0..board.tiles.len()).filter(|&square| !board.is_wall(square));
        (self.pieces(), floor.map(|square| open(square + 1) + open(square + stride) - 1).sum())
    }

    fn pieces(&self) -> usize {
        Queue::pieces(&self.board, TileSet::WALLS).count()
    }

    /// From the fewest open passages in some mazes of the least braid, to the most in some of the
    /// greatest. A level does not record how many dead ends it was braided from.
    fn passages_allowed(&self) -> Bounds {
        let (plan, algorithm) = (self.plan, self.layout.algorithm);
        let samples = 0..((1 << 16) / plan.canvas.size.squares() as u64).clamp(1, 16);
        let sampled = |braid| {
            samples.clone().map(move |sample| {
                let rng = &mut Rng::new(0, sample);
                let mut board = maze::lay(&plan.canvas, &plan.lattice, algorithm, rng);
                maze::braid(&mut board, &plan.lattice, braid, rng);
                open_passages(&plan.lattice, &board)
            })
        };
        *self.layout.passages.get_or_init(|| {
            let low = sampled(plan.braid.low).min().unwrap_or(0);
            Bounds { low, high: sampled(plan.braid.high).fold(low, usize::max) }
        })
    }
}

fn open_passages(lattice: &Lattice, board: &Board) -> usize {
    let mut open = 0;
    lattice.each_passage(|passage| open += usize::from(passage.is_open(board)));
    open
}
