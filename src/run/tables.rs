//! Opening the statistics of runs and packs, and reading several tables as one.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::ops::Range;
use std::path::PathBuf;

use engine::expr::{Kind, Value};
use engine::level::Level;
use engine::measure::{Column, Columns};
use engine::solve::Objective;

use super::files::StoredSummary;
use crate::batch::{Input, field};
use crate::config::{Config, PackOutputs, Versions, to_toml};
use crate::job::{Context, Error, InputError, Notice, TableError};
use crate::stats::{Field, Occurrence, Origin, Repeats, Selection, Summary, Table};
use crate::store::{CONFIG, Folder, PACK, STATS, SUMMARY, Source, recover};
use crate::words::grouped;

pub fn open_bytes(source: &Source) -> Result<Box<dyn Read + Send>, InputError> {
    source.open().map_err(InputError::reading(source.name()))
}

/// A CSV file, or the one in a folder.
fn open_table(given: &Source, context: &Context) -> Result<Table, Error> {
    let source = match given {
        Source::Path(folder) if folder.is_dir() => {
            recover(folder, context);
            if !folder.join(STATS).exists() {
                return Err(InputError::NoStats(folder.clone()).into());
            }
            &Source::Path(folder.join(STATS))
        }
        _ => given,
    };
    let name = source.name().to_string_lossy();
    let listed = columns_of_pack(source, context);
    let is_ours = |column: &&Column| listed.as_ref().is_none_or(|listed| listed.has(column.name));
    let known = |name: &str| Column::named(name).filter(is_ours).map(field);
    match Table::open(&name, open_bytes(source)?, known, "a CSV with keymaze's columns") {
        Err(error) if error.is_foreign() => {
            Err(InputError::NotStats(given.name().into(), error).into())
        }
        opened => Ok(opened?),
    }
}

/// If `source` is a pack's table, the columns that its config lists. Any other is the user's, whatever
/// it is called.
fn columns_of_pack(source: &Source, context: &Context) -> Option<Columns> {
    let path = source.on_disk().filter(|path| path.ends_with(STATS))?;
    let folder = Folder::if_supported(path.parent()?).filter(|folder| folder.holds(PACK))?;
    Some(PackOutputs::read(&folder, context).ok()?.columns())
}

/// Every row of one table as it stands.
pub struct TableReader<'a> {
    table: Table,
    context: &'a Context,
}

impl<'a> TableReader<'a> {
    pub fn open(source: &Source, context: &'a Context) -> Result<Self, Error> {
        Ok(Self { table: open_table(source, context)?, context })
    }

    pub fn fields(&self) -> &[Field] {
        self.table.fields()
    }

    /// Reads the `chosen` columns as text, which keeps every digit of a long number.
    pub fn read_as_text(&mut self, chosen: &dyn Fn(&str) -> bool) -> Result<(), Error> {
        let mut fields = self.fields().to_vec();
        for field in fields.iter_mut().filter(|field| chosen(&field.name)) {
            field.kind = Kind::Text;
        }
        Ok(self.table.select(&fields)?)
    }

    pub fn for_each_row(
        mut self,
        mut visit: impl FnMut(Vec<Value>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(row) = self.table.row()? {
            visit(row)?;
            self.context.stop_if_cancelled()?;
        }
        Ok(())
    }
}

/// A cell is read as a float, which holds no greater index exactly.
const GREATEST_EXACT_INDEX: u64 = 1 << f64::MANTISSA_DIGITS;

/// Several tables as one, in which each level counts once. They have the columns of the first.
pub struct Joined<'a> {
    first: Table,
    parts: Vec<Part<'a>>,
    context: &'a Context,
}

struct Part<'a> {
    source: &'a Source,
    producer: Producer,
    /// That of its column `trickiness`, if the files beside it say.
    trickiness_version: Option<u32>,
    /// The indices that earlier parts have rows for.
    read_before: Vec<Range<u64>>,
}

/// What there was to read.
pub struct Reading {
    pub selection: Selection,
    /// The rows that were skipped, as their levels had been counted.
    pub repeated: u64,
}

