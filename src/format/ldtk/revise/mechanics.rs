//! Adding the definitions of mechanics to a project that keymaze wrote for plain levels.

use super::stored::{ReviseError, members};
use crate::format::json::{Members, Node};
use crate::format::ldtk::definitions::{self, MECHANICS_TILESET, PLAIN_TILESET};
use crate::format::ldtk::read::has_tileset;

/// The project with those definitions, unless it is not keymaze's, or has them or others of their names.
pub(super) fn defined_in(text: &str) -> Result<Option<String>, ReviseError> {
    let project = Node::root(text)?;
    let Some(old) = project.child("defs")? else { return Ok(None) };
    if !has_tileset(&project, PLAIN_TILESET)? || has_tileset(&project, MECHANICS_TILESET)? {
        return Ok(None);
    }
    let first_uid = project.required::<u32>("nextUid")? as usize;
    let mut root = members(text)?;
    let mut defs = members(root.get("defs").unwrap_or_default())?;
    let mut next_uid = first_uid;
    for (key, added) in definitions::of_mechanics(first_uid).lists() {
        let name = |definition: &Node| definition.string("identifier").to_lowercase();
        let taken = Vec::from_iter(old.children(key)?.iter().map(name));
        let mut list = defs.items(key);
        for definition in added {
            if taken.contains(&name(&Node::root(&definition)?)) {
                return Ok(None);
            }
            list.values.push(definition);
            next_uid += 1;
        }
        defs.set(key, list);
    }
    allow_several(&mut defs)?;
    root.set("defs", defs.text());
    root.set("nextUid", next_uid);
    let start = text.len() - text.trim_start().len();
    Ok(Some([&text[..start], &root.text(), &text[text.trim_end().len()..]].concat()))
}

/// Lifts LDtk's limit of one door, and of one key of each colour.
fn allow_several(defs: &mut Members) -> Result<(), ReviseError> {
    let mut entities = defs.items("entities");
    for entity in &mut entities.values {
        if definitions::may_repeat_with_mechanics(&Node::root(entity)?.string("identifier")) {
            let mut changed = members(entity)?;
            changed.set("maxCount", 0);
            *entity = changed.text();
        }
    }
    defs.set("entities", entities);
    Ok(())
}
