//! Finding the levels of a project, inside it or in files of their own.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::level::{ValueNames, read_level};
use crate::boundary::Boundary;
use crate::format::editor::read_linked;
use crate::format::json::Node;
use crate::format::source::{Head, Input, Opened, Sketches, single};
use crate::format::text::{Legend, ParseError, Place, Sketch};
use crate::words::quoted;

pub(in crate::format) fn recognises(head: &Head) -> bool {
    let has = |key: &str| head.text.contains(&format!("\"{key}\""));
    head.has_extension
        || head.text.starts_with('{')
            && !has("rows")
            && (has("jsonVersion") || has("layerInstances"))
}

pub(in crate::format) fn open(mut input: Input) -> Opened {
    let text = input.text()?;
    let (root, legend) = (Node::root(&text)?, input.options.legend.clone());
    let boundary = input.options.boundary.clone();
    if root.get("layerInstances").is_some() {
        let names =
            input.path.and_then(|level| names_in_project(level, &boundary)).unwrap_or_default();
        return single(read_level(&root, &names, &legend)?);
    }
    if root.get("defs").is_none() {
        return Err(ParseError::foreign(
            "this is no LDtk project; give the .ldtk file that LDtk saved",
        ));
    }
    let names = ValueNames::of(&root)?;
    let levels = level_spans(&root)?;
    let folder = input.path.and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
    Ok(Box::new(Project { levels: levels.into_iter(), text, folder, boundary, names, legend }))
}

/// Where in its file each level of a project lies.
pub(super) fn level_spans(root: &Node) -> Result<Vec<Range<usize>>, ParseError> {
    let mut levels = root.spans("levels")?;
    for world in root.children("worlds")? {
        levels.extend(world.spans("levels")?);
    }
    Ok(levels)
}

/// The levels of `game.ldtk` are kept in the folder `game`.
fn names_in_project(level: &Path, boundary: &Boundary) -> Option<ValueNames> {
    let mut project = level.canonicalize().ok()?.parent()?.as_os_str().to_owned();
    project.push(".ldtk");
    let text = read_linked(Path::new(&project), boundary).ok()?;
    ValueNames::of(&Node::root(&text).ok()?).ok()
}

struct Project {
    text: String,
    levels: std::vec::IntoIter<Range<usize>>,
    folder: PathBuf,
    boundary: Boundary,
    names: ValueNames,
    legend: Legend,
}

impl Project {
    fn read(&self, level: &Node) -> Result<Sketch, ParseError> {
        let file = level.text("externalRelPath").filter(|_| level.get("layerInstances").is_none());
        let Some(file) = file else { return read_level(level, &self.names, &self.legend) };
        let path = self.folder.join(&*file);
        let text = read_linked(&path, &self.boundary).map_err(|error| {
            let path = path.display();
            Place::NOWHERE
                .error(format!("it is kept in {path}, which cannot be read: {error}; put it there"))
        })?;
        let sketch =
            Node::root(&text).and_then(|root| read_level(&root, &self.names, &self.legend));
        sketch.map_err(|fault| match fault.line() {
            // That line is not one of the project's.
            Some(_) => Place::NOWHERE.error(format!("in {}, {fault}", path.display())),
            None => fault,
        })
    }
}

impl Iterator for Project {
    type Item = Result<Sketch, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let level = Node::at(&self.text, self.levels.next()?);
        Some(level.and_then(|level| {
            let part = format!("level {}", quoted(level.text("identifier").unwrap_or_default()));
            let sketch = self.read(&level).map_err(|fault| fault.in_part(&part))?;
            Ok(Sketch { part: Some(part), ..sketch })
        }))
    }
}

impl Sketches for Project {}
