//! One part of a Tiled file, alike in XML and JSON, and the tiles of a layer in each encoding.

use std::borrow::Cow;
use std::error::Error;
use std::io::Read;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::grid::Size;
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::{Document, ParsingOptions};
use ruzstd::decoding::StreamingDecoder;

use super::map::Chunk;
use crate::format::editor::SquareBudget;
use crate::format::{Message, ParseError, Place, json};
use crate::words::{counted, quoted};

pub(super) enum Element<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(json::Node<'a>),
}

/// Parses `text`, and has `read` take what it needs from the outermost element.
pub(super) fn with_root<T>(
    text: &str,
    read: impl FnOnce(&Element) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    if text.trim().is_empty() {
        return Err(ParseError::new("the file is empty; save it again from Tiled"));
    }
    if text.trim_start().starts_with('{') {
        return read(&Element::Json(json::Node::root(text)?));
    }
    read(&Element::Xml(parse_xml(text.trim_start())?.root_element()))
}

pub(crate) fn parse_xml(xml: &str) -> Result<Document<'_>, ParseError> {
    // Old versions of Tiled name a DTD. One that declares entities is refused.
    let options = ParsingOptions { allow_dtd: !xml.contains("<!ENTITY"), ..Default::default() };
    Document::parse_with_options(xml, options).map_err(|error| {
        let place = Place::new(error.pos().row.into(), error.pos().col as usize);
        place.error(format!("this is not well-formed XML ({error}); save it again from Tiled"))
    })
}

impl<'a> Element<'a> {
    pub fn error(&self, message: impl Into<Message>) -> ParseError {
        match self {
            Self::Xml(node) => {
                let xml = node.document().input_text();
                Place::START.within(xml, &xml[node.range().start..]).error(message)
            }
            Self::Json(node) => node.error(message),
        }
    }

    /// Its tag in XML, or its `type` in JSON.
    pub fn kind(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(node) => node.tag_name().name().into(),
            Self::Json(node) => node.text("type").unwrap_or_default(),
        }
    }

    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(node) => node.attribute(name).map(Cow::from),
            Self::Json(node) => node.text(name),
        }
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.text(name).map(|text| matches!(&*text, "1" | "true"))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, ParseError> {
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.trim().parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => {
                Err(self.error(format!("`{name}` is {}; write a number in range", quoted(text))))
            }
        }
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, ParseError> {
        let missing = || self.error(format!("`{name}` is missing; save the map again from Tiled"));
        self.number(name)?.ok_or_else(missing)
    }

    /// The child elements called `tag`, or with no `tag` all of them; in JSON, the list `key`.
    pub fn children(&self, tag: Option<&str>, key: &str) -> Result<Vec<Self>, ParseError> {
        Ok(match self {
            Self::Xml(node) => {
                let elements = node.children().filter(roxmltree::Node::is_element);
                elements
                    .filter(|child| tag.is_none_or(|tag| child.has_tag_name(tag)))
                    .map(Self::Xml)
                    .collect()
            }
            Self::Json(node) => node.children(key)?.into_iter().map(Self::Json).collect(),
        })
    }

    pub fn child(&self, name: &str) -> Result<Option<Self>, ParseError> {
        Ok(match self {
            Self::Xml(node) => {
                node.children().find(|child| child.has_tag_name(name)).map(Self::Xml)
            }
            Self::Json(node) => node.child(name)?.map(Self::Json),
        })
    }

    /// Whether it has a part such as `point` or `polygon`.
    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Xml(node) => node.children().any(|child| child.has_tag_name(name)),
            Self::Json(node) => node.get(name).is_some_and(|value| value.get() != "false"),
        }
    }
}

/// The furthest that a chunk may lie from the origin, in tiles.
const FURTHEST: i64 = 1 << 24;

pub(super) fn chunks(
    layer: &Element,
    is_infinite: bool,
    budget: &mut SquareBudget,
) -> Result<Vec<Chunk>, ParseError> {
    // XML has an element for the data, and JSON says the same in the layer itself.
    let inner = if let Element::Xml(_) = layer { layer.child("data")? } else { None };
    let data = inner.as_ref().unwrap_or(layer);
    if !is_infinite {
        return Ok(vec![chunk(layer, data, data, budget)?]);
    }
    let mut chunks = Vec::new();
    for part in data.children(Some("chunk"), "chunks")? {
        let (x, y): (i32, i32) = (part.required("x")?, part.required("y")?);
        let (x, y) = (i64::from(x), i64::from(y));
        if x.abs().max(y.abs()) > FURTHEST {
            return Err(part.error("this chunk lies too far from the origin; move the map"));
        }
        chunks.push(Chunk { x, y, ..chunk(&part, &part, data, budget)? });
    }
    Ok(chunks)
}

/// The tiles in `holder`, which are as many as `sized` declares and stored as `data` says.
fn chunk(
    sized: &Element,
    holder: &Element,
    data: &Element,
    budget: &mut SquareBudget,
) -> Result<Chunk, ParseError> {
    let size = Size::new(sized.required("width")?, sized.required("height")?);
    let size = size.map_err(|error| holder.error(error))?;
    let spent = budget.spend(size.squares() as u64);
    spent.map_err(|limit| holder.error(format!("the layers are past {limit}; merge some")))?;
    let gids = gids(holder, data, size.squares())?;
    if gids.len() != size.squares() {
        let found =
            if gids.len() > size.squares() { "more".into() } else { counted(gids.len(), "tile") };
        return Err(holder.error(format!(
            "this layer is {size} and holds {found}; save the map again from Tiled"
        )));
    }
    Ok(Chunk { x: 0, y: 0, width: size.width().into(), gids })
}

fn gids(holder: &Element, data: &Element, expected: usize) -> Result<Vec<u32>, ParseError> {
    let damaged = |error: &dyn Error| {
        holder
            .error(format!("this layer's data is damaged ({error}); save the map again from Tiled"))
    };
    let text = match holder {
        Element::Xml(node) => node.text().unwrap_or_default().into(),
        Element::Json(node) => node.text("data").unwrap_or_default(),
    };
    let mut gids = Vec::new();
    match (data.text("encoding").as_deref(), holder) {
        (Some("base64"), _) => {
            let compression = data.text("compression").unwrap_or_default();
            let bytes = unpack(text.trim(), &compression, 4 * (expected as u64 + 1));
            let bytes = bytes.map_err(|error| damaged(&*error))?;
            gids.extend(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        }
        (Some("csv") | None, Element::Json(node)) => {
            gids = node.list("data", "a list of tile IDs")?
        }
        (Some("csv"), _) => {
            for gid in text.split(',').map(str::trim).filter(|gid| !gid.is_empty()) {
                gids.push(gid.parse().map_err(|error| damaged(&error))?);
            }
        }
        (None, _) => {
            for tile in holder.children(Some("tile"), "")? {
                gids.push(tile.number("gid")?.unwrap_or(0));
            }
        }
        (Some(_), _) => {
            return Err(holder.error(
                "this layer's format is not read; in Tiled's Map Properties, set Tile Layer Format \
                 to CSV or Base64",
            ));
        }
    }
    Ok(gids)
}

/// The bytes that `text` stands for, but no more than `most`.
fn unpack(text: &str, compression: &str, most: u64) -> Result<Vec<u8>, Box<dyn Error>> {
    let packed = BASE64_STANDARD.decode(text)?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("{} is no known compression", quoted(other)).into()),
    };
    let mut bytes = Vec::new();
    unpacker.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
