//! Chunks of work, done in parallel if there are threads, and delivered in order.
//!
//! `run(context, source, work, consumer, watch)` passes each chunk of `source` through `work` into
//! `consumer`, and gives the consumer back. `source` takes the most items to give. `watch` sees
//! the consumer now and then. The context's monitor can end the run early.

use std::ops::ControlFlow;

#[cfg(feature = "threads")]
pub use threaded::run;

use crate::job::{Context, Error};

/// A chunk of about this many squares outweighs the locks round it, and still fits a cache.
pub const CHUNK_SQUARES: usize = 40_000;
pub const CHUNK_LEVELS: usize = 256;

/// Takes finished chunks in order.
pub trait Consumer<T>: Send + 'static {
    /// `Break` or an error ends the pipeline.
    fn accept(&mut self, done: T) -> Result<ControlFlow<()>, Error>;
}

/// The pipeline on the caller's own thread.
#[cfg(not(feature = "threads"))]
pub fn run<Chunk, Done, C: Consumer<Done>>(
    context: &Context,
    mut source: impl FnMut(usize) -> Option<Chunk>,
    work: impl Fn(Chunk) -> Done,
    mut consumer: C,
    mut watch: impl FnMut(&C),
) -> Result<C, Error> {
    // Chunks start small, so that a few slow items can still be watched and cancelled.
    for most in 1.. {
        watch(&consumer);
        if context.is_cancelled() {
            break;
        }
        let Some(chunk) = source(most) else { break };
        if consumer.accept(work(chunk))?.is_break() {
            break;
        }
    }
    Ok(consumer)
}

/// The pipeline on a pool of threads, with only a few chunks in memory at once.
///
/// Every worker takes a chunk, works on it, and delivers whatever is then next in order. No thread
/// is set aside for writing, so one thread means one core. The caller's thread only watches, which
/// lets it leave at once on an interrupt, even while a worker is deep in a huge level.
#[cfg(feature = "threads")]
mod threaded {
    use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
    use std::time::Duration;

    use super::{Consumer, Context, ControlFlow, Error};
    use crate::job::parallel;

    /// How many chunks each worker may be ahead of the consumer.
    const LEAD: u64 = 8;
    const WATCH_EVERY: Duration = Duration::from_millis(50);

    struct Shared<Source, Done, C> {
        /// With the number of chunks taken from it.
        source: Mutex<(Source, u64)>,
        delivery: Mutex<Delivery<Done, C>>,
        delivered: Condvar,
        ended: Condvar,
    }

    struct Delivery<Done, C> {
        /// Gone once the caller has taken it back.
        consumer: Option<C>,
        next: u64,
        /// The few chunks that were done before their turn, by number. `None` ends the source.
        early: Vec<(u64, Option<Done>)>,
        over: bool,
        error: Option<Error>,
    }

    /// Chunks start at one item, so that a few slow items are still shared out, and grow.
    pub fn run<Chunk, Done: Send + 'static, C: Consumer<Done>>(
        context: &Context,
        source: impl FnMut(usize) -> Option<Chunk> + Send + 'static,
        work: impl Fn(Chunk) -> Done + Send + Sync + 'static,
        consumer: C,
        mut watch: impl FnMut(&C),
    ) -> Result<C, Error> {
        let pool = parallel::pool(context)?;
        let workers = pool.current_num_threads() as u64;
        let shared = Arc::new(Shared {
            source: Mutex::new((source, 0)),
            delivery: Mutex::new(Delivery {
                consumer: Some(consumer),
                next: 0,
                early: Vec::new(),
                over: false,
                error: None,
            }),
            delivered: Condvar::new(),
            ended: Condvar::new(),
        });
        let for_workers = Arc::clone(&shared);
        pool.spawn_broadcast(move |_| while for_workers.turn(workers, &work) {});

        let mut delivery = lock(&shared.delivery);
        while !delivery.over
            && !context.is_cancelled()
            && let Some(consumer) = &delivery.consumer
        {
            watch(consumer);
            let woken = shared.ended.wait_timeout(delivery, WATCH_EVERY);
            (delivery, _) = woken.unwrap_or_else(PoisonError::into_inner);
        }
        delivery.over = true;
        shared.delivered.notify_all();
        let consumer = delivery.consumer.take().expect("only this thread takes the consumer");
        delivery.error.take().map_or(Ok(consumer), Err)
    }

    impl<Chunk, Source: FnMut(usize) -> Option<Chunk>, Done, C: Consumer<Done>>
        Shared<Source, Done, C>
    {
        /// Works on one chunk, and returns whether there may be another.
        fn turn(&self, workers: u64, work: &impl Fn(Chunk) -> Done) -> bool {
            let (number, chunk) = {
                let (source, taken) = &mut *lock(&self.source);
                *taken += 1;
                (*taken - 1, source(1 + (*taken / workers).min(1 << 20) as usize))
            };
            let done = chunk.map(work);
            let exhausted = done.is_none();

            let mut delivery = lock(&self.delivery);
            delivery.early.push((number, done));
            delivery.flush();
            self.delivered.notify_all();
            if delivery.over {
                self.ended.notify_one();
            }
            let too_far_ahead =
                |d: &mut Delivery<Done, C>| !d.over && number >= d.next + LEAD * workers;
            let woken = self.delivered.wait_while(delivery, too_far_ahead);
            let delivery = woken.unwrap_or_else(PoisonError::into_inner);
            !delivery.over && !exhausted
        }
    }

    impl<Done, C: Consumer<Done>> Delivery<Done, C> {
        fn flush(&mut self) {
            while !self.over
                && let Some(at) = self.early.iter().position(|(number, _)| *number == self.next)
            {
                let (_, done) = self.early.swap_remove(at);
                self.next += 1;
                let flow = match (&mut self.consumer, done) {
                    (Some(consumer), Some(done)) => consumer.accept(done),
                    _ => Ok(ControlFlow::Break(())),
                };
                self.over = !matches!(flow, Ok(ControlFlow::Continue(())));
                self.error = flow.err();
            }
        }
    }

    /// Rayon aborts the process if a worker panics, so nobody sees a poisoned lock.
    fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
        mutex.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(test)]
    mod tests {
        use std::sync::atomic::{AtomicU64, Ordering};

        use super::*;

        impl Consumer<u64> for Vec<u64> {
            fn accept(&mut self, done: u64) -> Result<ControlFlow<()>, Error> {
                self.push(done);
                Ok(ControlFlow::Continue(()))
            }
        }

        #[test]
        fn a_slow_chunk_keeps_its_place_and_holds_the_others_back() {
            static STARTED: AtomicU64 = AtomicU64::new(0);
            let mut numbers = 0..500;
            let work = |number| {
                STARTED.fetch_add(1, Ordering::SeqCst);
                if number == 0 {
                    std::thread::sleep(Duration::from_millis(100));
                    assert!(STARTED.load(Ordering::SeqCst) <= (LEAD + 1) * 4);
                }
                number
            };
            let context = Context::new().with_threads(std::num::NonZeroUsize::new(4));
            let seen = run(&context, move |_| numbers.next(), work, Vec::new(), |_| {});
            assert_eq!(seen.unwrap(), (0..500).collect::<Vec<_>>());
        }
    }
}
