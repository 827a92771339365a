//! Pages in one file each, which work offline and ask nothing of any server.

mod card;
mod charts;
mod exhibit;
mod gallery;
mod page;
mod play;
mod report;
mod script;
#[cfg(feature = "studio")]
pub mod shared;
mod svg;

pub use card::Card;
pub use charts::Slot;
pub use exhibit::{Command, Exhibit, MEASURES, par_column};
pub use gallery::{Entrant, Gallery, LARGEST_SHOWN};
pub use play::page_to_play;
pub use report::{Lead, Report};
pub use svg::Svg;
