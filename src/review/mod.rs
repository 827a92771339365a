//! What keymaze has to say of one level: its best routes, what is wrong with it, and how to repair it.
//!
//! [`batch`](crate::batch) makes these reports for a whole input. In their serialised form, and in
//! their messages, positions count from the input's [`Origin`](crate::format::Origin).

mod assessment;
mod check;
mod describe;
mod diagnosis;
mod notes;
mod solve;
mod state_counts;
mod what_if;

pub use assessment::Assessment;
pub use check::{CheckOptions, CheckReport, Findings};
pub(crate) use describe::describe;
#[cfg(feature = "studio")]
pub(crate) use describe::{thing_at, why_difficult};
pub use diagnosis::Diagnosis;
pub use notes::Note;
pub use solve::{Attempt, RepairReport, SolveOptions, SolveReport};
pub use state_counts::StateCounts;
pub(crate) use what_if::work_to_solve;
pub use what_if::{SquareChange, what_if};
