//! Finding out before a search whether its exports could be written.

use std::sync::OnceLock;

use engine::level::Level;

use super::project::Project;
use crate::format::MemoryFiles;
use crate::job::Error;
use crate::pack::stored::{Filing, Member, export};
use crate::store::{Folder, Staged};

/// Exports a stand-in for each level that is yet to be found, and fails as the real ones would: on a
/// format that cannot hold them, or a file that is in their way.
pub fn rehearse(project: &Project, staged: &Staged) -> Result<(), Error> {
    if project.settings.export.is_empty() {
        return Ok(());
    }
    let (mut stand_ins, mut next_number): (Vec<(Level, Filing)>, _) =
        (Vec::new(), project.next_number);
    stand_ins.extend(project.slots().find_map(|slot| Some((slot.level()?.clone(), slot.filing))));
    let real = stand_ins.len();
    for chapter in &project.chapters {
        let empty = chapter.slots.iter().filter(|slot| slot.found.is_err() && slot.is_wanted);
        let coming = next_number..next_number + chapter.length() - chapter.slots.len() as u64;
        next_number = coming.end;
        let mut filings = empty.map(|slot| slot.filing).chain(coming.map(Filing::under)).peekable();
        let sample = match &chapter.aim.given {
            _ if filings.peek().is_none() => continue,
            Some(levels) => levels
                .first()
                .filter(|first| levels.iter().all(|level| level.size() == first.size()))
                .cloned(),
            None => Some(chapter.settings.recipe.level(project.seed, 0)?),
        };
        // The size of a level that is chosen among several sizes cannot be foreseen.
        let Some(mut level) = sample else { continue };
        for filing in filings {
            let labels = level.labels_mut();
            (labels.name, labels.index) = (Some(project.level_name(filing)), Some(filing.index));
            stand_ins.push((level.clone(), filing));
        }
    }
    if stand_ins.len() == real {
        return Ok(());
    }

    let members: Vec<_> = stand_ins
        .iter()
        .map(|(level, filing)| Member {
            rated: OnceLock::from(None),
            ..Member::new(level, *filing)
        })
        .collect();
    let scratch = Folder::Memory(MemoryFiles::new());
    let exports = (&project.settings.export[..], project.name());
    let has_a_level =
        |member: &Member, _: &[String]| real == 1 && member.filing == members[0].filing;
    let passed =
        export(exports, &members, &has_a_level, (&scratch, &staged.folder), &project.context)?
            .passed;
    let whole_files = scratch.names_in("");
    Ok(staged.reserve(passed.iter().chain(&whole_files))?)
}
