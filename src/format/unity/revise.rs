//! Putting another level into an asset of any class, with the least change. Its `.meta` file stays.

use engine::level::Level;

use super::asset::{components, vector};
use super::class::UnityClass;
use super::fill::fill;
use super::scripts::MECHANICS_LEVEL;
use super::yaml::{Member, Node, write_members};
use crate::format::ExportError;
use crate::format::declaring::declares_any;
use crate::format::revision::{Edit, Revised, cannot_save, unsupported_layout};

const OPENING: &str = "\nMonoBehaviour:\n";

pub(crate) fn revise(edit: &Edit) -> Revised {
    let found = UnityClass::like(edit.text, &edit.options.fields, &edit.options.legend);
    let found = found.map_err(|_| unsupported_layout())?;
    // An asset without keys or gates does not show that its class gives them colours.
    let own = found.is_as_exported().then(|| own_class(&found, edit)).transpose()?;
    let class = own.as_ref().unwrap_or(&found);
    let (head, rest) = edit.text.split_once(OPENING).ok_or_else(unsupported_layout)?;
    let (old, tail) = rest.split_at(rest.find("\n--- ").map_or(rest.len(), |end| end + 1));
    let name = found.sample.body.get("m_Name").and_then(Node::text).unwrap_or_default();
    let patched = |_| {
        let stored = &found.sample.body;
        let mut before = fill(class, name, &edit.old_level()?, None).ok()?;
        // The stored fields end with the old trickiness, which is as much keymaze's to replace.
        let is_ours = |member: &&mut Member| found.sample.is_own() && &*member.name == "fields";
        if let Some(fields) = before.members_mut().iter_mut().find(is_ours) {
            fields.value = stored.get("fields")?.clone();
        }
        let after = fill(class, name, edit.new, edit.rating).ok()?;
        edit.changed()?;
        let new = Versions { stored, before: &before, after: &after };
        let new = new.merged(edit.new.size().squares());
        Some([head, OPENING, &patched_text(old, stored.members(), new.members())?, tail].concat())
    };
    // keymaze's own class holds nothing but the level and its figures.
    if own.is_none()
        && let Some(revision) = edit.in_place(patched)
    {
        return Ok(revision);
    }
    let body = |level: &Level, rating| -> Result<String, ExportError> {
        let mut text = String::new();
        write_members(&mut text, fill(class, name, level, rating)?.members(), 2);
        Ok(text)
    };
    let revision = (edit.finish)(&[head, OPENING, &body(edit.new, edit.rating)?, tail].concat())?;
    // If the old level does not give the old asset, that holds something more.
    let again = edit.old_level().and_then(|level| body(&level, None).ok());
    let is_whole = again.is_some_and(|again| again.split_whitespace().eq(old.split_whitespace()));
    let loss =
        "every square is written afresh, and loses whatever the asset holds of it beyond the level";
    Ok(revision.losing_if(!is_whole && own.is_none(), loss))
}

/// Which of keymaze's classes an asset gets that was `found` to have one of them.
fn own_class(found: &UnityClass, edit: &Edit) -> Result<UnityClass, ExportError> {
    let script = MECHANICS_LEVEL.name;
    let has_script = || {
        let path = edit.path.with_file_name("../../Scripts").join(script);
        edit.options.boundary.admit(&path).is_ok() && path.is_file()
    };
    match found.sample.has_own_mechanics() {
        false if !declares_any(edit.new) => Ok(UnityClass::own()),
        false if !has_script() => Err(cannot_save(format!(
            "mechanics need the script {script}, which Keymaze/Scripts gets once a level with \
             mechanics is exported there"
        ))),
        _ => Ok(UnityClass::own_with_mechanics()),
    }
}

/// A value as it is `stored`, and as keymaze would write it `before` and `after` an edit.
#[derive(Clone, Copy)]
struct Versions<'a> {
    stored: &'a Node,
    before: &'a Node,
    after: &'a Node,
}

