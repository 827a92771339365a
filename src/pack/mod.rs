//! Level packs: targets along a curve, a directed search to meet them, and no look-alikes.

mod anneal;
mod curve;
mod evolve;
mod fill;
mod footprint;
mod judge;
mod manifest;
mod pool;
mod settings;
mod variety;
pub mod verify;

pub use curve::{Curve, Span};
pub use evolve::evolve;
pub use fill::{Filler, Miss, Slot, put_in_order};
pub use judge::{Judge, Scored};
pub use manifest::{Manifest, Stored};
pub use pool::Pool;
pub use settings::{Chapter, Course, MOST_SLOTS, PackSettings};
pub use variety::{Distance, Pair, Variety, closest_pairs};
