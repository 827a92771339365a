//! What the solver needs to know about distances, whichever way they are flooded.

use super::Problem;
use super::problem::KeySet;
use crate::buffer::Item;
use crate::grid::{Direction, Pos};
use crate::level::Colours;

/// A leg's length under an objective. Narrow ones let a vector hold a whole row of them.
pub(super) trait Length: Item + Ord {
    const INFINITE: Self;

    /// A sum that stays infinite.
    fn plus(self, other: Self) -> Self;

    fn widen(self) -> u64;

    fn of_narrow(length: i16) -> Self;

    /// Lowers each of `best` to the leg from its place and the `rest` after that, if that is less.
    #[inline(always)]
    fn shorten<const WIDTH: usize>(best: &mut [Self; WIDTH], legs: &[Self; WIDTH], rest: Self) {
        // Across codegen units, `zip` is inlined too late for the outer loops to be unrolled.
        #[allow(clippy::needless_range_loop)]
        for place in 0..WIDTH {
            best[place] = legs[place].plus(rest).min(best[place]);
        }
    }
}

/// Signed, because every x86-64 CPU has a vector minimum for `i16` but not for `u16`.
impl Length for i16 {
    const INFINITE: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    fn widen(self) -> u64 {
        self as u64
    }

    fn of_narrow(length: i16) -> Self {
        length
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn shorten<const WIDTH: usize>(best: &mut [Self; WIDTH], legs: &[Self; WIDTH], rest: Self) {
        crate::grid::simd128::shorten(best, legs, rest);
    }
}

impl Length for u64 {
    const INFINITE: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    fn widen(self) -> u64 {
        self
    }

    fn of_narrow(length: i16) -> Self {
        if length == i16::INFINITE { Self::INFINITE } else { length.widen() }
    }
}

/// A row holds a length for each place to stand, padded to a multiple of this to fill vectors.
pub(super) const LANES: usize = 8;

/// A row for each goal, with the lengths of the legs into it.
///
/// Places are numbered as a problem's keys are. The next number stands for the player's first
/// square where a leg begins, and for the door where it ends.
pub(super) struct Legs<'a, L> {
    pub lengths: &'a mut [L],
    pub width: usize,
}

impl<L: Length> Legs<'_, L> {
    #[inline(always)]
    pub fn set(&mut self, from: usize, goal: usize, length: L) {
        self.lengths[goal * self.width + from] = length;
    }

    /// The legs into `goal`.
    #[inline(always)]
    pub fn row(&mut self, goal: usize) -> &mut [L] {
        &mut self.lengths[goal * self.width..][..self.width]
    }

    /// Sets the legs from `first` and the places after it, as far as the row goes.
    #[inline(always)]
    pub fn set_from(&mut self, first: usize, goal: usize, lengths: &[L; 2 * LANES]) {
        let row = &mut self.row(goal)[first..];
        match row.len() {
            0 => {}
            LANES => row.copy_from_slice(&lengths[..LANES]),
            _ => row[..2 * LANES].copy_from_slice(lengths),
        }
    }
}

/// What can be reached from the player's square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reach {
    pub(super) keys: KeySet,
    pub(super) door: bool,
    /// How many squares, the door aside.
    pub(super) squares: u64,
}

impl Reach {
    /// How many squares, the door included.
    pub fn with_door(self) -> u64 {
        self.squares + u64::from(self.door)
    }

    pub fn wins(self, problem: &Problem) -> bool {
        self.door && self.keys == problem.all_keys()
    }
}

/// A problem's grid, ready to flood. Every method takes the colours of the gates that are shut.
pub(super) trait Distances {
    type Length: Length;

    fn reach(&mut self, shut: Colours) -> Reach;

    /// The same without the count of squares, for one that will ask about many sets of gates.
    fn stops_in_reach(&mut self, shut: Colours) -> Reach {
        self.reach(shut)
    }

    /// Floods from each of `keys`, and sets the legs into it from the others and from the player,
    /// and if `door` its leg to the door. False if one of them has no path.
    fn measure(
        &mut self,
        shut: Colours,
        keys: KeySet,
        door: bool,
        legs: Legs<Self::Length>,
    ) -> bool;

    /// The length of one leg that keeps off the squares to `avoid`.
    fn length(&mut self, shut: Colours, from: Pos, to: Pos, avoid: &[Pos]) -> Option<Self::Length>;
}

/// Distances that can also give the moves.
pub(super) trait Walks: Distances {
    /// Appends the best moves for a leg of known `length`, and returns their tie-break.
    fn walk(
        &mut self,
        shut: Colours,
        ends: [Pos; 2],
        length: Self::Length,
        moves: &mut Vec<Direction>,
    ) -> u64;
}

/// What can be reached in the end. Moves can be undone and keys are never lost, so taking every
/// key in reach is never a mistake.
pub(super) fn explore(distances: &mut impl Distances, problem: &Problem) -> Reach {
    let mut shut = problem.shut();
    loop {
        let reach = distances.reach(shut);
        if shut == Colours::NONE || shut == problem.shut_after(reach.keys) {
            return reach;
        }
        shut = problem.shut_after(reach.keys);
    }
}
