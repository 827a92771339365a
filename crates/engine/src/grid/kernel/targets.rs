//! The squares whose distances a flood is asked for.

use crate::grid::Pos;

/// Up to [`MOST`](Self::MOST) squares of a board, laid out so that a vector can load them.
#[derive(Clone, Copy)]
pub(crate) struct Targets {
    /// Those past `count` are `0,0`, and what is counted for them means nothing.
    pub(super) squares: [Pos; Self::MOST],
    pub(super) count: usize,
}

impl Targets {
    pub const MOST: usize = 16;

    /// The first [`MOST`](Self::MOST) of `squares`.
    #[inline(always)]
    pub fn new(squares: &[Pos]) -> Self {
        let mut targets =
            Self { squares: Default::default(), count: squares.len().min(Self::MOST) };
        targets.squares[..targets.count].copy_from_slice(&squares[..targets.count]);
        targets
    }
}
