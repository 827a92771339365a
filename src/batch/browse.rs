//! What a folder holds that keymaze can open, for a user to choose from.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::input::{is_run, may_hold_levels, visible_in};
use crate::job::{Context, Error};
use crate::store::{LEVELS, PACK, STATS, SUMMARY};

/// The most folders that are looked into for packs, the nearest first.
const MOST_SEARCHED: usize = 500;

/// A file or folder that is worth opening, by its name.
pub struct Listed {
    pub path: PathBuf,
    pub kind: ListedKind,
}

/// What a file or folder seems to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ListedKind {
    Pack,
    /// Any other folder.
    Folder,
    Levels,
    /// A config file.
    Recipe,
}

/// What lies directly in `folder` and within the context's boundary, by kind and then by name.
pub fn browse(folder: &Path, context: &Context) -> Result<Vec<Listed>, Error> {
    context.boundary().admit(folder)?;
    let (is_run, is_pack) = (is_run(folder), folder.join(PACK).is_file());
    let kind_of = |path: &Path| match path.is_dir() {
        true if path.join(PACK).is_file() => Some(ListedKind::Pack),
        true => Some(ListedKind::Folder),
        _ if is_run && [STATS, SUMMARY, PACK].iter().any(|name| path.ends_with(name)) => None,
        _ if is_pack && path.ends_with(LEVELS) => None,
        _ if path.extension().is_some_and(|ending| ending == "toml") => Some(ListedKind::Recipe),
        _ => may_hold_levels(path).then_some(ListedKind::Levels),
    };
    let mut paths = visible_in(folder)?;
    // A pack stands for its own levels.
    paths.extend(is_pack.then(|| folder.to_owned()));
    paths.retain(|path| !path.is_symlink() || context.boundary().admit(path).is_ok());
    let listed = paths.into_iter().filter_map(|path| Some(Listed { kind: kind_of(&path)?, path }));
    let mut listed = Vec::from_iter(listed);
    listed.sort_by_key(|listed| listed.kind);
    Ok(listed)
}

/// The packs in and near `folder`. Links are not followed.
pub fn find_packs(folder: &Path, context: &Context) -> Vec<PathBuf> {
    let (mut waiting, mut packs) = (VecDeque::from([folder.to_owned()]), Vec::new());
    for _ in 0..MOST_SEARCHED {
        let Some(folder) = waiting.pop_front().filter(|_| !context.is_cancelled()) else { break };
        let inner = visible_in(&folder).into_iter().flatten();
        waiting.extend(inner.filter(|path| !path.is_symlink() && path.is_dir()));
        packs.extend(folder.join(PACK).is_file().then_some(folder));
    }
    packs
}
