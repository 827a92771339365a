//! Unity's YAML as a tree of text, read and written.
//!
//! The tree is built from the parser's events because a loader would read the hex string
//! `01000000` as a number and lose its zeros.

use std::collections::HashSet;
use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use crate::format::{ParseError, Place};

const DEEPEST: usize = 64;

/// A clone shares what is in it, so that a million equal cells take the room of one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// A number, a hex string or a bare word.
    Plain(Arc<str>),
    Quoted(Arc<str>),
    List(Vec<Node>),
    Map(Arc<[Member]>),
}

#[derive(Debug, Clone)]
pub(super) struct Member {
    pub name: Arc<str>,
    /// Of the first that is equal to it, if it lies in a list.
    pub place: Place,
    pub value: Node,
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.value) == (&other.name, &other.value)
    }
}

impl Eq for Member {}

impl Hash for Member {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, &self.value).hash(state);
    }
}

/// Values that have been seen, for later equal ones to share.
pub(super) struct Pool<T>(HashSet<T>);

impl<T: Clone + Eq + Hash> Pool<T> {
    pub fn new() -> Self {
        Self(HashSet::new())
    }

    pub fn share(&mut self, value: T) -> T {
        /// Enough for every coordinate of the largest grid.
        const MOST: usize = 1 << 13;
        if let Some(known) = self.0.get(&value) {
            return known.clone();
        }
        if self.0.len() < MOST {
            self.0.insert(value.clone());
        }
        value
    }
}

impl Node {
    pub fn plain(value: impl ToString) -> Self {
        Self::Plain(value.to_string().into())
    }

