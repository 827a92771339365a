//! Putting another level into a map. One that is painted with keymaze's tileset keeps all else that
//! it holds. Any other is written afresh.

use super::write::{begin, is_shared};
use crate::format::destination::{MemoryFiles, Subfolder};
use crate::format::export::Exporter;
use crate::format::revision::{Revised, Revision, Swap, unrevisable};

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    if !swap.text.trim_start().starts_with('<') {
        return Err(unrevisable("keymaze reads Tiled's JSON, and writes only .tmx"));
    }
    #[cfg(feature = "tiled")]
    if let Some(Ok(revision)) = super::repaint::repainted(swap).map(|text| (swap.finish)(&text))
        && revision.losses.is_empty()
    {
        return Ok(revision);
    }
    let written = MemoryFiles::new();
    let mut exporter = Box::new(begin(Subfolder::new(written.clone()))?);
    exporter.write(swap.new, 0, swap.rating)?;
    exporter.finish()?;
    let mut files = Vec::new();
    for name in written.names() {
        let bytes = written.remove(&name).unwrap_or_default();
        if !is_shared(&name) {
            files.push((swap.file_name(), bytes));
        } else if !swap.path.with_file_name(&name).exists() {
            files.push((name, bytes));
        }
    }
    let loss = "the map is painted afresh with keymaze's tileset, and loses its own tilesets, layers \
                and objects";
    Ok(Revision { files, losses: vec![loss.into()] })
}
