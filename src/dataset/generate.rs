//! A run into memory.

use std::io;

use engine::grid::Size;
use engine::measure::Columns;

use super::grids::Grids;
use super::table::Table;
use crate::batch::{Filter, Kept, Rows, Sink, warn_if_only_unsolvable_match};
use crate::job::{Context, Error, OptionError, Receiver};
use crate::run::{Run, RunOptions, RunReport};

/// Some kept levels of a run.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Set {
    /// The levels.
    pub grids: Grids,
    /// A row for each.
    pub stats: Table,
}

/// Makes a run, and gives the levels that it keeps. The options about files do not count.
pub fn generate(options: &RunOptions, context: &Context) -> Result<(Set, RunReport), Error> {
    let never_full = |_| io::Result::Ok(());
    let (builder, report) = build_sets(options, u64::MAX, Box::new(never_full), context)?;
    Ok((builder.set, report))
}

/// Like [`generate`], for a set of any size: `receiver` gets it `batch` levels at a time.
pub fn generate_in_batches(
    options: &RunOptions,
    batch: u64,
    receiver: impl Receiver<Set>,
    context: &Context,
) -> Result<RunReport, Error> {
    let (SetBuilder { set, mut receiver, .. }, report) =
        build_sets(options, batch.max(1), Box::new(receiver), context)?;
    if set.grids.count() > 0 {
        receiver.receive(set).map_err(Error::Write)?;
    }
    receiver.finish().map_err(Error::Write)?;
    Ok(report)
}

fn build_sets(
    options: &RunOptions,
    batch: u64,
    receiver: Box<dyn Receiver<Set>>,
    context: &Context,
) -> Result<(SetBuilder, RunReport), Error> {
    let run = Run::resolve(options, context)?;
    let filter = Filter {
        rows: Rows::None,
        summarise: false,
        dump: false,
        export: false,
        tabulate: true,
        ..run.filter(context)?
    };
    warn_if_only_unsolvable_match(&filter, context);
    let room = batch.min(filter.keep.unwrap_or(run.candidates()));
    let set = Set::with_room(run.recipe.size(), &filter.columns, room)?;
    let builder = SetBuilder { set, columns: filter.columns.clone(), batch, receiver };
    let (counts, builder) = run.make(filter, builder, context)?;
    context.stop_if_cancelled()?;
    Ok((builder, RunReport::new(run, counts, None)))
}

impl Set {
    fn with_room(size: Size, columns: &Columns, levels: u64) -> Result<Self, OptionError> {
        let grids =
            Grids::with_room(size, levels).map_err(|_| OptionError::TooLargeToHold(levels))?;
        Ok(Self { grids, stats: Table::new(columns, &[]) })
    }
}

struct SetBuilder {
    set: Set,
    columns: Columns,
    /// The levels at which the set is handed on.
    batch: u64,
    receiver: Box<dyn Receiver<Set>>,
}

impl Sink for SetBuilder {
    fn level(&mut self, kept: Kept) -> Result<(), Error> {
        let Some((level, _)) = kept.whole else { return Ok(()) };
        self.set.grids.push(level);
        self.set.stats.push(kept.data);
        if self.set.grids.count() as u64 == self.batch {
            let next = Set::with_room(level.size(), &self.columns, self.batch)?;
            self.receiver.receive(std::mem::replace(&mut self.set, next)).map_err(Error::Write)?;
        }
        Ok(())
    }
}
