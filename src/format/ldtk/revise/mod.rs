//! Changing a project's text so that one of its levels reads as another. `editor::repaint` says what
//! has to change. The values of IntGrid layers are changed here and the rest in `entities`,
//! `auto_layers` and `fields`. All else stays to the letter.

mod auto_layers;
mod entities;
mod fields;
mod mechanics;
mod stored;

use std::collections::{BTreeMap, BTreeSet};

use engine::grid::{Pos, Size};

use self::entities::Entities;
use self::stored::{Definitions, ReviseError, Stored, members};
use super::read::{ValueNames, corner, declared_by_project, layer_size, level_spans, square_side};
use super::write::int_grid_csv;
use crate::format::Square;
use crate::format::declaring::declares_any;
use crate::format::editor::{Frame, NumberLayer, Scene, Undeclared, tileset, within};
use crate::format::json::{Members, Node};
use crate::format::revision::{Edit, Revised, cannot_save, unsupported_layout};

pub(crate) fn revise(edit: &Edit) -> Revised {
    let mut extended = None;
    if declares_any(edit.new) {
        extended = mechanics::defined_in(edit.text).map_err(|ReviseError(error)| error)?;
    }
    let edit = &Edit { text: extended.as_deref().unwrap_or(edit.text), all: Vec::new(), ..*edit };
    let (text, losses) = repainted(edit).map_err(|ReviseError(error)| error)?;
    let mut revision = (edit.finish)(&text)?;
    if extended.is_some() {
        revision.files.extend(tileset::MECHANICS.unless_beside(edit.path));
    }
    revision.losses.extend(losses);
    Ok(revision)
}

/// The project's new text, and what it loses.
fn repainted(edit: &Edit) -> Result<(String, Vec<String>), ReviseError> {
    let project = Node::root(edit.text)?;
    let in_own_file =
        || cannot_save("keymaze does not write LDtk levels that lie in files of their own");
    let span = level_spans(&project)?.into_iter().nth(edit.place).ok_or_else(in_own_file)?;
    let level = Node::at(edit.text, span.clone())?;
    level.get("layerInstances").ok_or_else(in_own_file)?;
    let layers = level.children("layerInstances")?;
    let definitions = project.get("defs").and_then(|defs| serde_json::from_str(defs.get()).ok());
    let definitions: Definitions = definitions.ok_or_else(unsupported_layout)?;
    // Without a field to declare it in, a new mechanic's pieces would not be read back.
    let can_declare = definitions.level_field("mechanics").is_some();
    let legend =
        if can_declare { edit.legend() } else { edit.options.legend.declaring(edit.old.mechanics) };
    let stored = Stored {
        legend: legend.declaring(declared_by_project(&project)?).into_owned(),
        definitions,
        side: square_side(&layers)?,
        frame: Frame::between(edit.old, edit.new.as_draft()),
        project: &project,
        level,
        layers,
    };
    let mut level = members(&edit.text[span.clone()])?;
    let mut list = level.items("layerInstances");
    let mut layers: Vec<_> =
        list.values.iter().map(|layer| members(layer)).collect::<Result<_, _>>()?;
    if stored.frame.is_resized() {
        resize(&stored, &mut level, &mut layers)?;
    }

    let mut scene = Scene::default();
    let painted = survey_values(&stored, &ValueNames::of(&project)?, &mut scene)?;
    let entities = Entities::survey(&stored, edit, &mut scene)?;
    let changes = scene.repaint(stored.frame, edit)?;

    let mut losses = write_values(&stored, &painted, &scene, &mut layers)?;
    losses.extend(auto_layers::redraw(&stored, &mut layers)?);
    let (contents, lost) = entities.write(&scene, &changes, &mut layers)?;
    losses.extend(lost);
    list.values = layers.iter().map(Members::text).collect();
    level.set("layerInstances", list);
    fields::write_settings(&stored, edit, &mut level)?;

    let text = [&edit.text[..span.start], &level.text(), &edit.text[span.end..]].concat();
    Ok((contents.updated(text)?, losses))
}

