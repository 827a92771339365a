//! The pipeline that levels travel, from a generator or from files: measured and filtered on every
//! core, then written in order.

mod ledger;
pub mod pipeline;
mod ranking;
mod sieve;
mod source;

pub use ledger::{Counts, Kept, Ledger, Outlet};
pub use ranking::Ranking;
pub use sieve::{Rows, Sieve, field};
pub use source::{Candidate, generated, grouped};
