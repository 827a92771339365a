//! Grids without a game on them: geometry, floods and their kernels.

mod bitboard;
mod geometry;
mod joint_flood;
mod kernel;
mod queue;

#[doc(hidden)]
pub use bitboard::set_bits;
pub(crate) use bitboard::{Bitboard, Wideboard};
pub(crate) use geometry::Steps;
pub use geometry::{Direction, Pos, Size, SizeError};
pub(crate) use joint_flood::{Variants, flood_jointly};
pub use kernel::Kernel;
#[doc(hidden)]
pub use kernel::find_codes;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) use kernel::simd128;
pub(crate) use kernel::{Codes, DistanceQuery, Layers, Leg, StepRows, Targets, WideLayers};
pub(crate) use queue::{Descent, Flood, Padded, Slope, Weights};
