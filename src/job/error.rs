//! Why a call failed, in the library's own terms. A front end adds the flag or button that fixes it.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use engine::expr::ExprError;
use engine::generate::RecipeError;
use engine::grid::Size;
use engine::solve::Reason;

use crate::boundary::OutOfBounds;
use crate::format::{ExportError, ReadError};
use crate::words::{counted, grouped, short_list};

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The monitor cancelled it.
    #[error("cancelled")]
    Cancelled,
    /// A level is invalid.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A CSV table is invalid.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A table cannot answer what was asked of it.
    #[error(transparent)]
    Query(#[from] QueryError),
    /// A file or folder is missing, or is not what was wanted.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A recipe cannot be read, or cannot be met.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// The tables that follow the recipe in this config file are wrong.
    #[error("{}: {}", .0.display(), .1)]
    Config(PathBuf, ConfigError),
    /// The options contradict each other, or pass a limit.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// The levels do not fit the format.
    #[error(transparent)]
    Export(ExportError),
    /// A file or folder could not be written, or may not be.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// A file lies past the context's boundary.
    #[error(transparent)]
    OutOfBounds(#[from] OutOfBounds),
    /// The caller's stream or receiver failed.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
    /// The system refused to start the threads.
    #[error("cannot start threads: {0}")]
    Threads(#[source] io::Error),
}

/// A file or folder that is missing, or is not what was wanted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The system could not read this path.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, #[source] io::Error),
    /// This manifest is not as keymaze wrote it.
    #[error(
        "cannot read {}: {}; restore the file, or build it again from its config.toml",
        .0.display(), .1
    )]
    Damaged(PathBuf, #[source] serde_json::Error),
    /// A file is of a later version than this keymaze knows.
    #[error(
        "cannot read {}: it is of version {found}, and this keymaze reads version {known}; upgrade \
         keymaze",
        path.display()
    )]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its version.
        found: u32,
        /// The latest version that can be read.
        known: u32,
    },
    /// This is a folder, a pipe or a device, and a file was wanted.
    #[error("{} is not a file", .0.display())]
    NotAFile(PathBuf),
    /// This file has more MiB than can be held to edit it.
    #[error(
        "{} is past the limit of {} MiB for editing; filter the levels that you want into another file",
        .0.display(), .1
    )]
    TooLargeToEdit(PathBuf, u64),
    /// A pack cannot be written, as these edits by hand have broken it.
    #[error("{0}; fix or replace it first")]
    BrokenPack(String),
    /// Stdin was named twice.
    #[error("stdin can be read only once")]
    StdinTwice,
    /// No file in this folder could hold a level.
    #[error(
        "{} holds no level files; name the files, or give them an extension such as .txt",
        .0.display()
    )]
    NoLevelFiles(PathBuf),
    /// This run was made without its levels.
    #[error("{} is a run without a levels.txt", .0.display())]
    RunWithoutLevels(PathBuf),
    /// Every level was invalid, and there were this many.
    #[error("skipped {}, and no valid one is left", counted(*.0, "invalid level"))]
    NoneValid(u64),
    /// The input has no level.
    #[error("there is no level to play; name a file that holds one")]
    NothingToPlay,
    /// This level is needed, and no route is found for it.
    #[error("{0} is {verdict}: {1}", verdict = .1.verdict())]
    Unsolvable(String, Reason),
    /// This level is to be ranked by this column, which is empty with mechanics.
    #[error("{0} has mechanics, and `{1}` is empty with those; {fix}", fix = other_ranking(.1))]
    PlainOnly(String, &'static str),
    /// This level has more than so many states, which is too many to solve it for each small change.
    #[error(
        "{0} has more than {most} states, which is the limit for a search that changes it; use \
         fewer movers, keys or locks, or a smaller grid",
        most = grouped(*.1)
    )]
    TooManyStatesToMutate(String, u64),
    /// This level is needed, and the pack's measure gives it no value.
    #[error("{0} has no {1}; measure the pack by something else")]
    Unmeasured(String, String),
    /// This folder has no table of statistics.
    #[error("{} holds no stats.csv", .0.display())]
    NoStats(PathBuf),
    /// This file has none of keymaze's columns.
    #[error("{1}")]
    NotStats(PathBuf, TableError),
    /// This folder has no manifest.
    #[error(
        "{} holds neither pack.json nor summary.json; name the folder of a pack or run",
        .0.display()
    )]
    NoManifest(PathBuf),
    /// This file holds something other than attempts, and does not begin with this header.
    #[error("{} does not begin with `{}`; record to another file", .0.display(), .1)]
    NotAttempts(PathBuf, String),
    /// A level was added to a pack's file of levels, and claims no free slot.
    #[error(
        "{}: level number {place} has no slot of its own; give it a free one with `index: N`, from \
         1 to {slots}, or remove it",
        file.display()
    )]
    LevelWithoutSlot {
        /// The file of levels.
        file: PathBuf,
        /// The level's place in it, from 1.
        place: usize,
        /// How many slots the pack has.
        slots: u64,
    },
    /// A pack's config was edited to have more or fewer slots.
    #[error(
        "config.toml and pack.json differ in their number of slots; build a new pack to change it"
    )]
    SlotsDiffer,
    /// The grid at this place in a batch will not do, for this reason.
    #[error("grid {0}: {1}")]
    InvalidGrid(usize, String),
    /// The sets of keys held are not one for each grid.
    #[error(
        "{} of keys held cannot serve {}; give a row for each grid",
        counted(*rows, "row"), counted(*grids, "grid")
    )]
    HeldDiffer {
        /// How many sets there are.
        rows: usize,
        /// How many grids.
        grids: usize,
    },
    /// This file of answers has these columns, and none is plainly the model's.
    #[error("{0}: it is not clear which of {1} holds the model's replies")]
    UnclearReplies(String, String),
    /// The routes are not one for each grid.
    #[error(
        "{} cannot be scored on {}; give one route for each grid, or one grid for them all",
        counted(*routes, "route"), counted(*grids, "grid")
    )]
    RoutesDiffer {
        /// How many routes there are.
        routes: usize,
        /// How many grids.
        grids: usize,
    },
}

