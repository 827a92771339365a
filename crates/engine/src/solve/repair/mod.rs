//! Making a level solvable by turning as few squares to floor as will do.

mod mechanics;
mod steiner;
mod tunnel;

use self::steiner::lightest_tree;
use self::tunnel::{digging, in_reading_order, tunnel};
use super::{Objective, Problem, Region, Solver};
use crate::grid::{Padded, Pos, set_bits};
use crate::level::{Level, Tile};

/// Within these, the search for the smallest repair takes about a second at worst.
const EXACT_KEYS: usize = 5;
const EXACT_SQUARES: usize = 65_536;

/// The most squares to flood in trying whether a quick repair can do with less.
const TRIMMING_BUDGET: usize = 200_000_000;

/// The most squares to flood in proving a repair the smallest: some milliseconds.
const PROOF_BUDGET: usize = 4_000_000;

/// A level made solvable.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The level with its changes made.
    pub level: Level,
    /// The squares turned to floor, in reading order. None if the level was solvable.
    pub cleared: Vec<Pos>,
    /// Whether it is proven that no fewer changes would do.
    pub minimal: bool,
}

impl Solver {
    /// The level made solvable by clearing walls, traps and enemies, and if that takes fewer changes,
    /// ice, arrows, locks and movers. `None` if no clearing can do it, or if the level is past the
    /// [limit](super::StateLimit).
    ///
    /// The repair is always [minimal](Repair::minimal) on a plain level without gates that has at most
    /// 5 keys and 65,536 squares.
    ///
    /// ```
    /// use keymaze_engine::{grid::Pos, level::Level, solve::Solver};
    ///
    /// let level: Level = "S##K\n.^..\n###D".parse()?;
    /// assert_eq!(Solver::new().repair(&level).unwrap().cleared, [Pos::new(1, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repair(self, level: &Level) -> Option<Repair> {
        if self.is_solvable(level)? {
            return Some(Repair { level: level.clone(), cleared: Vec::new(), minimal: true });
        }
        if !level.is_plain() {
            let (cleared, minimal) = mechanics::squares_to_clear(level)?;
            return self.with_cleared(level, cleared, minimal);
        }
        // Open gates can only make a repair smaller, so this is a lower bound with gates too.
        let within_limits =
            level.keys().len() <= EXACT_KEYS && level.size().squares() <= EXACT_SQUARES;
        let ideal = if within_limits { Some(smallest_ignoring_gates(level)?) } else { None };
        let at_least = ideal.as_ref().map_or(0, Vec::len).max(1);
        let cleared = match ideal.filter(|ideal| self.is_fixed_by(level, ideal)) {
            Some(ideal) => ideal,
            None => self.trimmed(level, self.tunnels(level)?),
        };
        let minimal = cleared.len() == at_least;
        self.with_cleared(level, cleared, minimal)
    }

    fn with_cleared(self, level: &Level, cleared: Vec<Pos>, minimal: bool) -> Option<Repair> {
        let mut level = level.with_tiles(&cleared, Tile::Floor)?;
        level.refresh_par(self);
        Some(Repair { level, cleared, minimal })
    }

    /// `None` past the limit.
    fn is_solvable(self, level: &Level) -> Option<bool> {
        match Problem::of(level) {
            Some(problem) => Some(self.reach(&problem).wins(&problem)),
            None => Some(self.least_figure(level, Objective::Shortest).ok()?.is_some()),
        }
    }

    fn is_fixed_by(self, level: &Level, cleared: &[Pos]) -> bool {
        level.with_tiles(cleared, Tile::Floor).and_then(|level| self.is_solvable(&level))
            == Some(true)
    }

    /// Digs to the key or door that takes the fewest changes, over and over.
    fn tunnels(self, level: &Level) -> Option<Vec<Pos>> {
        let mut cleared = Vec::new();
        loop {
            let level = level.with_tiles(&cleared, Tile::Floor)?;
            let problem = Problem::of(&level)?;
            let reach = self.reach(&problem);
            if reach.wins(&problem) {
                return Some(in_reading_order(cleared));
            }
            let keys = set_bits(problem.all_keys() & !reach.keys).map(|key| problem.keys()[key]);
            let mut goals: Vec<_> = keys.collect();
            if !reach.door {
                goals.push(level.door());
            }
            let blocked = problem.blocked(problem.shut_after(reach.keys));
            let (_, dug) = tunnel(&level, blocked, &goals)?;
            cleared.extend(dug);
        }
    }

    /// Drops the changes that later tunnels made needless.
    fn trimmed(self, level: &Level, mut cleared: Vec<Pos>) -> Vec<Pos> {
        for place in (0..cleared.len()).rev().take(TRIMMING_BUDGET / level.size().squares()) {
            let pos = cleared.remove(place);
            if !self.is_fixed_by(level, &cleared) {
                cleared.insert(place, pos);
            }
        }
        cleared
    }

    /// Like [`repair`](Self::repair), with a short search where that is not proven the smallest. It
    /// is enough for repairs of two or three squares, with gates and any number of keys.
    pub fn smallest_repair(self, level: &Level) -> Option<Repair> {
        let known = self.repair(level)?;
        if known.minimal || !level.is_plain() {
            return Some(known);
        }
        let mut tries = PROOF_BUDGET / level.size().squares();
        for count in 1..known.cleared.len() {
            match self.fix_with(level, count, &mut tries) {
                Ok(Some(cleared)) => {
                    return self.with_cleared(level, in_reading_order(cleared), true);
                }
                Ok(None) => {}
                Err(OutOfBudget) => return Some(known),
            }
        }
        Some(Repair { minimal: true, ..known })
    }

    /// So many squares that fix an unsolvable level. One of them must border on what can be
    /// reached.
    fn fix_with(
        self,
        level: &Level,
        count: usize,
        tries: &mut usize,
    ) -> Result<Option<Vec<Pos>>, OutOfBudget> {
        let region = Region::of(level).map_err(|_| OutOfBudget)?;
        for pos in level.as_draft().squares(Tile::is_obstacle).filter(|&pos| region.borders(pos)) {
            *tries = tries.checked_sub(1).ok_or(OutOfBudget)?;
            let Some(opened) = level.with_tiles(&[pos], Tile::Floor) else { continue };
            let rest = match count {
                1 => (self.is_solvable(&opened) == Some(true)).then(Vec::new),
                _ => self.fix_with(&opened, count - 1, tries)?,
            };
            if let Some(rest) = rest {
                return Ok(Some([rest, vec![pos]].concat()));
            }
        }
        Ok(None)
    }
}

/// The smallest repair if every gate that has a key stood open.
fn smallest_ignoring_gates(level: &Level) -> Option<Vec<Pos>> {
    let grid = Padded(level.size());
    let problem = Problem::of(level)?;
    let mut terminals: Vec<_> = level.keys().iter().map(|&key| vec![grid.index(key)]).collect();
    // The tree may not pass through a door that blocks: it is enough to stand beside it.
    terminals.push(grid.around(grid.index(level.door())).to_vec());
    let weights = digging(level, problem.blocked(problem.shut_after(problem.all_keys())));
    let tree = lightest_tree(grid, &weights, grid.index(level.start()), &terminals)?;
    let dug = tree.into_iter().filter(|&square| weights[square] == Some(1));
    Some(in_reading_order(dug.map(|square| grid.pos(square)).collect()))
}

/// [`PROOF_BUDGET`] ran out.
struct OutOfBudget;
