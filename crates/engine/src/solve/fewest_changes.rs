//! Proving a repair the smallest, or finding a smaller one, by trying every smaller one.

use super::{Region, Repair, Solver};
use crate::grid::Pos;
use crate::level::{Level, Tile};

/// The most squares to flood in all: some milliseconds.
const BUDGET: usize = 4_000_000;

/// The budget ran out.
struct GaveUp;

impl Solver {
    /// Like [`repair`](Self::repair), with a short search where that is not proven the smallest. It
    /// is enough for repairs of two or three squares, with gates and any number of keys.
    pub fn smallest_repair(self, level: &Level) -> Option<Repair> {
        let known = self.repair(level)?;
        if known.minimal {
            return Some(known);
        }
        let mut tries = BUDGET / level.size().squares();
        for count in 1..known.cleared.len() {
            match self.mend_with(level, count, &mut tries) {
                Ok(Some(mut cleared)) => {
                    cleared.sort_unstable_by_key(|pos| (pos.y, pos.x));
                    let level = level.with_tiles(&cleared, Tile::Floor)?;
                    return Some(Repair { level, cleared, minimal: true });
                }
                Ok(None) => {}
                Err(GaveUp) => return Some(known),
            }
        }
        Some(Repair { minimal: true, ..known })
    }

    /// So many squares that mend an unsolvable level. One of them must border on what can be reached.
    fn mend_with(
        self,
        level: &Level,
        count: usize,
        tries: &mut usize,
    ) -> Result<Option<Vec<Pos>>, GaveUp> {
        let (size, region) = (level.size(), Region::of(level));
        let is_on_rim = |&pos: &Pos| {
            level.tile(pos).is_obstacle() && size.neighbours(pos).any(|side| region.contains(side))
        };
        for pos in size.positions().filter(is_on_rim) {
            *tries = tries.checked_sub(1).ok_or(GaveUp)?;
            let Some(opened) = level.with_tiles(&[pos], Tile::Floor) else { continue };
            let rest = match count {
                1 => self.is_solvable(&opened).then(Vec::new),
                _ => self.mend_with(&opened, count - 1, tries)?,
            };
            if let Some(rest) = rest {
                return Ok(Some([rest, vec![pos]].concat()));
            }
        }
        Ok(None)
    }
}
