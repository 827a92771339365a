//! What keymaze has to say of one level: its best routes, what is wrong with it, and how to repair it.
//!
//! [`batch`](crate::batch) makes these reports for a whole input. In their serialised form, and in
//! their messages, positions count from the input's [`Origin`](crate::format::Origin).

mod check;
mod describe;
mod notes;
mod solve;
mod what_if;

pub use check::{Assessment, CheckOptions, CheckReport, Diagnosis, Findings};
pub(crate) use describe::describe;
pub use notes::Note;
pub use solve::{RepairReport, SolveOptions, SolveReport};
pub use what_if::{SquareChange, what_if};
pub(crate) use what_if::{check_what_if_limits, work_to_solve};
