//! Gates, each on a square that every way to something must cross.
//!
//! They are set from the last to be opened to the first. Each cuts a zone off the part around the
//! start: the first cut holds the door, and each later one will hold the key to the cut before it.
//! So every gate matters, and its key lies on the near side. Zones may nest or lie side by side.

use arrayvec::ArrayVec;

use super::choke::{self, Chokes};
use super::placer::Placer;
use crate::buffer::Buffer;
use crate::generate::canvas::Square;
use crate::generate::settings::Algorithm;
use crate::level::{Colour, TileSet};

/// The zone of a gate itself, which no dug square may join to another.
const THRESHOLD: u8 = u8::MAX;

/// What is known of the walls. It holds until a new one is built.
struct Survey {
    chokes: Chokes,
    /// Gates that the generator sets never block this: their keys are in reach.
    reached: Buffer<bool>,
}

impl Placer<'_, '_> {
    pub(super) fn place_gates(&mut self) -> Option<()> {
        self.board.zones = Buffer::filled(0, self.board.tiles.len());
        let colours: ArrayVec<Colour, { Colour::ALL.len() }> =
            self.plan.canvas.drawn.spare_colours().take(self.quota.gates).collect();
        let mut survey = self.survey();
        for (earlier, colour) in colours.into_iter().enumerate().rev() {
            let square = self.find_gateway(earlier, &mut survey)?;
            self.board.tiles[square] = colour.gate();
            let near_side = self.board.reached(self.start, TileSet::WALLS.with(colour.gate()));
            for (zone, &is_near) in self.board.zones.iter_mut().zip(&near_side) {
                *zone = if (*zone == 0) & !is_near { earlier as u8 + 1 } else { *zone };
            }
            self.board.zones[square] = THRESHOLD;
        }
        Some(())
    }

    /// A square for the gate that is opened after so many `earlier` ones.
    fn find_gateway(&mut self, earlier: usize, survey: &mut Survey) -> Option<Square> {
        let door = self.door.filter(|_| earlier + 1 == self.quota.gates);
        let home = self.home(survey);
        let room = home.iter().map(|&is_home| u32::from(is_home)).sum::<u32>() as usize;
        // The gate takes a square, and so do its key and each earlier gate and key.
        let most = room.checked_sub(2 * earlier + 2)?;
        let share = room / (earlier + 2);
        let wish = self.rng.between(share * 2 / 3, share * 4 / 3).clamp(1, most.max(1));
        let wanted = choke::Wanted { door, wish, most };

        let natural = survey.chokes.find(&self.board, &home, wanted);
        // Open ground has chokes at every nook, and a gate to a nook is no puzzle.
        let is_choosy = self.quota.algorithm.counts_walls() && !self.squeeze.is_on();
        let will_do = natural.is_some_and(|choke| !is_choosy || choke.behind * 3 >= wish);
        if will_do || self.quota.algorithm.is_maze() || self.quota.algorithm == Algorithm::Chambers
        {
            return natural.map(|choke| choke.square);
        }
        let centre = door.or_else(|| {
            let reached = self.flood(self.start);
            reached.order().iter().map(|&square| square as usize).rfind(|&square| home[square])
        })?;
        let size = self.squeeze.shrink(wish / self.plan.canvas.symmetry.copies());
        choke::build(&mut self.board, self.start, centre, size, self.rng)?;
        if self.quota.algorithm == Algorithm::Scatter {
            self.walls_to_come()?;
        }
        *survey = self.survey();
        survey.chokes.find(&self.board, &self.home(survey), wanted).map(|choke| choke.square)
    }

    fn survey(&self) -> Survey {
        let reached = self.board.reached(self.start, self.blocked);
        Survey { chokes: Chokes::of(&self.board, self.start), reached }
    }

    /// For each square, whether it is free, can be reached and lies behind no gate yet.
    fn home(&self, survey: &Survey) -> Buffer<bool> {
        let mut home = self.board.free_squares();
        for ((is_home, &is_reached), &zone) in
            home.iter_mut().zip(&survey.reached).zip(&self.board.zones)
        {
            *is_home &= is_reached & (zone == 0);
        }
        home
    }
}
