//! Tiled maps. Writing needs no other crate; reading needs the `tiled` feature.

#[cfg(feature = "tiled")]
mod read;
mod recognise;
#[cfg(feature = "tiled")]
mod revise;
mod write;

#[cfg(feature = "tiled")]
pub(super) use read::open;
pub(super) use recognise::recognises;
#[cfg(not(feature = "tiled"))]
pub(super) use recognise::{open, revise};
#[cfg(feature = "tiled")]
pub(super) use revise::revise;
pub(super) use write::{begin, is_shared};
