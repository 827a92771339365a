//! Tiled maps. Writing needs no other crate; reading needs the `tiled` feature.

#[cfg(feature = "tiled")]
mod read;
#[cfg(feature = "tiled")]
mod revise;
#[cfg_attr(not(feature = "tiled"), allow(dead_code, reason = "none can be opened"))]
mod tileset;
mod write;

pub use tileset::Tileset;
pub(super) use write::{Syntax, begin, begin_stream, is_shared, lists_the_same_maps};
#[cfg(feature = "tiled")]
pub(super) use {read::open, revise::revise};

use super::source::Head;
#[cfg(not(feature = "tiled"))]
use {
    super::{ParseError, ReadError, revision, source},
    crate::boundary::Boundary,
    std::path::Path,
};

pub(super) fn detect(head: &Head) -> bool {
    head.has_extension || head.text.starts_with("<?xml") || head.text.starts_with("<map ")
}

pub(super) fn detect_json(head: &Head) -> bool {
    let has = |key| head.has_key(key);
    // A long layer comes before most keys, since Tiled sorts them.
    let is_json = head.text.starts_with('{')
        && !has("rows")
        && (has("tilewidth") || has("layers") && (has("infinite") || has("data")));
    head.has_extension || is_json
}

#[cfg(not(feature = "tiled"))]
pub(super) fn open(_: source::Input) -> source::Opened {
    Err(ParseError::new(NO_READER))
}

#[cfg(not(feature = "tiled"))]
const NO_READER: &str = "this build cannot read Tiled maps; build keymaze with its `tiled` feature";

#[cfg(not(feature = "tiled"))]
impl Tileset {
    /// Fails, since it takes the feature `tiled`.
    pub fn open(path: &Path, _: Option<&Path>, _: &Boundary) -> Result<Self, ReadError> {
        Err(ReadError::new(&path.to_string_lossy().into(), ParseError::new(NO_READER)))
    }
}

/// No map can have been opened.
#[cfg(not(feature = "tiled"))]
pub(super) fn revise(_: &revision::Edit) -> revision::Revised {
    Err(revision::unsupported_layout())
}
