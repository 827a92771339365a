//! Changing a map's text so that it reads as another level. `editor::repaint` says what has to
//! change, `tiles` and `objects` change it, and all else stays to the letter.

mod objects;
mod tiles;
mod xml;

use roxmltree::Node;

use self::objects::Objects;
use self::xml::{Splices, children};
use super::read::map::{Content, Layer, Map};
use super::read::{Flattener, Project, load, parse_xml};
use super::write::{TILESET_NAME, escaped, property};
use crate::format::editor::{Frame, Scene, changed_settings};
use crate::format::revision::{Revised, Swap, lost_track, unrevisable};

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let text = swap.text.trim_start();
    if !text.starts_with('<') {
        return Err(unrevisable("keymaze reads Tiled's JSON, and writes only .tmx"));
    }
    let project = Project::of(Some(swap.path), &swap.options.boundary);
    let map = load(text, Some(swap.path), &project).map_err(|_| lost_track())?;
    let document = parse_xml(text).map_err(|_| lost_track())?;
    let root = document.root_element();
    let mut reader = Flattener::new(&map, &project, &swap.options.legend);
    let bounds = reader.bounds().map_err(|_| lost_track())?;
    let frame = Frame::between(swap.old, swap.new.as_draft());
    let view = View {
        map: &map,
        elements: layers_in(root),
        origin: (bounds.x.start, bounds.y.start),
        frame,
    };

    let mut scene = Scene::default();
    tiles::survey(&view, &mut reader, swap, &mut scene)?;
    let objects = Objects::survey(&view, &mut reader, &mut scene)?;
    let changes = scene.repaint(frame, swap)?;

    let mut splices = Splices::default();
    let cuts_decoration = tiles::write(&view, scene.layers(), &mut splices)?;
    let loses_properties = objects.write(root, &scene, &changes, swap, &mut splices)?;
    if frame.is_resized() {
        splices.set_size(root, frame.new);
    }
    write_settings(root, &map, swap, &mut splices);

    let margin = &swap.text[..swap.text.len() - text.len()];
    let revision = (swap.finish)(&[margin, &splices.applied_to(text)].concat())?;
    Ok(revision
        .losing_if(
            cuts_decoration,
            "the squares that are cut off have tiles that the studio does not show",
        )
        .losing_if(loses_properties, "an object that was erased has properties of your own"))
}

/// A map beside its text, and where the new level lies on it.
struct View<'a> {
    map: &'a Map,
    /// One for each of its layers.
    elements: Vec<Node<'a, 'a>>,
    /// The old level's top left square. Only an infinite map has it elsewhere than at 0,0.
    origin: (i64, i64),
    frame: Frame,
}

impl<'a> View<'a> {
    /// Each layer that holds something, with its element.
    fn layers(&self) -> impl Iterator<Item = (&'a Layer, Node<'a, 'a>)> {
        let layers = self.map.layers.iter().zip(self.elements.iter().copied());
        layers.filter(|(layer, _)| !matches!(layer.content, Content::Group))
    }
}

/// In the order of [`Map::layers`].
fn layers_in<'a>(parent: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let mut layers = Vec::new();
    for child in parent.children() {
        match child.tag_name().name() {
            "layer" | "tilelayer" | "objectgroup" => layers.push(child),
            "group" => layers.extend([child].into_iter().chain(layers_in(child))),
            _ => {}
        }
    }
    layers
}

fn write_settings(root: Node, map: &Map, swap: &Swap, splices: &mut Splices) {
    let stored = &map.traits.properties;
    let has = |name: &str| stored.iter().any(|own| own.name == name);
    let is_own =
        map.tilesets.0.iter().any(|(_, set)| set.name == TILESET_NAME) && has("closed-door");
    let (list, mut added) = (children(root, "properties").next(), Vec::new());
    for (name, value) in changed_settings(stored, is_own || has("steps") && has("route"), swap) {
        let mut listed = list.into_iter().flat_map(|list| children(list, "property"));
        match (listed.find(|old| old.attribute("name") == Some(&name)), value) {
            (Some(old), Some(value)) if old.has_attribute("value") => {
                splices.set(old, "value", escaped(&value));
            }
            (Some(old), Some(value)) => splices.replace(old.range(), property(&name, &value)),
            (Some(old), None) => splices.remove(old),
            (None, value) => added.extend(value.map(|value| property(&name, &value))),
        }
    }
    match list {
        Some(list) => splices.append(list, &added),
        None if added.is_empty() => {}
        None => splices
            .prepend(root, &format!("<properties>\n  {}\n </properties>", added.join("\n  "))),
    }
}
