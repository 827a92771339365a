//! The solver and the threads of a call, and how it reports to its caller and is cancelled.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use engine::measure::{Meter, TrickinessVersion};
use engine::solve::{Solver, StateLimit};

use super::error::{Error, other_ranking};
use crate::boundary::Boundary;
use crate::format::ReadError;
use crate::words::{counted, grouped, list};

/// How a call runs. Nothing that a caller sets in it changes what the call finds or writes.
#[derive(Clone)]
pub struct Context {
    meter: Meter,
    threads: Option<NonZeroUsize>,
    monitor: Arc<dyn Monitor>,
    boundary: Boundary,
}

struct Unwatched;

impl Monitor for Unwatched {}

impl Context {
    /// The fastest solver on every core, with nobody watching.
    pub fn new() -> Self {
        let monitor = Arc::new(Unwatched);
        Self { meter: Solver::new().into(), threads: None, monitor, boundary: Boundary::default() }
    }

    /// With this solver.
    pub fn with_solver(mut self, solver: Solver) -> Self {
        self.meter.solver = solver;
        self
    }

    /// For the work on a run or pack that keeps this formula.
    pub(crate) fn with_trickiness(mut self, version: TrickinessVersion) -> Self {
        self.meter.trickiness = version;
        self
    }

    /// With this many threads, or one for each core. Without the `threads` feature all work is done
    /// on the calling thread.
    pub fn with_threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// With this monitor.
    pub fn with_monitor(self, monitor: impl Monitor + 'static) -> Self {
        Self { monitor: Arc::new(monitor), ..self }
    }

    /// With this boundary, which holds for the levels, recipes and packs that a call reads, and for
    /// the packs and conversions that it writes.
    pub fn with_boundary(self, boundary: Boundary) -> Self {
        Self { boundary, ..self }
    }

    /// Where files may lie.
    pub fn boundary(&self) -> &Boundary {
        &self.boundary
    }

    /// The solver.
    pub fn solver(&self) -> Solver {
        self.meter.solver
    }

    /// What to measure levels with.
    pub(crate) fn meter(&self) -> Meter {
        self.meter
    }

    /// The number of threads, unless there is one for each core.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.threads
    }

    pub(crate) fn progress(&self, progress: Progress) {
        self.monitor.progress(progress);
    }

    pub(crate) fn notice(&self, notice: Notice) {
        self.monitor.notice(notice);
    }

    /// Whether the monitor has cancelled, for a loop of the caller's own.
    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    pub(crate) fn stop_if_cancelled(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Context");
        fields
            .field("solver", &self.solver())
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// How a front end watches and cancels a call. Any thread may call it, and often, so it should be quick.
pub trait Monitor: Send + Sync {
    /// How far the work has come. A call that makes levels says so before it writes any file.
    fn progress(&self, _progress: Progress) {}

    /// Something that the user may want to know, and that does not stop the work.
    fn notice(&self, _notice: Notice) {}

    /// Once this is true, the call winds down: a run keeps the levels that it has made, and anything
    /// else ends in [`Error::Cancelled`](crate::job::Error::Cancelled) with no file changed.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// How far a call has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted.
    pub unit: Unit,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

impl Progress {
    pub(crate) fn new(unit: Unit, done: u64, total: Option<u64>) -> Self {
        Self { unit, done, total }
    }
}

/// What [`Progress`] counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Levels made or read.
    Levels,
    /// The levels of one combination of a sweep.
    LevelsOfCombination {
        /// Which one it is, from 1.
        number: usize,
        /// How many the sweep has.
        of: usize,
    },
    /// Slots of a pack that are filled.
    Slots,
    /// Walks of a search that have ended.
    Walks,
    /// Squares of a level that have been tried.
    Squares,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Levels => f.write_str("levels"),
            Self::LevelsOfCombination { number, of } => write!(f, "levels ({number} of {of})"),
            Self::Slots => f.write_str("slots"),
            Self::Walks => f.write_str("walks"),
            Self::Squares => f.write_str("squares"),
        }
    }
}

