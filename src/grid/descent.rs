//! Choosing among the equally short paths that a flood leaves.

use super::{Direction, set_bits};

/// A flooded grid, seen as a slope that falls towards the flood's source. Squares are numbered so
/// that a move down adds [`stride`](Self::stride) and a move right adds 1.
pub(crate) trait Slope {
    fn stride(&self) -> usize;

    /// One bit for each of [`Direction::ALL`] that leads along a best path. None at the source.
    fn downhill(&self, square: usize) -> u8;

    /// The second measure of entering `square`, which decides between best paths.
    fn tie_break(&self, square: usize) -> u64;

    /// Puts squares that were found breadth first in order of falling height.
    fn sort_highest_first(&self, _squares: &mut [(u32, u8)]) {}
}

/// Buffers for descents, which look only at the squares on a best path.
#[derive(Default)]
pub(crate) struct Descent {
    /// Each square on a best path, with its downhill directions.
    cone: Vec<(u32, u8)>,
    /// For those squares, one more than the least tie-break from there, itself included. Elsewhere 0.
    sums: Vec<u64>,
}

impl Descent {
    /// Appends the way down from `top` with the least sum of tie-breaks, and returns that sum. Of several
    /// such ways it takes the first in the order of directions. `squares` bounds the numbering.
    #[inline]
    pub fn run(
        &mut self,
        slope: &impl Slope,
        squares: usize,
        top: usize,
        moves: &mut Vec<Direction>,
    ) -> u64 {
        if self.sums.len() != squares {
            (self.sums, self.cone) = (vec![0; squares], Vec::with_capacity(64));
        }
        let (cone, sums) = (&mut self.cone, &mut self.sums[..]);
        let offsets = [slope.stride(), usize::MAX, 1, slope.stride().wrapping_neg()];
        let step = |square: usize, way: usize| square.wrapping_add(offsets[way % 4]);

        cone.push((top as u32, slope.downhill(top)));
        let mut visited = 0;
        while let Some(&(square, ways)) = cone.get(visited) {
            visited += 1;
            for next in set_bits(ways).map(|way| step(square as usize, way)) {
                if std::mem::replace(&mut sums[next], 1) == 0 {
                    cone.push((next as u32, slope.downhill(next)));
                }
            }
        }
        slope.sort_highest_first(cone);

        // Upwards, each square keeps just its best direction.
        for (square, ways) in cone.iter_mut().rev() {
            let square = *square as usize;
            let onward = set_bits(*ways).map(|way| (sums[step(square, way)], way));
            let (rest, way) = onward.min().unwrap_or((1, Direction::ALL.len()));
            (sums[square], *ways) = (rest + slope.tie_break(square), way as u8);
        }
        let total = sums[top] - 1 - slope.tie_break(top);

        let mut here = top;
        for (square, way) in cone.drain(..) {
            sums[square as usize] = 0;
            if square as usize == here
                && let Some(&direction) = Direction::ALL.get(way as usize)
            {
                moves.push(direction);
                here = step(here, way.into());
            }
        }
        total
    }
}