fn resize(stored: &Stored, level: &mut Members, layers: &mut [Members]) -> Result<(), ReviseError> {
    let refusal = |why: &str| ReviseError::new(format!("at another size, {why}"));
    let layout = stored.project.string("worldLayout");
    if !layout.starts_with("Linear") && !stored.level.spans("__neighbours")?.is_empty() {
        return Err(refusal("the level would not fit between its neighbours"));
    }
    let size = stored.frame.new;
    let pixels = [size.width(), size.height()].map(|side| u64::from(side) * u64::from(stored.side));
    for (key, pixels) in ["pxWid", "pxHei"].into_iter().zip(pixels) {
        level.set(key, pixels);
    }
    for (node, layer) in stored.layers.iter().zip(layers) {
        let grid = node.required::<u64>("__gridSize")?.max(1);
        let is_shifted =
            ["pxOffsetX", "pxOffsetY"].iter().any(|key| !matches!(&*node.string(key), "" | "0"));
        let is_painted = node.list::<u32>("intGridCsv", "")?.iter().any(|&value| value != 0);
        if is_shifted
            || is_painted && grid != u64::from(stored.side)
            || !node.spans("gridTiles")?.is_empty()
        {
            let name = node.string("__identifier");
            return Err(refusal(&format!("the layer `{name}` would not fit")));
        }
        let [width, height] = pixels.map(|pixels| pixels.div_ceil(grid) as usize);
        for (key, cells) in [("__cWid", width), ("__cHei", height)] {
            layer.set(key, cells);
        }
        if node.string("__type") == "IntGrid" {
            layer.set("intGridCsv", int_grid_csv(&vec![0; width * height], width));
        }
    }
    Ok(())
}

/// An IntGrid layer whose cells are the level's squares.
struct Values {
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
fn survey_values(
    stored: &Stored,
    names: &ValueNames,
    scene: &mut Scene,
) -> Result<Vec<Values>, ReviseError> {
    let (legend, frame, mut all) = (&stored.legend, stored.frame, Vec::new());
    for (place, layer) in stored.of_type("IntGrid") {
        if layer.required::<u32>("__gridSize")? != stored.side {
            continue;
        }
        let values = Values {
            place,
            size: layer_size(layer)?,
            stored: layer.list("intGridCsv", "")?,
            corner: corner(layer, stored.side.into())?,
        };
        let mut meanings = BTreeMap::new();
        if legend.given(&layer.string("__identifier")) != Some(Square::FLOOR) {
            let declared = names.declared(layer.required("layerDefUid")?);
            for value in BTreeSet::from_iter(values.stored.iter().copied().chain(declared)) {
                let meaning =
                    names.meaning(layer, value, legend, &mut Undeclared::default()).ok().flatten();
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

/// Writes the values that have changed in the `scene`, and returns what is lost.
fn write_values(
    stored: &Stored,
    all: &[Values],
    scene: &Scene,
    layers: &mut [Members],
) -> Result<Vec<String>, ReviseError> {
    let (frame, mut losses) = (stored.frame, Vec::new());
    for (values, painted) in all.iter().zip(scene.layers()) {
        let layer = &mut layers[values.place];
        if !frame.is_resized() {
            let mut list = layer.items("intGridCsv");
            for (pos, number) in frame.new.positions().zip(&painted.numbers) {
                if let Some((cell, number)) = values.cell(pos, stored).zip(*number)
                    && values.stored[cell] != number
                {
                    list.values[cell] = number.to_string();
                }
            }
            layer.set("intGridCsv", list);
            continue;
        }
        if values.corner != (0, 0) {
            return Err(unsupported_layout().into());
        }
        if painted.loses_decoration(frame, values.size, &values.stored) {
            let name = stored.layers[values.place].string("__identifier");
            losses.push(format!(
                "the squares that are cut off have values in `{name}` that the studio does not show"
            ));
        }

        layer.set("intGridCsv", int_grid_csv(&painted.filled(), frame.new.width().into()));
    }
    Ok(losses)
}
