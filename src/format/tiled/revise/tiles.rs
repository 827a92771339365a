//! A map's tile layers, as numbers to repaint, and back in the encoding that each has.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::grid::Pos;
use engine::level::Tile;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use roxmltree::Node;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::xml::{Splices, View, children, source};
use crate::format::editor::{Area, NumberLayer, Scene, tileset, within};
use crate::format::error::span_in;
use crate::format::revision::{Edit, cannot_save, unsupported_layout};
use crate::format::tiled::read::Flattener;
use crate::format::tiled::read::map::{Chunk, Content, Layer};
use crate::format::{ExportError, Square};

/// The side of a chunk that is added to an infinite map, as Tiled has it.
const CHUNK_SIDE: i64 = 16;

/// One tile layer.
struct Tiles<'a> {
    layer: &'a Layer,
    element: Node<'a, 'a>,
    chunks: &'a [Chunk],
    /// Where the new level's top left square lies among its tiles.
    corner: (i64, i64),
}

fn tile_layers<'a>(view: &View<'a>) -> impl Iterator<Item = Tiles<'a>> {
    view.layers().filter_map(|(layer, element)| {
        let Content::Tiles(chunks) = &layer.content else { return None };
        let side = view.map.tile_size;
        let x = view.origin.0 - view.frame.shift.0 - Area::shift(layer.offset.0, side.0);
        let y = view.origin.1 - view.frame.shift.1 - Area::shift(layer.offset.1, side.1);
        Some(Tiles { layer, element, chunks, corner: (x, y) })
    })
}

impl Tiles<'_> {
    /// The square of the new level that the tile at `index` of `chunk` is on.
    fn square(&self, chunk: &Chunk, index: usize, view: &View) -> Option<Pos> {
        let x = chunk.x + (index % chunk.width) as i64;
        let y = chunk.y + (index / chunk.width) as i64;
        within(view.frame.new, x - self.corner.0, y - self.corner.1)
    }

    fn numbers(&self, view: &View) -> Vec<Option<u32>> {
        let (size, can_grow) = (view.frame.new, view.map.size.is_none() || view.frame.is_resized());
        let mut numbers = vec![can_grow.then_some(0); size.squares()];
        for chunk in self.chunks {
            for (index, &gid) in chunk.gids.iter().enumerate() {
                if let Some(pos) = self.square(chunk, index, view) {
                    let there = &mut numbers[size.index(pos)];
                    *there = Some(if gid == 0 { there.unwrap_or(0) } else { gid });
                }
            }
        }
        numbers
    }
}

/// Gives the `scene` its layers.
pub(super) fn survey<'a>(
    view: &View<'a>,
    reader: &mut Flattener<'a>,
    edit: &Edit,
    scene: &mut Scene,
) -> Result<(), ExportError> {
    let (frame, tilesets) = (view.frame, &view.map.tilesets);
    if frame.is_resized() && view.map.size.is_none() {
        return Err(cannot_save("an infinite map is as large as what is painted on it"));
    }
    // The tiles that mean something on any layer: by their tilesets, or by the legend.
    let given = |tile| edit.options.legend.symbol(Square::of(tile), |id| id.parse::<u32>().is_ok());
    let given =
        Vec::from_iter(Tile::ALL.into_iter().filter_map(|tile| given(tile)?.parse::<u32>().ok()));
    let mut spare = BTreeSet::new();
    for (first, set) in &tilesets.0 {
        let given = given.iter().filter(|_| tilesets.0.len() == 1);
        spare.extend(set.tiles.keys().chain(given).filter_map(|id| id.checked_add(*first)));
    }
    let mut meaning = |gid, layer| reader.tile_meaning(tilesets.tile(gid)?, layer).ok()?;
    spare.retain(|&gid| meaning(gid, None).is_some());

    for tiles in tile_layers(view) {
        let fills_the_map = |chunk: &Chunk| {
            (chunk.width, chunk.gids.len()) == (frame.old.width().into(), frame.old.squares())
                && tiles.corner == (-frame.shift.0, -frame.shift.1)
        };
        if frame.is_resized() && !tiles.chunks.iter().all(fills_the_map) {
            return Err(cannot_save("a layer that is shifted against the map cannot be resized"));
        }
        let mut gids = spare.clone();
        gids.extend(tiles.chunks.iter().flat_map(|chunk| &chunk.gids));
        let meanings =
            gids.into_iter().filter_map(|gid| Some((gid, meaning(gid, Some(tiles.layer))?)));
        scene.add_layer(NumberLayer {
            numbers: tiles.numbers(view),
            meanings: meanings.collect(),
        })?;
    }
    Ok(())
}

