//! Writing a pack's exports, and telling whether one that was edited still holds its levels.

use engine::level::text::Rating;
use engine::measure::{Measured, Trickiness};

use super::manifest::{PackLevel, StoredPack, VersionedExport};
use crate::batch::Input;
use crate::config::chosen_tileset;
use crate::format::{Claims, Entry, Export, Style, Tileset};
use crate::job::{Context, Error, OutputError, parallel};
use crate::store::Folder;

/// How a pack is exported.
#[derive(Default)]
pub struct Exports {
    pub formats: Vec<VersionedExport>,
    pub tileset: Option<Tileset>,
}

#[derive(Default)]
pub struct Exported {
    /// The files that were not needed, and so not written.
    pub skipped: Vec<String>,
    pub losses: Vec<String>,
}

/// The pack that is exported, and where to.
pub struct ExportJob<'a> {
    pub title: &'a str,
    pub members: &'a [PackLevel<'a>],
    /// Where to write.
    pub new: &'a Folder,
    /// The folder that the files are bound for, which errors name.
    pub home: &'a Folder,
}

impl Exports {
    /// These `formats`, as the `stored` pack in `folder` was written in them.
    pub fn as_stored(
        formats: &[Export],
        stored: &StoredPack,
        folder: &Folder,
        context: &Context,
    ) -> Result<Self, Error> {
        let path = stored.tileset.as_ref().map(|name| folder.path_of(name));
        // Its maps have to be made again to be deleted, even if the config no longer asks for them.
        let tileset = chosen_tileset(None, path.as_deref(), Export::ALL, context)?;
        Ok(Self { formats: formats.iter().map(|&it| stored.versioned(it)).collect(), tileset })
    }

    pub fn hold_trickiness(&self) -> bool {
        self.formats.iter().any(|it| it.format.holds_trickiness(it.version))
    }

    /// Writes every format. A level's own files are written only if it `is_needed`, which is asked
    /// with their names.
    pub fn write(
        &self,
        job: &ExportJob,
        is_needed: &dyn Fn(&PackLevel, &[String]) -> bool,
        context: &Context,
    ) -> Result<Exported, Error> {
        let (mut exported, path) = (Exported::default(), job.home.path());
        if let Some(tileset) = &self.tileset {
            tileset.keep_in(job.new.destination()).map_err(OutputError::writing(&path))?;
        }
        for &export @ VersionedExport { format, version } in &self.formats {
            let style = Style { tileset: self.tileset.clone(), version, ..Style::default() };
            let mut exporter = format
                .begin_styled_in(&job.new.destination(), job.title, style)
                .map_err(OutputError::writing(&path))?;
            let plan = Vec::from_iter(job.members.iter().map(|member| {
                let files = exporter.files_of(member.file_id.number, member.level);
                (member, files.is_empty() || is_needed(member, &files), files)
            }));
            // Rating takes longest, so it is done on every core.
            let plan = parallel::map(plan, |(member, is_written, files)| {
                let is_rated = is_written && !context.is_cancelled();
                (
                    member,
                    is_written,
                    files,
                    is_rated.then(|| rating(member, export, context)).flatten(),
                )
            });
            for (member, is_written, files, rating) in plan {
                context.stop_if_cancelled()?;
                exporter.number_next(member.file_id.number);
                if !is_written {
                    exporter.skip(member.level).map_err(OutputError::exporting(&path))?;
                    exported.skipped.extend(files);
                    continue;
                }
                // A level's own files say nothing of its slot, so that they can stay when it moves.
                // Nor do they hold its comments, so that those can change without them.
                let mut level = member.level.without_comments();
                if !files.is_empty() && level.labels().index != Some(member.file_id.index) {
                    level.to_mut().labels_mut().index = Some(member.file_id.index);
                }
                let written = exporter.write(&level, level.labels().index.unwrap_or(0), rating);
                written.map_err(OutputError::exporting(&path))?;
            }
            exported.losses.extend(exporter.finish().map_err(OutputError::exporting(&path))?);
        }
        Ok(exported)
    }
}

/// As much of a level's rating as the export records.
fn rating<'a>(
    member: &'a PackLevel,
    VersionedExport { format, version }: VersionedExport,
    context: &Context,
) -> Option<Rating<'a>> {
    if !format.holds_rating() {
        return None;
    }
    let measured = Measured::new(member.level, context.meter());
    let mut rating = member.rated.get_or_init(|| measured.rated()).as_ref()?.rating();
    if format.holds_trickiness(version) {
        let trickiness = member.trickiness.get_or_init(|| measured.trickiness());
        rating.trickiness = trickiness.map(Trickiness::value);
    }
    Some(rating)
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
        (a.size(), a.tiles(), a.costs(), a.closed_door(), a.name())
            == (b.size(), b.tiles(), b.costs(), b.closed_door(), b.name())
            && a.rules() == b.rules()
            && agree(&held.claims, &made.claims)
    };
    let lists_the_same = || {
        let texts = folder.read_text(name).ok().zip(originals.read_text(name).ok());
        texts.is_some_and(|(held, made)| Export::lists_the_same(name, &held, &made))
    };
    match (read(folder), read(originals)) {
        (Some(held), Some(made)) => held.len() == made.len() && held.iter().zip(&made).all(same),
        (_, None) => Export::any_shares(name) || lists_the_same(),
        (None, Some(_)) => false,
    }
}

/// Whether a `held` file claims what a `made` one does. An editor may write 12.0 as 12, and a map
/// that was decorated before exports had trickiness stays without it.
fn agree(held: &Claims, made: &Claims) -> bool {
    let number = |claim: &Option<String>| claim.as_ref().and_then(|it| it.parse::<f64>().ok());
    (&held.steps, &held.route, &held.par) == (&made.steps, &made.route, &made.par)
        && number(&held.difficulty) == number(&made.difficulty)
        && (held.trickiness.is_none() || number(&held.trickiness) == number(&made.trickiness))
}
