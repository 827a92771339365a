//! The shut passages of a maze that would shorten the way between two things.

use arrayvec::ArrayVec;

use crate::buffer::{Buffer, Pile};
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::maze::{Lattice, Passage};
use crate::generate::step_map::StepMap;
use crate::level::{Level, TileSet};

/// It holds for as long as no way between cells changes.
pub(super) struct ShortCuts<'a> {
    blocked: TileSet,
    /// The passages between free cells that may be shut.
    passages: Buffer<Passage>,
    /// From each stop that has been asked about.
    floods: ArrayVec<(Square, StepMap<'a>), { Level::MAX_KEYS + 2 }>,
}

impl<'a> ShortCuts<'a> {
    pub fn new(
        board: &Board,
        lattice: &Lattice,
        blocked: TileSet,
        known: Option<(Square, StepMap<'a>)>,
    ) -> Self {
        let (is_free, passes) = (board.free_squares(), blocked.passes(&board.tiles));
        let mut passages = Pile::new(lattice.most_passages());
        lattice.each_passage(|passage| {
            let [a, b] = passage.ends();
            let may_be_shut = (passage.moves() > 2) | !passes[a.midpoint(b)];
            passages.push_if(may_be_shut & is_free[a] & is_free[b], passage);
        });
        Self { blocked, passages: passages.into_buffer(), floods: known.into_iter().collect() }
    }

    /// `None` if the leg has no way as it is.
    pub fn of_leg(
        &mut self,
        board: &Board<'a>,
        (from, to): (Square, Square),
    ) -> Option<Buffer<Passage>> {
        let (out, back) = (self.flood(board, from), self.flood(board, to));
        let (out, back) = (&self.floods[out].1, &self.floods[back].1);
        let length = u64::from(out.steps_onto(to)?);
        let through = |a, b| out.steps_or_many(a) + back.steps_or_many(b);
        Some(Pile::keep(&self.passages, |passage| {
            let [a, b] = passage.ends();
            through(a, b).min(through(b, a)) + (passage.moves() as u64) < length
        }))
    }

    /// Where the flood from `stop` stands in `floods`.
    fn flood(&mut self, board: &Board<'a>, stop: Square) -> usize {
        self.floods.iter().position(|&(source, _)| source == stop).unwrap_or_else(|| {
            self.floods.push((stop, StepMap::new(board, stop, self.blocked)));
            self.floods.len() - 1
        })
    }
}
