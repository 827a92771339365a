//! Checks made before the `tiled` crate sees a file.
//!
//! It trusts declared sizes: it panics on a layer that is too short, reserves room for any
//! `tilecount`, and decompresses and recurses without bound.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::{Document, Node, ParsingOptions};

use crate::format::ParseError;
use crate::grid::Size;
use crate::level::text::{Place, quoted};
use crate::words::{counted, grouped};

const DEEPEST: usize = 64;
/// The furthest that a chunk may lie from the origin, in tiles.
const FURTHEST: i64 = 1 << 24;
/// The squares of all layers together: two of the largest size.
pub(super) const MOST_SQUARES: u64 = 2 * (Size::MAX_SIDE as u64).pow(2);
/// What the crate sets aside for the smallest chunk.
const LEAST_CHUNK: u64 = 256;
/// The tiles of all tilesets together.
const MOST_TILES: u64 = 1 << 18;

/// What the files of one map have claimed so far.
#[derive(Default)]
pub(super) struct Guard {
    squares: u64,
    tiles: u64,
}

impl Guard {
    /// Checks the map itself if `is_map`, or else a tileset or template that it refers to.
    pub fn check(&mut self, xml: &str, is_map: bool) -> Result<(), ParseError> {
        if depth(xml) > DEEPEST {
            return Err(Place::NOWHERE.error("the XML is nested past the limit of 64; flatten it"));
        }
        // Old versions of Tiled name a DTD. One that declares entities is refused.
        let options = ParsingOptions { allow_dtd: !xml.contains("<!ENTITY"), ..Default::default() };
        let document = Document::parse_with_options(xml, options).map_err(|error| {
            let place = Place::new(error.pos().row.into(), error.pos().col as usize);
            place.error(format!("this is not well-formed XML ({error}); save it again from Tiled"))
        })?;
        let root = document.root_element();
        if is_map && !root.has_tag_name("map") {
            let root = quoted(root.tag_name().name());
            return Err(ParseError::foreign(format!(
                "this XML is a {root}, not a map; give a .tmx"
            )));
        }
        let infinite = root.attribute("infinite") == Some("1");
        for node in root.descendants().filter(Node::is_element) {
            self.check_element(node, is_map, infinite).map_err(|message| {
                Place::START.within(xml, &xml[node.range().start..]).error(message)
            })?;
        }
        Ok(())
    }

    fn check_element(&mut self, node: Node, is_map: bool, infinite: bool) -> Result<(), String> {
        if node.attributes().any(|attribute| attribute.namespace().is_some())
            && node.parent_element().is_some()
        {
            return Err("a map has no use for XML namespaces; save it again from Tiled".into());
        }
        match node.tag_name().name() {
            "tileset" => self.check_tileset(node),
            "data" if !infinite && node.ancestors().any(|above| above.has_tag_name("layer")) => {
                let layer = node.parent_element().filter(|parent| parent.has_tag_name("layer"));
                self.check_tiles(node, node, layer.ok_or(MISPLACED)?)
            }
            "chunk" => {
                let data = node.parent_element().filter(|parent| parent.has_tag_name("data"));
                if number(node, "x")?.abs().max(number(node, "y")?.abs()) > FURTHEST {
                    return Err("this chunk lies too far from the origin; move the map".into());
                }
                self.check_tiles(node, data.ok_or(MISPLACED)?, node)
            }
            "object" if node.has_attribute("template") && (!is_map || in_tileset(node)) => {
                Err("a template is used inside a tileset or a template; detach it".into())
            }
            _ => Ok(()),
        }
    }

    fn check_tileset(&mut self, node: Node) -> Result<(), String> {
        self.tiles += number(node, "tilecount")?.unsigned_abs();
        if self.tiles > MOST_TILES {
            let limit = grouped(MOST_TILES);
            return Err(format!("the tilesets are past the limit of {limit} tiles; use fewer"));
        }
        let (margin, spacing) = (number(node, "margin")?, number(node, "spacing")?);
        let mut images = node.descendants().filter(|child| child.has_tag_name("image"));
        let is_too_narrow = |image| !number(image, "width").is_ok_and(|width| width >= margin);
        if margin.max(spacing).max(number(node, "tilewidth")?) > 1 << 16
            || images.any(is_too_narrow)
        {
            return Err("the tiles do not fit the image; mend the tileset's sizes".into());
        }
        Ok(())
    }

