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
