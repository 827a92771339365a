//! Grids in memory, as stacks of tile codes or as levels, and the same work on each.

use std::collections::TryReserveError;

use engine::grid::Size;
use engine::level::{ClosedDoor, Cost, Draft, Level, Tile};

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
}

/// Such a stack in somebody else's memory. Its grids need not be valid levels.
#[derive(Debug, Clone, Copy)]
pub struct GridsView<'a> {
    size: Size,
    codes: &'a [u8],
    costs: Option<&'a [u16]>,
    closed_door: ClosedDoor,
}

impl Grids {
    /// An empty stack that never has to move while it grows to `levels`.
    pub(super) fn with_room(size: Size, levels: u64) -> Result<Self, TryReserveError> {
        let mut codes = Vec::new();
        let levels = usize::try_from(levels).unwrap_or(usize::MAX);
        codes.try_reserve_exact(levels.saturating_mul(size.squares()))?;
        Ok(Self { size, codes, costs: None, closed_door: ClosedDoor::default() })
    }

    /// How many grids there are.
    pub fn count(&self) -> usize {
        self.view().count()
    }

    /// The stack, to work on.
    pub fn view(&self) -> GridsView<'_> {
        let Self { size, closed_door, .. } = *self;
        GridsView { size, codes: &self.codes, costs: self.costs.as_deref(), closed_door }
    }

    pub(super) fn push(&mut self, level: &Level) {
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
        fits.then_some(Self { size, codes, costs, closed_door })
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
