//! Putting another level into an asset, of whatever class. Its `.meta` file is not touched.

use engine::level::Level;

use super::class::UnityClass;
use super::fill::fill;
use super::merge::{Versions, respelt};
use super::yaml::{Node, write_members};
use crate::format::export::ExportError;
use crate::format::revision::{Revised, Swap, lost_track};

const OPENING: &str = "\nMonoBehaviour:\n";

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let found = UnityClass::like(swap.text, &swap.options.fields, &swap.options.legend);
    let found = found.map_err(|_| lost_track())?;
    // An asset without keys or gates does not show that its class gives them colours.
    let own = found.is_as_exported().then(UnityClass::own);
    let class = own.as_ref().unwrap_or(&found);
    let (head, rest) = swap.text.split_once(OPENING).ok_or_else(lost_track)?;
    let (old, tail) = rest.split_at(rest.find("\n--- ").map_or(rest.len(), |end| end + 1));
    let name = found.sample.body.get("m_Name").and_then(Node::text).unwrap_or_default();
    let retouched = |_| {
        let stored = &found.sample.body;
        let before = fill(class, name, &swap.old_level()?, None).ok()?;
        let after = fill(class, name, swap.new, swap.rating).ok()?;
        swap.strokes()?;
        let new = Versions { stored, before: &before, after: &after };
        let new = new.merged(swap.new.size().squares());
        Some([head, OPENING, &respelt(old, stored.members(), new.members())?, tail].concat())
    };
    // keymaze's own class holds nothing but the level and its figures.
    if own.is_none()
        && let Some(revision) = swap.in_place(retouched)
    {
        return Ok(revision);
    }
    let body = |level: &Level, rating| -> Result<String, ExportError> {
        let mut text = String::new();
        write_members(&mut text, fill(class, name, level, rating)?.members(), 2);
        Ok(text)
    };
    let revision = (swap.finish)(&[head, OPENING, &body(swap.new, swap.rating)?, tail].concat())?;
    // If the old level does not give the old asset, that holds something more.
    let again = swap.old_level().and_then(|level| body(&level, None).ok());
    let is_whole = again.is_some_and(|again| again.split_whitespace().eq(old.split_whitespace()));
    let loss =
        "every square is written afresh, and loses whatever the asset holds of it beyond the level";
    Ok(revision.losing_if(!is_whole && own.is_none(), loss))
}
