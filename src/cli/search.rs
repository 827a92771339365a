//! What `pack` and `evolve` share.

use super::exit::Failure;
use super::work::Threads;
use super::{interrupt, select};
use crate::batch::pipeline;
use crate::pack::{Distance, Judge};

/// By aspect. Random levels differ several times as much, so these turn few away.
const LEAST: [Distance; 2] = [Distance(0.05), Distance(0.1)];

#[derive(clap::Args, Clone, Copy)]
pub struct VarietyArgs {
    /// The least share of two levels' walls and hazards that must differ [default: 5%]
    #[arg(long, value_name = "SHARE")]
    min_layout_distance: Option<Distance>,
    /// The least share of the squares on two levels' routes that must differ [default: 10%]
    #[arg(long, value_name = "SHARE")]
    min_route_distance: Option<Distance>,
}

impl VarietyArgs {
    /// The flags over what is `stored` over the defaults.
    pub fn over(self, stored: [Option<Distance>; 2]) -> [Distance; 2] {
        let flags = [self.min_layout_distance, self.min_route_distance];
        [0, 1].map(|aspect| flags[aspect].or(stored[aspect]).unwrap_or(LEAST[aspect]))
    }
}

/// `by` is the expression that `flag` gave.
pub fn judge(flag: &str, by: &str, condition: Option<&str>) -> Result<Judge, Failure> {
    Ok(Judge {
        solver: super::solver()?,
        by: select::formula(flag, by)?,
        condition: select::condition(condition)?,
        cancelled: interrupt::requested,
    })
}

/// Runs a `search` on its threads, and fails if it was interrupted.
pub fn in_parallel<T: Send>(
    threads: Threads,
    search: impl FnOnce() -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    interrupt::defer();
    let found = pipeline::pool(threads.get())?.install(search);
    interrupt::check().and(found)
}
