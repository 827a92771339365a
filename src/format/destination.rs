//! Where exported files go: a folder, or memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Cursor, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

/// A place for files. Their names are relative, with `/` between the parts.
///
/// A [`PathBuf`] is the folder of that path, and [`MemoryFiles`] keeps them in memory.
pub trait Destination: Send + Sync {
    /// Begins a file, in place of any of that name. It is whole once it has been flushed.
    fn create(&self, name: &str) -> io::Result<Box<dyn OutputFile>>;

    /// Writes a whole file.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.create(name)?;
        file.write_all(bytes)?;
        file.flush()
    }
}

/// A file that is being written. A writer may go back in it, to fill in a header.
pub trait OutputFile: Write + Seek + Send {}

impl<F: Write + Seek + Send> OutputFile for F {}

/// Folders are made as they are needed.
impl Destination for PathBuf {
    fn create(&self, name: &str) -> io::Result<Box<dyn OutputFile>> {
        let path = self.join(name);
        if let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) {
            fs::create_dir_all(folder)?;
        }
        Ok(Box::new(BufWriter::with_capacity(1 << 16, File::create(path)?)))
    }
}

impl<D: Destination + ?Sized> Destination for Arc<D> {
    fn create(&self, name: &str) -> io::Result<Box<dyn OutputFile>> {
        (**self).create(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        (**self).write(name, bytes)
    }
}

/// Files in memory. A clone is another handle on the same files.
#[derive(Debug, Clone, Default)]
pub struct MemoryFiles(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl MemoryFiles {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A copy of the file `name`.
    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.files().get(name).cloned()
    }

    /// Adds a file, in place of any of that name.
    pub fn insert(&self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files().insert(name.into(), bytes.into());
    }

    /// Takes out the file `name`.
    pub fn remove(&self, name: &str) -> Option<Vec<u8>> {
        self.files().remove(name)
    }

    /// The names of all the files, sorted.
    pub fn names(&self) -> Vec<String> {
        self.files().keys().cloned().collect()
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Destination for MemoryFiles {
    fn create(&self, name: &str) -> io::Result<Box<dyn OutputFile>> {
        self.insert(name, []);
        Ok(Box::new(MemoryFile { files: self.clone(), name: name.to_owned(), position: 0 }))
    }
}

struct MemoryFile {
    files: MemoryFiles,
    name: String,
    position: u64,
}

impl MemoryFile {
    fn edit<T>(
        &mut self,
        edit: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut files = self.files.files();
        let mut cursor = Cursor::new(files.get_mut(&self.name).ok_or(io::ErrorKind::NotFound)?);
        cursor.set_position(self.position);
        let outcome = edit(&mut cursor);
        self.position = cursor.position();
        outcome
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.edit(|cursor| cursor.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.edit(|cursor| cursor.seek(to))
    }
}

/// One folder of a destination.
#[derive(Clone)]
pub(super) struct Subfolder {
    destination: Arc<dyn Destination>,
    /// Empty, or a path that ends in `/`.
    prefix: String,
}

impl Subfolder {
    pub fn new(destination: impl Destination + 'static) -> Self {
        Self { destination: Arc::new(destination), prefix: String::new() }
    }

    pub fn subfolder(&self, name: &str) -> Self {
        Self { prefix: format!("{}{name}/", self.prefix), ..self.clone() }
    }

    /// What the destination calls the file `name`.
    pub fn name_of(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.destination.write(&self.name_of(name), bytes.as_ref())
    }

    pub fn create(&self, name: &str) -> io::Result<Box<dyn OutputFile>> {
        self.destination.create(&self.name_of(name))
    }
}
