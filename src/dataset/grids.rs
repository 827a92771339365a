//! Grids in memory, as stacks of tile codes or as levels, and the same work on each.

use std::collections::TryReserveError;
use std::hash::BuildHasher;

use engine::grid::Size;
use engine::level::{
    ChaserSpeed, ClosedDoor, Cost, Draft, KeysNeeded, Level, Mechanic, Mechanics, Tile,
};
use rustc_hash::FxBuildHasher;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::job::{Context, Error, parallel};

/// Levels of one size, end to end, in the form of the `npy` export.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Grids {
    /// The size of each.
    pub size: Size,
    /// A [`Tile`]'s code for each square.
    pub codes: Vec<u8>,
    /// The cost of each square, unless every one is 1.
    pub costs: Option<Vec<u16>>,
    /// The door rule of them all.
    pub closed_door: ClosedDoor,
    /// The mechanics that any of them uses.
    pub mechanics: Mechanics,
    /// The rules of each, unless all have the default ones.
    pub rules: Option<Vec<Rules>>,
}

/// The rules that each level of a stack has for itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub struct Rules {
    /// How many keys open the door.
    pub keys_needed: KeysNeeded,
    /// How fast the chasers are.
    pub chaser_speed: ChaserSpeed,
}

/// Such a stack in somebody else's memory. Its grids need not be valid levels.
#[derive(Debug, Clone, Copy)]
pub struct GridsView<'a> {
    size: Size,
    codes: &'a [u8],
    costs: Option<&'a [u16]>,
    closed_door: ClosedDoor,
    mechanics: Mechanics,
    rules: Option<&'a [Rules]>,
}

impl Grids {
    /// An empty stack that never has to move while it grows to `levels`.
    pub(super) fn with_room(size: Size, levels: u64) -> Result<Self, TryReserveError> {
        let mut codes = Vec::new();
        let levels = usize::try_from(levels).unwrap_or(usize::MAX);
        codes.try_reserve_exact(levels.saturating_mul(size.squares()))?;
        let closed_door = ClosedDoor::default();
        Ok(Self { size, codes, costs: None, closed_door, mechanics: Mechanics::NONE, rules: None })
    }

    /// How many grids there are.
    pub fn count(&self) -> usize {
        self.view().count()
    }

    /// The stack, to work on.
    pub fn view(&self) -> GridsView<'_> {
        GridsView {
            size: self.size,
            codes: &self.codes,
            costs: self.costs.as_deref(),
            closed_door: self.closed_door,
            mechanics: self.mechanics,
            rules: self.rules.as_deref(),
        }
    }

    pub(super) fn push(&mut self, level: &Level) {
        let Draft { keys_needed, chaser_speed, .. } = *level.as_draft();
        let own = Rules { keys_needed, chaser_speed };
        if self.rules.is_some() || own != Rules::default() {
            let before = self.count();
            self.rules.get_or_insert_with(|| vec![Rules::default(); before]).push(own);
        }
        self.mechanics = self.mechanics.union(level.mechanics());
        if !level.costs().is_empty() {
            let costs = self.costs.get_or_insert_with(|| Vec::with_capacity(self.codes.capacity()));
            costs.resize(self.codes.len(), 1);
            costs.extend(level.costs().iter().map(|cost| cost.get()));
        }
        self.codes.extend_from_slice(level.codes());
        if let Some(costs) = &mut self.costs {
            costs.resize(self.codes.len(), 1);
        }
        self.closed_door = level.closed_door();
    }
}

impl<'a> GridsView<'a> {
    /// `None` unless the `codes` are whole grids of `size`, and any `costs` are as many.
    pub fn new(
        size: Size,
        codes: &'a [u8],
        costs: Option<&'a [u16]>,
        closed_door: ClosedDoor,
    ) -> Option<Self> {
        let fits = codes.len().is_multiple_of(size.squares())
            && costs.is_none_or(|costs| costs.len() == codes.len());
        let mechanics = Mechanics::NONE;
        fits.then_some(Self { size, codes, costs, closed_door, mechanics, rules: None })
    }

    /// The same with `mechanics` declared. A code always means its tile, but only with
    /// [`Mechanic::Exits`] may a grid have several doors.
    pub fn with_mechanics(self, mechanics: Mechanics) -> Self {
        Self { mechanics, ..self }
    }

    /// The same with `rules`. `None` unless there are some for each grid.
    pub fn with_rules(self, rules: &'a [Rules]) -> Option<Self> {
        (rules.len() == self.count()).then_some(Self { rules: Some(rules), ..self })
    }

    fn count(&self) -> usize {
        self.codes.len() / self.size.squares()
    }