impl InputError {
    /// For `map_err`: ties a failed read to its path.
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Unreadable(path.to_owned(), source)
    }
}

/// What is wrong with a CSV file, and where.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct TableError {
    file: String,
    line: Option<u64>,
    message: String,
    is_foreign: bool,
}

impl TableError {
    pub(crate) fn new(file: &str, line: Option<u64>, message: String) -> Self {
        Self { file: file.to_owned(), line, message, is_foreign: false }
    }

    /// For a file that is some other kind of thing.
    pub(crate) fn foreign(file: &str, message: String) -> Self {
        Self { is_foreign: true, ..Self::new(file, None, message) }
    }

    /// Whether the file is some other kind of thing, and not a table with a mistake in it.
    pub(crate) fn is_foreign(&self) -> bool {
        self.is_foreign
    }
}

/// Why a table cannot answer a question. An option is named in words with hyphens, as `group-by`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The condition is wrong.
    #[error("where: {0}")]
    Condition(ExprError),
    /// An option names a column that the table lacks.
    #[error("{option}: the CSV has no column `{name}`; {fix}")]
    NoColumn {
        /// The option.
        option: &'static str,
        /// The name.
        name: String,
        /// The nearest column, or all of them.
        fix: String,
    },
    /// An option needs one of keymaze's columns, and the table was written without it.
    #[error("{option}: the CSV has no column `{name}`")]
    ColumnNotWritten {
        /// The option.
        option: &'static str,
        /// The column.
        name: String,
    },
    /// A heat map was asked of something other than numbers.
    #[error("heatmap takes two columns of numbers, such as steps,difficulty")]
    HeatOfWords,
    /// This column, or these together, have too many values to group by.
    #[error(
        "`{}` has over {} different values, which is the limit; group by fewer or coarser columns",
        .0, grouped(Self::MOST_GROUPS as u64)
    )]
    TooManyGroups(String),
}

impl QueryError {
    /// Each group has histograms of its own, so their number bounds the memory.
    pub(crate) const MOST_GROUPS: usize = 1_000;
}

/// What is wrong with `[run]`, `[pack]` or `[[chapter]]` in a config file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// A key is no setting.
    #[error("{section} has no setting `{key}`; {fix}")]
    Unknown {
        /// The table, as the file writes it.
        section: String,
        /// The key.
        key: String,
        /// The nearest setting, or all of them.
        fix: String,
    },
    /// A value is wrong.
    #[error("{section}: {message}")]
    Invalid {
        /// The table, as the file writes it.
        section: String,
        /// What is wrong, and how to fix it.
        message: String,
    },
    /// The levels were made or rated by rules that this keymaze does not have.
    #[error(
        "it was made with version {found} of {what}, and this keymaze has {known}; upgrade keymaze"
    )]
    Version {
        /// Which rules.
        what: &'static str,
        /// The file's version of them.
        found: u32,
        /// The latest version here.
        known: u32,
    },
}

