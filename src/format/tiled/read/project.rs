//! A map's `.tiled-project`, which holds the defaults of its classes and the names of its enums.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::boundary::Boundary;
use crate::format::editor::{Property, Value, read_linked};
use crate::format::json::{Node, scalar};
use crate::format::text::{ParseError, Place};

/// How many folders above a map's own its project is looked for.
const HIGHEST: usize = 4;

/// The project of one map. It is looked for when it is first needed, as few maps need it.
pub(in crate::format::tiled) struct Project<'a> {
    map: Option<&'a Path>,
    pub boundary: &'a Boundary,
    types: OnceCell<Result<Types, ParseError>>,
}

#[derive(Default)]
struct Types {
    classes: HashMap<String, Vec<Property>>,
    enums: HashMap<String, Enum>,
}

struct Enum {
    values: Vec<String>,
    /// Whether a number has a bit for each value, as opposed to being one's place.
    is_flags: bool,
}

impl<'a> Project<'a> {
    pub fn of(map: Option<&'a Path>, boundary: &'a Boundary) -> Self {
        Self { map, boundary, types: OnceCell::new() }
    }

    /// The properties that every member of `class` starts with.
    pub fn defaults(&self, class: &str) -> Result<&[Property], ParseError> {
        if class.is_empty() {
            return Ok(&[]);
        }
        Ok(self.types()?.classes.get(class).map_or(&[], Vec::as_slice))
    }

    /// The value of a property of the type `kind`, or of the enum `custom` if that is not empty.
    pub fn value(&self, kind: &str, custom: &str, text: &str) -> Result<Option<Value>, ParseError> {
        if kind == "int" && !custom.is_empty() {
            return Ok(self.types()?.value(kind, custom, text));
        }
        Ok(Types::default().value(kind, custom, text))
    }

    fn types(&self) -> Result<&Types, ParseError> {
        self.types.get_or_init(|| find(self.map, self.boundary)).as_ref().map_err(Clone::clone)
    }
}

/// The types of the nearest project that lists a folder with `map` in it.
fn find(map: Option<&Path>, boundary: &Boundary) -> Result<Types, ParseError> {
    let Some(map) = map.and_then(|map| map.canonicalize().ok()) else {
        return Ok(Types::default());
    };
    let above = map.ancestors().skip(1).take(1 + HIGHEST);
    for folder in above.take_while(|folder| boundary.admit(folder).is_ok()) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let is_project = |path: &PathBuf| path.extension().is_some_and(|e| e == "tiled-project");
        let Some(path) = entries.map(|entry| entry.path()).filter(is_project).min() else {
            continue;
        };
        let text = read_linked(&path, boundary).map_err(ParseError::unreadable);
        match text.and_then(|text| Types::read(&text, folder, &map)) {
            Ok(Some(types)) => return Ok(types),
            Ok(None) => {}
            Err(fault) => {
                return Err(Place::NOWHERE.error(format!("in {}: {fault}", path.display())));
            }
        }
    }
    Ok(Types::default())
}

impl Types {
    fn read(text: &str, home: &Path, map: &Path) -> Result<Option<Self>, ParseError> {
        let project = Node::root(text)?;
        let folders: Vec<String> = project.list("folders", "a list of folders")?;
        let holds_map = |folder: &String| {
            home.join(folder).canonicalize().is_ok_and(|folder| map.starts_with(folder))
        };
        if !folders.is_empty() && !folders.iter().any(holds_map) {
            return Ok(None);
        }
        let (mut types, listed) = (Self::default(), project.children("propertyTypes")?);
        let text = |node: &Node, key| node.text(key).unwrap_or_default().into_owned();
        for node in listed.iter().filter(|node| text(node, "type") == "enum") {
            let values = node.list("values", "a list of names")?;
            let is_flags = text(node, "valuesAsFlags") == "true";
            types.enums.insert(text(node, "name"), Enum { values, is_flags });
        }
        for node in listed.iter().filter(|node| text(node, "type") == "class") {
            let mut properties = Vec::new();
            for member in node.children("members")? {
                let Some(default) = member.get("value").and_then(scalar) else { continue };
                let (kind, custom) = (text(&member, "type"), text(&member, "propertyType"));
                if let Some(value) = types.value(&kind, &custom, &default) {
                    properties.push(Property { name: text(&member, "name"), value });
                }
            }
            types.classes.insert(text(node, "name"), properties);
        }
        Ok(Some(types))
    }

    /// None for a type that holds no plain value.
    fn value(&self, kind: &str, custom: &str, text: &str) -> Option<Value> {
        Some(match kind {
            "class" | "object" | "list" => return None,
            "int" if !custom.is_empty() => {
                match self.enums.get(custom).and_then(|e| e.name(text)) {
                    Some(name) => Value::Choice(name),
                    None => Value::Unnamed(text.to_owned()),
                }
            }
            _ if !custom.is_empty() => Value::Choice(text.to_owned()),
            "color" => Value::Colour(text.to_owned()),
            "float" => Value::Text(text.parse::<f32>().map_or(text.to_owned(), |n| n.to_string())),
            _ => Value::Text(text.to_owned()),
        })
    }
}

impl Enum {
    fn name(&self, number: &str) -> Option<String> {
        let number: u32 = number.parse().ok()?;
        if !self.is_flags {
            return self.values.get(number as usize).cloned();
        }
        let bits = self.values.iter().zip(0..u32::BITS);
        let set: Vec<_> =
            bits.filter(|(_, bit)| number >> bit & 1 == 1).map(|(name, _)| name.as_str()).collect();
        Some(set.join(","))
    }
}
