//! Whether a file is as keymaze wrote it: by its checksum, or beside one that was made again.

use std::collections::BTreeMap;
use std::io;
use std::io::{BufRead, BufReader};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::folder::{CHECKSUMS, Folder};
use crate::format::{Export, is_unity_meta, linked_guid};
use crate::job::InputError;

/// Longer files are compared as they stream past, byte for byte.
const LONGEST_READ_WHOLE: u64 = 1 << 26;

/// What has become of a file since keymaze wrote it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileState {
    AsWritten,
    Edited,
    /// It has no checksum, and cannot be made again to be compared.
    Unknown,
}

impl FileState {
    /// Of the file `name` in `folder`, given `originals` that were made again as they were then.
    pub fn of(name: &str, folder: &Folder, originals: &Folder) -> Self {
        Self::as_written_if(is_as_written(name, folder, originals))
    }

    pub fn as_written_if(holds: bool) -> Self {
        if holds { Self::AsWritten } else { Self::Edited }
    }
}

/// Whether the file `name` in `held` does the job of the one in `made`. Git and editors change line
/// ends and add a byte order mark, and Unity adds settings to a `.meta` file: none of that counts.
pub fn is_equivalent(name: &str, held: &Folder, made: &Folder) -> bool {
    compare(name, held, made, is_equivalent_text)
}

/// Like [`is_equivalent`], but the held file may also be in an earlier version of its format.
pub fn is_as_written(name: &str, held: &Folder, made: &Folder) -> bool {
    compare(name, held, made, |name, held, made| {
        is_equivalent_text(name, held, made) || Export::is_v1_form_of(name, held, made)
    })
}

/// Whether the two files have the same bytes, or else bytes that are `alike`.
fn compare(
    name: &str,
    held: &Folder,
    made: &Folder,
    alike: fn(&str, &[u8], &[u8]) -> bool,
) -> bool {
    let (Some(held_length), Some(made_length)) = (held.length(name), made.length(name)) else {
        return false;
    };
    if held_length.max(made_length) > LONGEST_READ_WHOLE {
        return held_length == made_length && same_stream(name, held, made).unwrap_or(false);
    }
    let (Ok(held), Ok(made)) = (held.read(name), made.read(name)) else { return false };
    held == made || alike(name, &held, &made)
}

fn is_equivalent_text(name: &str, held: &[u8], made: &[u8]) -> bool {
    let text = str::from_utf8(held).ok();
    let normalized = text.map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
    let held = normalized.as_ref().map_or(held, String::as_bytes);
    Export::ALL.iter().any(|format| format.is_equivalent(name, held, made))
}

fn same_stream(name: &str, held: &Folder, made: &Folder) -> io::Result<bool> {
    let (mut held, mut made) = (BufReader::new(held.open(name)?), BufReader::new(made.open(name)?));
    loop {
        let (held_bytes, made_bytes) = (held.fill_buf()?, made.fill_buf()?);
        let length = held_bytes.len().min(made_bytes.len());
        if length == 0 || held_bytes[..length] != made_bytes[..length] {
            return Ok(held_bytes.len() + made_bytes.len() == 0);
        }
        held.consume(length);
        made.consume(length);
    }
}

const CHECKSUMS_VERSION: u32 = 1;

/// A checksum for each file, by its name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Checksums {
    version: u32,
    xxh3: BTreeMap<String, String>,
}

impl Default for Checksums {
    fn default() -> Self {
        Self { version: CHECKSUMS_VERSION, xxh3: BTreeMap::new() }
    }
}

impl Checksums {
    /// Those of `folder`, unless it has none of a known version.
    pub fn of(folder: &Folder) -> Option<Self> {
        folder
            .read_json::<Self>(CHECKSUMS)
            .ok()
            .filter(|stored| stored.version == CHECKSUMS_VERSION)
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
}

/// Only a folder on disk is given checksums.
#[cfg(feature = "folders")]
impl Checksums {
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

/// It ignores the same differences as [`is_equivalent`].
fn checksum(folder: &Folder, name: &str) -> io::Result<String> {
    let file = if is_unity_meta(name) {
        let text = folder.read_text(name).map_err(io::Error::other)?;
        Box::new(io::Cursor::new(linked_guid(name, &text).unwrap_or_default().to_owned()))
    } else {
        folder.open(name)?
    };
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
