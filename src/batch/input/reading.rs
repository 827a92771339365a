//! The levels of many files, one after another, with whatever is to be said of them.

use std::sync::Arc;

use super::files::Role;
use super::remarks::Remark;
use crate::format::{Entry, Levels, ParseError, ReadError, ReadOptions, SplitOff};
use crate::job::Error;
use crate::store::Source;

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
pub fn placed(read: Result<Entry, ReadError>, position: u64) -> Result<Entry, Invalid> {
    match read {
        Ok(entry) => Ok(Entry { position, ..entry }),
        Err(error) => Err(Invalid { position, error }),
    }
}

pub struct Reading {
    waiting: std::vec::IntoIter<(Source, Role)>,
    options: Arc<ReadOptions>,
    current: Option<OpenFile>,
    /// The last file that held levels.
    earlier: Option<Levels>,
    /// The first file in a folder that proved to hold no levels.
    passed_over: Option<ReadError>,
    position: u64,
    has_ended: bool,
}

struct OpenFile {
    levels: Levels,
    name: Arc<str>,
    role: Role,
    first_position: u64,
}

impl Reading {
    pub fn new(sources: Vec<(Source, Role)>, options: ReadOptions) -> Self {
        Self {
            waiting: sources.into_iter(),
            options: Arc::new(options),
            current: None,
            earlier: None,
            passed_over: None,
            position: 0,
            has_ended: false,
        }
    }

    pub fn next(&mut self, remark: &mut dyn FnMut(Remark)) -> Option<Result<Entry, Invalid>> {
        let position = self.position;
        if let Some(read) = self.read_from_files(remark) {
            self.position += 1;
            return Some(placed(read, position));
        }
        // A folder in which every file was passed over must not look like a success.
        if let Some(error) = self.passed_over.take().filter(|_| position == 0) {
            return Some(Err(Invalid { position, error }));
        }
        if !std::mem::replace(&mut self.has_ended, true) {
            remark(Remark::End { levels: position });
        }
        None
    }

    /// Some of the next levels, unread, and the position of the first. That is never the first of
    /// a file, which tells whether the file holds levels at all.
    pub fn split_off(&mut self, most_levels: usize, claims: bool) -> Option<(SplitOff, u64)> {
        let position = self.position;
        let open = self.current.as_mut().filter(|open| open.first_position < position)?;
        let split = open.levels.split_off(most_levels, claims)?;
        self.position += split.count as u64;
        Some((split, position))
    }

    fn read_from_files(
        &mut self,
        remark: &mut dyn FnMut(Remark),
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
            let entry = open.levels.next();
            for doubt in open.levels.warnings() {
                remark(Remark::Doubt(doubt.clone()));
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
            remark(Remark::NoLevelIn(error.file().to_owned()));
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
}
