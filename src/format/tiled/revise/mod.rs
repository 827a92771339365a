//! Changing a map's text so that it reads as another level. `editor::repaint` says what has to
//! change, `tiles` and `objects` change it, and all else stays to the letter.

mod objects;
mod tiles;
mod xml;

use roxmltree::Node;

use self::objects::Objects;
use self::xml::{Splices, View, children, layers_in};
use super::read::Flattener;
use super::read::element::parse_xml;
use super::read::load::load;
use super::read::map::{Content, Map, Project, unflipped};
use super::write::tmx::{escaped, mechanics_tileset, property};
use super::write::{MECHANICS_TILESET_NAME, TILESET_NAME, tmj};
use crate::format::ParseError;
use crate::format::editor::{Frame, Scene, changed_settings, tileset};
use crate::format::revision::{Edit, Revised, cannot_save, unsupported_layout};

pub(crate) fn revise(edit: &Edit) -> Revised {
    let text = edit.text.trim_start();
    if !text.starts_with('<') {
        return redraw_json(edit);
    }
    let margin = &edit.text[..edit.text.len() - text.len()];
    let project = Project::of(Some(edit.path), &edit.options.boundary);
    let extended =
        with_mechanics_tileset(text, &project, edit).map_err(|_| unsupported_layout())?;
    let text = extended.as_deref().unwrap_or(text);
    let map = load(text, Some(edit.path), &project).map_err(|_| unsupported_layout())?;
    let document = parse_xml(text).map_err(|_| unsupported_layout())?;
    let root = document.root_element();
    let legend = edit.legend();
    let mut reader = Flattener::new(&map, &project, &legend);
    let bounds = reader.bounds().map_err(|_| unsupported_layout())?;
    let frame = Frame::between(edit.old, edit.new.as_draft());
    let origin = (bounds.x.start, bounds.y.start);
    let view = View { map: &map, elements: layers_in(root), origin, frame };

    let mut scene = Scene::default();
    tiles::survey(&view, &mut reader, edit, &mut scene)?;
    let objects = Objects::survey(&view, &mut reader, &mut scene)?;
    let changes = scene.repaint(frame, edit)?;

    let mut splices = Splices::default();
    let cuts_decoration = tiles::write(&view, scene.layers(), &mut splices)?;
    let loses_properties = objects.write(root, &scene, &changes, &legend, &mut splices)?;
    if frame.is_resized() {
        splices.set_size(root, frame.new);
    }
    write_settings(root, &map, edit, &mut splices);

    let mut revision = (edit.finish)(&[margin, &splices.applied_to(text)].concat())?;
    if extended.is_some() {
        revision.files.extend(tileset::MECHANICS.unless_beside(edit.path));
    }
    let cut_off = "the squares that are cut off have tiles that the studio does not show";
    Ok(revision
        .losing_if(cuts_decoration, cut_off)
        .losing_if(loses_properties, "an object that was erased has properties of your own"))
}

/// A map in JSON is written afresh, and so only if nothing has been added to it.
fn redraw_json(edit: &Edit) -> Revised {
    let text =
        edit.old_level().and_then(|old| tmj::redrawn(edit.text, &old, edit.new, edit.rating));
    let why =
        "the map is in JSON and not as keymaze exported it, and of such maps it changes only .tmx";
    let mut revision = (edit.finish)(&text.ok_or_else(|| cannot_save(why))?)?;
    if tileset::has_pieces(edit.new) {
        revision.files.extend(tileset::MECHANICS.unless_beside(edit.path));
    }
    Ok(revision)
}

/// The map with the tileset of mechanics, if it is drawn in keymaze's tiles and now needs those too.
fn with_mechanics_tileset(
    text: &str,
    project: &Project,
    edit: &Edit,
) -> Result<Option<String>, ParseError> {
    if !tileset::has_pieces(edit.new) {
        return Ok(None);
    }
    let map = load(text, Some(edit.path), project)?;
    if !map.has_tileset(TILESET_NAME) || map.has_tileset(MECHANICS_TILESET_NAME) {
        return Ok(None);
    }
    let document = parse_xml(text)?;
    let Some(last) = children(document.root_element(), "tileset").last() else { return Ok(None) };
    let (mut splices, end) = (Splices::default(), last.range().end);
    splices.replace(end..end, format!("\n {}", mechanics_tileset(highest_gid(&map) + 1)));
    Ok(Some(splices.applied_to(text)))
}

/// Of the tiles that a map describes or uses.
fn highest_gid(map: &Map) -> u64 {
    let mut highest = 0;
    for (first, set) in &map.tilesets.0 {
        let mut last = set.tiles.keys().copied().max().unwrap_or(0);
        for layer in &map.layers {
            let Content::Objects(objects) = &layer.content else { continue };
            let shown = objects.iter().filter_map(|object| object.tile.as_ref());
            last = shown
                .filter(|tile| tile.0.name == set.name)
                .map(|tile| tile.1)
                .fold(last, u32::max);
        }
        highest = highest.max(u64::from(*first) + u64::from(last));
    }
    for layer in &map.layers {
        let Content::Tiles(chunks) = &layer.content else { continue };
        let gids = chunks.iter().flat_map(|chunk| &chunk.gids);
        highest = gids.map(|&gid| unflipped(gid).into()).fold(highest, u64::max);
    }
    highest
}

fn write_settings(root: Node, map: &Map, edit: &Edit, splices: &mut Splices) {
    let stored = &map.attributes.properties;
    let has = |name: &str| stored.iter().any(|own| own.name == name);
    let is_own = map.has_tileset(TILESET_NAME) && has("closed-door");
    let (list, mut added) = (children(root, "properties").next(), Vec::new());
    for (name, value) in changed_settings(stored, is_own || has("steps") && has("route"), edit) {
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
