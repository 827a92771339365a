//! The legs of a large level for every set of shut gates, from one joint flood for each stop.

use super::Problem;
use crate::buffer::Buffer;
use crate::grid::{Padded, Variants, Weights, flood_jointly, set_bits};
use crate::level::{Colours, Tile};

const NO_PATH: u64 = u64::MAX;

pub(super) struct StagedLegs<'a> {
    problem: &'a Problem<'a>,
    /// Variant `n` has the gates of `Colours(n)` shut. The door can be entered in all.
    open: Buffer<Variants>,
    /// By square, its place among the stops counted from 1, or else 0.
    places: Buffer<u8>,
    /// For each stop that was flooded from, and then each variant, the length to each stop.
    lengths: Vec<Vec<u64>>,
}

impl<'a> StagedLegs<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        let (grid, stops) = (Padded(problem.level.size()), problem.stops());
        let stages = (0..Colours::SETS as u8).map(Colours);
        let stages = stages.filter(|shut| shut.without(problem.shut()) == Colours::NONE);
        let variants = Tile::ALL.map(|tile| {
            let open = stages
                .clone()
                .filter(|&shut| tile == Tile::Door || !problem.blocked(shut).has(tile));
            open.fold(0, |variants, shut| variants | 1 << shut.0)
        });
        let mut places = Buffer::filled(0, grid.squares());
        for (place, &stop) in (1..).zip(stops) {
            places[grid.index(stop)] = place;
        }
        let open = grid.pad(problem.level.tiles(), |tile| variants[tile as usize]);
        Self { problem, open, places, lengths: vec![Vec::new(); stops.len()] }
    }

    /// The length from one stop to another while the gates of the `shut` colours are shut.
    pub fn length(
        &mut self,
        weights: &Weights,
        shut: Colours,
        from: usize,
        to: usize,
    ) -> Option<u64> {
        let (grid, stops) = (Padded(self.problem.level.size()), self.problem.stops());
        let lengths = &mut self.lengths[from];
        if lengths.is_empty() {
            lengths.resize(Colours::SETS * stops.len(), NO_PATH);
            let door_blocks = self.problem.barriers.door;
            flood_jointly(
                grid,
                &self.open,
                weights,
                grid.index(stops[from]),
                |square, variants, sum| {
                    let place = usize::from(self.places[square]);
                    if place > 0 {
                        set_bits(variants)
                            .for_each(|shut| lengths[shut * stops.len() + place - 1] = sum);
                    }
                    place < stops.len() || !door_blocks
                },
            );
        }
        // The player may stand on a door that can be passed, and the two then share a place.
        let place = usize::from(self.places[grid.index(stops[to])]) - 1;
        Some(lengths[usize::from(shut.0) * stops.len() + place]).filter(|&length| length != NO_PATH)
    }
}
