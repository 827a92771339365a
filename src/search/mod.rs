//! Directed search: bending levels towards a goal, and keeping look-alikes out.

mod anneal;
mod approach;
mod balance;
mod closest;
mod evolve;
mod footprint;
mod index;
mod pool;
mod scorer;
mod spacing;
mod span;
mod tighten;
mod variants;
mod variety;

pub(crate) use anneal::Annealer;
pub(crate) use approach::approach;
pub(crate) use balance::{BinSearch, edges, measure_and_bins};
pub use closest::Pair;
pub(crate) use closest::{closest_pairs, closest_pairs_since};
pub use evolve::{EvolveOptions, EvolveReport, Goal, evolve};
pub use footprint::Aspect;
pub(crate) use footprint::Footprint;
pub(crate) use pool::{Pool, decimals_needed};
pub use scorer::Scored;
pub(crate) use scorer::Scorer;
pub use spacing::{Distance, DistanceError, Spacing};
pub use span::{Span, SpanError};
pub use variants::{Variant, VariantOptions, Wish, variants};
pub(crate) use variety::Variety;
