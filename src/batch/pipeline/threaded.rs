//! The pipeline on a pool of threads, with only a few chunks in memory at once.
//!
//! Every worker takes a chunk, works on it, and delivers whatever is then next in order. No thread
//! is set aside for writing, so one thread means one core. The caller's thread only watches, which
//! lets it leave at once on an interrupt, even while a worker is deep in a huge level.

use std::ops::ControlFlow;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::consumer::Consumer;
use crate::job::{Context, Error, parallel};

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
        }),
        delivered: Condvar::new(),
        ended: Condvar::new(),
    });
    let for_workers = Arc::clone(&shared);
    pool.spawn_broadcast(move |_| while for_workers.turn(workers, &work).is_continue() {});

    let mut delivery = lock(&shared.delivery);
    while !delivery.over
        && !context.is_cancelled()
        && let Some(consumer) = &delivery.consumer
    {
        watch(consumer);
        delivery = shared
            .ended
            .wait_timeout(delivery, WATCH_EVERY)
            .unwrap_or_else(PoisonError::into_inner)
            .0;
    }
    delivery.over = true;
    shared.delivered.notify_all();
    Ok(delivery.consumer.take().expect("only this thread takes the consumer"))
}

impl<Chunk, Source: FnMut(usize) -> Option<Chunk>, Done, C: Consumer<Done>>
    Shared<Source, Done, C>
{
    fn turn(&self, workers: u64, work: &impl Fn(Chunk) -> Done) -> ControlFlow<()> {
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
        let delivery = self
            .delivered
            .wait_while(delivery, too_far_ahead)
            .unwrap_or_else(PoisonError::into_inner);
        if delivery.over || exhausted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<Done, C: Consumer<Done>> Delivery<Done, C> {
    fn flush(&mut self) {
        while !self.over
            && let Some(at) = self.early.iter().position(|(number, _)| *number == self.next)
        {
            let (_, done) = self.early.swap_remove(at);
            self.next += 1;
            self.over = match (&mut self.consumer, done) {
                (Some(consumer), Some(done)) => consumer.accept(done).is_break(),
                _ => true,
            };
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
        fn accept(&mut self, done: u64) -> ControlFlow<()> {
            self.push(done);
            ControlFlow::Continue(())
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
