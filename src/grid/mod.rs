//! Grids without a game on them: geometry, floods and their kernels.

mod board;
mod descent;
mod geometry;
mod kernel;
mod queue;
mod scan;

pub(crate) use board::Board;
pub(crate) use descent::{Descent, Slope};
pub use geometry::{Direction, Pos, PosError, Size, SizeError};
pub use kernel::{Kernel, KernelError};
pub(crate) use kernel::{Ripples, Survey, Targets, Way, find_codes};
pub(crate) use queue::{Flood, Padded, Weights};
pub(crate) use scan::set_bits;
