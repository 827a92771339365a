//! Grids without a game on them: geometry, floods and their kernels.

mod geometry;
mod scan;

pub use geometry::{Direction, Pos, PosError, Size, SizeError};
pub(crate) use scan::{find_codes, set_bits};