    /// Checks that `node` holds as many tiles as `sized` declares, in the encoding of `data`.
    fn check_tiles(&mut self, node: Node, data: Node, sized: Node) -> Result<(), String> {
        let side = |name| number(sized, name).map(|side| usize::try_from(side).unwrap_or(0));
        let size = Size::new(side("width")?, side("height")?).map_err(|error| error.to_string())?;
        let squares = size.squares() as u64;
        let padded = |side: u16| u64::from(side).next_multiple_of(16);
        self.squares += LEAST_CHUNK.max(padded(size.width()) * padded(size.height()));
        if self.squares > MOST_SQUARES {
            let limit = grouped(MOST_SQUARES);
            return Err(format!("the layers are past the limit of {limit} squares; merge some"));
        }
        let source = &node.document().input_text()[node.range()];
        if source.matches('<').count() > 2 || source.contains('&') {
            return Err(UNKNOWN_ENCODING.into());
        }
        let text = node.text().unwrap_or_default().trim();
        let found = match data.attribute("encoding") {
            Some("csv") => text.split(',').filter(|gid| !gid.trim().is_empty()).count() as u64,
            Some("base64") => {
                unpacked_length(text, data.attribute("compression"), 4 * squares + 4)? / 4
            }
            _ => return Err(UNKNOWN_ENCODING.into()),
        };
        if found == squares {
            return Ok(());
        }
        let found = if found > squares { "more".into() } else { counted(found, "tile") };
        Err(format!("this layer is {size} and holds {found}; save the map again from Tiled"))
    }
}

const MISPLACED: &str = "this element is out of place; save the map again from Tiled";
const UNKNOWN_ENCODING: &str = "this layer's format is not read; in Tiled's Map Properties, set \
                                Tile Layer Format to CSV or Base64";

fn in_tileset(node: Node) -> bool {
    node.ancestors().any(|above| above.has_tag_name("tileset"))
}

/// A whole-number attribute, or 0 if there is none.
fn number(node: Node, name: &str) -> Result<i64, String> {
    let text = node.attribute(name).unwrap_or("0");
    let fault = |_| format!("`{name}` is {}; write a whole number in range", quoted(text));
    text.parse::<i32>().map(i64::from).map_err(fault)
}

/// How many bytes `text` stands for, counting no further than `most`.
fn unpacked_length(text: &str, compression: Option<&str>, most: u64) -> Result<u64, String> {
    let damaged = |error: &dyn std::error::Error| {
        format!("this layer's data is damaged ({error}); save the map again from Tiled")
    };
    let packed = BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let unpacker: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(zstd::Decoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        Some(_) => return Err(UNKNOWN_ENCODING.into()),
    };
    io::copy(&mut unpacker.take(most), &mut io::sink()).map_err(|error| damaged(&error))
}

/// How deeply the elements nest, found without the recursion that both XML parsers use.
fn depth(xml: &str) -> usize {
    let (mut rest, mut depth, mut deepest) = (xml, 0_usize, 0);
    while let Some((_, tag)) = rest.split_once('<') {
        let skip = |end| tag.split_once(end).map_or("", |(_, after)| after);
        rest = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => tag[3..].split_once("-->").map_or("", |(_, after)| after),
            [b'!', b'[', ..] => skip("]]>"),
            [b'?', ..] => skip("?>"),
            [b'!', ..] => tag,
            [b'/', ..] => {
                depth = depth.saturating_sub(1);
                tag
            }
            _ => {
                let mut quote = None;
                let end = tag.find(|c| {
                    if matches!(c, '"' | '\'') && quote.is_none_or(|open| open == c) {
                        quote = quote.xor(Some(c));
                    }
                    c == '>' && quote.is_none()
                });
                let (inside, after) = tag.split_at(end.unwrap_or(tag.len()));
                depth += usize::from(!inside.ends_with('/'));
                after
            }
        };
        deepest = deepest.max(depth);
    }
    deepest
}
