//! Changing the layers and properties that keymaze wrote into a map, in its text.

use std::ops::Range;

use roxmltree::{Document, Node};

use super::write::{COST_CLASS, PROPERTIES, cost_objects, map_xml};
use crate::format::revision::Swap;

/// A stretch of the text, and what takes its place.
type Splice = (Range<usize>, String);

/// The map with the new level, if it still has what keymaze paints with and on.
pub(super) fn repainted(swap: &Swap) -> Option<String> {
    let document = Document::parse(swap.text).ok()?;
    let map = document.root_element();
    let tileset = children(map, "tileset").find(|set| set.attribute("firstgid") == Some("1"))?;
    let layer = named(map, "layer", "Level")?;
    let tile_layers = map.descendants().filter(|node| node.has_tag_name("layer")).count();
    let fits = tile_layers == 1 || swap.new.size() == swap.old.size();
    if !fits || !tileset.attribute("source")?.ends_with("keymaze.tsx") {
        return None;
    }

    let old_properties = children(map, "properties").next()?;
    let is_users =
        |node: &Node| node.attribute("name").is_none_or(|name| !PROPERTIES.contains(&name));
    let users = Vec::from_iter(children(old_properties, "property").filter(is_users));
    // Those were read as fields, and must not be written twice.
    let mut level = swap.new.clone();
    let is_property = |name: &str| users.iter().any(|node| node.attribute("name") == Some(name));
    level.labels_mut().fields.retain(|(name, _)| !is_property(name.as_str()));
    let fresh = String::from_utf8(map_xml(&level, swap.rating).ok()?).ok()?;
    let fresh = Document::parse(&fresh).ok()?;
    let fresh = fresh.root_element();

    let properties = children(children(fresh, "properties").next()?, "property").chain(users);
    let data = children(named(fresh, "layer", "Level")?, "data").next()?;
    let mut splices = vec![
        with_children(old_properties, properties.map(|node| text_of(node).to_owned())),
        (children(layer, "data").next()?.range(), text_of(data).to_owned()),
    ];
    for (element, side) in [(map, "width"), (map, "height"), (layer, "width"), (layer, "height")] {
        splices.push((element.attribute_node(side)?.range_value(), fresh.attribute(side)?.into()));
    }
    splices.extend(costs(map, swap).into_iter().flatten());

    splices.sort_by_key(|(span, _)| span.start);
    let mut text = swap.text.to_owned();
    for (span, new) in splices.into_iter().rev() {
        text.replace_range(span, &new);
    }
    Some(text)
}

/// The layer of costs, and the next free id for an object.
fn costs(map: Node, swap: &Swap) -> Option<[Splice; 2]> {
    let (group, next) = (named(map, "objectgroup", "Costs")?, map.attribute_node("nextobjectid")?);
    let first_id: u32 = next.value().parse().ok()?;
    let objects = cost_objects(swap.new, first_id as usize);
    let next = (next.range_value(), (first_id as usize + objects.len()).to_string());
    let is_cost =
        |node: &Node| node.attribute("type").or(node.attribute("class")) == Some(COST_CLASS);
    let others = group.children().filter(|node| node.is_element() && !is_cost(node));
    Some([with_children(group, others.map(|node| text_of(node).to_owned()).chain(objects)), next])
}

/// Gives `element` other children, and leaves its attributes.
fn with_children(element: Node, children: impl Iterator<Item = String>) -> Splice {
    let (tag, span) = (element.tag_name().name(), element.range());
    let last = element.attributes().next_back();
    let start = last.map_or(span.start + 1 + tag.len(), |attribute| attribute.range().end);
    let inner = String::from_iter(children.map(|child| format!("\n  {child}")));
    (start..span.end, format!(">{inner}\n </{tag}>"))
}

fn children<'a, 'i>(parent: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    parent.children().filter(move |node| node.has_tag_name(tag))
}

fn named<'a, 'i>(parent: Node<'a, 'i>, tag: &'static str, name: &str) -> Option<Node<'a, 'i>> {
    children(parent, tag).find(|node| node.attribute("name") == Some(name))
}

fn text_of<'i>(node: Node<'_, 'i>) -> &'i str {
    &node.document().input_text()[node.range()]
}
