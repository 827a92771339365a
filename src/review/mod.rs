//! What keymaze has to say of one level: its best routes, what is wrong with it, and how to mend it.
//!
//! [`batch`](crate::batch) makes these reports for a whole input. In their serialised form, and in
//! their messages, positions count from the input's [`Origin`](crate::format::Origin).

mod assessment;
mod check;
mod describe;
mod diagnosis;
mod notes;
mod repair;
mod routes;
mod what_if;
mod why;
mod work;

pub use assessment::Assessment;
pub use check::{CheckOptions, CheckReport, Findings};
pub use describe::describe;
pub use diagnosis::Diagnosis;
pub use notes::Note;
pub use repair::RepairReport;
pub use routes::{SolveOptions, SolveReport};
pub(crate) use what_if::check_what_if_limits;
pub use what_if::{SquareChange, what_if};
pub(crate) use work::work_to_solve;
