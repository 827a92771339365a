//! A tileset's XML as the JSON that Tiled would make of it: its images, and each tile's properties,
//! animation and collision shapes. Terrain sets, which only the editor uses, are left out.

use roxmltree::Node;
use serde_json::{Map, Value, json};

/// The attributes that are text even if they look like numbers.
const TEXTS: [&str; 7] =
    ["name", "type", "class", "version", "tiledversion", "propertytype", "color"];
/// How deeply elements may nest. Only the members of a property can go further than a few levels.
const DEEPEST: usize = 16;

pub(super) fn to_json(tileset: Node) -> Value {
    element(tileset, 0)
}

fn element(node: Node, depth: usize) -> Value {
    let mut members = Map::new();
    if node.has_tag_name("object") {
        // XML leaves out what has its default, and JSON does not.
        members.extend(["name", "type"].map(|key| (key.into(), "".into())));
        members.extend(["width", "height", "rotation"].map(|key| (key.into(), 0.into())));
    }
    if matches!(node.tag_name().name(), "object" | "objectgroup") {
        members.insert("visible".into(), (node.attribute("visible") != Some("0")).into());
    }
    if node.has_tag_name("objectgroup") {
        members.extend(
            [("name", ""), ("type", "objectgroup")].map(|(key, it)| (key.into(), it.into())),
        );
        members.insert("objects".into(), json!([]));
        members.extend([("x", 0), ("y", 0), ("opacity", 1)].map(|(key, n)| (key.into(), n.into())));
    }
    for attribute in node.attributes().filter(|attribute| attribute.name() != "visible") {
        let (name, text) = (attribute.name(), attribute.value());
        members.insert(name.into(), if TEXTS.contains(&name) { text.into() } else { number(text) });
    }
    for child in elements(node).filter(|_| depth < DEEPEST) {
        add_child(&mut members, child, depth + 1);
    }
    members.into()
}

fn add_child(members: &mut Map<String, Value>, child: Node, depth: usize) {
    let mut set = |key: &str, value: Value| drop(members.insert(key.into(), value));
    match child.tag_name().name() {
        "image" => {
            let text = |name| child.attribute(name);
            let parts = [
                ("image", text("source").map(Value::from)),
                ("imagewidth", text("width").map(number)),
                ("imageheight", text("height").map(number)),
                (
                    "transparentcolor",
                    text("trans").map(|it| format!("#{}", it.trim_start_matches('#')).into()),
                ),
            ];
            members.extend(parts.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
        }
        "properties" => set("properties", elements(child).map(|it| property(it, depth)).collect()),
        "animation" => set("animation", elements(child).map(|it| element(it, depth)).collect()),
        tag @ ("tileoffset" | "grid" | "objectgroup") => set(tag, element(child, depth)),
        tag @ ("point" | "ellipse") => set(tag, true.into()),
        tag @ ("polygon" | "polyline") => {
            let pairs = child.attribute("points").unwrap_or_default().split_whitespace();
            let point = |(x, y)| json!({"x": number(x), "y": number(y)});
            set(tag, pairs.filter_map(|pair| pair.split_once(',')).map(point).collect());
        }
        tag @ ("tile" | "object") => {
            if let Value::Array(list) = members.entry(format!("{tag}s")).or_insert(json!([])) {
                list.push(element(child, depth));
            }
        }
        _ => {}
    }
}

fn property(node: Node, depth: usize) -> Value {
    let kind = node.attribute("type").unwrap_or("string");
    let mut json =
        json!({"name": node.attribute("name"), "type": kind, "value": value(node, depth)});
    if let Some(custom) = node.attribute("propertytype") {
        json["propertytype"] = custom.into();
    }
    json
}

fn value(property: Node, depth: usize) -> Value {
    let text = property.attribute("value").or(property.text()).unwrap_or_default();
    match property.attribute("type") {
        Some("int" | "float" | "object") => number(text),
        Some("bool") => matches!(text, "true" | "1").into(),
        Some("class") => {
            let members = elements(property).flat_map(elements).filter(|_| depth < DEEPEST);
            members.filter_map(|it| Some((it.attribute("name")?, value(it, depth + 2)))).collect()
        }
        _ => text.into(),
    }
}

/// `text` as a number, if it is one.
fn number(text: &str) -> Value {
    text.trim().parse().map_or_else(|_| text.into(), Value::Number)
}

fn elements<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(Node::is_element)
}
