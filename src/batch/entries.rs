//! An opened input: its levels one by one or in chunks for workers, with their warnings in order.

use std::collections::VecDeque;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::pipeline::{CHUNK_LEVELS, CHUNK_SQUARES};
use crate::format::{Entry, LevelChunk, Levels, ParseError, ReadError, ReadOptions};
use crate::job::{Context, Error, InputError, Notice};
use crate::store::Source;

/// Every level of an [`Input`](super::Input). An invalid one is an error, or a notice if the input
/// skips them.
pub struct Entries {
    reader: Reader,
    reporter: Reporter,
    files: Vec<PathBuf>,
    skip_invalid: bool,
}

impl Entries {
    pub(super) fn new(
        sources: Vec<(Source, FileRole)>,
        options: ReadOptions,
        skip_invalid: bool,
        context: &Context,
    ) -> Self {
        Self {
            files: sources.iter().filter_map(|(source, _)| source.on_disk()).collect(),
            reader: Reader {
                waiting: sources.into_iter(),
                options: Arc::new(options),
                current: None,
                earlier: None,
                first_without_levels: None,
                position: 0,
                has_ended: false,
            },
            reporter: Reporter { context: context.clone(), warnings: 0, skipped: 0 },
            skip_invalid,
        }
    }

    /// The files on disk that will be read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Yields every invalid level as an error, and goes on.
    pub fn with_invalid(mut self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send {
        std::iter::from_fn(move || {
            // Nothing is skipped, so reporting cannot fail.
            let read =
                self.reader.next(&mut |diagnostic| drop(self.reporter.report(diagnostic)))?;
            Some(read.map_err(|invalid| invalid.error))
        })
    }

    /// The same levels with none skipped, whatever the input says.
    pub(crate) fn skipping_none(self) -> Self {
        Self { skip_invalid: false, ..self }
    }

    /// A pipeline source of these levels. Without `claims`, theirs may be left out.
    pub(crate) fn into_chunks(
        self,
        claims: bool,
    ) -> impl FnMut(usize) -> Option<EntryChunk> + Send {
        let Self { mut reader, reporter, skip_invalid, .. } = self;
        let reporter = Arc::new(Mutex::new(reporter));
        move |most| {
            let reporter = Arc::clone(&reporter);
            let empty = EntryChunk {
                pieces: VecDeque::new(),
                levels: 0,
                diagnostics: Vec::new(),
                reporter,
                skip_invalid,
            };
            empty.fill(&mut reader, most, claims)
        }
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reported = Ok(());
        loop {
            match self.reader.next(&mut |diagnostic| reported = self.reporter.report(diagnostic)) {
                Some(Err(Invalid { error, .. })) if self.skip_invalid => {
                    reported = self.reporter.report(Diagnostic::Skipped(error));
                }
                Some(read) => return Some(read.map_err(Error::from)),
                None => return reported.err().map(|error| Err(error.into())),
            }
        }
    }
}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Entries").field("files", &self.files).finish_non_exhaustive()
    }
}

/// Some levels in a row. Only finding them takes the input's lock; as far as their format allows,
/// they are read by whoever iterates over this. Their diagnostics wait for its turn.
pub struct EntryChunk {
    pieces: VecDeque<Piece>,
    /// The most that it yields.
    pub levels: usize,
    diagnostics: Vec<Diagnostic>,
    reporter: Arc<Mutex<Reporter>>,
    skip_invalid: bool,
}

#[allow(clippy::large_enum_variant)]
enum Piece {
    Diagnostic(Diagnostic),
    Read(Result<Entry, Invalid>),
    /// With the position of the next one.
    Unread(Box<Levels>, u64),
}

