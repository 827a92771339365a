//! The pipeline that levels travel, from a generator or from files: measured and filtered on every
//! core, then written in order.

mod ledger;
mod outlet;
pub mod pipeline;
mod ranking;
mod row;
mod sieve;
mod source;

pub use ledger::{Counts, Ledger};
pub use outlet::{Kept, Outlet};
pub use ranking::Ranking;
pub use sieve::{Rows, Sieve, field};
pub use source::{Candidate, generated, grouped};
