//! Appending attempts to a playtest file.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::job::{Error, InputError, OutputError};
use crate::stats::attempts::{Attempt, FIRST_COLUMNS, HEADER};
use crate::stats::column_name;
use crate::store::{Folder, Permission, StagedFile};

/// A CSV file that attempts are appended to.
#[derive(Debug)]
pub struct Record {
    file: File,
    path: PathBuf,
    /// Those after the first five, among which the user may have some of their own.
    later_columns: Vec<String>,
}

impl Record {
    /// Opens or begins the file, and adds to its header any column that it lacks. One that holds
    /// anything but attempts, or that is among the `levels` being played, is left alone.
    pub fn open(path: &Path, levels: &[PathBuf]) -> Result<Self, Error> {
        Permission::to_named_files(false, levels)
            .check_not_input(&Folder::Disk(PathBuf::new()), &path.to_string_lossy())?;
        let open = || {
            let file = File::options().read(true).append(true).create(true).open(path);
            file.map_err(OutputError::writing(path))
        };
        let mut file = open()?;
        let mut held = Vec::new();
        if path.is_file() {
            file.read_to_end(&mut held).map_err(OutputError::writing(path))?;
        }
        let (first, later) = HEADER.split_at(FIRST_COLUMNS);
        let text = held.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&held);
        if text.is_empty() {
            let later_columns = later.iter().map(|&name| name.into()).collect();
            let mut record = Self { file, path: path.to_owned(), later_columns };
            record.append(&(HEADER.join(",") + "\n"))?;
            return Ok(record);
        }
        if !text.starts_with(first.join(",").as_bytes()) {
            return Err(InputError::NotAttempts(path.to_owned(), first.join(",")).into());
        }

        let (header, rows) =
            text.split_at(memchr::memchr2(b'\r', b'\n', text).unwrap_or(text.len()));
        let mut later_columns = headings(header).split_off(FIRST_COLUMNS);
        let lacking = later.iter().filter(|&name| !later_columns.iter().any(|held| held == name));
        let lacking = Vec::from_iter(lacking.map(|&name| name.to_owned()));
        if !lacking.is_empty() {
            let added = format!(",{}", lacking.join(","));
            let widened = [&held[..held.len() - rows.len()], added.as_bytes(), rows].concat();
            // Windows replaces no file that is open.
            drop(file);
            let mut staged = StagedFile::create(path, true, levels)?;
            staged.write_all(&widened).map_err(OutputError::writing(path))?;
            staged.commit()?;
            file = open()?;
            later_columns.extend(lacking);
        }
        let mut record = Self { file, path: path.to_owned(), later_columns };
        if !text.ends_with(b"\n") {
            record.append("\n")?;
        }
        Ok(record)
    }

    /// Appends an attempt in one write, so that no way out loses or tears it.
    pub fn add(&mut self, attempt: &Attempt) -> Result<(), Error> {
        let cell = |column: &String| match column.as_str() {
            // The letter keeps a spreadsheet from taking the name for a number.
            "attempt" => format!(",a{:016x}", RandomState::new().hash_one(())),
            "objective" => format!(",{}", attempt.objective),
            "over_par" => attempt.over_par.map_or(",".into(), |over| format!(",{over}")),
            _ => ",".into(),
        };
        let later = String::from_iter(self.later_columns.iter().map(cell));
        Ok(self.append(&format!("{attempt}{later}\n"))?)
    }

    fn append(&mut self, text: &str) -> Result<(), OutputError> {
        self.file.write_all(text.as_bytes()).map_err(OutputError::writing(&self.path))
    }
}

/// The columns of a header, by the names that `stats` knows them by.
fn headings(line: &[u8]) -> Vec<String> {
    let header = csv::Reader::from_reader(line).byte_headers().cloned().unwrap_or_default();
    header.iter().map(|name| column_name(&String::from_utf8_lossy(name))).collect()
}
