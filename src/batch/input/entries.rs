//! The levels of many files, one after another.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::files::Role;
use crate::format::{Entry, Levels, ParseError, ReadError, ReadOptions};
use crate::job::{Context, Error, InputError, Notice};
use crate::store::Source;

/// After this many, doubts about how levels were read are only counted.
const MOST_DOUBTS: u64 = 20;

/// Every level of an [`Input`](super::Input). An invalid one is an error, or a notice if the input
/// skips them.
pub struct Entries {
    waiting: std::vec::IntoIter<(Source, Role)>,
    files: Vec<PathBuf>,
    options: Arc<ReadOptions>,
    skip_invalid: bool,
    context: Context,
    current: Option<OpenFile>,
    /// The last file that held levels.
    earlier: Option<Levels>,
    /// The first file in a folder that proved to hold no levels.
    passed_over: Option<ReadError>,
    position: u64,
    skipped: u64,
    doubts: u64,
}

struct OpenFile {
    levels: Levels,
    name: Arc<str>,
    role: Role,
    first_position: u64,
}

impl Entries {
    pub(super) fn new(
        sources: Vec<(Source, Role)>,
        options: ReadOptions,
        skip_invalid: bool,
        context: &Context,
    ) -> Self {
        Self {
            files: sources.iter().filter_map(|(source, _)| source.on_disk()).collect(),
            waiting: sources.into_iter(),
            options: Arc::new(options),
            skip_invalid,
            context: context.clone(),
            current: None,
            earlier: None,
            passed_over: None,
            position: 0,
            skipped: 0,
            doubts: 0,
        }
    }

    /// The files on disk that will be read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Yields every invalid level as an error, and goes on.
    pub fn with_invalid(mut self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send {
        std::iter::from_fn(move || self.read())
    }

    fn read(&mut self) -> Option<Result<Entry, ReadError>> {
        let Some(entry) = self.read_from_files() else {
            let untold = std::mem::take(&mut self.doubts).saturating_sub(MOST_DOUBTS);
            if untold > 0 {
                self.context.notice(Notice::MoreDoubtful(untold));
            }
            // A folder in which every file was passed over must not look like a success.
            return if self.position == 0 { self.passed_over.take().map(Err) } else { None };
        };
        let position = self.position;
        self.position += 1;
        Some(entry.map(|entry| Entry { position, ..entry }))
    }

    fn read_from_files(&mut self) -> Option<Result<Entry, ReadError>> {
        loop {
            let Some(open) = &mut self.current else {
                let (source, role) = self.waiting.next()?;
                match self.open(source, role) {
                    Ok(open) => self.current = Some(open),
                    Err(error) => return Some(Err(error)),
                }
                continue;
            };
            let entry = open.levels.next();
            for doubt in open.levels.warnings() {
                self.doubts += 1;
                if self.doubts <= MOST_DOUBTS {
                    self.context.notice(Notice::Doubtful(doubt.clone()));
                }
            }
            let is_first = self.position == open.first_position;
            let error = match entry {
                Some(Err(error)) if is_first && error.fault().is_foreign() => error,
                Some(entry) => return Some(entry),
                None if is_first && open.role != Role::Dump => {
                    let fault = "there is no level in it; draw a grid such as `S.K.D`";
                    ReadError::new(&open.name, ParseError::foreign(fault))
                }
                None => {
                    self.earlier = self.current.take().map(|open| open.levels);
                    continue;
                }
            };
            if self.current.take()?.role != Role::Found {
                return Some(Err(error));
            }
            self.context.notice(Notice::NoLevelIn(error.file().to_owned()));
            self.passed_over.get_or_insert(error);
        }
    }

    fn open(&self, source: Source, role: Role) -> Result<OpenFile, ReadError> {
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

    /// Tells how many levels were skipped, and fails if that was all of them.
    fn end(&mut self) -> Result<(), InputError> {
        match std::mem::take(&mut self.skipped) {
            0 => {}
            all if all >= self.position => return Err(InputError::NoneValid(all)),
            some => self.context.notice(Notice::SkippedInAll(some)),
        }
        Ok(())
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read() {
                Some(Err(error)) if self.skip_invalid => {
                    self.context.notice(Notice::Skipped(error));
                    self.skipped += 1;
                }
                Some(entry) => return Some(entry.map_err(Error::Read)),
                None => return self.end().err().map(|error| Err(error.into())),
            }
        }
    }
}

impl fmt::Debug for Entries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Entries").field("files", &self.files).finish_non_exhaustive()
    }
}
