//! Unsaved work, kept in a hidden folder so that it outlives the browser's tab and the server. What
//! a draft holds is the page's business: see `page/drafts.js`.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use super::{Call, Nothing};
use crate::job::{Error, OutputError};
use crate::store::StagedFile;
use crate::studio::refusal::{Kind, Refusal};

const FOLDER: &str = ".keymaze-drafts";
const MOST_DRAFTS: usize = 200;

#[derive(Deserialize)]
pub(super) struct Keep {
    id: String,
    draft: Value,
}

#[derive(Deserialize)]
pub(super) struct Forget {
    id: String,
}

/// A file that is damaged is left where it is.
pub(super) fn list(call: &Call, _: Nothing) -> Result<Vec<Value>, Refusal> {
    let read = |path: PathBuf| serde_json::from_slice(&fs::read(path).ok()?).ok();
    Ok(files(call)?.into_iter().take(MOST_DRAFTS).filter_map(read).collect())
}

pub(super) fn keep(call: &Call, Keep { id, draft }: Keep) -> Result<(), Refusal> {
    let path = path_of(call, &id)?;
    if !path.exists() && files(call)?.len() >= MOST_DRAFTS {
        let message = format!("the limit is {MOST_DRAFTS} unsaved levels; save or discard some");
        return Err(Refusal::new(Kind::TooLarge, message));
    }
    Ok(StagedFile::write_whole(&path, true, draft.to_string().as_bytes()).map_err(Error::from)?)
}

pub(super) fn drop(call: &Call, Forget { id }: Forget) -> Result<(), Refusal> {
    let path = path_of(call, &id)?;
    if path.exists() {
        fs::remove_file(&path).map_err(|error| Error::from(OutputError::Io(path, error)))?;
    }
    // This fails, as it should, while there are others.
    let _ = fs::remove_dir(call.workspace.path(FOLDER)?);
    Ok(())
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
