//! A grid of up to 64x64 as several bitboards.

use super::vectors::Vectors;
use crate::grid::{Bitboard, Pos, Wideboard};

/// Evaluates `$work` with `$mosaic` bound to the least [`Mosaic`] that holds a grid of `$size`.
macro_rules! with_mosaic {
    ($cpu:expr, $size:expr, $mosaic:ident => $work:expr) => {
        match ($size.width(), $size.height()) {
            (..=32, ..=16) => with_mosaic!($cpu, 1, 1, $mosaic => $work),
            (..=32, ..=32) => with_mosaic!($cpu, 1, 2, $mosaic => $work),
            (_, ..=32) => with_mosaic!($cpu, 2, 4, $mosaic => $work),
            _ => with_mosaic!($cpu, 2, 8, $mosaic => $work),
        }
    };
    ($cpu:expr, $across:literal, $parts:literal, $mosaic:ident => $work:expr) => {{
        let $mosaic = Mosaic::<_, $across, $parts>($cpu);
        $work
    }};
}

pub(super) use with_mosaic;

/// Bitboards in reading order, `ACROSS` to a row.
pub(super) struct Mosaic<V, const ACROSS: usize, const PARTS: usize>(pub V);

// Closures would not inherit the CPU's instructions, hence the indexed loops.
#[allow(clippy::needless_range_loop)]
impl<V: Vectors, const ACROSS: usize, const PARTS: usize> Mosaic<V, ACROSS, PARTS> {
    #[inline(always)]
    pub fn load(&self, board: &Wideboard) -> [V::Rows; PARTS] {
        let mut parts = [self.0.load(Bitboard::EMPTY); PARTS];
        for part in 0..PARTS {
            parts[part] = self.0.load(board.part(part % ACROSS, part / ACROSS));
        }
        parts
    }

    #[inline(always)]
    pub fn store(&self, parts: &[V::Rows; PARTS], board: &mut Wideboard) {
        for part in 0..PARTS {
            board.add_part(part % ACROSS, part / ACROSS, self.0.store(parts[part]));
        }
    }

    #[inline(always)]
    pub fn of(&self, squares: &[Pos]) -> [V::Rows; PARTS] {
        let mut parts = [self.0.load(Bitboard::EMPTY); PARTS];
        for &Pos { x, y } in squares {
            for part in 0..PARTS {
                let (across, down) = ((part % ACROSS) as u16, (part / ACROSS) as u16);
                // A row that the part does not have adds nothing.
                let row = if x / 32 == across { y.wrapping_sub(16 * down) } else { u16::MAX };
                parts[part] =
                    self.0.or(parts[part], self.0.load(Bitboard::only(Pos::new(x % 32, row))));
            }
        }
        parts
    }

    /// The `known` squares, and those beside the `open` ones of `from`.
    #[inline(always)]
    pub fn step(
        &self,
        from: &[V::Rows; PARTS],
        open: &[V::Rows; PARTS],
        known: &[V::Rows; PARTS],
    ) -> [V::Rows; PARTS] {
        let (cpu, mut leaving, mut reached) = (self.0, *from, *known);
        let nothing = cpu.load(Bitboard::EMPTY);
        for part in 0..PARTS {
            leaving[part] = cpu.and(from[part], open[part]);
        }
        for part in 0..PARTS {
            let above = if part >= ACROSS { leaving[part - ACROSS] } else { nothing };
            let below = if part + ACROSS < PARTS { leaving[part + ACROSS] } else { nothing };
            let over_the_seam = match (ACROSS, part % 2) {
                (1, _) => nothing,
                (_, 0) => cpu.first_column_to_last(leaving[(part + 1) % PARTS]),
                _ => cpu.last_column_to_first(leaving[part - 1]),
            };
            let around = cpu.around_between(above, leaving[part], below);
            reached[part] = cpu.or(around, cpu.or(known[part], over_the_seam));
        }
        reached
    }
}
