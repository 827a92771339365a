//! Converting into a folder that may hold other files, such as a Unity project's `Assets`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Args, Stop};
use crate::cli::console;
use crate::cli::exit::Failure;
use crate::format::{Export, Exporter, Style};
use crate::run::{Replace, StagedFolder};
use crate::words::short_list;

/// Has `copy` write the levels, and moves the files to `path` once all are there.
pub(super) fn write(
    args: &Args,
    to: Export,
    path: &Path,
    inputs: &[PathBuf],
    mut style: Style,
    copy: impl FnOnce(Box<dyn Exporter>) -> Result<u64, Stop>,
) -> Result<u64, Failure> {
    let mut folder = path;
    if to == Export::Npy && path.extension().is_some_and(|e| e == "npy") && !path.is_dir() {
        style.grids_file = path.file_name().map(PathBuf::from);
        folder = path.parent().filter(|&parent| parent != "").unwrap_or(Path::new("."));
    }
    let costs = style
        .grids_file
        .as_ref()
        .map_or("costs.npy".into(), |file| file.with_extension("costs.npy"));
    let replace = if args.force { Replace::SameNames } else { Replace::AddOnly };
    let staged = StagedFolder::open(folder, replace, inputs)?;
    let exporter = to.begin_folder(&staged.staging(), &args.title(), style);
    let exporter = exporter.map_err(|error| Failure::writing(path, error))?;
    let written = copy(exporter).map_err(|stop| stop.writing(path))?;
    let files = staged.files()?;
    let mut wanted = Vec::new();
    for file in &files {
        let new = staged.staging().join(file);
        if is_shared(file) && stands_for(&folder.join(file), &new) {
            fs::remove_file(new).map_err(|error| Failure::writing(path, error))?;
        } else {
            wanted.push(file.clone());
        }
    }
    staged.commit(wanted)?;
    let is_kin = |file: &Path| if to == Export::Npy { file == costs } else { is_numbered(file) };
    warn_of_leftovers(folder, &files, is_kin);
    Ok(written)
}

/// Whether every export of its format writes `file` alike: scripts, their folders, the tileset.
fn is_shared(file: &str) -> bool {
    file.to_lowercase().starts_with("keymaze")
        && !file.starts_with("Keymaze/Packs/")
        && !is_numbered(file.as_ref())
}

/// Whether `old` does the job of `new`. Unity rewrites a `.meta` file, and only its GUID matters.
fn stands_for(old: &Path, new: &Path) -> bool {
    let (Ok(old_bytes), Ok(new_bytes)) = (fs::read(old), fs::read(new)) else { return false };
    let guid = |bytes| String::from_utf8_lossy(bytes).lines().nth(1).map(str::to_owned);
    let is_meta = new.extension().is_some_and(|e| e == "meta");
    old_bytes == new_bytes || is_meta && guid(&old_bytes) == guid(&new_bytes)
}

/// Whether `file` is named as one level of many is: `001-crypt.tmx` or `dungeon-001.asset`.
fn is_numbered(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.split(['-', '.']).any(|part| part.len() >= 3 && part.bytes().all(|b| b.is_ascii_digit()))
}

/// Files of an earlier, longer export would be read along with the new ones.
fn warn_of_leftovers(folder: &Path, written: &[String], is_kin: impl Fn(&Path) -> bool) {
    let written: BTreeSet<&Path> = written.iter().map(Path::new).collect();
    let levels = written.iter().filter(|file| file.extension().is_some_and(|e| e != "meta"));
    let kinds: BTreeSet<_> =
        levels.filter_map(|file| file.parent().zip(file.extension())).collect();
    let mut leftovers = BTreeSet::new();
    for (parent, extension) in kinds {
        let entries = fs::read_dir(folder.join(parent)).into_iter().flatten().flatten();
        let files = entries.map(|entry| parent.join(entry.file_name()));
        leftovers.extend(files.filter(|file| {
            file.extension() == Some(extension) && is_kin(file) && !written.contains(&**file)
        }));
    }
    if !leftovers.is_empty() {
        let names = short_list(leftovers.iter().map(|file| file.display()), 3);
        console::warn(format!(
            "{} also holds {names}, which this export did not write; remove what is out of date",
            folder.display()
        ));
    }
}