    /// The level at `place`, or what is wrong with its grid.
    fn level(&self, place: usize) -> Result<Level, String> {
        let (size, last_code) = (self.size, Tile::ALL.len() - 1);
        let squares = place * size.squares()..(place + 1) * size.squares();
        let codes = &self.codes[squares.clone()];
        if let Some(square) = codes.iter().position(|&code| usize::from(code) > last_code) {
            return Err(format!("{} holds no tile's code; use 0 to {last_code}", size.pos(square)));
        }
        let mut draft = Draft::new(size);
        draft.closed_door = self.closed_door;
        for (tile, &code) in draft.tiles_mut().iter_mut().zip(codes) {
            *tile = Tile::ALL[usize::from(code)];
        }
        if let Some(rules) = self.rules {
            draft.keys_needed = rules[place].keys_needed;
            draft.chaser_speed = rules[place].chaser_speed;
        }
        if self.mechanics.has(Mechanic::Exits) {
            // A level must not come to declare what it does not use.
            draft.mechanics = draft.mechanics_drawn();
        }
        if let Some(costs) = self.costs {
            let cost = |(square, &cost): (usize, &u16)| {
                Cost::new(cost).ok_or_else(|| {
                    format!("the cost at {} is not 1 to 65,535; fix it", size.pos(square))
                })
            };
            let costs: Result<Vec<_>, _> = costs[squares].iter().enumerate().map(cost).collect();
            draft.set_costs(costs?);
        }
        draft.build().map_err(|invalid| invalid.to_string())
    }

    /// A hash of all that makes the level at `place` what it is.
    fn fingerprint(&self, place: usize) -> u64 {
        let squares = place * self.size.squares()..(place + 1) * self.size.squares();
        let rules = self.rules.map_or_else(Rules::default, |rules| rules[place]);
        let has_exits = self.mechanics.has(Mechanic::Exits);
        let mut hash = FxBuildHasher.hash_one((self.size, self.closed_door, has_exits, rules));
        if let Some(costs) = self.costs {
            hash = xxh3_64_with_seed(bytemuck::cast_slice(&costs[squares.clone()]), hash);
        }
        xxh3_64_with_seed(&self.codes[squares], hash)
    }

    /// A hash of each grid with its costs and rules, to notice changes by. Unlike an id it is quick,
    /// needs no valid level, tells mirror images apart, and is not for storing.
    pub fn fingerprints(&self) -> Vec<u64> {
        (0..self.count()).map(|place| self.fingerprint(place)).collect()
    }

    fn has_movers(&self) -> bool {
        let mut grids = self.codes.chunks_exact(self.size.squares()).enumerate();
        // The greatest code is far quicker to find than the level, and settles it for a plain grid.
        grids.any(|(place, codes)| {
            codes.iter().copied().max() > Some(Tile::PurpleGate as u8)
                && self.level(place).is_ok_and(|level| level.has_movers())
        })
    }
}

/// So many rows are worked on at once, and then handed on.
const BLOCK: usize = 4_096;

/// Some grids in memory. Those that are no valid level keep their places.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Batch<'a> {
    /// A stack of tile codes.
    Grids(GridsView<'a>),
    /// Levels of any sizes, or what is wrong with each.
    Levels(&'a [Result<Level, String>]),
}

impl Batch<'_> {
    /// How many grids there are.
    pub fn count(&self) -> usize {
        match self {
            Self::Grids(grids) => grids.count(),
            Self::Levels(levels) => levels.len(),
        }
    }

    /// Whether any of its levels has movers, and so a fifth move.
    pub fn has_movers(&self) -> bool {
        match self {
            Self::Grids(grids) => grids.has_movers(),
            Self::Levels(levels) => levels.iter().flatten().any(Level::has_movers),
        }
    }

    /// The level at `place`, or what is wrong with it.
    pub fn level(&self, place: usize) -> Result<Level, String> {
        match self {
            _ if place >= self.count() => Err(format!("there is no grid {place}")),
            Self::Grids(grids) => grids.level(place),
            Self::Levels(levels) => levels[place].clone(),
        }
    }
}

/// Does `work` for each of so many `rows` in parallel, and hands the results in order to `gather`.
pub(super) fn each_row<T: Send>(
    rows: usize,
    work: impl Fn(usize) -> T + Send + Sync,
    mut gather: impl FnMut(T) -> Result<(), Error> + Send,
    context: &Context,
) -> Result<(), Error> {
    let work = |row: u64| if context.is_cancelled() { None } else { Some(work(row as usize)) };
    parallel::scope(context, || {
        for first in (0..rows).step_by(BLOCK) {
            let done = parallel::filter_map(first as u64..rows.min(first + BLOCK) as u64, work);
            context.stop_if_cancelled()?;
            done.into_iter().try_for_each(&mut gather)?;
        }
        Ok(())
    })?
}

/// What `work` gives for each of so many `rows`.
pub(super) fn map_rows<T: Send>(
    rows: usize,
    work: impl Fn(usize) -> T + Send + Sync,
    context: &Context,
) -> Result<Vec<T>, Error> {
    let mut results = Vec::with_capacity(rows);
    let gather = |result| {
        results.push(result);
        Ok(())
    };
    each_row(rows, work, gather, context)?;
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_gives_back_each_level_with_its_own_rules() {
        let texts = [
            "S.K.D",
            "mechanics: exits\nkeys-needed: 0\nDSrrD",
            "mechanics: ice\nS~K~D",
            "mechanics: chasers\nchaser-speed: 1\nM.S9D",
            "SK.KD",
        ];
        let levels = texts.map(|text| text.parse::<Level>().unwrap());
        let mut grids = Grids::with_room(levels[0].size(), 5).unwrap();
        for (place, level) in levels.iter().enumerate() {
            grids.push(level);
            assert_eq!(grids.view().has_movers(), place >= 3);
        }
        for (place, level) in levels.into_iter().enumerate() {
            assert_eq!(grids.view().level(place), Ok(level));
        }
    }
}