    pub fn map<const N: usize>(members: [(&str, Self); N]) -> Self {
        let member =
            |(name, value): (&str, _)| Member { name: name.into(), place: Place::NOWHERE, value };
        Self::Map(Arc::new(members.map(member)))
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Plain(text) | Self::Quoted(text) => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn members(&self) -> &[Member] {
        if let Self::Map(members) = self { members } else { &[] }
    }

    pub fn members_mut(&mut self) -> &mut [Member] {
        if let Self::Map(members) = self { Arc::make_mut(members) } else { &mut [] }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        let member = self.members().iter().find(|member| member.name.eq_ignore_ascii_case(name))?;
        Some(&member.value)
    }
}

/// The documents of a file.
pub(super) fn parse(text: &str) -> Result<Vec<Node>, ParseError> {
    // Unity declares its tag once for all documents, and may follow one with `stripped`. Neither
    // is YAML, and neither is needed.
    // It also puts the closing quote of a string that ends in a line break at the very left,
    // where YAML wants it indented.
    let indent = " ".repeat(4 * DEEPEST);
    let text = with_whole_characters(text);
    let lines = text.lines().flat_map(|line| match line {
        _ if line.starts_with('%') => ["", "\n"],
        _ if line.starts_with("--- ") => ["---", "\n"],
        _ if line.trim() == "'" => [&indent, "'\n"],
        _ if line.trim() == "\"" => [&indent, "\"\n"],
        _ => [line, "\n"],
    });
    let (mut parser, mut words) = (Parser::new(lines.flat_map(str::chars)), Pool::new());
    let mut documents = Vec::new();
    loop {
        match next(&mut parser)? {
            (Event::StreamEnd, _) => return Ok(documents),
            (Event::StreamStart | Event::DocumentStart | Event::DocumentEnd, _) => {}
            first => documents.push(node(&mut parser, &mut words, first, 0)?),
        }
    }
}

/// `text` with each escaped surrogate pair, which Unity writes and YAML forbids, as one escape.
fn with_whole_characters(text: &str) -> String {
    let unit = |escape: &str| u16::from_str_radix(escape.strip_prefix("\\u")?, 16).ok();
    let pair = |rest: &str| {
        let c =
            char::decode_utf16([unit(rest.get(..6)?)?, unit(rest.get(6..12)?)?]).next()?.ok()?;
        (c.len_utf16() == 2).then_some(u32::from(c))
    };
    let (mut whole, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find('\\') {
        let kept = if rest[at..].starts_with("\\\\") { 2 } else { 1 };
        let (length, escape) = match pair(&rest[at..]) {
            Some(code) => (12, format!("\\U{code:08X}")),
            None => (kept, rest[at..at + kept].to_owned()),
        };
        whole.extend([&rest[..at], &escape]);
        rest = &rest[at + length..];
    }
    whole + rest
}

fn place(marker: &Marker) -> Place {
    Place::new(marker.line() as u64, marker.col() + 1)
}

fn next(parser: &mut Parser<impl Iterator<Item = char>>) -> Result<(Event, Marker), ParseError> {
    parser.next_token().map_err(|error| {
        let fix = "save the asset again from Unity";
        place(error.marker()).error(format!("this is not YAML ({}); {fix}", error.info()))
    })
}

fn node(
    parser: &mut Parser<impl Iterator<Item = char>>,
    words: &mut Pool<Arc<str>>,
    (event, marker): (Event, Marker),
    depth: usize,
) -> Result<Node, ParseError> {
    match event {
        _ if depth > DEEPEST => Err(place(&marker).error("this is nested past the limit of 64")),
        Event::Scalar(text, TScalarStyle::Plain, ..) => {
            Ok(Node::Plain(words.share(if text == "~" { "" } else { &text }.into())))
        }
        Event::Scalar(text, ..) => Ok(Node::Quoted(text.into())),
        Event::SequenceStart(..) => {
            let (mut items, mut pool) = (Vec::new(), Pool::new());
            loop {
                match next(parser)? {
                    (Event::SequenceEnd, _) => return Ok(Node::List(items)),
                    first => items.push(pool.share(node(parser, words, first, depth + 1)?)),
                }
            }
        }
        Event::MappingStart(..) => {
            let mut members = Vec::new();
            loop {
                let (name, place) = match next(parser)? {
                    (Event::MappingEnd, _) => return Ok(Node::Map(members.into())),
                    (Event::Scalar(name, ..), marker) => (words.share(name.into()), place(&marker)),
                    (_, marker) => return Err(not_unity(&marker)),
                };
                let first = next(parser)?;
                members.push(Member { name, place, value: node(parser, words, first, depth + 1)? });
            }
        }
        _ => Err(not_unity(&marker)),
    }
}

fn not_unity(marker: &Marker) -> ParseError {
    place(marker).error("Unity writes nothing of this kind; save the asset again from Unity")
}

/// Appends `members` laid out as Unity does, each on a line that begins with `indent` spaces.
pub(super) fn write_members(out: &mut String, members: &[Member], indent: usize) {
    for Member { name, value, .. } in members {
        // The first member of a list's item shares the line of its dash.
        if !out.ends_with("- ") {
            out.extend(std::iter::repeat_n(' ', indent));
        }
        out.push_str(name);
        out.push(':');
        match value {
            Node::List(items) if !items.is_empty() => {
                out.push('\n');
                for item in items {
                    write_item(out, item, indent);
                }
            }
            Node::Map(inner) if !is_inline(inner) => {
                out.push('\n');
                write_members(out, inner, indent + 2);
            }
            _ => {
                out.push(' ');
                write_inline(out, value);
                out.push('\n');
            }
        }
    }
}

fn write_item(out: &mut String, item: &Node, indent: usize) {
    out.extend(std::iter::repeat_n(' ', indent).chain("- ".chars()));
    match item {
        Node::Map(members) if !is_inline(members) => write_members(out, members, indent + 2),
        _ => {
            write_inline(out, item);
            out.push('\n');
        }
    }
}

/// Unity keeps vectors, colours and references on one line.
fn is_inline(members: &[Member]) -> bool {
    let names = ["x", "y", "z", "w", "r", "g", "b", "a", "fileID", "guid", "type"];
    let has_type_alone = members.len() == 1 && &*members[0].name == "type";
    !has_type_alone && members.iter().all(|member| names.contains(&&*member.name))
}

fn write_inline(out: &mut String, node: &Node) {
    match node {
        Node::Plain(text) if !text.contains('\n') => out.push_str(text),
        Node::Plain(text) | Node::Quoted(text) => write_quoted(out, text),
        Node::List(items) => {
            out.push('[');
            for (number, item) in items.iter().enumerate() {
                out.push_str(if number == 0 { "" } else { ", " });
                write_inline(out, item);
            }
            out.push(']');
        }
        Node::Map(members) => {
            out.push('{');
            for (number, member) in members.iter().enumerate() {
                out.extend([if number == 0 { "" } else { ", " }, &*member.name, ": "]);
                write_inline(out, &member.value);
            }
            out.push('}');
        }
    }
}

/// An object's `m_Name` as Unity writes it: in quotes, with escapes, unless it is ASCII.
pub(super) fn object_name(name: &str) -> String {
    if name.is_ascii() {
        return name.to_owned();
    }
    let mut quoted = String::new();
    write_quoted(&mut quoted, name);
    quoted
}

fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    for c in text.chars() {
        // Writing to a `String` cannot fail.
        let _ = match c {
            '"' | '\\' => write!(out, "\\{c}"),
            ' '..='~' => out.write_char(c),
            '\0'..='\u{ffff}' => write!(out, "\\u{:04X}", u32::from(c)),
            _ => write!(out, "\\U{:08X}", u32::from(c)),
        };
    }
    out.push('"');
}
