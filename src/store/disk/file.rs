//! One output file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::steps::{keep_permissions, sync_folders_of, through_links};
use crate::job::OutputError;
use crate::store::folder::Folder;
use crate::store::rule::Permission;

const PREFIX: &str = ".keymaze-";
const SUFFIX: &str = ".part";

/// A file written under a temporary name beside its destination. Dropping it leaves nothing.
pub struct StagedFile {
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly and must not be replaced.
    staged: Option<TempPath>,
    path: PathBuf,
}

impl StagedFile {
    /// Begins `path`. A file that is there already is replaced only if `force`, and never if it is
    /// among the `inputs` or a run or pack needs it. A link stays, and its target is written.
    pub fn create(path: &Path, force: bool, inputs: &[PathBuf]) -> Result<Self, OutputError> {
        if path.exists() && !path.is_file() {
            let device =
                File::options().write(true).open(path).map_err(OutputError::writing(path))?;
            return Ok(Self::of(device, None, path.to_owned()));
        }
        let path = through_links(path.to_owned());
        let parent = path.parent().unwrap_or(Path::new(""));
        let name = path.file_name().unwrap_or_default();
        Permission::to_named_files(force, inputs)
            .allows(&Folder::Disk(parent.to_owned()), &name.to_string_lossy())?;
        let parent = if parent.as_os_str().is_empty() { Path::new(".") } else { parent };
        let (file, staged) = begin_in(parent).map_err(OutputError::writing(&path))?;
        Ok(Self::of(file, Some(staged), path))
    }

    /// Writes all of a file at once.
    #[cfg(feature = "studio")]
    pub fn write_whole(path: &Path, force: bool, bytes: &[u8]) -> Result<(), OutputError> {
        let mut file = Self::create(path, force, &[])?;
        file.write_all(bytes).map_err(OutputError::writing(path))?;
        file.commit()
    }

    fn of(file: File, staged: Option<TempPath>, path: PathBuf) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, file), staged, path }
    }

    /// Moves the finished file into place.
    pub fn commit(mut self) -> Result<(), OutputError> {
        self.writer.flush().map_err(OutputError::writing(&self.path))?;
        let Some(staged) = self.staged else { return Ok(()) };
        keep_permissions(&self.path, &staged).map_err(OutputError::writing(&self.path))?;
        self.writer.get_ref().sync_all().map_err(OutputError::writing(&self.path))?;
        staged
            .persist(&self.path)
            .map_err(|failed| OutputError::Io(self.path.clone(), failed.error))?;
        sync_folders_of([self.path]);
        Ok(())
    }
}

/// A temporary file is locked while it is written, so one that is not was left by a killed process.
fn begin_in(folder: &Path) -> io::Result<(File, TempPath)> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_ours =
            name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_ours
            && File::open(entry.path())
                .is_ok_and(|file| file.try_lock().is_ok() && !is_being_begun(&file))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
    // `File::create_new` gives the usual permissions, where a temporary file is private.
    let mut builder = tempfile::Builder::new();
    let staged =
        builder.prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
    // Where there are no locks, nobody can take one to clear the file away either.
    let _ = staged.as_file().lock();
    Ok(staged.into_parts())
}

/// Whether another process may have made the file this moment, and not yet locked it.
fn is_being_begun(file: &File) -> bool {
    const MOMENT: std::time::Duration = std::time::Duration::from_millis(100);
    let age = |file: fs::Metadata| file.modified().ok()?.elapsed().ok();
    file.metadata().is_ok_and(|file| file.len() == 0 && age(file).is_none_or(|age| age < MOMENT))
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
