//! Directed search: bending levels towards a goal, and keeping look-alikes out.

mod anneal;
mod evolve;
mod footprint;
mod pool;
mod scorer;
mod spacing;
mod span;
mod variety;

pub(crate) use anneal::Annealer;
pub use evolve::{EvolveOptions, EvolveReport, Goal, evolve};
pub use footprint::Aspect;
pub(crate) use pool::Pool;
pub use scorer::Scored;
pub(crate) use scorer::Scorer;
pub use spacing::{Distance, DistanceError, Spacing};
pub use span::{Span, SpanError};
pub use variety::Pair;
pub(crate) use variety::{Variety, closest_pairs};
