//! Grids without a game on them: geometry, floods and their kernels.

mod bitboard;
mod descent;
mod geometry;
mod kernel;
mod queue;
mod scan;
mod steps;
mod wideboard;

pub(crate) use bitboard::Bitboard;
pub(crate) use descent::{Descent, Slope};
pub use geometry::{Direction, Pos, PosError, Size, SizeError};
pub(crate) use kernel::{Codes, DistanceQuery, Layers, StepRows, Targets, Way, WideLayers};
pub use kernel::{Kernel, KernelError, find_codes};
pub(crate) use queue::{Flood, Padded, Weights};
pub use scan::set_bits;
pub(crate) use steps::Steps;
pub(crate) use wideboard::Wideboard;
