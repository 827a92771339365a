//! Work that is shared out between threads if there are any. Results keep their order.

pub use backend::*;

#[cfg(feature = "threads")]
mod backend {
    use std::num::NonZeroUsize;
    use std::ops::Range;

    pub use rayon::join;
    use rayon::prelude::*;

    use crate::job::{Context, Error};

    /// A pool of the context's threads.
    pub fn pool(context: &Context) -> Result<rayon::ThreadPool, Error> {
        let threads = context.threads().map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| Error::Threads(std::io::Error::other(error)))
    }

    /// Runs `work`, in which the functions below use the context's threads.
    pub fn scope<T: Send>(context: &Context, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
        Ok(pool(context)?.install(work))
    }

    pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
        items.into_par_iter().map(work).collect()
    }

    pub fn filter_map<T: Send>(
        indices: Range<u64>,
        work: impl Fn(u64) -> Option<T> + Send + Sync,
    ) -> Vec<T> {
        indices.into_par_iter().filter_map(work).collect()
    }
}

#[cfg(not(feature = "threads"))]
mod backend {
    use std::ops::Range;

    use crate::job::{Context, Error};

    pub fn scope<T>(_: &Context, work: impl FnOnce() -> T) -> Result<T, Error> {
        Ok(work())
    }

    pub fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
        (a(), b())
    }

    pub fn map<T, U>(items: Vec<T>, work: impl Fn(T) -> U) -> Vec<U> {
        items.into_iter().map(work).collect()
    }

    pub fn filter_map<T>(indices: Range<u64>, work: impl Fn(u64) -> Option<T>) -> Vec<T> {
        indices.filter_map(work).collect()
    }
}
