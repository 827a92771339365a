//! A row for every grid of an input, valid or not, for scoring the output of a generator.

use std::sync::Arc;

use engine::expr::{Condition, Rejections};
use engine::measure::{Columns, Measured};

use super::counts::Counts;
use super::each::each_level;
use super::input::{Entries, Invalid};
use super::row::{escaped, write_row};
use super::sink::Stream;
use super::source::Candidate;
use crate::format::{Entry, Hint, ReadError};
use crate::job::{Context, Error};
use crate::stats::Summary;
use crate::words::printable;

struct Row {
    /// Empty if the condition rejected the level.
    csv: String,
    index: u64,
    rejections: Rejections,
}

struct Written {
    out: Stream,
    counts: Counts,
    rejections: Rejections,
}

/// Writes `columns`, then `valid` and `error`. The `condition` is only for the valid levels.
pub fn write_every_row(
    entries: Entries,
    (columns, condition): (Columns, Condition),
    wording: fn(&Hint) -> String,
    mut out: Stream,
    context: &Context,
) -> Result<Counts, Error> {
    out.write(format!("{columns},valid,error\n").as_bytes())?;
    let (solver, condition) = (context.solver(), Arc::new(condition));
    let judge = Arc::clone(&condition);
    let work = move |entry: Result<Entry, Invalid>| {
        let (mut csv, mut rejections) = (String::new(), Rejections::default());
        let Candidate { level, file } = match entry {
            Ok(entry) => entry.into(),
            Err(Invalid { position: index, error }) => {
                let csv = invalid_row(&columns, index, &error, wording);
                return Ok(Row { csv, index, rejections });
            }
        };
        let mut measured = Measured::new(&level, solver);
        measured.file = file.as_deref();
        if judge.admits(&measured, &mut rejections) {
            write_row(&mut csv, &columns, &measured);
            csv.pop();
            csv.push_str(",true,\n");
        }
        Ok(Row { csv, index: measured.index(), rejections })
    };
    let written = Written {
        out,
        counts: Counts::new(Summary::new(&[]), false),
        rejections: Rejections::default(),
    };
    let Written { out, mut counts, rejections } =
        each_level(entries.skipping_none(), work, written, gather, context)?;
    out.finish()?;
    counts.rejections = condition.explain(&rejections);
    Ok(counts)
}

fn gather(written: &mut Written, row: Row) -> Result<(), Error> {
    written.rejections.merge(&row.rejections);
    written.counts.candidates += 1;
    if !row.csv.is_empty() {
        written.counts.kept += 1;
        written.counts.first_kept.get_or_insert(row.index);
    }
    written.out.write(row.csv.as_bytes())
}

/// Only where the grid stands is known of it.
fn invalid_row(
    columns: &Columns,
    index: u64,
    error: &ReadError,
    wording: fn(&Hint) -> String,
) -> String {
    let mut row = String::new();
    for column in columns.iter() {
        match column.name {
            "index" => row += &index.to_string(),
            "file" => row += &escaped(error.file()),
            _ => {}
        }
        row.push(',');
    }
    format!("{row}false,{}\n", escaped(&printable(&error.message_with(wording))))
}
