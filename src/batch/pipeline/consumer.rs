//! The end of a pipeline.

use std::ops::ControlFlow;

/// Takes finished chunks in order.
pub trait Consumer<T>: Send + 'static {
    /// `Break` ends the pipeline.
    fn accept(&mut self, done: T) -> ControlFlow<()>;
}
