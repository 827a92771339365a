//! Tiled maps. Writing needs no other crate; reading needs the `tiled` feature.

#[cfg(feature = "tiled")]
mod canvas;
#[cfg(feature = "tiled")]
mod guard;
#[cfg(feature = "tiled")]
mod layers;
#[cfg(feature = "tiled")]
mod meaning;
#[cfg(feature = "tiled")]
mod objects;
#[cfg(feature = "tiled")]
mod read;
mod write;

pub(super) use write::{begin, is_shared};

use super::source::{Head, Input, Opened};

const FIELDS: &str = "fields";

pub(super) fn recognises(head: &Head) -> bool {
    head.has_extension || head.text.starts_with("<?xml") || head.text.starts_with("<map ")
}

#[cfg(feature = "tiled")]
pub(super) fn open(mut input: Input) -> Opened {
    super::source::single(read::read(&input.text()?, input.path, input.options)?)
}

#[cfg(not(feature = "tiled"))]
pub(super) fn open(_: Input) -> Opened {
    let message = "this build cannot read Tiled maps; build keymaze with its `tiled` feature";
    Err(crate::level::text::Place::NOWHERE.error(message))
}