impl EntryChunk {
    /// Takes up to `most` levels from `reader`, unless that has ended.
    fn fill(mut self, reader: &mut Reader, most: usize, claims: bool) -> Option<Self> {
        let (most, mut squares) = (most.min(CHUNK_LEVELS), 0);
        while self.levels < most && squares < CHUNK_SQUARES {
            if let Some((split, position)) = reader.split_off(most - self.levels, claims) {
                self.levels += split.count;
                squares += split.bytes;
                self.pieces.push_back(Piece::Unread(split.levels, position));
                continue;
            }
            let read =
                reader.next(&mut |diagnostic| self.pieces.push_back(Piece::Diagnostic(diagnostic)));
            let Some(read) = read else { break };
            squares += read.as_ref().map_or(CHUNK_SQUARES, |entry| entry.level.size().squares());
            self.levels += 1;
            self.pieces.push_back(Piece::Read(read));
        }
        if self.pieces.is_empty() { None } else { Some(self) }
    }

    /// Reports the diagnostics of the levels that were read.
    pub fn report(&mut self) -> Result<(), Error> {
        let mut reporter = self.reporter.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(self.diagnostics.drain(..).try_for_each(|diagnostic| reporter.report(diagnostic))?)
    }

    fn read(&mut self) -> Option<Result<Entry, Invalid>> {
        loop {
            if let Piece::Unread(levels, position) = self.pieces.front_mut()?
                && let Some(read) = levels.next()
            {
                self.diagnostics.extend(levels.warnings().iter().cloned().map(Diagnostic::Warning));
                *position += 1;
                return Some(at_position(read, *position - 1));
            }
            match self.pieces.pop_front()? {
                Piece::Diagnostic(diagnostic) => self.diagnostics.push(diagnostic),
                Piece::Read(read) => return Some(read),
                Piece::Unread(..) => {}
            }
        }
    }
}

impl Iterator for EntryChunk {
    type Item = Result<Entry, Invalid>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read()? {
                Err(invalid) if self.skip_invalid => {
                    self.diagnostics.push(Diagnostic::Skipped(invalid.error))
                }
                read => return Some(read),
            }
        }
    }
}

/// What stood in the place of a level.
pub struct Invalid {
    /// In the whole input, from 0.
    pub position: u64,
    pub error: ReadError,
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Read(invalid.error)
    }
}

/// `read` as the level at `position` of the whole input.
#[inline]
fn at_position(read: Result<Entry, ReadError>, position: u64) -> Result<Entry, Invalid> {
    match read {
        Ok(entry) => Ok(Entry { position, ..entry }),
        Err(error) => Err(Invalid { position, error }),
    }
}

/// Why a file is read, which decides what it means for it to hold no level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    /// The user named it, so it must hold a level.
    Named,
    /// It lies in a folder that the user named, and may be about something else.
    Found,
    /// It is the dump of a run, which may have kept nothing.
    Dump,
}

/// The levels of many files, one after another.
struct Reader {
    waiting: std::vec::IntoIter<(Source, FileRole)>,
    options: Arc<ReadOptions>,
    current: Option<OpenFile>,
    /// The last file that held levels.
    earlier: Option<Levels>,
    /// The first file in a folder that proved to hold no levels.
    first_without_levels: Option<ReadError>,
    position: u64,
    has_ended: bool,
}

struct OpenFile {
    levels: Levels,
    name: Arc<str>,
    role: FileRole,
    first_position: u64,
}

impl Reader {
    fn next(&mut self, report: &mut dyn FnMut(Diagnostic)) -> Option<Result<Entry, Invalid>> {
        let position = self.position;
        if let Some(read) = self.read_from_files(report) {
            self.position += 1;
            return Some(at_position(read, position));
        }
        // A folder in which every file was skipped must not look like a success.
        if let Some(error) = self.first_without_levels.take().filter(|_| position == 0) {
            return Some(Err(Invalid { position, error }));
        }
        if !std::mem::replace(&mut self.has_ended, true) {
            report(Diagnostic::End { levels: position });
        }
        None
    }

