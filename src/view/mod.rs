//! Levels and statistics as HTML, as SVG and in a terminal. A page is one file that works offline.

mod axes;
pub(crate) mod page;
mod paper;
mod play;
mod report;
pub(crate) mod script;
mod svg;
#[cfg(feature = "cli")]
pub(crate) mod terminal;

pub(crate) use paper::{Pictures, book};
pub(crate) use play::playable;
#[cfg(feature = "studio")]
pub(crate) use report::command::as_flags;
#[cfg(feature = "cli")]
pub(crate) use report::report_to_file;
pub use report::{ReportOptions, report};
pub use svg::Svg;
