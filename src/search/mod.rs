//! Directed search: mutating levels towards a goal, and keeping look-alikes out.

mod anneal;
mod balance;
mod distance;
mod evolve;
mod pool;
mod variants;
mod variety;

pub use anneal::Scored;
pub(crate) use anneal::{Annealer, Scorer, approach};
pub(crate) use balance::{Balance, BinSearch};
pub(crate) use distance::Footprint;
pub use distance::{Aspect, Distance, Spacing};
pub use evolve::{EvolveOptions, EvolveReport, Goal, evolve};
pub use pool::Span;
pub(crate) use pool::{Pool, decimals_needed};
pub use variants::{Improvement, Variant, VariantOptions, variants};
pub use variety::Pair;
pub(crate) use variety::{Variety, closest_pairs, closest_pairs_since};
