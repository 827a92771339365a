//! Where the old level lies in the new one, which may have grown or been cut on any side.

use engine::grid::{Pos, Size};
use engine::level::Draft;

use super::area::Area;
use crate::format::revision::square_at;

/// So many comparisons of squares are spent on finding the best fit.
const BUDGET: usize = 1 << 25;

#[derive(Debug, Clone, Copy)]
pub(in crate::format) struct Frame {
    pub old: Size,
    pub new: Size,
    /// How far each square has moved, to the right and down.
    pub shift: (i64, i64),
}

impl Frame {
    /// The fit in which the most squares agree. Among equals, the top left corner stays.
    pub fn between(old: &Draft, new: &Draft) -> Self {
        let (from, to) = (old.size(), new.size());
        let growth = |from: u16, to: u16| i64::from(to) - i64::from(from);
        let (across, down) = (growth(from.width(), to.width()), growth(from.height(), to.height()));
        let fits = (across.unsigned_abs() + 1) * (down.unsigned_abs() + 1);
        let shifts = |growth: i64| -> Vec<i64> {
            if fits.saturating_mul(to.squares() as u64) > BUDGET as u64 {
                return vec![growth, growth / 2, 0];
            }
            (0..=growth.abs()).rev().map(|step| step * growth.signum()).collect()
        };
        let mut frames = Vec::new();
        for y in shifts(down) {
            frames.extend(shifts(across).iter().map(|&x| Self {
                old: from,
                new: to,
                shift: (x, y),
            }));
        }
        let agreement = |frame: &Self| {
            let agrees = |&pos: &Pos| {
                frame.old_pos(pos).is_some_and(|was| square_at(old, was) == square_at(new, pos))
            };
            to.positions().filter(agrees).count()
        };
        let unmoved = Self { old: from, new: to, shift: (0, 0) };
        frames.into_iter().max_by_key(agreement).unwrap_or(unmoved)
    }

    pub fn is_resized(self) -> bool {
        self.old != self.new
    }

    /// Where the new level's square at `pos` was, unless it was added.
    pub fn old_pos(self, pos: Pos) -> Option<Pos> {
        within(self.old, i64::from(pos.x) - self.shift.0, i64::from(pos.y) - self.shift.1)
    }

    /// Where the old level's square at `pos` is now, unless it was cut off.
    pub fn new_pos(self, pos: Pos) -> Option<Pos> {
        within(self.new, i64::from(pos.x) + self.shift.0, i64::from(pos.y) + self.shift.1)
    }

    /// An `area` of the old level, in the new one's squares.
    pub fn carry(self, area: &Area) -> Area {
        area.moved(self.shift.0, self.shift.1)
    }
}

pub(in crate::format) fn within(size: Size, x: i64, y: i64) -> Option<Pos> {
    Some(Pos::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&pos| size.contains(pos))
}
