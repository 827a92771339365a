//! The pipeline on the caller's own thread.

use super::consumer::Consumer;
use crate::job::{Context, Error};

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
        if consumer.accept(work(chunk)).is_break() {
            break;
        }
    }
    Ok(consumer)
}
