//! Several tables as one, in which each level counts once.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use engine::expr::Value;
use engine::solve::Objective;

use super::maker::{Maker, Shard, real_path};
use super::open::table;
use crate::job::{Context, Error};
use crate::stats::{Field, Origin, Repeats, Selection, Sighting, Summary, Table, TableError};
use crate::store::{Source, recover};
use crate::words::grouped;

/// A cell is read as a float, which holds no greater index exactly.
const GREATEST_EXACT_INDEX: u64 = 1 << f64::MANTISSA_DIGITS;

/// They have the columns of the first.
pub struct Joined<'a> {
    first: Table,
    parts: Vec<Part<'a>>,
    context: &'a Context,
}

struct Part<'a> {
    source: &'a Source,
    maker: Maker,
    /// The indices that earlier parts have rows for.
    read_before: Vec<Range<u64>>,
}

/// What there was to read.
pub struct Reading {
    pub selection: Selection,
    /// The rows that were passed over, as their levels had been counted.
    pub repeated: u64,
}

impl<'a> Joined<'a> {
    pub fn open(
        first: &'a Source,
        rest: &'a [Source],
        context: &'a Context,
    ) -> Result<Self, Error> {
        let mut joined = Self { first: table(first, context)?, parts: Vec::new(), context };
        let mut paths = HashSet::new();
        for source in [first].into_iter().chain(rest) {
            if let Some(folder) = source.on_disk().filter(|path| path.is_dir()) {
                recover(&folder, context);
            }
            if real_path(source).is_none_or(|path| paths.insert(path)) {
                let maker = Maker::of(source, context)?;
                let read_before = match &maker {
                    Maker::Run(shard) => joined.overlaps(source, shard)?,
                    _ => Vec::new(),
                };
                joined.parts.push(Part { source, maker, read_before });
            }
        }
        Ok(joined)
    }

    pub fn fields(&self) -> &[Field] {
        self.first.fields()
    }

    /// The objective of each level by its id, where it is known.
    pub fn objectives(&self) -> Result<HashMap<String, Objective>, Error> {
        let mut all = HashMap::new();
        for part in self.parts.iter().rev() {
            all.extend(part.maker.objectives()?);
        }
        Ok(all)
    }

    /// Hands `visit` one row for each level.
    pub fn read(
        self,
        mut visit: impl FnMut(&Vec<Value>) -> Result<(), Error>,
    ) -> Result<Reading, Error> {
        let (fields, index) = (self.fields().to_vec(), self.place("index"));
        let validity = self.place("valid").zip(self.place("solvable"));
        let are_all_known = self
            .parts
            .iter()
            .all(|part| matches!(&part.maker, Maker::Run(shard) if shard.sequence.is_some()));
        let mut repeats = if are_all_known { None } else { Repeats::of(&fields) };
        let has_uncounted_tries =
            self.parts.iter().any(|part| matches!(part.maker.origin(), Origin::SelectedFrom(_)));
        // The rows that stand for themselves, to be added to the tries that have none.
        let mut unselected = Summary::of_solvability(&fields);
        let (mut first, mut rows, mut repeated) = (Some(self.first), 0, 0);
        for part in &self.parts {
            let mut table = first.take().map_or_else(|| table(part.source, self.context), Ok)?;
            table.select(&fields)?;
            while let Some(mut row) = table.row()? {
                self.context.stop_if_cancelled()?;
                // A grid that is no level was tried too.
                if let Some((valid, solvable)) = validity
                    && (&row[valid], &row[solvable]) == (&Value::Truth(false), &Value::Empty)
                {
                    row[solvable] = Value::Truth(false);
                }
                let sighting = match index.and_then(|place| row[place].number()) {
                    Some(index) if part.was_read(index as u64) => Sighting::Repeat,
                    _ => repeats.as_mut().map_or(Sighting::First, |repeats| repeats.see(&row)),
                };
                match sighting {
                    Sighting::First => {
                        rows += 1;
                        if has_uncounted_tries && matches!(part.maker.origin(), Origin::All) {
                            unselected.add(&row);
                        }
                        visit(&row)?;
                    }
                    Sighting::Repeat if !has_uncounted_tries || !part.read_before.is_empty() => {
                        repeated += 1;
                    }
                    _ => {
                        let message = "this level's row has been read before, so two shards \
                                       overlap; leave one of them out";
                        return Err(table.error(message.into()).into());
                    }
                }
            }
        }
        Ok(Reading { selection: Selection::new(rows, origin(&self.parts, &unselected)), repeated })
    }

    fn place(&self, column: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.name == column)
    }

    /// The indices of `shard` that earlier parts have. It fails unless their rows can be left out.
    fn overlaps(&self, source: &Source, shard: &Shard) -> Result<Vec<Range<u64>>, TableError> {
        let mut overlaps = Vec::new();
        for part in &self.parts {
            let Maker::Run(earlier) = &part.maker else { continue };
            let Some(both) = shard.overlap(earlier) else { continue };
            let have_every_row = [shard, earlier].iter().all(|it| matches!(it.origin, Origin::All));
            if !have_every_row || self.place("index").is_none() || both.end >= GREATEST_EXACT_INDEX
            {
                let message = format!(
                    "it overlaps {} from index {} to {}, and its rows cannot show which levels \
                     would count twice; leave one out, or make it again from index {}",
                    part.source.name().display(),
                    grouped(both.start),
                    grouped(both.end - 1),
                    earlier.indices.end,
                );
                return Err(TableError::new(&source.name().to_string_lossy(), None, message));
            }
            overlaps.push(both);
        }
        Ok(overlaps)
    }
}

impl Part<'_> {
    fn was_read(&self, index: u64) -> bool {
        self.read_before.iter().any(|indices| indices.contains(&index))
    }
}

/// Of all the `parts` together. `unselected` has the rows of those that have one for every try.
fn origin(parts: &[Part], unselected: &Summary) -> Origin {
    if parts.iter().all(|part| matches!(part.maker.origin(), Origin::All)) {
        return Origin::All;
    }
    let Some(mut tried) = unselected.as_tried() else { return Origin::Selected };
    for part in parts {
        match part.maker.origin() {
            Origin::All => {}
            Origin::SelectedFrom(more) => tried.merge(more),
            Origin::Selected => return Origin::Selected,
        }
    }
    Origin::SelectedFrom(tried)
}
