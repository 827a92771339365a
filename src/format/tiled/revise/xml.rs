//! A map beside its XML text, and changes to stretches of that text.

use std::fmt::Display;
use std::ops::Range;

use engine::grid::Size;
use roxmltree::Node;

use crate::format::editor::Frame;
use crate::format::tiled::read::map::{Content, Layer, Map};

/// A map beside its text, and where the new level lies on it.
pub(super) struct View<'a> {
    pub map: &'a Map,
    /// One for each of its layers.
    pub elements: Vec<Node<'a, 'a>>,
    /// The old level's top left square. Only an infinite map has it elsewhere than at 0,0.
    pub origin: (i64, i64),
    pub frame: Frame,
}

impl<'a> View<'a> {
    /// Each layer that holds something, with its element.
    pub fn layers(&self) -> impl Iterator<Item = (&'a Layer, Node<'a, 'a>)> {
        let layers = self.map.layers.iter().zip(self.elements.iter().copied());
        layers.filter(|(layer, _)| !matches!(layer.content, Content::Group))
    }
}

/// In the order of [`Map::layers`].
pub(super) fn layers_in<'a>(parent: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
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

/// Each stretch, and what takes its place. No two overlap.
#[derive(Default)]
pub(super) struct Splices(Vec<(Range<usize>, String)>);

impl Splices {
    pub fn replace(&mut self, span: Range<usize>, text: String) {
        self.0.push((span, text));
    }

    /// Gives an attribute a `value` that needs no more escaping.
    pub fn set(&mut self, element: Node, name: &str, value: impl Display) {
        let new = format!("{name}=\"{value}\"");
        match element.attribute_node(name) {
            Some(old) => self.replace(old.range(), new),
            None => self.replace(tag_end(element)..tag_end(element), format!(" {new}")),
        }
    }

    pub fn set_size(&mut self, element: Node, size: Size) {
        self.set(element, "width", size.width());
        self.set(element, "height", size.height());
    }

    /// Takes `element` out, with the line that it stood on.
    pub fn remove(&mut self, element: Node) {
        let Range { start, end } = element.range();
        self.replace(source(element)[..start].trim_end().len()..end, String::new());
    }

    /// Puts `child` before the others, on a line of its own.
    pub fn prepend(&mut self, parent: Node, child: &str) {
        match parent.first_element_child() {
            Some(first) => {
                let start = first.range().start;
                self.replace(start..start, format!("{child}\n{}", indent(first)));
            }
            None => self.append(parent, &[child.to_owned()]),
        }
    }

    /// Puts the `children` after the others, each on a line of its own.
    pub fn append(&mut self, parent: Node, children: &[String]) {
        if children.is_empty() {
            return;
        }
        let (margin, text) = (indent(parent), &source(parent)[..parent.range().end]);
        let inner =
            parent.first_element_child().map_or(format!("{margin} "), |first| indent(first).into());
        let lines = String::from_iter(children.iter().map(|child| format!("\n{inner}{child}")));
        match text.rfind("</").filter(|_| !text.ends_with("/>")) {
            Some(closing) => {
                let end = text[..closing].trim_end().len();
                self.replace(end..end, lines);
            }
            None => {
                let tag = parent.tag_name().name();
                self.replace(text.len() - 2..text.len(), format!(">{lines}\n{margin}</{tag}>"));
            }
        }
    }

    /// Gives `element` the text `inner` in place of all that it holds.
    pub fn fill(&mut self, element: Node, inner: &str) {
        let tag = element.tag_name().name();
        self.replace(tag_end(element)..element.range().end, format!(">{inner}</{tag}>"));
    }

    pub fn applied_to(mut self, text: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut out, mut done) = (String::new(), 0);
        for (span, new) in &self.0 {
            out.extend([text.get(done..span.start).unwrap_or_default(), new]);
            done = span.end;
        }
        out + &text[done..]
    }
}

pub(super) fn children<'a, 'i>(
    parent: Node<'a, 'i>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    parent.children().filter(move |node| node.has_tag_name(tag))
}

/// The elements of the properties of a map or an object.
pub(super) fn properties<'a, 'i>(owner: Node<'a, 'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    children(owner, "properties").flat_map(|list| children(list, "property"))
}

/// The text of the whole document.
pub(super) fn source<'i>(node: Node<'_, 'i>) -> &'i str {
    node.document().input_text()
}

/// Just past the last attribute.
fn tag_end(element: Node) -> usize {
    let after_name = element.range().start + 1 + element.tag_name().name().len();
    element.attributes().next_back().map_or(after_name, |last| last.range().end)
}

/// Of the line on which `node` begins.
fn indent<'i>(node: Node<'_, 'i>) -> &'i str {
    let before = &source(node)[..node.range().start];
    let line = before.rsplit('\n').next().unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}
