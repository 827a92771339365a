//! A file of attempts.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::job::{Error, InputError, OutputError};
use crate::stats::Attempt;
use crate::stats::attempts::HEADER;
use crate::store::{Folder, Permission};

/// A CSV file that attempts are appended to.
#[derive(Debug)]
pub struct Record {
    file: File,
    path: PathBuf,
}

impl Record {
    /// Opens or begins the file. One that holds anything but attempts, or that is among the `levels`
    /// being played, is left alone.
    pub fn open(path: &Path, levels: &[PathBuf]) -> Result<Self, Error> {
        Permission::to_named_files(false, levels)
            .spare_inputs(&Folder::Disk(PathBuf::new()), &path.to_string_lossy())?;
        let file = File::options().read(true).append(true).create(true).open(path);
        let mut file = file.map_err(OutputError::writing(path))?;
        let (mut held, header) = (Vec::new(), HEADER.join(","));
        if path.is_file() {
            file.read_to_end(&mut held).map_err(OutputError::writing(path))?;
        }
        let mut record = Self { file, path: path.to_owned() };
        match held.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&held) {
            [] => record.append(&format!("{header}\n"))?,
            rows if !rows.starts_with(header.as_bytes()) => {
                return Err(InputError::NotAttempts(record.path, header).into());
            }
            [.., b'\n'] => {}
            _ => record.append("\n")?,
        }
        Ok(record)
    }

    /// Appends an attempt in one write, so that no way out loses or tears it.
    pub fn add(&mut self, attempt: &Attempt) -> Result<(), Error> {
        Ok(self.append(&format!("{attempt}\n"))?)
    }

    fn append(&mut self, text: &str) -> Result<(), OutputError> {
        self.file.write_all(text.as_bytes()).map_err(OutputError::writing(&self.path))
    }
}