impl Versions<'_> {
    /// The stored value with the edit, in a level of so many `squares`.
    fn merged(self, squares: usize) -> Node {
        let Self { stored, before, after } = self;
        if before == after {
            return stored.clone();
        }
        let merged = |stored, before, after| Self { stored, before, after }.merged(squares);
        match (stored, before, after) {
            (Node::Map(_), Node::Map(_), Node::Map(_)) => {
                let mut map = stored.clone();
                for Member { name, value, .. } in map.members_mut() {
                    if let Some((before, after)) = before.get(name).zip(after.get(name)) {
                        *value = Versions { stored: value, before, after }.merged(squares);
                    }
                }
                map
            }
            (Node::List(stored), Node::List(before), Node::List(after)) => {
                if [stored, before, after].iter().all(|cells| cells.len() == squares) {
                    let cell = |place: usize| merged(&stored[place], &before[place], &after[place]);
                    return Node::List((0..squares).map(cell).collect());
                }
                self.marks(squares)
            }
            (Node::Plain(stored), Node::Plain(before), Node::Plain(after))
                if stored.len().is_multiple_of(2 * squares)
                    && [stored, before, after]
                        .iter()
                        .all(|hex| hex.len() == stored.len() && hex.is_ascii()) =>
            {
                let digits = stored.len() / squares;
                let number = |start: usize| {
                    let span = start..start + digits;
                    let is_kept = before[span.clone()] == after[span.clone()];
                    &(if is_kept { stored } else { after })[span]
                };
                Node::plain(String::from_iter((0..squares).map(|square| number(square * digits))))
            }
            _ => after.clone(),
        }
    }

    /// A list of things that lie on squares. One that moves takes its other members along.
    fn marks(self, squares: usize) -> Node {
        let is_at = |a: &Node, b: &Node| match vector(a).zip(vector(b)) {
            Some((a, b)) => components(a) == components(b),
            None => a == b,
        };
        let [stored, before, after] = [self.stored, self.before, self.after].map(Node::items);
        let mut added = after.iter().filter(|new| !before.iter().any(|old| is_at(old, new)));
        let mut list = Vec::new();
        for stored in stored {
            let Some(before) = before.iter().find(|old| is_at(old, stored)) else {
                list.push(stored.clone());
                continue;
            };
            let after = after.iter().find(|new| is_at(new, before)).or_else(|| added.next());
            list.extend(after.map(|after| Versions { stored, before, after }.merged(squares)));
        }
        Node::List(list.into_iter().chain(added.cloned()).collect())
    }
}

/// The `text` of the `stored` members, with those that differ in the `new` ones written anew. The
/// same goes for the items of a list.
fn patched_text(text: &str, stored: &[Member], new: &[Member]) -> Option<String> {
    let is_member = |line: &str| !line.trim().is_empty() && !line.starts_with("  - ");
    let parts =
        split(text, |line| line.starts_with("  ") && !line.starts_with("   ") && is_member(line));
    if parts.len() != stored.len() {
        return None;
    }
    let mut out = String::new();
    for ((part, stored), new) in parts.into_iter().zip(stored).zip(new) {
        if stored == new {
            out += part;
            continue;
        }
        let mut fresh = String::new();
        write_members(&mut fresh, std::slice::from_ref(new), 2);
        let [typed, fresh] =
            [part, &fresh].map(|text| split(text, |line| line.starts_with("  - ")));
        let (old_items, new_items) = (stored.value.items(), new.value.items());
        let are_listed = typed.len() == old_items.len() + 1 && fresh.len() == new_items.len() + 1;
        out += fresh[0];
        for (place, text) in fresh[1..].iter().enumerate() {
            let is_it = |&old: &usize| are_listed && old_items.get(old) == new_items.get(place);
            // A list of squares keeps its order, and any other is short.
            let elsewhere = (0..old_items.len()).filter(|_| old_items.len() != new_items.len());
            out +=
                [place].into_iter().chain(elsewhere).find(is_it).map_or(text, |old| typed[old + 1]);
        }
    }
    Some(out)
}

/// `text` in stretches, of which each but the first begins with a line that `begins` one.
fn split(text: &str, begins: impl Fn(&str) -> bool) -> Vec<&str> {
    let (mut parts, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if end > 0 && begins(line) {
            parts.push(&text[start..end]);
            start = end;
        }
        end += line.len();
    }
    parts.push(&text[start..]);
    parts
}