/// Something that a call skipped, or has a warning about.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Notice {
    /// A level was read, but perhaps not as its author meant it.
    ReadWarning(ReadError),
    /// This many more warnings got no notice of their own.
    MoreReadWarnings(u64),
    /// An invalid level was skipped.
    Skipped(ReadError),
    /// This many were skipped in all.
    SkippedInAll(u64),
    /// This file in a folder holds no level.
    NoLevelIn(String),
    /// The config file is empty, as a failed save leaves one.
    EmptyConfig(PathBuf),
    /// The config of a run has chapters, which only a pack follows.
    ChaptersIgnored,
    /// The rows of this table cannot be matched with levels.
    NoIndexColumn(String),
    /// An interrupted write was undone. A file had been edited since, so the one from before it is
    /// now at this path.
    SetAside(PathBuf),
    /// This file of an export was edited, and its levels are still the same.
    Decorated(String),
    /// This setting of the recipe has no effect, for this reason.
    IdleSetting(&'static str, &'static str),
    /// The condition can hold only for unsolvable levels, and those are dropped first.
    WantsUnsolvable,
    /// Some targets lie beyond the values that this measure can have.
    TargetsBeyond(String),
    /// A split's shares cannot hold, as its levels are so much alike.
    SplitOfFew {
        /// The parts, and the levels in each.
        parts: Vec<(String, u64)>,
        /// How many different layouts there are, or levels.
        different: usize,
        /// Whether the split goes by layouts.
        by_layout: bool,
    },
    /// Some levels are labelled as other parts than the shares of a split would give them.
    LabelsOverShares,
    /// An environment that was told no part leaves out some given levels that have no label.
    HeldOut {
        /// How many they are.
        levels: u64,
        /// How many were given.
        of: u64,
    },
    /// A run's statistics have no column by which to find the rows of an exported array.
    NothingToJoinBy,
    /// The search gave up at its limit on so many levels, which may or may not be solvable.
    Undecided(u64),
    /// Some levels cannot be ranked, because they have mechanics.
    Unranked {
        /// The column that is empty for them.
        column: &'static str,
        /// How many they are.
        levels: u64,
    },
    /// So many levels of a pack have no trickiness: they have mechanics, and it keeps version 1.
    NoOldTrickiness(u64),
    /// Tables hold trickiness of these two versions, so that column is left out.
    MixedTrickiness([u32; 2]),
}

impl Notice {
    /// Whether it may change what the user makes of the result. If not, it is only information.
    pub fn is_warning(&self) -> bool {
        !matches!(self, Self::NoLevelIn(_) | Self::Decorated(_))
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ReadWarning(error) | Self::Skipped(error) => error.fmt(f),
            Self::MoreReadWarnings(count) => write!(f, "{} not shown", counted(*count, "more warning")),
            Self::SkippedInAll(count) => write!(f, "skipped {}", counted(*count, "invalid level")),
            Self::NoLevelIn(file) => write!(f, "skipped {file}: it holds no level"),
            Self::EmptyConfig(path) => {
                write!(f, "{} is empty, so no setting comes from it", path.display())
            }
            Self::ChaptersIgnored => f.write_str(
                "the config's chapters are for a pack; this uses only the settings above them",
            ),
            Self::SetAside(path) => write!(
                f,
                "an interrupted write was undone, but for a file that was edited since; the earlier \
                 one is {}",
                path.display()
            ),
            Self::Decorated(file) => write!(f, "{file} was edited, and no level is changed by it"),
            Self::IdleSetting(setting, why) => write!(f, "{setting} has no effect: {why}"),
            Self::LabelsOverShares => {
                f.write_str("the levels keep their own parts, which are not those of these shares")
            }
            Self::HeldOut { levels, of } => {
                let of = counted(*of, "level");
                write!(f, "only the part `train` is played, which leaves out {levels} of {of}")
            }
            Self::WantsUnsolvable => {
                f.write_str("the condition holds only for unsolvable levels, and those are dropped")
            }
            Self::TargetsBeyond(bounds) => write!(f, "{bounds}, so some slots cannot be filled"),
            Self::SplitOfFew { parts, different, by_layout } => {
                let what = counted(*different, if *by_layout { "layout" } else { "different level" });
                let shares = parts.iter().map(|(name, levels)| format!("{} to {name}", grouped(*levels)));
                write!(f, "the split gave {}: it has only {what} to go by", list(shares))
            }
            Self::NothingToJoinBy => f.write_str(
                "the statistics have no `index` or `id` column, so no row can be matched with a grid",
            ),
            Self::Undecided(levels) => write!(f, "left {} undecided: {StateLimit}", counted(*levels, "level")),
            Self::Unranked { column, levels } => write!(
                f,
                "{} cannot be ranked, as `{column}` is empty with mechanics; {}",
                counted(*levels, "level"),
                other_ranking(column)
            ),
            Self::NoOldTrickiness(levels) => write!(
                f,
                "`trickiness` is empty for {} with mechanics; {}",
                counted(*levels, "level"),
                other_ranking("trickiness")
            ),
            Self::MixedTrickiness([first, second]) => write!(
                f,
                "`trickiness` is left out, as its versions {first} and {second} are different \
                 scales; `keymaze analyze` measures any levels by today's"
            ),
            Self::NoIndexColumn(file) => {
                write!(f, "{file} has no index column, so its rows were only counted")
            }
        }
    }
}

/// Takes reports one at a time and in order, perhaps on another thread. Any closure of the right
/// shape is one. An error ends the call in [`Error::Write`](crate::job::Error::Write).
pub trait Receiver<Report>: Send + 'static {
    /// Takes the next report.
    fn receive(&mut self, report: Report) -> io::Result<()>;

    /// Called after the last report, unless the call fails first.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<Report, F: FnMut(Report) -> io::Result<()> + Send + 'static> Receiver<Report> for F {
    fn receive(&mut self, report: Report) -> io::Result<()> {
        self(report)
    }
}
