//! Changing a pack's slots.

use serde::Deserialize;
use serde_json::{Value, json};

use super::packs::{self, CourseForm, Shown, shortfall, within_limit};
use super::{At, Call};
use crate::batch::Input;
use crate::config::settle_seed;
use crate::edit::{Stamp, update_pack, written_afresh};
use crate::job::{Error, OutputError};
use crate::pack::stored::StoredPack;
use crate::pack::{self, SearchOptions, UpdateOptions};
use crate::search::Scored;
use crate::store::Folder;
use crate::studio::drawing::Drawing;
use crate::studio::refusal::{Kind, Refusal, parsed};
use crate::studio::thumbnail::Thumbnail;
use crate::words::list;

const CANDIDATES: u8 = 6;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request {
    path: String,
    /// Of the pack whose slots the edit counts by. One that names no slot needs none.
    stamp: Option<Stamp>,
    edit: Edit,
    #[serde(default)]
    force: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Edit {
    /// Only takes in what was done by hand.
    Accept,
    Move {
        from: u64,
        to: u64,
    },
    Remove {
        slot: u64,
    },
    Replace {
        slot: u64,
        drawing: Drawing,
    },
    /// Without a slot, at the end.
    Insert {
        slot: Option<u64>,
        drawing: Drawing,
    },
    Extend(CourseForm),
    Export {
        format: String,
    },
}

pub(super) fn edit(
    call: &Call,
    Request { path, stamp, edit, force }: Request,
) -> Result<Shown, Refusal> {
    let folder = Folder::Disk(call.workspace.path(&path)?);
    let now = Stamp::of_pack(&folder, &call.context)?;
    if stamp.is_some_and(|stamp| stamp != now) {
        return Err(Refusal::new(
            Kind::Stale,
            "the pack has changed on disk, so nothing was done to it",
        ));
    }
    let slots = StoredPack::read(&folder).map_err(Error::from)?.slots().len() as u64;
    let mut options = UpdateOptions { discard_edits: force, ..UpdateOptions::default() };
    match edit {
        Edit::Accept => {}
        Edit::Move { from, to } => options.moves.push((from, to)),
        Edit::Remove { slot } => options.remove.push(slot),
        Edit::Replace { slot, drawing } => {
            (options.replace, options.put) = (vec![slot], vec![(slot, drawing.level()?)]);
        }
        Edit::Insert { slot, drawing } => {
            within_limit(slots + 1)?;
            options.insert.push((slot.unwrap_or(slots + 1), Input::levels([&drawing.level()?])));
        }
        Edit::Extend(form) => {
            let course = options.extend.insert(form.course()?);
            within_limit(slots + *course.count.get_or_insert(1))?;
        }
        Edit::Export { format } => {
            options.export.extend(parsed::<crate::format::Export>("format", &format)?)
        }
    }
    let report = match update_pack(&folder, &options, &call.context) {
        Err(edited @ Error::Output(OutputError::Edited(_))) => {
            // To agree is to give up every edited file that is in the way, so all are named.
            options.discard_edits = true;
            let files = written_afresh(&folder, &options, &call.context)?;
            let names = list(files.iter().map(|file| call.workspace.name_of(file)));
            let message = format!("{edited}. Going on replaces or deletes {names}");
            return Err(Refusal::new(Kind::Edited, message));
        }
        report => report?,
    };
    report.check_unspoilt().map_err(Error::from)?;
    if report.pack.written.is_none() {
        return Err(Refusal::invalid(shortfall(&report.pack)));
    }
    let mut shown = packs::open(call, At { path })?;
    shown.remarks = report.warnings();
    Ok(shown)
}

#[derive(Deserialize)]
pub(super) struct Slot {
    path: String,
    slot: u64,
}

/// Other levels each time.
pub(super) fn candidates(call: &Call, Slot { path, slot }: Slot) -> Result<Vec<Value>, Refusal> {
    let folder = Folder::Disk(call.workspace.path(&path)?);
    Stamp::of_pack(&folder, &call.context)?;
    let seed = Some(settle_seed(None).map_err(Error::from)?);
    let search = SearchOptions { seed, ..SearchOptions::default() };
    let shown = |Scored { level, value }| {
        Ok(
            json!({"level": Thumbnail::of(level.as_draft(), call.context.solver())?, "value": value}),
        )
    };
    pack::candidates(&folder, slot, CANDIDATES, &search, &call.context)?
        .into_iter()
        .map(shown)
        .collect()
}
