//! Chunks of work, done in parallel if there are threads, and delivered in order.
//!
//! `run(context, source, work, consumer, watch)` passes each chunk of `source` through `work` into
//! `consumer`, and gives the consumer back. `source` is told the most items to give. `watch` sees
//! the consumer now and then. The context's monitor can end the run early.

mod consumer;
#[cfg(not(feature = "threads"))]
mod serial;
#[cfg(feature = "threads")]
mod threaded;

pub use consumer::Consumer;
#[cfg(not(feature = "threads"))]
pub use serial::run;
#[cfg(feature = "threads")]
pub use threaded::run;

/// A chunk of about this many squares outweighs the locks round it, and still fits a cache.
pub const CHUNK_SQUARES: usize = 40_000;
pub const CHUNK_LEVELS: usize = 256;
