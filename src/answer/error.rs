//! Why a reply is no answer.

use engine::ValueError;
use engine::grid::Pos;

use crate::words::grouped;

/// The most moves that counts and coordinates may stand for.
pub(super) const MOST_MOVES: usize = 100_000;

/// Why a reply gives no route. What it quotes of the reply is cut short, and safe to show.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// It has neither moves nor squares.
    #[error("it holds no route; write moves such as RRD, or `impossible`")]
    NoRoute,
    /// This word or sign means nothing in a route.
    #[error("{0} is no move; write moves such as RRD, or `impossible`")]
    Unknown(String),
    /// It is a string of letters, and one of them is no move.
    #[error(transparent)]
    Letter(ValueError),
    /// Its prose mentions different routes, and sets none apart.
    #[error("it mentions several routes; put one between <answer> and </answer>")]
    SeveralRoutes,
    /// It has moves, and also says that there is no route.
    #[error("it gives both a route and `impossible`; keep one")]
    Contradicts,
    /// It has two ways of writing moves that cannot be read together.
    #[error("it mixes {0}; use one or the other")]
    Mixes(&'static str),
    /// This number counts no move.
    #[error("the number {0} belongs to no move; write a count as in R3")]
    StrayNumber(String),
    /// Its counts or coordinates stand for too many moves.
    #[error("it has over {} moves, which is the limit", grouped(MOST_MOVES as u64))]
    TooLong,
    /// This pair of coordinates is in neither the row nor the column of the square before it.
    #[error("no straight line leads to ({}, {}) from the square before it", .0[0], .0[1])]
    Jump([i64; 2]),
    /// Its coordinates turn at this square, which the player slides across.
    #[error("it turns at {0}, where a slide does not stop")]
    TurnsInSlide(Pos),
    /// It ends inside its reasoning.
    #[error("it ends before its <think> is closed, and so gives no answer")]
    CutOff,
}
