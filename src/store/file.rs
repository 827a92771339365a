//! One output file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::job::OutputError;

/// Refuses an `output` that is one of the `inputs` under any name.
pub fn refuse_own_input(output: &Path, inputs: &[PathBuf]) -> Result<(), OutputError> {
    // Comparing opens both, which would hang on a named pipe.
    let same = |input: &PathBuf| {
        input.is_file() && same_file::is_same_file(output, input).unwrap_or(false)
    };
    if output.is_file() && inputs.iter().any(same) {
        return Err(OutputError::OwnInput(output.to_owned()));
    }
    Ok(())
}

/// A file written under a temporary name beside its destination. Dropping it leaves nothing.
pub struct StagedFile {
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly and must not be replaced.
    staged: Option<TempPath>,
    path: PathBuf,
}

impl StagedFile {
    /// Begins `path`. A file that is there already is replaced only if `force`, and an input never.
    pub fn create(path: &Path, force: bool, inputs: &[PathBuf]) -> Result<Self, OutputError> {
        refuse_own_input(path, inputs)?;
        if path.is_file() && !force {
            return Err(OutputError::Exists(path.to_owned()));
        }
        let (file, staged) = Self::open(path).map_err(OutputError::writing(path))?;
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, file), staged, path: path.to_owned() })
    }

    fn open(path: &Path) -> io::Result<(File, Option<TempPath>)> {
        if path.exists() && !path.is_file() {
            return Ok((File::options().write(true).open(path)?, None));
        }
        let parent = path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
        fs::create_dir_all(parent)?;
        // `File::create_new` gives the usual permissions, where a temporary file is private.
        let staged = tempfile::Builder::new()
            .prefix(".keymaze-")
            .make_in(parent, |path| File::create_new(path))?;
        let (file, staged) = staged.into_parts();
        Ok((file, Some(staged)))
    }

    /// Moves the finished file into place.
    pub fn commit(mut self) -> Result<(), OutputError> {
        self.writer.flush().map_err(OutputError::writing(&self.path))?;
        let Some(staged) = self.staged else { return Ok(()) };
        staged.persist(&self.path).map_err(|failed| OutputError::writing(&self.path)(failed.error))
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
