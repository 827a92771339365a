//! Putting another level in the place of one in a project that keymaze wrote. What was added to the
//! project in LDtk stays: other layers, entities and fields.

use std::ops::Range;

use super::definitions::{self as defs, ENTITIES_LAYER, TILES_LAYER};
use super::read::level_spans;
use super::write::Writer;
use crate::format::destination::{MemoryFiles, Subfolder};
use crate::format::export::{ExportError, Exporter};
use crate::format::json::{Members, Node};
use crate::format::revision::{Revised, Swap, lost_track, unrevisable};
use crate::level::Tile;

const FILE: &str = "level.ldtk";

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let span = span_of(swap.text, swap.place).ok_or_else(lost_track)?;
    let mut level = Members::of(&swap.text[span.clone()]).ok_or_else(lost_track)?;
    let (mut layers, size) = (objects(&level, "layerInstances"), swap.new.size());
    let own = [(ENTITIES_LAYER, "\"Entities\""), (TILES_LAYER, "\"Level\"")].map(|(uid, name)| {
        let is_it = |layer: &Members| layer.get("__identifier") == Some(name);
        layers.iter().position(|layer| is_it(layer) && number(layer, "layerDefUid") == Some(uid))
    });
    let [Some(entities), Some(tiles)] = own else {
        return Err(unrevisable(
            "keymaze writes only into the levels that it made, and that lie in the project's own file",
        ));
    };
    if layers.len() > own.len() && size != swap.old.size() {
        return Err(unrevisable("its other layers would not fit the new size"));
    }

    let fresh = written(swap, number(&level, "uid").unwrap_or_default() as u64)?;
    let [fresh_entities, fresh_tiles] = &objects(&fresh, "layerInstances")[..] else {
        return Err(lost_track());
    };
    copy(&["__cWid", "__cHei", "intGridCsv", "autoLayerTiles"], fresh_tiles, &mut layers[tiles]);
    copy(&["__cWid", "__cHei"], fresh_entities, &mut layers[entities]);
    let loses_fields = replace_entities(&mut layers[entities], fresh_entities);
    set_list(&mut level, "layerInstances", &layers);
    copy(&["pxWid", "pxHei"], &fresh, &mut level);
    replace_fields(&mut level, &fresh);

    let text = [&swap.text[..span.start], &level.text(), &swap.text[span.end..]].concat();
    let loss = "a piece that was moved or removed loses the fields that it was given in LDtk";
    Ok((swap.finish)(&text)?.losing_if(loses_fields, loss))
}

fn span_of(text: &str, place: usize) -> Option<Range<usize>> {
    level_spans(&Node::root(text).ok()?).ok()?.into_iter().nth(place)
}

/// The new level, as an export would write it under this `uid`.
fn written(swap: &Swap, uid: u64) -> Result<Members, ExportError> {
    let files = MemoryFiles::new();
    let mut writer = Box::new(Writer::new(&Subfolder::new(files.clone()), Some(FILE.as_ref()))?);
    writer.number_next(uid.saturating_sub(defs::LEVELS).min(u32::MAX.into()));
    writer.write(swap.new, 0, swap.rating)?;
    writer.finish()?;
    let text = String::from_utf8_lossy(&files.get(FILE).unwrap_or_default()).into_owned();
    span_of(&text, 0).and_then(|span| Members::of(&text[span])).ok_or_else(lost_track)
}

/// A piece that has not moved keeps its entity. Tells whether one that goes had fields of the user's.
fn replace_entities(layer: &mut Members, fresh: &Members) -> bool {
    let kind = |entity: &Members| number(entity, "defUid").unwrap_or_default();
    let is_piece = |entity: &Members| {
        (defs::ENTITIES..defs::ENTITIES + Tile::ALL.len()).contains(&kind(entity))
    };
    let (mut pieces, mut entities): (Vec<_>, Vec<_>) =
        objects(layer, "entityInstances").into_iter().partition(is_piece);
    entities.retain(|entity| kind(entity) != defs::COST_ENTITY);
    for new in objects(fresh, "entityInstances") {
        let is_it =
            |old: &Members| kind(old) == kind(&new) && old.items("__grid") == new.items("__grid");
        entities.push(pieces.iter().position(is_it).map_or(new, |place| pieces.swap_remove(place)));
    }
    set_list(layer, "entityInstances", &entities);
    pieces.iter().any(|gone| !gone.items("fieldInstances").is_empty())
}

fn replace_fields(level: &mut Members, fresh: &Members) {
    let mut fields = objects(level, "fieldInstances");
    for new in objects(fresh, "fieldInstances") {
        if let Some(old) = fields.iter_mut().find(|old| old.get("defUid") == new.get("defUid")) {
            *old = new;
        }
    }
    set_list(level, "fieldInstances", &fields);
}

fn number(object: &Members, key: &str) -> Option<usize> {
    object.get(key)?.parse().ok()
}

fn objects(owner: &Members, key: &str) -> Vec<Members> {
    owner.items(key).into_iter().filter_map(Members::of).collect()
}

fn set_list(owner: &mut Members, key: &str, objects: &[Members]) {
    let texts = Vec::from_iter(objects.iter().map(Members::text));
    owner.set(key, Some(&format!("[{}]", texts.join(",\n"))));
}

fn copy(keys: &[&str], from: &Members, to: &mut Members) {
    for key in keys {
        to.set(key, from.get(key));
    }
}