    /// Some of the next levels, unread, and the position of the first. That is never the first of
    /// a file, which shows whether the file holds levels at all.
    fn split_off(&mut self, most_levels: usize, claims: bool) -> Option<(LevelChunk, u64)> {
        let position = self.position;
        let open = self.current.as_mut().filter(|open| open.first_position < position)?;
        let split = open.levels.split_off(most_levels, claims)?;
        self.position += split.count as u64;
        Some((split, position))
    }

    fn read_from_files(
        &mut self,
        report: &mut dyn FnMut(Diagnostic),
    ) -> Option<Result<Entry, ReadError>> {
        loop {
            let Some(open) = &mut self.current else {
                let (source, role) = self.waiting.next()?;
                match self.open(source, role) {
                    Ok(open) => self.current = Some(open),
                    Err(error) => return Some(Err(error)),
                }
                continue;
            };
            let skipped = open.levels.reason_to_skip().filter(|_| open.role == FileRole::Found);
            let entry = skipped.map(Err).or_else(|| open.levels.next());
            for warning in open.levels.warnings() {
                report(Diagnostic::Warning(warning.clone()));
            }
            let is_first = self.position == open.first_position;
            let error = match entry {
                Some(Err(error)) if is_first && error.parse_error().is_foreign() => error,
                Some(entry) => return Some(entry),
                None if is_first && open.role != FileRole::Dump => {
                    let message = "there is no level in it; draw a grid such as `S.K.D`";
                    ReadError::new(&open.name, ParseError::foreign(message))
                }
                None => {
                    self.earlier = self.current.take().map(|open| open.levels);
                    continue;
                }
            };
            if self.current.take()?.role != FileRole::Found {
                return Some(Err(error));
            }
            report(Diagnostic::NoLevelIn(error.file().to_owned()));
            self.first_without_levels.get_or_insert(error);
        }
    }

    fn open(&self, source: Source, role: FileRole) -> Result<OpenFile, ReadError> {
        let name: Arc<str> = match source {
            Source::Stdin => "<stdin>".into(),
            _ => source.name().to_string_lossy().into(),
        };
        let bytes =
            source.open().map_err(|error| ReadError::new(&name, ParseError::unreadable(error)))?;
        let path = if let Source::Stdin = source { None } else { Some(source.name()) };
        let mut levels = Levels::new(bytes, Arc::clone(&name), path, &self.options);
        if let Some(earlier) = &self.earlier {
            levels.follow(earlier);
        }
        Ok(OpenFile { levels, name, role, first_position: self.position })
    }
}

/// After this many, warnings about how levels were read are only counted.
const MOST_WARNINGS: u64 = 20;

/// What there is to report of an input. It is reported in the order of the levels.
enum Diagnostic {
    Warning(ReadError),
    Skipped(ReadError),
    NoLevelIn(String),
    /// Invalid levels count too.
    End {
        levels: u64,
    },
}

/// Turns diagnostics into notices.
struct Reporter {
    context: Context,
    warnings: u64,
    skipped: u64,
}

impl Reporter {
    /// Fails at the end of an input of which every level was skipped.
    fn report(&mut self, diagnostic: Diagnostic) -> Result<(), InputError> {
        match diagnostic {
            Diagnostic::Warning(warning) => {
                self.warnings += 1;
                if self.warnings <= MOST_WARNINGS {
                    self.context.notice(Notice::ReadWarning(warning));
                }
            }
            Diagnostic::Skipped(error) => {
                self.skipped += 1;
                self.context.notice(Notice::Skipped(error));
            }
            Diagnostic::NoLevelIn(file) => self.context.notice(Notice::NoLevelIn(file)),
            Diagnostic::End { levels } => {
                if self.warnings > MOST_WARNINGS {
                    self.context.notice(Notice::MoreReadWarnings(self.warnings - MOST_WARNINGS));
                }
                match self.skipped {
                    0 => {}
                    all if all >= levels => return Err(InputError::NoneValid(all)),
                    some => self.context.notice(Notice::SkippedInAll(some)),
                }
            }
        }
        Ok(())
    }
}
