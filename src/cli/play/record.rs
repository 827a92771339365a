//! The file that `play --record` appends to.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::cli::exit::Failure;
use crate::stats::playtests::{Attempt, HEADER};

pub struct Record {
    file: File,
    path: PathBuf,
}

impl Record {
    /// Opens or begins the file. One that holds anything but attempts is left alone.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let failed = |error| Failure::writing(path, error);
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed)?;
        let (mut held, header) = (Vec::new(), HEADER.join(","));
        if path.is_file() {
            file.read_to_end(&mut held).map_err(failed)?;
        }
        let missing = match held.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&held) {
            [] => header + "\n",
            rows if rows.starts_with(header.as_bytes()) => {
                if rows.ends_with(b"\n") { "" } else { "\n" }.to_owned()
            }
            _ => {
                return Err(Failure::Input(format!(
                    "{} does not begin with `{header}`; record to another file",
                    path.display()
                )));
            }
        };
        file.write_all(missing.as_bytes()).map_err(failed)?;
        Ok(Self { file, path: path.to_owned() })
    }

    /// One write a row, so that no way out loses or tears one.
    pub fn add(&mut self, attempt: &Attempt) -> Result<(), Failure> {
        self.file
            .write_all(format!("{attempt}\n").as_bytes())
            .map_err(|error| Failure::writing(&self.path, error))
    }
}
