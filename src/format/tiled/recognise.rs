//! Telling Tiled's files, in XML or JSON, from others.

use crate::format::source::Head;

pub(in crate::format) fn recognises(head: &Head) -> bool {
    let has = |key: &str| head.text.contains(&format!("\"{key}\""));
    // A long layer comes before most keys, since Tiled sorts them.
    let is_json = head.text.starts_with('{')
        && !has("rows")
        && (has("tilewidth") || has("layers") && (has("infinite") || has("data")));
    head.has_extension
        || is_json
        || head.text.starts_with("<?xml")
        || head.text.starts_with("<map ")
}

#[cfg(not(feature = "tiled"))]
pub(in crate::format) fn open(_: crate::format::source::Input) -> crate::format::source::Opened {
    let message = "this build cannot read Tiled maps; build keymaze with its `tiled` feature";
    Err(crate::format::text::Place::NOWHERE.error(message))
}

/// No map can have been opened.
#[cfg(not(feature = "tiled"))]
pub(in crate::format) fn revise(
    _: &crate::format::revision::Swap,
) -> crate::format::revision::Revised {
    Err(crate::format::revision::lost_track())
}