impl<'a> Joined<'a> {
    pub fn open(
        first: &'a Source,
        rest: &'a [Source],
        context: &'a Context,
    ) -> Result<Self, Error> {
        let mut joined = Self { first: open_table(first, context)?, parts: Vec::new(), context };
        let mut paths = HashSet::new();
        for source in [first].into_iter().chain(rest) {
            if let Some(folder) = source.on_disk().filter(|path| path.is_dir()) {
                recover(&folder, context);
            }
            if real_path(source).is_none_or(|path| paths.insert(path)) {
                let producer = Producer::of(source, context)?;
                let read_before = match &producer {
                    Producer::Run(shard) => joined.overlaps(source, shard)?,
                    _ => Vec::new(),
                };
                let trickiness_version = folder_of(source)
                    .filter(|_| joined.place("trickiness").is_some())
                    .and_then(|folder| Versions::of_figures(&folder).trickiness_version);
                joined.parts.push(Part { source, producer, trickiness_version, read_before });
            }
        }
        joined.leave_out_mixed_trickiness()?;
        Ok(joined)
    }

    /// The version of the column `trickiness`, if there is one and any part names it.
    pub fn trickiness_version(&self) -> Option<u32> {
        self.parts.iter().find_map(|part| part.trickiness_version)
    }

    /// The seed of the first part, if that is a run.
    pub fn seed(&self) -> Option<u64> {
        match &self.parts.first()?.producer {
            Producer::Run(shard) => Some(shard.sequence.as_ref()?.seed),
            _ => None,
        }
    }

    fn leave_out_mixed_trickiness(&mut self) -> Result<(), TableError> {
        let Some(first) = self.trickiness_version() else { return Ok(()) };
        let mut versions = self.parts.iter().filter_map(|part| part.trickiness_version);
        let Some(other) = versions.find(|&version| version != first) else { return Ok(()) };
        self.context.notice(Notice::MixedTrickiness([first, other]));
        let mut fields = self.fields().to_vec();
        fields.retain(|field| field.name != "trickiness");
        self.first.select(&fields)
    }

    pub fn fields(&self) -> &[Field] {
        self.first.fields()
    }

    /// The objective of each level by its id, where a pack records it.
    pub fn objectives(&self) -> Result<HashMap<String, Objective>, Error> {
        let mut all = HashMap::new();
        for part in self.parts.iter().rev() {
            let Producer::Pack(folder) = &part.producer else { continue };
            // A pack with no level has no rows, and a file with none cannot be read.
            if open_table(part.source, self.context)?.row()?.is_some() {
                let entry = |level: Level| (level.id().to_string(), level.objective());
                let manifest = Input::new([folder.source(PACK)?]);
                all.extend(manifest.read_all(&mut Vec::new(), self.context, entry)?);
            }
        }
        Ok(all)
    }

