//! Changing a project's text so that one of its levels reads as another. `editor::repaint` says what
//! has to change; `values`, `entities`, `auto_layers` and `fields` change it, and all else stays to
//! the letter.

mod auto_layers;
mod contents;
mod entities;
mod fields;
mod rules;
mod schema;
mod values;

use self::entities::Entities;
use self::schema::Definitions;
use super::level::{ValueNames, square_side, text};
use super::read::level_spans;
use crate::format::editor::{Frame, Scene};
use crate::format::export::ExportError;
use crate::format::json::{Items, Members, Node};
use crate::format::revision::{Revised, Swap, lost_track, unrevisable};
use crate::format::text::ParseError;

/// A level as it is stored, and where the new one lies on it.
struct Stored<'a> {
    project: &'a Node<'a>,
    definitions: Definitions,
    level: Node<'a>,
    /// From the top down.
    layers: Vec<Node<'a>>,
    /// Of a square, in pixels.
    side: u32,
    frame: Frame,
}

impl<'a> Stored<'a> {
    /// The layers of one type with their places, from the bottom up.
    fn of_type(&self, kind: &str) -> impl Iterator<Item = (usize, &Node<'a>)> {
        self.layers.iter().enumerate().rev().filter(move |(_, layer)| text(layer, "__type") == kind)
    }
}

/// The file was read a moment ago, so a fault here is in a part that reading passes over.
impl From<ParseError> for Misfit {
    fn from(_: ParseError) -> Self {
        Self(lost_track())
    }
}

impl From<ExportError> for Misfit {
    fn from(error: ExportError) -> Self {
        Self(error)
    }
}

/// Why the project cannot take the level.
struct Misfit(ExportError);

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let (text, losses) = repainted(swap).map_err(|Misfit(error)| error)?;
    let mut revision = (swap.finish)(&text)?;
    revision.losses.extend(losses);
    Ok(revision)
}

/// The project's new text, and what it loses.
fn repainted(swap: &Swap) -> Result<(String, Vec<String>), Misfit> {
    let project = Node::root(swap.text)?;
    let in_own_file =
        || unrevisable("keymaze does not write LDtk levels that lie in files of their own");
    let span = level_spans(&project)?.into_iter().nth(swap.place).ok_or_else(in_own_file)?;
    let level = Node::at(swap.text, span.clone())?;
    level.get("layerInstances").ok_or_else(in_own_file)?;
    let layers = level.children("layerInstances")?;
    let definitions = project.get("defs").and_then(|defs| serde_json::from_str(defs.get()).ok());
    let stored = Stored {
        definitions: definitions.ok_or_else(lost_track)?,
        side: square_side(&layers)?,
        frame: Frame::between(swap.old, swap.new.as_draft()),
        project: &project,
        level,
        layers,
    };
    let mut level = members(&swap.text[span.clone()])?;
    let mut list = items(&level, "layerInstances");
    let mut layers: Vec<_> =
        list.values.iter().map(|layer| members(layer)).collect::<Result<_, _>>()?;
    if stored.frame.is_resized() {
        resize(&stored, &mut level, &mut layers)?;
    }

    let mut scene = Scene::default();
    let painted = values::survey(&stored, &ValueNames::of(&project)?, swap, &mut scene)?;
    let entities = Entities::survey(&stored, swap, &mut scene)?;
    let changes = scene.repaint(stored.frame, swap)?;

    let mut losses = values::write(&stored, &painted, &scene, &mut layers)?;
    losses.extend(auto_layers::redraw(&stored, &mut layers)?);
    let (contents, lost) = entities.write(&scene, &changes, &mut layers)?;
    losses.extend(lost);
    list.values = layers.iter().map(Members::text).collect();
    level.set("layerInstances", Some(&list.to_string()));
    fields::write_settings(&stored, swap, &mut level)?;

    let text = [&swap.text[..span.start], &level.text(), &swap.text[span.end..]].concat();
    Ok((contents.updated(text)?, losses))
}

fn resize(stored: &Stored, level: &mut Members, layers: &mut [Members]) -> Result<(), Misfit> {
    let refusal = |why: &str| Misfit(unrevisable(&format!("at another size, {why}")));
    let layout = text(stored.project, "worldLayout");
    if !layout.starts_with("Linear") && !stored.level.spans("__neighbours")?.is_empty() {
        return Err(refusal("the level would not fit between its neighbours"));
    }
    let size = stored.frame.new;
    let pixels = [size.width(), size.height()].map(|side| u64::from(side) * u64::from(stored.side));
    for (key, pixels) in ["pxWid", "pxHei"].into_iter().zip(pixels) {
        level.set(key, Some(&pixels.to_string()));
    }
    for (node, layer) in stored.layers.iter().zip(layers) {
        let grid = node.required::<u64>("__gridSize")?.max(1);
        let is_shifted =
            ["pxOffsetX", "pxOffsetY"].iter().any(|key| !matches!(&*text(node, key), "" | "0"));
        let is_painted = node.list::<u32>("intGridCsv", "")?.iter().any(|&value| value != 0);
        if is_shifted
            || is_painted && grid != u64::from(stored.side)
            || !node.spans("gridTiles")?.is_empty()
        {
            return Err(refusal(&format!(
                "the layer `{}` would not fit",
                text(node, "__identifier")
            )));
        }
        let [width, height] = pixels.map(|pixels| pixels.div_ceil(grid) as usize);
        for (key, cells) in [("__cWid", width), ("__cHei", height)] {
            layer.set(key, Some(&cells.to_string()));
        }
        if text(node, "__type") == "IntGrid" {
            layer.set("intGridCsv", Some(&values::laid_out(&vec![0; width * height], width)));
        }
    }
    Ok(())
}

fn members(object: &str) -> Result<Members, Misfit> {
    Ok(Members::of(object).ok_or_else(lost_track)?)
}

/// The list under `key`, or an empty one.
fn items(owner: &Members, key: &str) -> Items {
    owner.get(key).and_then(Items::of).unwrap_or_default()
}
