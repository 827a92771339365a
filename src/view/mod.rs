//! Reports for eyes. A page is one file that works offline and asks nothing of any server.

mod axes;
mod html;
mod pages;
#[cfg(feature = "cli")]
pub(crate) mod terminal;

pub use html::Svg;
pub(crate) use pages::playable;
#[cfg(feature = "folders")]
pub use pages::report_to_file;
pub use pages::{ReportOptions, report};
