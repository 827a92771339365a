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

#[cfg(feature = "tiled")]
pub(super) use read::read;
pub(super) use write::begin;

/// The map property that holds a user's own fields, a line each. Tiled sorts properties, which
/// would lose their order.
const FIELDS: &str = "fields";

#[cfg(not(feature = "tiled"))]
pub(super) fn read(
    _: &str,
    _: Option<&std::path::Path>,
    _: &super::Options,
) -> Result<crate::level::text::Sketch, super::ParseError> {
    let message = "this build cannot read Tiled maps; build keymaze with its `tiled` feature";
    Err(crate::level::text::Place::NOWHERE.error(message))
}
