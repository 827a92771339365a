//! One part of a Tiled file, alike in XML and JSON.

use std::borrow::Cow;
use std::str::FromStr;

use roxmltree::{Document, ParsingOptions};

use crate::format::json;
use crate::format::text::{Message, ParseError, Place};
use crate::words::quoted;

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
        return Err(Place::NOWHERE.error("the file is empty; save it again from Tiled"));
    }
    if text.trim_start().starts_with('{') {
        return read(&Element::Json(json::Node::root(text)?));
    }
    read(&Element::Xml(parse_xml(text.trim_start())?.root_element()))
}

pub(in crate::format::tiled) fn parse_xml(xml: &str) -> Result<Document<'_>, ParseError> {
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
