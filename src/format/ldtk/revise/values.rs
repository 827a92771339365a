//! A level's IntGrid layers, as numbers to repaint, and back.

use std::collections::{BTreeMap, BTreeSet};

use engine::grid::{Pos, Size};

use super::{Misfit, Stored, items};
use crate::format::editor::{Area, NumberLayer, Scene, within};
use crate::format::json::Members;
use crate::format::ldtk::level::{ValueNames, offset, text};
use crate::format::revision::{Swap, lost_track};
use crate::format::text::Square;

/// An IntGrid layer whose cells are the level's squares.
pub(super) struct Values {
    /// Among the level's layers.
    place: usize,
    size: Size,
    stored: Vec<u32>,
    /// The square of the old level that its first cell is on.
    corner: (i64, i64),
}

impl Values {
    /// The index of the cell under a square of the new level.
    fn cell(&self, pos: Pos, stored: &Stored) -> Option<usize> {
        let old = stored.frame.old_pos(pos)?;
        let (x, y) = (i64::from(old.x) - self.corner.0, i64::from(old.y) - self.corner.1);
        within(self.size, x, y).map(|cell| self.size.index(cell))
    }
}

/// Gives the `scene` a layer for each of those that it returns.
pub(super) fn survey(
    stored: &Stored,
    names: &ValueNames,
    swap: &Swap,
    scene: &mut Scene,
) -> Result<Vec<Values>, Misfit> {
    let (legend, frame, mut all) = (&swap.options.legend, stored.frame, Vec::new());
    for (place, layer) in stored.of_type("IntGrid") {
        if layer.required::<u32>("__gridSize")? != stored.side {
            continue;
        }
        let size = Size::new(layer.required("__cWid")?, layer.required("__cHei")?);
        let (left, top) = offset(layer)?;
        let corner = (Area::shift(left, stored.side.into()), Area::shift(top, stored.side.into()));
        let values = Values {
            place,
            size: size.map_err(|_| lost_track())?,
            stored: layer.list("intGridCsv", "")?,
            corner,
        };
        let mut meanings = BTreeMap::new();
        if legend.given(&text(layer, "__identifier")) != Some(Square::FLOOR) {
            let declared = names.declared(layer.required("layerDefUid")?);
            for value in BTreeSet::from_iter(values.stored.iter().copied().chain(declared)) {
                let meaning = names.meaning(layer, value, legend).ok().flatten();
                meanings.extend(meaning.filter(|_| value != 0).map(|meaning| (value, meaning)));
            }
        }
        let number = |pos| match values.cell(pos, stored) {
            Some(cell) => values.stored.get(cell).copied(),
            None => frame.is_resized().then_some(0),
        };
        scene.add_layer(NumberLayer {
            numbers: frame.new.positions().map(number).collect(),
            meanings,
        })?;
        all.push(values);
    }
    Ok(all)
}

/// Writes the values that have changed in the `scene`, and tells what is lost.
pub(super) fn write(
    stored: &Stored,
    all: &[Values],
    scene: &Scene,
    layers: &mut [Members],
) -> Result<Vec<String>, Misfit> {
    let (frame, mut losses) = (stored.frame, Vec::new());
    for (values, NumberLayer { numbers, meanings }) in all.iter().zip(scene.layers()) {
        let layer = &mut layers[values.place];
        if !frame.is_resized() {
            let mut list = items(layer, "intGridCsv");
            for (pos, number) in frame.new.positions().zip(numbers) {
                if let Some((cell, number)) = values.cell(pos, stored).zip(*number)
                    && values.stored[cell] != number
                {
                    list.values[cell] = number.to_string();
                }
            }
            layer.set("intGridCsv", Some(&list.to_string()));
            continue;
        }
        if values.corner != (0, 0) {
            return Err(lost_track().into());
        }
        let is_unshown =
            |value: &u32| *value != 0 && meanings.get(value).is_none_or(|is| !is.is_known());
        let mut old = values.size.positions().zip(&values.stored);
        if old.any(|(pos, value)| frame.new_pos(pos).is_none() && is_unshown(value)) {
            let name = text(&stored.layers[values.place], "__identifier");
            losses.push(format!(
                "the squares that are cut off have values in `{name}` that the studio does not show"
            ));
        }
        let numbers = Vec::from_iter(numbers.iter().map(|number| number.unwrap_or(0)));
        layer.set("intGridCsv", Some(&laid_out(&numbers, frame.new.width().into())));
    }
    Ok(losses)
}

/// A list with a line for each row.
pub(super) fn laid_out(values: &[u32], width: usize) -> String {
    let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(",");
    format!("[\n   {}]", Vec::from_iter(values.chunks(width).map(row)).join(",\n   "))
}
