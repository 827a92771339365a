//! What the commands that write a run's or a pack's folder share.

use std::path::{Path, PathBuf};

use super::console;
use super::exit::Failure;
use crate::batch::{Kept, Outlet};
use crate::format::Export;
use crate::level::text::decode;
use crate::pack::Stored;
use crate::run::{LEVELS, PACK, RunWriter};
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

/// A folder's name, or a file's without its extension.
pub fn stem(path: &Path) -> String {
    let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
    let name = if whole.is_file() { whole.file_stem() } else { whole.file_name() };
    name.filter(|&name| name != "-")
        .map_or("levels".into(), |name| name.to_string_lossy().into_owned())
}

/// What the levels at `path` are called together: as their pack is, or else their folder or file.
pub fn title(path: &Path) -> String {
    let is_part = [LEVELS, PACK].iter().any(|part| path.ends_with(part));
    let home = path.parent().filter(|_| is_part).unwrap_or(path);
    stored_pack(home).map_or_else(|_| stem(path), |pack| pack.name)
}

/// What the `pack.json` in `folder` says.
pub fn stored_pack(folder: &Path) -> Result<Stored, Failure> {
    let path = folder.join(PACK);
    Stored::parse(&read_text(&path)?).map_err(|error| Failure::reading(&path, error))
}

/// The formats of `--export`, or else the `stored` ones, each once.
pub fn exports(flags: &[Export], stored: Vec<Export>) -> Vec<Export> {
    let chosen = if flags.is_empty() { &stored } else { flags };
    Export::ALL.into_iter().filter(|format| chosen.contains(format)).collect()
}

/// A file's text, in whatever encoding an editor has saved it.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    Ok(decode(&std::fs::read(path).map_err(|error| Failure::reading(path, error))?))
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
