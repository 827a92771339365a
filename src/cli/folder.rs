//! What the commands that write a run's or a pack's folder share.

use std::path::{Path, PathBuf};

use super::console;
use super::exit::Failure;
use crate::batch::{Kept, Outlet};
use crate::run::RunWriter;
use crate::words::list;

impl Outlet for RunWriter {
    type Error = Failure;

    #[inline]
    fn row(&mut self, csv: &[u8]) -> Result<(), Failure> {
        Ok(RunWriter::row(self, csv)?)
    }

    #[inline]
    fn level(&mut self, kept: Kept) -> Result<(), Failure> {
        Ok(RunWriter::level(self, kept)?)
    }
}

/// `output/<name>-<rest>`. The name may come from a file, so it is kept from steering the path.
pub fn default_path(name: &str, rest: &str) -> PathBuf {
    let safe = |c: char| if c.is_alphanumeric() || c == '_' { c } else { '-' };
    Path::new("output")
        .join(format!("{}-{rest}", name.chars().take(64).map(safe).collect::<String>()))
}

/// Tells what was written where.
pub fn announce(folder: &Path, (files, notes): (Vec<String>, Vec<String>)) {
    notes.iter().for_each(console::warn);
    let top = |file: &String| file.split_inclusive('/').next().unwrap_or_default().to_owned();
    let mut entries: Vec<_> = files.iter().map(top).collect();
    entries.dedup();
    console::note(format!("Wrote {}: {}", folder.display(), list(entries)));
}

/// `path` as it must be typed in a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/\\._-:".contains(c));
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
