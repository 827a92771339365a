//! Keeping count of differences, and the checks that packs and runs share.

use std::collections::HashMap;
use std::fmt;

use engine::expr::{Value, number};
use engine::level::{Level, Route};
use engine::measure::{Columns, Measured, Rated};
use engine::solve::Objective;
use serde::{Serialize, Serializer};

use crate::format::{Claims, Export, ReadError};
use crate::job::{Context, Error, Notice, Receiver};
use crate::pack::is_only_decorated;
use crate::run::TableReader;
use crate::stats::Field;
use crate::store::{CORE, Folder, STATS, is_as_written};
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
        errors: Vec<String>,
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(error) => write!(f, "invalid: {error}"),
            Self::FalseClaims { subject, errors } => write!(f, "{subject}: {}", errors.join("; ")),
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
struct SeenIndices(HashMap<u64, u64>);

impl SeenIndices {
    fn is_new(&mut self, index: u64) -> bool {
        let (word, bit) = (self.0.entry(index / 64).or_default(), 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

/// The checking of one folder.
pub struct Audit {
    pub folder: Folder,
    pub context: Context,
    pub report: VerifyReport,
    pub receiver: Box<dyn Receiver<Difference>>,
}

impl Audit {
    pub fn add(&mut self, difference: Difference) -> Result<(), Error> {
        self.report.differences += 1;
        self.receiver.receive(difference).map_err(Error::Write)
    }

    /// Adds a difference if there are any `errors`.
    pub fn errors(&mut self, subject: &str, errors: Vec<String>) -> Result<(), Error> {
        if errors.is_empty() {
            return Ok(());
        }
        self.add(Difference::FalseClaims { subject: subject.to_owned(), errors })
    }

    /// Adds a difference unless `file` holds as many of `noun` as are `claimed`.
    pub fn count(&mut self, file: &str, noun: &str, found: u64, claimed: u64) -> Result<(), Error> {
        let error = || format!("it holds {}, not {}", counted(found, noun), grouped(claimed));
        self.errors(file, Vec::from_iter((found != claimed).then(error)))
    }

    /// Checks each row against the level that `level_at` gives for its index, and counts the rows.
    pub fn rows(
        &mut self,
        ours: &Columns,
        level_at: &dyn Fn(u64) -> Option<Level>,
    ) -> Result<u64, Error> {
        if !self.folder.holds(STATS) {
            return Ok(0);
        }
        let context = self.context.clone();
        let mut table = TableReader::open(&self.folder.source(STATS)?, &context)?;
        // Any column that the config does not list is the user's, whatever it is called.
        table.read_as_text(&|name| name == "index" || !ours.has(name))?;
        let fields = table.fields().to_vec();
        let index =
            fields.iter().position(|field| field.name == "index").filter(|_| ours.has("index"));
        if index.is_none() {
            context.notice(Notice::NoIndexColumn(STATS.into()));
        }
        let (mut rows, mut seen) = (0, SeenIndices::default());
        table.for_each_row(|row| {
            rows += 1;
            let Some(Value::Text(index)) = index.map(|place| &row[place]) else { return Ok(()) };
            let find = |index| Some((seen.is_new(index), level_at(index)?));
            let errors = match number::whole(index).and_then(find) {
                Some((false, _)) => vec!["it has a second row".into()],
                Some((true, level)) => {
                    false_cells(&Measured::new(&level, context.meter()), ours, &fields, &row)
                }
                None => vec!["there is no such level".into()],
            };
            self.errors(&format!("level {index} in {STATS}"), errors)
        })?;
        Ok(rows)
    }

    /// Checks that the `listed` files are there, and that the exports say what their `originals` do.
    pub fn exports(&mut self, listed: &[String], originals: &Folder) -> Result<(), Error> {
        let mut names = originals.all_files().unwrap_or_default();
        names.retain(|name| !Export::is_added_since_v1(name));
        names.extend_from_slice(listed);
        names.sort();
        names.dedup();
        for name in &names {
            let Self { folder, context, .. } = &*self;
            context.stop_if_cancelled()?;
            let error = if !folder.holds(name) {
                "it is missing"
            } else if CORE.contains(&name.as_str()) || is_as_written(name, folder, originals) {
                continue;
            } else if !originals.holds(name) {
                "it is listed, but the config exports no such file"
            } else if is_only_decorated(name, folder, originals, context) {
                context.notice(Notice::Decorated(folder.path_of(name).display().to_string()));
                continue;
            } else {
                "it was edited, and no longer holds what was exported"
            };
            self.errors(name, vec![error.into()])?;
        }
        Ok(())
    }
}

/// What is wrong with the `steps`, `difficulty` and `route` that stood above a level.
pub fn false_claims(measured: &Measured, claims: &Claims) -> Vec<String> {
    let Some(Rated { route: best, difficulty, .. }) = measured.rated() else {
        return match measured.reason() {
            Some(reason) if *claims != Claims::default() => {
                vec![format!("it is {}: {reason}", reason.verdict())]
            }
            _ => Vec::new(),
        };
    };
    let (level, objective) = (measured.level, measured.level.objective());
    let par = level.par(&best);
    let mut figures = vec![
        ("steps", &claims.steps, best.moves().len() as f64),
        ("difficulty", &claims.difficulty, difficulty.value()),
    ];
    if objective != Objective::Shortest {
        figures.push(("par", &claims.par, par as f64));
    }
    let wrong_figures = figures.into_iter().filter_map(|(name, claim, actual)| match claim {
        Some(claim) if claim.parse() == Ok(actual) => None,
        Some(claim) => Some(format!("its {name} is {actual}, not {claim}")),
        None => Some(format!("its {name} is not given")),
    });
    let route = claims.route.as_ref().and_then(|route| route.parse::<Route>().ok());
    let wrong_route = match route.map(|route| level.replay(&route)) {
        Some(replay) if replay.won && objective.figure(replay.figures) == par => None,
        Some(replay) if replay.won => Some(format!("its route is not a {objective} one")),
        _ => Some("its route does not win".into()),
    };
    wrong_figures.chain(wrong_route).collect()
}

/// What is wrong with a level's row of statistics. Only the columns that are `ours` count.
fn false_cells(
    measured: &Measured,
    ours: &Columns,
    fields: &[Field],
    row: &[Value],
) -> Vec<String> {
    let shown = |value: &Value| match value {
        Value::Empty => "empty".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => crate::format::sheet_text(text).into_owned(),
        Value::Truth(truth) => truth.to_string(),
    };
    let wrong = |(field, cell): (&Field, &Value)| {
        let column = ours.iter().find(|column| column.name == field.name);
        let actual = column.filter(|it| !["file", "index"].contains(&it.name))?.read(measured);
        (actual != *cell && shown(&actual) != shown(cell))
            .then(|| format!("its {} is {}, not {}", field.name, shown(&actual), shown(cell)))
    };
    fields.iter().zip(row).filter_map(wrong).collect()
}
