//! Tiled maps. Writing needs no other crate; reading needs the `tiled` feature.

#[cfg(feature = "tiled")]
mod read;
#[cfg(feature = "tiled")]
mod revise;
mod write;

pub(super) use write::{begin, is_shared};
#[cfg(feature = "tiled")]
pub(super) use {read::open, revise::revise};

use super::source::Head;
#[cfg(not(feature = "tiled"))]
use super::{ParseError, revision, source};

pub(super) fn detect(head: &Head) -> bool {
    let has = |key| head.has_key(key);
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
pub(super) fn open(_: source::Input) -> source::Opened {
    let message = "this build cannot read Tiled maps; build keymaze with its `tiled` feature";
    Err(ParseError::new(message))
}

/// No map can have been opened.
#[cfg(not(feature = "tiled"))]
pub(super) fn revise(_: &revision::Edit) -> revision::Revised {
    Err(revision::unsupported_layout())
}
