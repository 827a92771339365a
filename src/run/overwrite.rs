//! Overwriting an existing run or pack. Edited files are detected by their checksums, or in a folder
//! that has none, by making them again.

use serde_json::Value;

use super::files::{Remake, stored_run};
use crate::config::has_user_comments;
use crate::job::{Context, Error, OutputError};
use crate::store::{
    AVOIDED, CONFIG, CORE, Checksums, FileState, Folder, LEVELS, Overwrite, PACK, SUMMARY, Staged,
};

/// Builds the pack in the first folder again from its config, into the second.
pub type Rebuild = fn(&Folder, &Folder, &Context) -> Result<(), Error>;

/// Lets the new files of `staged` replace the run or pack in its folder, as far as
/// `overwrite` allows. Returns whether there is one.
pub fn overwrite_existing(
    staged: &mut Staged,
    overwrite: Overwrite,
    rebuild: Option<Rebuild>,
    context: &Context,
) -> Result<bool, Error> {
    let files = staged.earlier_files(overwrite)?;
    staged.checksums = Some(Checksums::default());
    let states = match Checksums::of(&staged.folder) {
        _ if overwrite != Overwrite::Unedited || files.is_empty() => {
            vec![FileState::AsWritten; files.len()]
        }
        Some(sums) => {
            files.iter().map(|name| sums.state(&staged.folder, name)).collect::<Result<_, _>>()?
        }
        None => states_by_remaking(staged, &files, rebuild, context)?,
    };
    let states = Vec::from_iter(files.into_iter().zip(states));
    protect_edits(&staged.folder, &states)?;
    staged.permission.earlier.extend(states);
    Ok(!staged.permission.earlier.is_empty())
}

/// Fails, naming all the user's work, if any of it is in a file that cannot stay beside a new output.
fn protect_edits(folder: &Folder, states: &[(String, FileState)]) -> Result<(), OutputError> {
    let is_pack = folder.holds(PACK);
    let mut edited = Vec::from_iter(
        states.iter().filter(|(name, state)| *state != FileState::AsWritten && folder.holds(name)),
    );
    let cannot_stay = |name: &str| name == SUMMARY || is_pack && CORE.contains(&name);
    if !edited.iter().any(|(name, _)| cannot_stay(name)) {
        return Ok(());
    }
    edited.sort_by_key(|(name, _)| !cannot_stay(name));
    let phrase = |(name, state): &(String, FileState)| {
        let what = match (name.as_str(), state) {
            (AVOIDED, _) => "holds the levels that the pack avoids",
            (_, FileState::Unknown) => "may have been edited",
            (LEVELS, _) if is_pack => "was edited or has had levels put in, replaced or moved",
            _ => "was edited",
        };
        format!("{} {what}", folder.path_of(name).display())
    };
    Err(OutputError::Revised(edited.into_iter().map(phrase).collect()))
}

fn states_by_remaking(
    Staged { folder, originals, .. }: &Staged,
    files: &[String],
    rebuild: Option<Rebuild>,
    context: &Context,
) -> Result<Vec<FileState>, Error> {
    let made = if folder.holds(PACK) {
        rebuild.map(|rebuild| rebuild(folder, originals, context))
    } else {
        Some(
            stored_run(folder, context)
                .and_then(|run| run.remake(originals, Remake::All, context).map(drop)),
        )
    };
    context.stop_if_cancelled()?;
    match made {
        Some(Ok(())) => {}
        Some(Err(failure @ Error::Output(OutputError::Io(..)))) => return Err(failure),
        _ => return Ok(vec![FileState::Unknown; files.len()]),
    }
    let state = |name: &String| match name.as_str() {
        // Releases differ in what they write here, so only what none of them wrote is an edit.
        CONFIG => FileState::as_written_if(!has_user_comments(
            &folder.read_text(name).unwrap_or_default(),
        )),
        PACK | SUMMARY => match (folder.read_json(name), originals.read_json(name)) {
            (Ok(held), Ok(made)) => FileState::as_written_if(!has_more_keys(&held, &made)),
            _ => FileState::Edited,
        },
        // It is what a pack is built from, and does not show which levels the designer threw out.
        AVOIDED => FileState::Unknown,
        _ => FileState::of(name, folder, originals),
    };
    Ok(files.iter().map(state).collect())
}

fn has_more_keys(held: &Value, made: &Value) -> bool {
    match (held, made) {
        (Value::Object(held), Value::Object(made)) => held
            .iter()
            .any(|(key, held)| made.get(key).is_none_or(|made| has_more_keys(held, made))),
        (Value::Array(held), Value::Array(made)) => {
            held.iter().zip(made).any(|(held, made)| has_more_keys(held, made))
        }
        _ => false,
    }
}
