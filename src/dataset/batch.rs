//! Grids in memory, and the same work on each.

use engine::level::Level;

use super::grids::GridsView;
use crate::job::{Context, Error, parallel};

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
