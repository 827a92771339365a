//! Grids without a game on them: geometry, floods and their kernels.

mod bitboard;
mod geometry;
mod kernel;
mod queue;

pub use bitboard::set_bits;
pub(crate) use bitboard::{Bitboard, Wideboard};
pub(crate) use geometry::Steps;
pub use geometry::{Direction, Pos, PosError, Size, SizeError};
pub(crate) use kernel::{Codes, DistanceQuery, Layers, StepRows, Targets, Way, WideLayers};
pub use kernel::{Kernel, KernelError, find_codes};
pub(crate) use queue::{Descent, Flood, Padded, Slope, Weights};
