//! Bringing the tiles that rules draw up to date with the values, since games show those as they
//! are stored, and so does LDtk.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use engine::grid::Size;
use serde::Deserialize;
use serde_json::Value;

use super::rules::{Cells, Drawing, Drawn, Rules};
use super::schema::{LayerDef, Rule, RuleGroup};
use super::{Misfit, Stored, items};
use crate::format::json::{Members, Node};
use crate::format::ldtk::level::text;
use crate::format::revision::lost_track;

/// A stored tile. `d` is its rule and its cell, or in a layer of tiles just its cell.
#[derive(Deserialize)]
struct Tile {
    d: Vec<i64>,
}

/// Draws again each cell of the `layers` that the rules now make something else of. Tells what is lost.
pub(super) fn redraw(stored: &Stored, layers: &mut [Members]) -> Result<Vec<String>, Misfit> {
    let texts = Vec::from_iter(layers.iter().map(Members::text));
    let now: Vec<_> = texts.iter().map(|layer| Node::root(layer)).collect::<Result<_, _>>()?;
    let mut losses = Vec::new();
    for (layer, node) in layers.iter_mut().zip(&now) {
        let Some(rules) = rules_of(node, stored)? else { continue };
        let source =
            rules.layer.auto_source_layer_def_uid.filter(|_| text(node, "__type") != "IntGrid");
        let inputs = |layers| -> Result<_, Misfit> {
            let killer = cells(layers, rules.layer.auto_tiles_killed_by_other_layer_uid)?;
            Ok(cells(layers, source.or(Some(rules.layer.uid)))?
                .map(|source| Inputs { source, killer }))
        };
        let Some((before, after)) = inputs(&stored.layers)?.zip(inputs(&now)?) else { continue };
        let size = (node.required::<u16>("__cWid")?.into(), node.required::<u16>("__cHei")?.into());
        let before = Some(&before).filter(|_| !stored.frame.is_resized());
        if !redraw_layer(layer, &rules, size, before, &after)? {
            losses.push(format!(
                "a rule of the layer `{}` uses Perlin noise, which only LDtk can work out; round the \
                 change it draws nothing until you paint there in LDtk",
                text(node, "__identifier")
            ));
        }
    }
    Ok(losses)
}

/// The layers that an auto-layer follows.
struct Inputs {
    source: Cells,
    /// Nothing is drawn where this has something.
    killer: Option<Cells>,
}

/// Tells whether all could be worked out. With nothing `before`, every cell is drawn afresh.
fn redraw_layer(
    layer: &mut Members,
    rules: &Rules,
    (width, height): (i64, i64),
    before: Option<&Inputs>,
    after: &Inputs,
) -> Result<bool, Misfit> {
    let mut list = items(layer, "autoLayerTiles");
    let is_spaced = list.values.first().is_some_and(|tile| tile.starts_with("{ "));
    let mut tiles = Vec::new();
    for text in std::mem::take(&mut list.values).into_iter().filter(|_| before.is_some()) {
        let tile: Tile = serde_json::from_str(&text).map_err(|_| lost_track())?;
        let [rule, cell, ..] = tile.d[..] else { return Err(lost_track().into()) };
        tiles.push((rule, cell, text));
    }
    let drawn_before = HashSet::<_>::from_iter(tiles.iter().map(|&(rule, cell, _)| (rule, cell)));
    let (mut redrawn, mut is_decided) = (BTreeMap::new(), true);
    for cell in touched(rules, (width, height), before, after) {
        let at = (cell % width, cell / width);
        let draw = |Inputs { source, killer }: &Inputs| {
            if killer.as_ref().and_then(|killer| killer.get(at.0, at.1)).unwrap_or(0) != 0 {
                return Drawing::default();
            }
            rules.draw(source, at, |rule| drawn_before.contains(&(rule, cell)))
        };
        let (old, new) = (before.map(draw).unwrap_or_default(), draw(after));
        is_decided &= new.undecided.iter().all(|rule| old.undecided.contains(rule));
        if old.tiles != new.tiles {
            redrawn.insert(cell, new.tiles);
        }
    }
    if redrawn.is_empty() && before.is_some() {
        return Ok(is_decided);
    }

    // They are listed in the order in which they are drawn: the last rule first, then by cell.
    let rank = |rule: i64| rules.rules.iter().rev().position(|own| own.uid == rule);
    let mut fresh = Vec::new();
    for (&cell, drawn) in &redrawn {
        fresh.extend(
            drawn.iter().map(|tile| ((rank(tile.rule), cell), written(tile, cell, is_spaced))),
        );
    }
    fresh.sort_by_key(|&(order, _)| order);
    let mut fresh = fresh.into_iter().peekable();
    for (rule, cell, text) in tiles.into_iter().filter(|(_, cell, _)| !redrawn.contains_key(cell)) {
        while let Some((_, earlier)) = fresh.next_if(|&(order, _)| order < (rank(rule), cell)) {
            list.values.push(earlier);
        }
        list.values.push(text);
    }
    list.values.extend(fresh.map(|(_, text)| text));
    layer.set("autoLayerTiles", Some(&list.to_string()));
    Ok(is_decided)
}

