//! What the writers of all formats share.

mod error;
mod exporter;
mod files;
mod losses;

pub use error::ExportError;
pub(super) use exporter::Draw;
pub use exporter::Exporter;
pub(super) use files::{FilePerLevel, Stream, is_numbered};
pub(super) use losses::Losses;