/// Writes what has changed in the `painted` layers. Returns whether tiles of no meaning are cut off.
pub(super) fn write(
    view: &View,
    painted: &[NumberLayer],
    splices: &mut Splices,
) -> Result<bool, ExportError> {
    let (size, mut cuts_decoration) = (view.frame.new, false);
    for (tiles, layer) in tile_layers(view).zip(painted) {
        let data = children(tiles.element, "data").next().ok_or_else(unsupported_layout)?;
        if view.frame.is_resized() {
            let loses =
                |chunk: &Chunk| layer.loses_decoration(view.frame, view.frame.old, &chunk.gids);
            cuts_decoration |= tiles.chunks.iter().any(loses);
            splices.set_size(tiles.element, size);
            splices.fill(data, &encoded(data, &layer.filled(), size.width().into())?);
            continue;
        }
        let (before, numbers) = (tiles.numbers(view), &layer.numbers);
        let changes = (0..size.squares()).filter(|&index| before[index] != numbers[index]);
        let changes =
            BTreeMap::from_iter(changes.map(|index| (index, numbers[index].unwrap_or(0))));
        let mut left = changes.clone();
        let holders =
            if view.map.size.is_some() { vec![data] } else { children(data, "chunk").collect() };
        for (chunk, holder) in tiles.chunks.iter().zip(holders) {
            let mut gids = chunk.gids.clone();
            for (index, gid) in gids.iter_mut().enumerate() {
                let square = tiles.square(chunk, index, view).map(|pos| size.index(pos));
                if let Some((square, &new)) =
                    square.and_then(|square| changes.get_key_value(&square))
                {
                    *gid = new;
                    left.remove(square);
                }
            }
            patch(holder, data, chunk, &gids, splices)?;
        }
        let squares = left.into_iter().map(|(index, gid)| {
            let pos = size.pos(index);
            (tiles.corner.0 + i64::from(pos.x), tiles.corner.1 + i64::from(pos.y), gid)
        });
        splices.append(data, &new_chunks(data, squares)?);
    }
    Ok(cuts_decoration)
}

/// Puts the `gids` into the `holder` of `chunk`. In text, only those that differ are written.
fn patch(
    holder: Node,
    data: Node,
    chunk: &Chunk,
    gids: &[u32],
    splices: &mut Splices,
) -> Result<(), ExportError> {
    let changed = |place: &usize| chunk.gids[*place] != gids[*place];
    let changed = Vec::from_iter((0..gids.len()).filter(changed));
    if changed.is_empty() {
        return Ok(());
    }
    let Some(encoding) = data.attribute("encoding") else {
        let tiles = Vec::from_iter(children(holder, "tile"));
        changed.into_iter().for_each(|place| splices.set(tiles[place], "gid", gids[place]));
        return Ok(());
    };
    let text = &source(holder)[holder.first_child().ok_or_else(unsupported_layout)?.range()];
    let span_of = |part: &str| span_in(source(holder), part);
    if encoding != "csv" {
        splices.replace(span_of(text.trim()), packed(data, gids)?);
        return Ok(());
    }
    let numbers = Vec::from_iter(text.split(',').map(str::trim).filter(|gid| !gid.is_empty()));
    for place in changed {
        splices.replace(
            span_of(numbers.get(place).ok_or_else(unsupported_layout)?),
            gids[place].to_string(),
        );
    }
    Ok(())
}

/// Chunks for the tiles at these `squares`, where an infinite layer has none yet.
fn new_chunks(
    data: Node,
    squares: impl Iterator<Item = (i64, i64, u32)>,
) -> Result<Vec<String>, ExportError> {
    // A map may have a size of chunk of its own, and no two may overlap.
    let side = |name| {
        let side = children(data, "chunk").next()?.attribute(name)?.trim().parse::<i64>().ok();
        side.filter(|&side| side > 0)
    };
    let width = side("width").unwrap_or(CHUNK_SIDE);
    let height = side("height").unwrap_or(CHUNK_SIDE);
    let mut chunks = BTreeMap::new();
    for (x, y, gid) in squares {
        let (across, down) = (x.rem_euclid(width), y.rem_euclid(height));
        let gids = chunks
            .entry((y - down, x - across))
            .or_insert_with(|| vec![0; (width * height) as usize]);
        gids[(down * width + across) as usize] = gid;
    }
    let chunk = |((y, x), gids): ((i64, i64), Vec<u32>)| {
        let inner = encoded(data, &gids, width as usize)?;
        Ok(format!(r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{inner}</chunk>"#))
    };
    chunks.into_iter().map(chunk).collect()
}

/// `gids` in the encoding of `data`, laid out as Tiled does.
fn encoded(data: Node, gids: &[u32], width: usize) -> io::Result<String> {
    Ok(match data.attribute("encoding") {
        Some("csv") => format!("\n{}\n", tileset::csv(gids, width, "\n")),
        Some(_) => format!("\n   {}\n  ", packed(data, gids)?),
        None => {
            String::from_iter(gids.iter().map(|gid| format!("\n   <tile gid=\"{gid}\"/>"))) + "\n  "
        }
    })
}

fn packed(data: Node, gids: &[u32]) -> io::Result<String> {
    let bytes = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
    let mut packed = Vec::new();
    // These two finish as they are dropped.
    match data.attribute("compression") {
        Some("zlib") => ZlibEncoder::new(&mut packed, Compression::default()).write_all(&bytes)?,
        Some("gzip") => GzEncoder::new(&mut packed, Compression::default()).write_all(&bytes)?,
        Some("zstd") => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    Ok(BASE64_STANDARD.encode(packed))
}
