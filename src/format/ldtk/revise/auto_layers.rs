//! Bringing the tiles that rules draw up to date with the values, as LDtk 1.5 works them out. Games
//! show those tiles as they are stored, and so does LDtk.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Deserialize;
use serde_json::Value;

use super::stored::{LayerDef, ReviseError, Rule, RuleGroup, Stored, TilesetDef, ValueDef};
use crate::format::json::{Members, Node};
use crate::format::ldtk::read::layer_size;
use crate::format::revision::unsupported_layout;

/// A stored tile. `d` is its rule and its cell, or in a layer of tiles just its cell.
#[derive(Deserialize)]
struct Tile {
    d: Vec<i64>,
}

/// Draws again each cell of the `layers` that the rules now make something else of. Returns what is lost.
pub(super) fn redraw(stored: &Stored, layers: &mut [Members]) -> Result<Vec<String>, ReviseError> {
    let texts = Vec::from_iter(layers.iter().map(Members::text));
    let now: Vec<_> = texts.iter().map(|layer| Node::root(layer)).collect::<Result<_, _>>()?;
    let mut losses = Vec::new();
    for (layer, node) in layers.iter_mut().zip(&now) {
        let Some(rules) = rules_of(node, stored)? else { continue };
        let source =
            rules.layer.auto_source_layer_def_uid.filter(|_| node.string("__type") != "IntGrid");
        let inputs = |layers| -> Result<_, ReviseError> {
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
                node.string("__identifier")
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

/// Returns whether all could be worked out. With nothing `before`, every cell is drawn afresh.
fn redraw_layer(
    layer: &mut Members,
    rules: &Rules,
    (width, height): (i64, i64),
    before: Option<&Inputs>,
    after: &Inputs,
) -> Result<bool, ReviseError> {
    let mut list = layer.items("autoLayerTiles");
    let is_spaced = list.values.first().is_some_and(|tile| tile.starts_with("{ "));
    let mut tiles = Vec::new();
    for text in std::mem::take(&mut list.values).into_iter().filter(|_| before.is_some()) {
        let tile: Tile = serde_json::from_str(&text).map_err(|_| unsupported_layout())?;
        let [rule, cell, ..] = tile.d[..] else { return Err(unsupported_layout().into()) };
        tiles.push((rule, cell, text));
    }
    let drawn_before = HashSet::<_>::from_iter(tiles.iter().map(|&(rule, cell, _)| (rule, cell)));
    let (mut redrawn, mut is_decided) = (BTreeMap::new(), true);
    for cell in touched(rules, (width, height), before, after) {
        let at = (cell % width, cell / width);
        let draw = |Inputs { source, killer }: &Inputs| {
            if killer.as_ref().and_then(|killer| killer.get(at.0, at.1)).unwrap_or(0) != 0 {
                return CellTiles::default();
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
    layer.set("autoLayerTiles", list);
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

fn written(tile: &DrawnTile, cell: i64, is_spaced: bool) -> String {
    let DrawnTile { rule, px: [x, y], src: [left, top], flips, tile, alpha } = tile;
    let text = format!(
        r#"{{ "px": [{x},{y}], "src": [{left},{top}], "f": {flips}, "t": {tile}, "d": [{rule},{cell}], "a": {alpha} }}"#
    );
    if is_spaced { text } else { text.replace(' ', "") }
}

/// The cells of the layer whose definition has this `uid`.
fn cells(layers: &[Node], uid: Option<i64>) -> Result<Option<Cells>, ReviseError> {
    let is_it = |layer: &&Node| uid.is_some() && layer.number("layerDefUid").ok() == Some(uid);
    let Some(layer) = layers.iter().find(is_it) else { return Ok(None) };
    let size = layer_size(layer)?;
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
fn rules_of<'a>(layer: &Node, stored: &'a Stored) -> Result<Option<Rules<'a>>, ReviseError> {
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
    let seed = layer.number("seed")?.unwrap_or(0);
    let side = layer.required::<u16>("__gridSize")?.into();
    let values = &source.int_grid_values;
    let rules = Rules { rules, layer: definition, values, tileset, seed, side };
    Ok((!rules.rules.is_empty()).then_some(rules))
}

/// The level's values of the enum field that chooses among the groups of rules.
fn biomes(layer: &LayerDef, stored: &Stored) -> Result<Option<Vec<String>>, ReviseError> {
    for field in stored.level.children("fieldInstances")? {
        if layer.biome_field_uid.is_some() && field.number("defUid")? == layer.biome_field_uid {
            let values = match field.value("__value") {
                Value::Array(values) => values,
                one => vec![one],
            };
            return Ok(Some(values.iter().filter_map(Value::as_str).map(String::from).collect()));
        }
    }
    Ok(None)
}

/// In a pattern, this asks for any value, and its negative for none.
const ANYTHING: i32 = 1_000_001;
/// From here on, a number of a pattern stands for a group of values.
const GROUPS: i32 = 1000;

/// A layer's values, or for one of tiles a 1 where it has any.
struct Cells {
    width: i64,
    values: Vec<u32>,
}

impl Cells {
    fn get(&self, x: i64, y: i64) -> Option<u32> {
        let index = ((0..self.width).contains(&x) && y >= 0).then(|| y * self.width + x)?;
        self.values.get(index as usize).copied()
    }
}

#[derive(PartialEq)]
struct DrawnTile {
    rule: i64,
    /// In the layer and in the tileset.
    px: [i64; 2],
    src: [i64; 2],
    flips: u8,
    tile: u32,
    alpha: f64,
}

#[derive(Default)]
struct CellTiles {
    tiles: Vec<DrawnTile>,
    /// The rules that would have drawn here, had their noise been known to allow it.
    undecided: Vec<i64>,
}

struct Rules<'a> {
    /// Those that apply to the level, the one that draws on top first.
    rules: Vec<&'a Rule>,
    layer: &'a LayerDef,
    /// Of the layer that the rules look at.
    values: &'a [ValueDef],
    tileset: &'a TilesetDef,
    seed: i64,
    /// Of a cell, in pixels.
    side: i64,
}

impl Rules<'_> {
    /// `is_noisy` says whether a rule's Perlin noise is known to let it draw on this cell.
    fn draw(&self, source: &Cells, at: (i64, i64), is_noisy: impl Fn(i64) -> bool) -> CellTiles {
        let mut drawing = CellTiles::default();
        for rule in self.rules.iter().filter(|rule| self.may_draw(rule, at)) {
            let allowed =
                |&flips: &u8| (rule.flip_x || flips & 1 == 0) && (rule.flip_y || flips & 2 == 0);
            let mirrors =
                (0..4).filter(allowed).filter(|&flips| self.matches(rule, source, at, flips));
            let mirrors = mirrors.take(if rule.break_on_match { 1 } else { 4 });
            let tiles = Vec::from_iter(mirrors.flat_map(|flips| self.tiles(rule, at, flips)));
            if tiles.is_empty() {
                continue;
            }
            if rule.perlin_active && !is_noisy(rule.uid) {
                drawing.undecided.push(rule.uid);
                continue;
            }
            let is_last = rule.break_on_match || self.hides_the_rest(rule, &tiles);
            drawing.tiles.extend(tiles);
            if is_last {
                break;
            }
        }
        drawing
    }

    /// Whether the rule's spacing and its chance fall on this cell.
    fn may_draw(&self, rule: &Rule, (x, y): (i64, i64)) -> bool {
        let (across, down) = (i64::from(rule.x_modulo.max(1)), i64::from(rule.y_modulo.max(1)));
        let column = if rule.checker == "Horizontal" {
            x + y / down % 2
        } else {
            x - i64::from(rule.x_offset)
        };
        let row = if rule.checker == "Vertical" {
            y + x / across % 2
        } else {
            y - i64::from(rule.y_offset)
        };
        let roll = self.random(rule, 0, (x, y), 100) as f64;
        column % across == 0 && row % down == 0 && roll < rule.chance.unwrap_or(1.0) * 100.0
    }

    fn matches(&self, rule: &Rule, source: &Cells, (x, y): (i64, i64), flips: u8) -> bool {
        let size = i64::from(rule.size.max(1));
        (0..).zip(&rule.pattern).filter(|&(_, &wanted)| wanted != 0).all(|(place, &wanted)| {
            let (right, down) = (place % size - size / 2, place / size - size / 2);
            let found = source.get(x + right * sign(flips & 1), y + down * sign(flips & 2));
            found.or(rule.out_of_bounds_value).is_some_and(|value| {
                let is_it = match wanted.saturating_abs() {
                    ANYTHING => value != 0,
                    group @ GROUPS.. => self.values.iter().any(|own| {
                        own.value == i64::from(value)
                            && own.group_uid == i64::from(group / GROUPS - 1)
                    }),
                    exactly => i64::from(value) == i64::from(exactly),
                };
                is_it == (wanted > 0)
            })
        })
    }

    fn tiles(&self, rule: &Rule, at: (i64, i64), flips: u8) -> Vec<DrawnTile> {
        let is_stamp = rule.tile_mode == "Stamp";
        let pick = |count: usize| self.random(rule, flips, at, count as i64) as usize;
        let ids = match &rule.tile_ids {
            Some(ids) if is_stamp => Some(&ids[..]),
            Some(ids) => ids.chunks(1).nth(pick(ids.len())),
            None => rule.tile_rects_ids.get(pick(rule.tile_rects_ids.len())).map(Vec::as_slice),
        };
        let TilesetDef { columns, tile_grid_size, spacing, padding, .. } = *self.tileset;
        let cell = |id: u32| [id % columns.max(1), id / columns.max(1)].map(i64::from);
        let ids = ids.unwrap_or_default();
        let scatter = |salt, low: i32, high: i32| {
            i64::from(low) + self.random(rule, salt, at, i64::from(high) - i64::from(low) + 1)
        };
        let nudges = [
            i64::from(rule.tile_x_offset)
                + scatter(flips, rule.tile_random_x_min, rule.tile_random_x_max),
            i64::from(rule.tile_y_offset)
                + scatter(1, rule.tile_random_y_min, rule.tile_random_y_max),
        ];
        let pivots =
            [(rule.pivot_x, self.layer.tile_pivot_x), (rule.pivot_y, self.layer.tile_pivot_y)];
        let drawn = |&tile: &u32| {
            let px = [0, 1].map(|axis| {
                let places = ids.iter().map(|&id| cell(id)[axis]);
                let (first, last) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
                let (of_rule, of_layer) = pivots[axis];
                let cells =
                    (cell(tile)[axis] - first) as f64 - of_rule * (last - first) as f64 + of_layer;
                let in_stamp =
                    if is_stamp { i64::from((cells * self.side as f64) as i32) } else { 0 };
                [at.0, at.1][axis] * self.side
                    + (in_stamp + nudges[axis]) * sign(flips & (1 << axis))
            });
            let pitch = i64::from(tile_grid_size) + i64::from(spacing);
            let src = cell(tile).map(|place| i64::from(padding) + place * pitch);
            DrawnTile { rule: rule.uid, px, src, flips, tile, alpha: rule.alpha.unwrap_or(1.0) }
        };
        ids.iter().map(drawn).collect()
    }

    fn hides_the_rest(&self, rule: &Rule, tiles: &[DrawnTile]) -> bool {
        let opaque = self.tileset.cached_pixel_data["opaqueTiles"].as_str().unwrap_or_default();
        let nudges = [
            [rule.tile_x_offset, rule.tile_random_x_min, rule.tile_random_x_max],
            [rule.tile_y_offset, rule.tile_random_y_min, rule.tile_random_y_max],
        ];
        let hides = |drawn: &DrawnTile| {
            drawn.alpha >= 1.0 && opaque.as_bytes().get(drawn.tile as usize) == Some(&b'1')
        };
        nudges == [[0; 3]; 2] && tiles.iter().any(hides)
    }

    /// LDtk's number below `bound` for a cell. It runs as JavaScript, where a product is rounded to
    /// a float before it is cut to 32 bits.
    fn random(&self, rule: &Rule, salt: u8, (x, y): (i64, i64), bound: i64) -> i64 {
        let seed = self.seed.wrapping_add(rule.uid).wrapping_add(salt.into());
        let sum = seed.wrapping_add(x * 374_761_393 + y * 668_265_263) as i32;
        let mixed = (f64::from(sum ^ (sum >> 13)) * 1_274_126_177.0) as i64 as i32;
        i64::from(mixed ^ (mixed >> 16)) % bound.max(1)
    }
}

fn sign(flip: u8) -> i64 {
    if flip == 0 { 1 } else { -1 }
}