    /// Hands `visit` one row for each level.
    pub fn read(
        self,
        visit: &mut dyn FnMut(&Vec<Value>) -> Result<(), Error>,
    ) -> Result<Reading, Error> {
        let (fields, index) = (self.fields().to_vec(), self.place("index"));
        let validity = self.place("valid").zip(self.place("solvable"));
        let are_all_known = self
            .parts
            .iter()
            .all(|part| matches!(&part.producer, Producer::Run(shard) if shard.sequence.is_some()));
        let mut repeats = if are_all_known { None } else { Repeats::of(&fields) };
        let has_uncounted_tries =
            self.parts.iter().any(|part| matches!(part.producer.origin(), Origin::SelectedFrom(_)));
        // The rows that stand for themselves, to be added to the tries that have none.
        let mut unselected = Summary::of_solvability(&fields);
        let (mut first, mut rows, mut repeated) = (Some(self.first), 0, 0);
        for part in &self.parts {
            let mut table =
                first.take().map_or_else(|| open_table(part.source, self.context), Ok)?;
            table.select(&fields)?;
            while let Some(mut row) = table.row()? {
                self.context.stop_if_cancelled()?;
                // A grid that is no level was tried too.
                if let Some((valid, solvable)) = validity
                    && (&row[valid], &row[solvable]) == (&Value::Truth(false), &Value::Empty)
                {
                    row[solvable] = Value::Truth(false);
                }
                let occurrence = match index.and_then(|place| row[place].number()) {
                    Some(index) if part.was_read(index as u64) => Occurrence::Repeat,
                    _ => repeats.as_mut().map_or(Occurrence::First, |repeats| repeats.see(&row)),
                };
                match occurrence {
                    Occurrence::First => {
                        rows += 1;
                        if has_uncounted_tries && matches!(part.producer.origin(), Origin::All) {
                            unselected.add(&row);
                        }
                        visit(&row)?;
                    }
                    Occurrence::Repeat if !has_uncounted_tries || !part.read_before.is_empty() => {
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
            let Producer::Run(earlier) = &part.producer else { continue };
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
    if parts.iter().all(|part| matches!(part.producer.origin(), Origin::All)) {
        return Origin::All;
    }
    let Some(mut tried) = unselected.as_tried() else { return Origin::Selected };
    for part in parts {
        match part.producer.origin() {
            Origin::All => {}
            Origin::SelectedFrom(more) => tried.merge(more),
            Origin::Selected => return Origin::Selected,
        }
    }
    Origin::SelectedFrom(tried)
}

/// What wrote a table, as far as the files beside it show.
enum Producer {
    Run(Shard),
    Pack(Folder),
    Unknown,
}

/// A run, as a stretch of the levels that a recipe and a seed make.
struct Shard {
    /// Unless its config cannot be read.
    sequence: Option<Sequence>,
    indices: Range<u64>,
    origin: Origin,
}

/// All that decides which level an index is.
#[derive(PartialEq)]
struct Sequence {
    recipe: String,
    seed: u64,
}

/// The CSV file that `source` stands for, by the one path that all its names share.
fn real_path(source: &Source) -> Option<PathBuf> {
    let path = source.on_disk()?;
    if path.is_dir() { path.join(STATS) } else { path }.canonicalize().ok()
}

/// The folder that `source` is, or whose `stats.csv` it is.
fn folder_of(source: &Source) -> Option<Folder> {
    let path = source.on_disk().filter(|path| path.is_dir()).or_else(|| {
        Some(real_path(source).filter(|path| path.ends_with(STATS))?.parent()?.to_owned())
    });
    Folder::if_supported(&path?)
}

impl Producer {
    fn of(source: &Source, context: &Context) -> Result<Self, Error> {
        let Some(folder) = folder_of(source) else { return Ok(Self::Unknown) };
        if folder.holds(PACK) && folder.pack_name().is_some() {
            return Ok(Self::Pack(folder));
        }
        // Other programs write a `summary.json` too. Beside our config, it is a damaged one of ours.
        let summary = match StoredSummary::read(&folder) {
            Err(_) if !folder.holds(SUMMARY) || !folder.holds(CONFIG) => return Ok(Self::Unknown),
            summary => summary?,
        };
        let Some(rows) = summary.rows() else { return Ok(Self::Unknown) };
        let recipe = Config::stored(&folder, context).ok().map(|config| to_toml(&config.recipe));
        Ok(Self::Run(Shard {
            sequence: recipe.zip(summary.seed).map(|(recipe, seed)| Sequence { recipe, seed }),
            indices: summary.first_index..summary.first_index.saturating_add(summary.candidates),
            origin: Origin::of_run(rows, summary.tried()),
        }))
    }

    fn origin(&self) -> &Origin {
        match self {
            Self::Run(shard) => &shard.origin,
            Self::Pack(_) => &Origin::Selected,
            Self::Unknown => &Origin::All,
        }
    }
}

impl Shard {
    /// The indices whose levels `other` has tried too.
    fn overlap(&self, other: &Self) -> Option<Range<u64>> {
        let (mine, theirs) = (&self.indices, &other.indices);
        let both = mine.start.max(theirs.start)..mine.end.min(theirs.end);
        let is_same = self.sequence.is_some() && self.sequence == other.sequence;
        (is_same && !both.is_empty()).then_some(both)
    }
}
