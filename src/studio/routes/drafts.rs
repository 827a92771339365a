//! Unsaved work, kept in a hidden folder so that it outlives the browser's tab and the server. What
//! a draft holds, beside the time `at` which it last changed, is the page's business: see `page/draft.js`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::{Call, Nothing};
use crate::job::{Error, OutputError};
use crate::store::StagedFile;
use crate::studio::refusal::{Kind, Refusal};

const FOLDER: &str = ".keymaze-drafts";
const MOST_DRAFTS: usize = 200;
/// How the names of the cookies of `page/draft-cookies.js` begin.
const COOKIE_PREFIX: &str = "keymaze-";

/// A change to one draft's file. It is made only if it erases nothing that the page has not seen.
#[derive(Deserialize)]
pub(super) struct Change {
    id: String,
    #[serde(default)]
    draft: Value,
    /// The `at` of the stored draft that may give way.
    over: Option<u64>,
}

/// A file that is damaged is left where it is.
pub(super) fn list(call: &Call, _: Nothing) -> Result<Vec<Value>, Refusal> {
    Ok(files(call)?.iter().take(MOST_DRAFTS).filter_map(|path| read(path)).collect())
}

/// Answers with the draft that is in the way, if one is.
pub(super) fn keep(
    call: &Call,
    Change { id, draft, over }: Change,
) -> Result<Option<Value>, Refusal> {
    let path = path_of(call, &id)?;
    if let Some(unseen) = unseen(&path, over) {
        return Ok(Some(unseen));
    }
    if !path.exists() && files(call)?.len() >= MOST_DRAFTS {
        let message = format!("the limit is {MOST_DRAFTS} unsaved levels; save or discard some");
        return Err(Refusal::new(Kind::TooLarge, message));
    }
    StagedFile::write_whole(&path, true, draft.to_string().as_bytes()).map_err(Error::from)?;
    Ok(None)
}

/// Answers like [`keep`].
pub(super) fn drop(call: &Call, Change { id, over, .. }: Change) -> Result<Option<Value>, Refusal> {
    let path = path_of(call, &id)?;
    if let Some(unseen) = unseen(&path, over) {
        return Ok(Some(unseen));
    }
    if path.exists() {
        fs::remove_file(&path).map_err(|error| Error::from(OutputError::Io(path, error)))?;
    }
    // This fails, as it should, while there are others.
    let _ = fs::remove_dir(call.workspace.path(FOLDER)?);
    Ok(None)
}

/// The cookies in which pages have left work. Only this route is sent them, so no script can read them.
pub(super) fn in_cookies(call: &Call, _: Nothing) -> Result<BTreeMap<String, String>, Refusal> {
    let cookies = call.cookies.split(';').filter_map(|cookie| cookie.trim().split_once('='));
    let own = cookies.filter(|(name, _)| name.starts_with(COOKIE_PREFIX));
    Ok(own.map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
}

fn read(path: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

fn unseen(path: &Path, seen: Option<u64>) -> Option<Value> {
    read(path).filter(|stored| stored["at"].as_u64() != seen)
}

fn files(call: &Call) -> Result<Vec<PathBuf>, Refusal> {
    let entries = fs::read_dir(call.workspace.path(FOLDER)?).into_iter().flatten().flatten();
    let plain = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let is_draft = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "json");
    Ok(plain.map(|entry| entry.path()).filter(is_draft).collect())
}

fn path_of(call: &Call, id: &str) -> Result<PathBuf, Refusal> {
    if !(1..=64).contains(&id.len()) || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(Refusal::new(Kind::Malformed, "a draft's id is up to 64 letters and digits"));
    }
    call.workspace.path(&format!("{FOLDER}/{id}.json"))
}