/// Options that contradict each other, or pass a limit. An option is named as a config file names it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The recipe has mechanics, and the config keeps version 1 of trickiness.
    #[error(
        "the config keeps version 1 of trickiness, which cannot rate levels with mechanics; set \
         `trickiness-version = 2` in it"
    )]
    OldTrickiness,
    /// The expression of this option is wrong.
    #[error("{0}: {1}")]
    Expression(&'static str, ExprError),
    /// A run would be empty, or run past the last index.
    #[error("count and keep must be 1 or more, and indices stay under 2^63")]
    Count,
    /// The seed is more than a config file can hold.
    #[error("a seed must be under 2^63")]
    Seed,
    /// A run for a stream was asked for files.
    #[error("a stream takes the levels and no file, so it can neither leave them out nor export")]
    FilesInStream,
    /// A sweep varies this setting twice.
    #[error("`{0}` is varied twice")]
    VariedTwice(String),
    /// A sweep has more combinations than this.
    #[error("the sweep is past the limit of {} combinations; take larger steps", grouped(*.0))]
    TooManyCombinations(u64),
    /// These settings of a sweep make no recipe.
    #[error("with {0}: {1}")]
    Combination(String, RecipeError),
    /// This setting has no bearing on any recipe of a sweep.
    #[error("{0}: no chosen algorithm uses it")]
    UnusedSetting(String),
    /// The slots' count, range, curve and targets contradict each other.
    #[error("{0}")]
    Progression(&'static str),
    /// A campaign was given one count, range or curve for all of it.
    #[error("each chapter has its own count, range and curve; set them under [[chapter]]")]
    CourseBesideChapters,
    /// The tolerance is negative, or no ordinary number.
    #[error("the tolerance must be a number from 0 up, such as 2")]
    Tolerance,
    /// A pack has more slots than this.
    #[error("the limit is {} levels a pack", grouped(*.0))]
    TooManySlots(u64),
    /// A search among existing levels was given settings that only a generator can follow.
    #[error("existing levels have no use for a recipe")]
    RecipeBesideLevels,
    /// The levels to be taken as they are were not given, or were given a curve.
    #[error("levels that are taken as given come from files, and have no count, range or targets")]
    AsGiven,
    /// The targets lie beyond the values that the measure can have, which are these.
    #[error("{0}, so the targets cannot be met")]
    TargetsBeyond(String),
    /// Two edits name this slot.
    #[error("slot {0} is named twice; give each slot one edit")]
    SlotNamedTwice(u64),
    /// The edits would leave a pack without a slot.
    #[error("a pack needs a slot; keep one, or delete its folder")]
    NoSlotLeft,
    /// A pack has no such slot.
    #[error("{option}: there is no slot {slot}; they run from 1 to {slots}")]
    NoSuchSlot {
        /// The edit that names it.
        option: &'static str,
        /// The slot asked for.
        slot: u64,
        /// How many there are.
        slots: u64,
    },
    /// A level is too large to be solved again for each of its squares.
    #[error("{level} is {size}, and a what-if map has a limit of {} squares", grouped(*most))]
    TooLargeForWhatIf {
        /// Its name and file.
        level: String,
        /// Its size.
        size: Size,
        /// The limit.
        most: u64,
    },
    /// A level's keys and gates make it too slow to be solved again for each of its squares.
    #[error("{level} is {size} with {}, which is past the limit of work for a what-if map", counted(*keys, "key"))]
    TooSlowForWhatIf {
        /// Its name and file.
        level: String,
        /// Its size.
        size: Size,
        /// How many keys it has.
        keys: usize,
    },
    /// A level with mechanics has too many states to be solved again for each of its squares.
    #[error("{level} has too many states for a what-if map, which has a limit of {} in all its searches and {} in one", grouped(*most), grouped(engine::solve::StateLimit::STATES as u64))]
    TooManyStatesForWhatIf {
        /// Its name and file.
        level: String,
        /// The limit.
        most: u64,
    },
    /// A page is one file, and was given a folder.
    #[error("a page is one file; write it to a stream or to a path")]
    PageInFolder,
    /// This option means nothing to the chosen format, but does to those listed.
    #[error("{0} goes with {1}")]
    NotForFormat(&'static str, String),
    /// The first option means nothing without the second.
    #[error("{0} needs {1}")]
    Needs(&'static str, &'static str),
    /// A set that is balanced by tier was given other bins.
    #[error("the bins of `tier` are its four words; for others, balance by `difficulty`")]
    BinsOfTiers,
    /// No level of a sample met the condition and had this measure.
    #[error("no sampled level gives `{0}` a value to divide into bins; give the bins' edges")]
    NothingToBalance(String),
    /// There are more bins than values.
    #[error("`{measure}` takes only {} here; ask for no more bins than that", counted(*values, "value"))]
    TooManyBins {
        /// The measure.
        measure: String,
        /// How many values it takes.
        values: u64,
    },
    /// A sweep was asked for a column that has no mean.
    #[error("`{0}` is not a measure, so a sweep has no figure for it; choose columns of numbers")]
    NotAMeasure(&'static str),
    /// A set of so many levels is more than the memory that the system gives.
    #[error("{} do not fit in memory; take them in batches", counted(*.0, "level"))]
    TooLargeToHold(u64),
    /// A split has no part of this name, but has those listed.
    #[error("the split has no part `{0}`; choose {1}")]
    NoSuchPart(String, String),
    /// No level is left to choose from, for this reason.
    #[error("there is no level to play: {0}")]
    NoLevelToPlay(String),
    /// This option has to be within this range.
    #[error("{0} must be from {least} to {most}", least = .1.start(), most = .1.end())]
    OutOfRange(&'static str, RangeInclusive<u64>),
}

/// Why a file or folder was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The system could not write this path.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
    /// Another process holds this folder.
    #[error("another keymaze is writing to {}", .0.display())]
    Busy(PathBuf),
    /// On a file system without locks, this file says that another writer has the folder.
    #[error("another keymaze is writing there, or was killed; wait for it, or delete {}", .0.display())]
    Claimed(PathBuf),
    /// This folder is not empty, and nothing in it may be replaced.
    #[error("{} already holds files", .0.display())]
    Occupied(PathBuf),
    /// This file may not be replaced.
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    /// This file is in the way, and keymaze did not write it.
    #[error("{} is not from an earlier run or pack", .0.display())]
    Foreign(PathBuf),
    /// Someone has changed this file since keymaze wrote it.
    #[error("{} was edited after keymaze wrote it, and the edits would be lost", .0.display())]
    Edited(PathBuf),
    /// This file has no checksum, and could not be made again to be compared.
    #[error("{} has no checksum to show that nobody has edited it, and any edits would be lost", .0.display())]
    PerhapsEdited(PathBuf),
    /// A run or a pack holds the user's own work: a phrase for each file that does.
    #[error("this would lose your work: {}", short_list(.0, 8))]
    Revised(Vec<String>),
    /// This file is marked as not to be changed.
    #[error("{} is read-only; make it writable, or write elsewhere", .0.display())]
    ReadOnly(PathBuf),
    /// The first of these would be written, and the second is there or would be written too.
    #[error(
        "{} and {} would be one file on macOS and Windows, which ignore case",
        .0.display(), .1.display()
    )]
    SameButForCase(PathBuf, PathBuf),
    /// A run or a pack cannot do without this file.
    #[error("{} is part of a run or pack", .0.display())]
    PartOfRun(PathBuf),
    /// This file belongs to a pack whose name differs, but makes the same file names.
    #[error("{} belongs to a pack of another name, and a game may link to it", .0.display())]
    AnotherPack(PathBuf),
    /// This file is being read.
    #[error("{} is an input too, and would be overwritten", .0.display())]
    OwnInput(PathBuf),
    /// A file lies past the context's boundary.
    #[error(transparent)]
    OutOfBounds(#[from] OutOfBounds),
    /// The levels do not fit one of the folder's exports.
    #[error(transparent)]
    Unfit(ExportError),
}

impl OutputError {
    /// For `map_err`: ties a failed write to its path.
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io(path.to_owned(), source)
    }

    /// For `map_err`: ties a failed export to its folder.
    pub(crate) fn exporting(folder: &Path) -> impl FnOnce(ExportError) -> Self {
        move |error| match error {
            ExportError::Io(source) => Self::Io(folder.to_owned(), source),
            unfit => Self::Unfit(unfit),
        }
    }
}

/// What to do where `column` is empty with mechanics. For trickiness that is so only in version 1.
pub(super) fn other_ranking(column: &str) -> &'static str {
    match column {
        "trickiness" => "the config keeps its version 1, so set `trickiness-version = 2` there",
        _ => "rank by another column, such as `trickiness` or `doomed`",
    }
}
