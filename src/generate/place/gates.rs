//! Gates, each on a square that every way to something must cross.
//!
//! They are set from the last to be opened to the first. Each cuts a zone off the part around the
//! start: the first cut holds the door, and each later one will hold the key to the cut before it.
//! So every gate matters, and its key lies on the near side. Zones may nest or lie side by side.

use super::choke;
use super::placer::Placer;
use crate::generate::canvas::Square;
use crate::generate::settings::Algorithm;
use crate::generate::step_map::StepMap;
use crate::level::{Colour, Tile, TileSet};

/// The zone of a gate itself, which no dug square may join to another.
const THRESHOLD: u8 = u8::MAX;

impl Placer<'_, '_> {
    pub(super) fn place_gates(&mut self) -> Option<()> {
        self.board.zones = vec![0; self.board.tiles.len()];
        let colours: Vec<Colour> =
            self.plan.canvas.drawn.spare_colours().take(self.quota.gates).collect();
        for (earlier, colour) in colours.into_iter().enumerate().rev() {
            let square = self.find_gateway(earlier)?;
            self.board.tiles[square] = colour.gate();
            let near_side =
                StepMap::new(&self.board, self.start, TileSet::WALLS.with(colour.gate()));
            for (at, zone) in self.board.zones.iter_mut().enumerate() {
                let is_cut_off = (*zone == 0) & !near_side.reaches(at);
                *zone = if is_cut_off { earlier as u8 + 1 } else { *zone };
            }
            self.board.zones[square] = THRESHOLD;
        }
        Some(())
    }

    /// A square for the gate that is opened after so many `earlier` ones.
    fn find_gateway(&mut self, earlier: usize) -> Option<Square> {
        let door = self.door.filter(|_| earlier + 1 == self.quota.gates);
        let mut home = self.home();
        let room = home.iter().filter(|&&is_home| is_home).count();
        // The gate takes a square, and so do its key and each earlier gate and key.
        let most = room.checked_sub(2 * earlier + 2)?;
        let share = room / (earlier + 2);
        let wish = self.rng.between(share * 2 / 3, share * 4 / 3).clamp(1, most.max(1));
        let wanted = choke::Wanted { door, wish, most };

        let natural = choke::find(&self.board, self.start, &home, wanted);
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
        home = self.home();
        choke::find(&self.board, self.start, &home, wanted).map(|choke| choke.square)
    }

    /// For each square, whether it is free, can be reached and lies behind no gate yet.
    fn home(&self) -> Vec<bool> {
        let (board, reached) = (&self.board, self.flood(self.start));
        let is_home =
            |at| reached.reaches(at) & (board.zones[at] == 0) & board.has_laid(at, Tile::Floor);
        (0..board.tiles.len()).map(is_home).collect()
    }
}
