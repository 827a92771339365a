//! A pack's levels in other formats.

use engine::measure::Rated;

use super::member::Member;
use crate::batch::Input;
use crate::format::{Entry, Export};
use crate::job::{Context, Error, OutputError};
use crate::store::Folder;

#[derive(Default)]
pub struct Exported {
    /// The files that were not needed, and so not written.
    pub passed: Vec<String>,
    pub losses: Vec<String>,
}

/// Writes `members` in each of the `formats` to the folder `new`, on their way to `home`. A level's
/// own files are written only if it `is_needed`, which is asked with their names.
pub fn export(
    (formats, title): (&[Export], &str),
    members: &[Member],
    is_needed: &dyn Fn(&Member, &[String]) -> bool,
    (new, home): (&Folder, &Folder),
    context: &Context,
) -> Result<Exported, Error> {
    let (mut exported, path) = (Exported::default(), home.path());
    for format in formats {
        let mut exporter =
            format.begin_in(&new.destination(), title).map_err(OutputError::writing(&path))?;
        for member in members {
            context.stop_if_cancelled()?;
            let files = exporter.files_of(member.filing.number, member.level);
            exporter.number_next(member.filing.number);
            if !files.is_empty() && !is_needed(member, &files) {
                exporter.pass_next();
                exported.passed.extend(files);
                continue;
            }
            // A level's own files say nothing of its slot, so that they can stay when it moves.
            // Nor do they hold its comments, so that those can change without them.
            let mut level = member.level.without_comments();
            if !files.is_empty() && level.labels().index != Some(member.filing.index) {
                level.to_mut().labels_mut().index = Some(member.filing.index);
            }
            let rated = if format.holds_rating() { member.rated(context.solver()) } else { None };
            let written =
                exporter.write(&level, level.labels().index.unwrap_or(0), rated.map(Rated::rating));
            written.map_err(OutputError::exporting(&path))?;
        }
        exported.losses.extend(exporter.finish().map_err(OutputError::exporting(&path))?);
    }
    Ok(exported)
}

/// Whether the file holds the same levels, or is one that holds none and is the user's to restyle.
pub fn is_only_decorated(
    name: &str,
    folder: &Folder,
    originals: &Folder,
    context: &Context,
) -> bool {
    let read = |folder: &Folder| -> Option<Vec<Entry>> {
        let quiet = Context::new().with_solver(context.solver());
        Input::new([folder.source(name).ok()?]).open(&quiet).ok()?.map(Result::ok).collect()
    };
    let same = |(held, made): (&Entry, &Entry)| {
        let (a, b) = (&held.level, &made.level);
        (a.size(), a.tiles(), a.costs(), a.closed_door(), a.name(), &held.claims)
            == (b.size(), b.tiles(), b.costs(), b.closed_door(), b.name(), &made.claims)
    };
    match (read(folder), read(originals)) {
        (Some(held), Some(made)) => held.len() == made.len() && held.iter().zip(&made).all(same),
        (_, None) => Export::any_shares(name),
        (None, Some(_)) => false,
    }
}
