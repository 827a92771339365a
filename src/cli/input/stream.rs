//! The levels of many files, one after another.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::files::Role;
use crate::cli::console;
use crate::cli::exit::Failure;
use crate::format::{Entry, Levels, Options, ParseError, ReadError};
use crate::words::counted;

/// After this many, warnings about how levels were read are counted but not shown.
const MOST_WARNINGS: u64 = 20;

/// Every level of the input. A bad one is an error, or under `--skip-invalid` a warning.
pub struct Input {
    waiting: std::vec::IntoIter<(PathBuf, Role)>,
    files: Vec<PathBuf>,
    options: Arc<Options>,
    skip_invalid: bool,
    current: Option<Open>,
    /// The first file in a folder that proved to hold no levels.
    passed_over: Option<ReadError>,
    position: u64,
    skipped: u64,
    warnings: u64,
}

struct Open {
    levels: Levels,
    name: Arc<str>,
    role: Role,
    first_position: u64,
}

impl Input {
    pub(super) fn new(files: Vec<(PathBuf, Role)>, options: Options, skip_invalid: bool) -> Self {
        let real = files.iter().filter(|(_, role)| *role != Role::Stdin);
        Self {
            files: real.map(|(path, _)| path.clone()).collect(),
            waiting: files.into_iter(),
            options: Arc::new(options),
            skip_invalid,
            current: None,
            passed_over: None,
            position: 0,
            skipped: 0,
            warnings: 0,
        }
    }

    /// The files that will be read, stdin aside.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Yields every bad level as an error, and goes on.
    pub fn with_invalid(mut self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send {
        std::iter::from_fn(move || self.read())
    }

    fn read(&mut self) -> Option<Result<Entry, ReadError>> {
        let Some(entry) = self.read_from_files() else {
            let unshown = std::mem::take(&mut self.warnings).saturating_sub(MOST_WARNINGS);
            if unshown > 0 {
                console::warn(format!("{} not shown", counted(unshown, "more warning")));
            }
            // A folder in which every file was passed over must not look like a success.
            return self.passed_over.take().filter(|_| self.position == 0).map(Err);
        };
        let position = self.position;
        self.position += 1;
        Some(entry.map(|entry| Entry { position, ..entry }))
    }

    fn read_from_files(&mut self) -> Option<Result<Entry, ReadError>> {
        loop {
            let Some(open) = &mut self.current else {
                let (path, role) = self.waiting.next()?;
                match self.open(path, role) {
                    Ok(open) => self.current = Some(open),
                    Err(error) => return Some(Err(error)),
                }
                continue;
            };
            let entry = open.levels.next();
            for warning in open.levels.warnings() {
                self.warnings += 1;
                if self.warnings <= MOST_WARNINGS {
                    console::warn(crate::cli::hints::read_error(warning));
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
                    self.current = None;
                    continue;
                }
            };
            if self.current.take()?.role != Role::Found {
                return Some(Err(error));
            }
            console::note(format!("passed over {}: it holds no level", error.file()));
            self.passed_over.get_or_insert(error);
        }
    }

    fn open(&self, path: PathBuf, role: Role) -> Result<Open, ReadError> {
        let (name, levels) = if role == Role::Stdin {
            let name: Arc<str> = "<stdin>".into();
            (name.clone(), Levels::new(io::stdin(), name, None, &self.options))
        } else {
            (path.to_string_lossy().into(), Levels::open(&path, &self.options)?)
        };
        Ok(Open { levels, name, role, first_position: self.position })
    }

    /// Says how many levels were skipped, and fails if that was all of them.
    fn report_skipped(&mut self) -> Option<Failure> {
        let skipped = std::mem::take(&mut self.skipped);
        let summary = format!("skipped {}", counted(skipped, "invalid level"));
        match skipped {
            0 => {}
            _ if skipped >= self.position => {
                return Some(Failure::input(format!("{summary}, and no valid one is left")));
            }
            _ => console::warn(summary),
        }
        None
    }
}

impl Iterator for Input {
    type Item = Result<Entry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read() {
                Some(Err(error)) if self.skip_invalid => {
                    console::warn(crate::cli::hints::read_error(&error));
                    self.skipped += 1;
                }
                Some(entry) => return Some(entry.map_err(Failure::from)),
                None => return self.report_skipped().map(Err),
            }
        }
    }
}
