//! Putting another grid in the place of one in an array, and in the costs and ids beside it.

use std::io::Write;
use std::path::Path;

use super::array::Array;
use super::files;
use super::header::Header;
use super::rules::Rules;
use super::write::Writer;
use crate::format::destination::{MemoryFiles, Subfolder};
use crate::format::export::{ExportError, Exporter, Losses};
use crate::format::revision::{Revised, Revision, Swap, lost_track, unrevisable};
use crate::level::Level;

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let (name, size) = (swap.file_name(), swap.new.size());
    if swap.all.len() > 1 && size != swap.old.size() {
        return Err(unrevisable(&format!("every level of this array must be {}", swap.old.size())));
    }
    let level_at = |place: usize| match swap.all[place] {
        _ if place == swap.place => Some(swap.new.clone()),
        draft => draft?.clone().build().ok(),
    };
    let levels: Option<Vec<Level>> = (0..swap.all.len()).map(level_at).collect();
    let levels =
        levels.ok_or_else(|| unrevisable("another grid of this array is no valid level"))?;

    let is_beside = |name: &str| swap.path.with_file_name(name).is_file();
    let is_named = name != files::GRIDS || is_beside(&files::indices_file(Some(name.as_ref())));
    let main = is_named.then_some(Path::new(&name));
    let (costs, ids) = (files::costs_file(main), files::companion(main, files::IDS));
    let written = written(&levels, main, is_beside(&costs))?;

    let mut numbers = swap.bytes;
    let header = Header::read(&mut numbers).map_err(|_| lost_track())?;
    let old_codes =
        swap.all.iter().flatten().flat_map(|draft| draft.tiles.iter().map(|&t| t as u8));
    let is_plain = !header.is_fortran_order
        && !header.number.is_boolean()
        && old_codes.eq(numbers.iter().copied());
    let keeps_header = is_plain && size == swap.old.size();
    if keeps_header {
        let mut grids = swap.bytes[..swap.bytes.len() - numbers.len()].to_vec();
        grids.extend(levels.iter().flat_map(Level::codes));
        written.insert(&name, grids);
    }

    let mut rules = Rules::default();
    levels.iter().for_each(|level| rules.add(level));
    rules.write(&Subfolder::new(written.clone()), main, is_beside).map_err(ExportError::from)?;
    let [passable, objectives] =
        [files::PASSABLE, files::OBJECTIVES].map(|rule| Some(files::companion(main, rule)));
    let wanted =
        [Some(name), Some(costs), Some(ids).filter(|ids| is_beside(ids)), passable, objectives];
    let files = wanted
        .into_iter()
        .flatten()
        .filter_map(|name| Some((name.clone(), written.remove(&name)?)));
    let mut losses = Losses::default();
    losses.name(swap.new);
    let revision = Revision { files: files.collect(), losses: losses.notes("a NumPy array") };
    let is_reshaped = !keeps_header && (!is_plain || header.shape.len() != 3);
    let loss =
        "the array becomes uint8 in keymaze's tile codes, with the shape (levels, height, width)";
    Ok(revision.losing_if(is_reshaped, loss))
}

/// An export of the `levels`. It has costs even if all are 1 when old ones have to be replaced.
fn written(
    levels: &[Level],
    main: Option<&Path>,
    needs_costs: bool,
) -> Result<MemoryFiles, ExportError> {
    let files = MemoryFiles::new();
    let folder = Subfolder::new(files.clone());
    let mut writer = Box::new(Writer::new(folder.clone(), main)?);
    levels.iter().try_for_each(|level| writer.write(level, 0, None))?;
    writer.finish()?;
    if needs_costs && levels.iter().all(|level| level.costs().is_empty()) {
        let (count, size) = (levels.len(), levels[0].size());
        let mut costs = Array::create(&folder, &files::costs_file(main), "<u2")?;
        costs.write_all(&1_u16.to_le_bytes().repeat(count * size.squares()))?;
        costs.finish(&format!("({count}, {}, {})", size.height(), size.width()))?;
    }
    Ok(files)
}
