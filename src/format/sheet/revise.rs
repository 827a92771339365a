//! Putting another grid into a sheet, below whatever title and fields it has.

use super::read::separator;
use super::write::Drawing;
use crate::format::export::{Draw, ExportError, Losses};
use crate::format::revision::{Revised, Swap};
use crate::level::Level;

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let above = swap.text.split_inclusive('\n').take((swap.line as usize).saturating_sub(1));
    let (above, old) = swap.text.split_at(above.map(str::len).sum());
    let separator = char::from(separator(old.trim_end())).to_string();
    let grid = |level: &Level| -> Result<String, ExportError> {
        let cells =
            Drawing(swap.options.legend.clone()).draw(level, None, &mut Losses::default())?;
        Ok(String::from_utf8_lossy(&cells).replace(',', &separator))
    };
    let revision = (swap.finish)(&[above, &grid(swap.new)?].concat())?;
    let again = swap.old_level().and_then(|level| grid(&level).ok());
    let is_plain = again.is_some_and(|again| again.trim_end() == old.trim_end());
    let loss = "every cell gets its tile's symbol, and any margin round the grid is dropped";
    Ok(revision.losing_if(!is_plain, loss))
}
