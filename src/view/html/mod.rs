//! Pages in one file each, which work offline and ask nothing of any server.

mod charts;
mod gallery;
mod page;
mod play;
mod report;
mod svg;

pub use gallery::{Card, Gallery};
pub use play::{PlayCard, page_to_play};
pub use report::Report;
pub use svg::Svg;