/// The cells whose patterns reach one that has changed.
fn touched(
    rules: &Rules,
    (width, height): (i64, i64),
    before: Option<&Inputs>,
    after: &Inputs,
) -> BTreeSet<i64> {
    let Some(before) = before else { return (0..width * height).collect() };
    let reach = rules.rules.iter().map(|rule| i64::from(rule.size / 2)).max().unwrap_or(0);
    let killers = before.killer.as_ref().zip(after.killer.as_ref());
    let mut touched = BTreeSet::new();
    for (old, new) in [(&before.source, &after.source)].into_iter().chain(killers) {
        for (index, _) in
            (0..).zip(old.values.iter().zip(&new.values)).filter(|(_, (old, new))| old != new)
        {
            let near = |at: i64, side: i64| (at - reach).max(0)..(at + reach + 1).min(side);
            for y in near(index / old.width, height) {
                touched.extend(near(index % old.width, width).map(|x| y * width + x));
            }
        }
    }
    touched
}

fn written(tile: &Drawn, cell: i64, is_spaced: bool) -> String {
    let Drawn { rule, px: [x, y], src: [left, top], flips, tile, alpha } = tile;
    let text = format!(
        r#"{{ "px": [{x},{y}], "src": [{left},{top}], "f": {flips}, "t": {tile}, "d": [{rule},{cell}], "a": {alpha} }}"#
    );
    if is_spaced { text } else { text.replace(' ', "") }
}

/// The cells of the layer whose definition has this `uid`.
fn cells(layers: &[Node], uid: Option<i64>) -> Result<Option<Cells>, Misfit> {
    let is_it = |layer: &&Node| uid.is_some() && layer.number("layerDefUid").ok() == Some(uid);
    let Some(layer) = layers.iter().find(is_it) else { return Ok(None) };
    let [width, height] = ["__cWid", "__cHei"].map(|key| layer.required::<usize>(key));
    let size = Size::new(width?, height?).map_err(|_| lost_track())?;
    let mut values: Vec<u32> = layer.list("intGridCsv", "")?;
    values.resize(size.squares(), 0);
    for tile in layer.list::<Tile>("gridTiles", "")? {
        if let Some(value) = tile.d.first().and_then(|&cell| values.get_mut(cell as usize)) {
            *value = 1;
        }
    }
    Ok(Some(Cells { width: size.width().into(), values }))
}

/// The rules that draw on `layer`, if it has any.
fn rules_of<'a>(layer: &Node, stored: &'a Stored) -> Result<Option<Rules<'a>>, Misfit> {
    let definitions = &stored.definitions;
    let Some(definition) = definitions.layer(layer.number("layerDefUid")?) else { return Ok(None) };
    let uid = layer.number("__tilesetDefUid")?;
    let Some(tileset) = definitions.tilesets.iter().find(|own| Some(own.uid) == uid) else {
        return Ok(None);
    };
    let (chosen, biomes) = (layer.list::<i64>("optionalRules", "")?, biomes(definition, stored)?);
    let applies = |group: &&RuleGroup| match (&biomes, &group.required_biome_values[..]) {
        (Some(biomes), wanted @ [_, ..]) if group.active => match group.biome_requirement_mode {
            0 => wanted.iter().any(|biome| biomes.contains(biome)),
            _ => wanted.iter().all(|biome| biomes.contains(biome)),
        },
        _ => group.active && !group.is_optional || chosen.contains(&group.uid),
    };
    let groups = definition.auto_rule_groups.iter().filter(applies);
    let rules: Vec<&Rule> =
        groups.flat_map(|group| &group.rules).filter(|rule| rule.active).collect();
    let source = definitions.layer(definition.auto_source_layer_def_uid).unwrap_or(definition);
    let (seed, side) =
        (layer.number("seed")?.unwrap_or(0), layer.required::<u16>("__gridSize")?.into());
    let values = &source.int_grid_values;
    Ok((!rules.is_empty()).then_some(Rules {
        rules,
        layer: definition,
        values,
        tileset,
        seed,
        side,
    }))
}

/// The level's values of the enum field that chooses among the groups of rules.
fn biomes(layer: &LayerDef, stored: &Stored) -> Result<Option<Vec<String>>, Misfit> {
    for field in stored.level.children("fieldInstances")? {
        if layer.biome_field_uid.is_some() && field.number("defUid")? == layer.biome_field_uid {
            let value =
                field.get("__value").and_then(|value| serde_json::from_str(value.get()).ok());
            let values = match value {
                Some(Value::Array(values)) => values,
                one => one.into_iter().collect(),
            };
            return Ok(Some(values.iter().filter_map(Value::as_str).map(String::from).collect()));
        }
    }
    Ok(None)
}
