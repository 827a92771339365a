//! Reports for eyes. A page is one file that works offline and asks nothing of any server.

mod axes;
mod commands;
mod html;
mod playable;
mod report;
mod survey;
#[cfg(feature = "cli")]
pub(crate) mod terminal;

pub use html::Svg;
pub(crate) use playable::playable;
#[cfg(feature = "folders")]
pub use report::report_to_file;
pub use report::{ReportOptions, report};
#[cfg(feature = "studio")]
pub(crate) use {commands::as_flags, html::Card, html::shared};
