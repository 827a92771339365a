//! What the files of a run or a pack were when keymaze wrote them.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::folder::Folder;
use super::names::CHECKSUMS;
use super::rule::FileState;
use crate::format::{is_unity_meta, linked_guid};
use crate::job::InputError;

const VERSION: u32 = 1;

/// A checksum for each file, by its name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Checksums {
    version: u32,
    xxh3: BTreeMap<String, String>,
}

impl Default for Checksums {
    fn default() -> Self {
        Self { version: VERSION, xxh3: BTreeMap::new() }
    }
}

impl Checksums {
    /// Those of `folder`, unless it has none that this release can read.
    pub fn of(folder: &Folder) -> Option<Self> {
        folder.read_json::<Self>(CHECKSUMS).ok().filter(|stored| stored.version == VERSION)
    }

    /// What has become of the file `name` in `folder`.
    pub fn state(&self, folder: &Folder, name: &str) -> Result<FileState, InputError> {
        if !folder.holds(name) {
            return Ok(FileState::AsWritten);
        }
        let Some(recorded) = self.xxh3.get(name) else { return Ok(FileState::Edited) };
        let now = checksum(folder, name).map_err(InputError::reading(&folder.path_of(name)))?;
        Ok(FileState::as_written_if(now == *recorded))
    }

    pub(super) fn record(&mut self, folder: &Folder, name: &str) -> io::Result<()> {
        self.xxh3.insert(name.to_owned(), checksum(folder, name)?);
        Ok(())
    }

    pub(super) fn forget(&mut self, name: &str) {
        self.xxh3.remove(name);
    }

    pub(super) fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("it is plain data") + "\n"
    }
}

/// Git and editors change line ends and add a byte order mark, and Unity adds settings to a `.meta`
/// file: none of that counts.
fn checksum(folder: &Folder, name: &str) -> io::Result<String> {
    let mut file = folder.source(name).map_err(io::Error::other)?.open()?;
    if is_unity_meta(name) {
        let text = folder.read_text(name).map_err(io::Error::other)?;
        file = Box::new(io::Cursor::new(linked_guid(name, &text).unwrap_or_default().to_owned()));
    }
    let (mut file, mut hash) = (BufReader::with_capacity(1 << 16, file), Xxh3::new());
    let mark = "\u{feff}".as_bytes();
    if file.fill_buf()?.starts_with(mark) {
        file.consume(mark.len());
    }
    while let bytes @ [_, ..] = file.fill_buf()? {
        let end = memchr::memchr(b'\r', bytes);
        hash.update(&bytes[..end.unwrap_or(bytes.len())]);
        let used = end.map_or(bytes.len(), |end| end + 1);
        file.consume(used);
    }
    Ok(format!("{:016x}", hash.digest()))
}
