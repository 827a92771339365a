//! Keeping count of differences, and the checks that packs and runs share.

use std::fmt;

use engine::expr::{Value, number};
use engine::level::Level;
use engine::measure::{Columns, Measured};
use serde::{Serialize, Serializer};

use super::claims::false_cells;
use crate::format::ReadError;
use crate::job::{Context, Error, Notice, Receiver};
use crate::run::Tables;
use crate::stats::Field;
use crate::store::{Folder, STATS};
use crate::words::{counted, grouped};

/// Something that a folder claims, and that is not so. It is serialised as it shows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Difference {
    /// A level can no longer be read.
    Invalid(ReadError),
    /// A level or a file is not as claimed.
    FalseClaims {
        /// Which one.
        subject: String,
        /// A phrase for each thing that is wrong with it.
        faults: Vec<String>,
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(error) => write!(f, "invalid: {error}"),
            Self::FalseClaims { subject, faults } => write!(f, "{subject}: {}", faults.join("; ")),
        }
    }
}

impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What came of verifying a folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VerifyReport {
    /// Whether it holds a pack, and not a run.
    pub is_pack: bool,
    /// The levels that were checked.
    pub levels: u64,
    /// The differences that were found.
    pub differences: u64,
}

/// The indices of rows, which may have been sorted, in a bit each.
#[derive(Default)]
struct SeenIndices(std::collections::HashMap<u64, u64>);

impl SeenIndices {
    fn is_new(&mut self, index: u64) -> bool {
        let (word, bit) = (self.0.entry(index / 64).or_default(), 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

pub struct Audit {
    pub report: VerifyReport,
    receiver: Box<dyn Receiver<Difference>>,
}

impl Audit {
    pub fn new(receiver: Box<dyn Receiver<Difference>>, is_pack: bool) -> Self {
        Self { report: VerifyReport { is_pack, levels: 0, differences: 0 }, receiver }
    }

    pub fn finish(mut self) -> Result<VerifyReport, Error> {
        self.receiver.finish().map_err(Error::Write)?;
        Ok(self.report)
    }

    pub fn add(&mut self, difference: Difference) -> Result<(), Error> {
        self.report.differences += 1;
        self.receiver.receive(difference).map_err(Error::Write)
    }

    /// Adds a difference if there are any `faults`.
    pub fn faults(&mut self, subject: &str, faults: Vec<String>) -> Result<(), Error> {
        if faults.is_empty() {
            return Ok(());
        }
        self.add(Difference::FalseClaims { subject: subject.to_owned(), faults })
    }

    /// Adds a difference unless `file` holds as many of `noun` as are `claimed`.
    pub fn count(&mut self, file: &str, noun: &str, found: u64, claimed: u64) -> Result<(), Error> {
        if found == claimed {
            return Ok(());
        }
        self.faults(
            file,
            vec![format!("it holds {}, not {}", counted(found, noun), grouped(claimed))],
        )
    }

    /// Holds each row against the level that `level_at` gives for its index, and counts the rows.
    pub fn rows(
        &mut self,
        folder: &Folder,
        ours: &Columns,
        level_at: &dyn Fn(u64) -> Option<Level>,
        context: &Context,
    ) -> Result<u64, Error> {
        if !folder.holds(STATS) {
            return Ok(0);
        }
        let (mut tables, mut rows) = (Tables::open(&folder.source(STATS)?, context)?, 0);
        // Any column that the config does not list is the user's, whatever it is called.
        for Field { name, .. } in tables.fields().to_vec() {
            if name == "index" || !ours.has(&name) {
                tables.as_text(&name)?;
            }
        }
        let mut seen = SeenIndices::default();
        let fields = tables.fields().to_vec();
        let index =
            fields.iter().position(|field| field.name == "index").filter(|_| ours.has("index"));
        if index.is_none() {
            context.notice(Notice::NoIndexColumn(STATS.into()));
        }
        tables.for_each_row(|row| {
            rows += 1;
            let Some(Value::Text(index)) = index.map(|place| &row[place]) else { return Ok(()) };
            let faults = match number::whole(index)
                .and_then(|index| Some((seen.is_new(index), level_at(index)?)))
            {
                Some((false, _)) => vec!["it has a second row".into()],
                Some((true, level)) => {
                    false_cells(&Measured::new(&level, context.solver()), ours, &fields, &row)
                }
                None => vec!["there is no such level".into()],
            };
            self.faults(&format!("level {index} in {STATS}"), faults)
        })?;
        Ok(rows)
    }
}
