//! Making a level solvable by turning as few walls, traps and enemies to floor as will do.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Problem, Region, Solver};
use crate::buffer::Buffer;
use crate::grid::{Padded, Pos, set_bits};
use crate::level::{Colours, Level, Tile};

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
    /// The level made solvable, or `None` if no clearing of walls, traps and enemies can do that.
    ///
    /// The repair is always [minimal](Repair::minimal) on a level without gates that has at most 5
    /// keys and 65,536 squares.
    ///
    /// ```
    /// use keymaze_engine::{grid::Pos, level::Level, solve::Solver};
    ///
    /// let level: Level = "S##K\n.^..\n###D".parse()?;
    /// assert_eq!(Solver::new().repair(&level).unwrap().cleared, [Pos::new(1, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repair(self, level: &Level) -> Option<Repair> {
        if self.is_solvable(level) {
            return Some(Repair { level: level.clone(), cleared: Vec::new(), minimal: true });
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
        let mut level = level.with_tiles(&cleared, Tile::Floor)?;
        level.refresh_par(self);
        Some(Repair { level, minimal: cleared.len() == at_least, cleared })
    }

    fn is_solvable(self, level: &Level) -> bool {
        let problem = Problem::new(level);
        self.reach(&problem).wins(&problem)
    }

    fn is_fixed_by(self, level: &Level, cleared: &[Pos]) -> bool {
        level.with_tiles(cleared, Tile::Floor).is_some_and(|level| self.is_solvable(&level))
    }

    /// Digs to the key or door that takes the fewest changes, over and over.
    fn tunnels(self, level: &Level) -> Option<Vec<Pos>> {
        let mut cleared = Vec::new();
        loop {
            let level = level.with_tiles(&cleared, Tile::Floor)?;
            let problem = Problem::new(&level);
            let reach = self.reach(&problem);
            if reach.wins(&problem) {
                return Some(in_reading_order(cleared));
            }
            let keys = set_bits(problem.all_keys() & !reach.keys).map(|key| problem.keys()[key]);
            let mut goals: Vec<_> = keys.collect();
            if !reach.door {
                goals.push(level.door());
            }
            cleared.extend(tunnel(&problem, problem.shut_after(reach.keys), &goals)?);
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
        if known.minimal {
            return Some(known);
        }
        let mut tries = PROOF_BUDGET / level.size().squares();
        for count in 1..known.cleared.len() {
            match self.fix_with(level, count, &mut tries) {
                Ok(Some(cleared)) => {
                    let cleared = in_reading_order(cleared);
                    let mut level = level.with_tiles(&cleared, Tile::Floor)?;
                    level.refresh_par(self);
                    return Some(Repair { level, cleared, minimal: true });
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
        let size = level.size();
        let region = Region::of(level);
        let is_on_border = |&pos: &Pos| {
            level.tile(pos).is_obstacle() && size.neighbours(pos).any(|side| region.contains(side))
        };
        for pos in size.positions().filter(is_on_border) {
            *tries = tries.checked_sub(1).ok_or(OutOfBudget)?;
            let Some(opened) = level.with_tiles(&[pos], Tile::Floor) else { continue };
            let rest = match count {
                1 => self.is_solvable(&opened).then(Vec::new),
                _ => self.fix_with(&opened, count - 1, tries)?,
            };
            if let Some(rest) = rest {
                return Ok(Some([rest, vec![pos]].concat()));
            }
        }
        Ok(None)
    }
}

fn in_reading_order(mut squares: Vec<Pos>) -> Vec<Pos> {
    squares.sort_unstable_by_key(|pos| (pos.y, pos.x));
    squares.dedup();
    squares
}

/// The changes that it takes to cross each square, where any can make it passable.
fn digging(problem: &Problem, shut: Colours) -> Buffer<Option<u32>> {
    let blocked = problem.blocked(shut);
    let changes = |tile: Tile| match tile {
        _ if tile.is_obstacle() => Some(1),
        _ if blocked.has(tile) => None,
        _ => Some(0),
    };
    Padded(problem.level.size()).pad(problem.level.tiles(), changes)
}

/// The smallest repair if every gate that has a key stood open.
fn smallest_ignoring_gates(level: &Level) -> Option<Vec<Pos>> {
    let grid = Padded(level.size());
    let problem = Problem::new(level);
    let mut terminals: Vec<_> = level.keys().iter().map(|&key| vec![grid.index(key)]).collect();
    // The tree may not pass through a door that blocks: it is enough to stand beside it.
    terminals.push(grid.around(grid.index(level.door())).to_vec());
    let weights = digging(&problem, problem.shut_after(problem.all_keys()));
    let tree = lightest_tree(grid, &weights, grid.index(level.start()), &terminals)?;
    let dug = tree.into_iter().filter(|&square| weights[square] == Some(1));
    Some(in_reading_order(dug.map(|square| grid.pos(square)).collect()))
}

/// The fewest squares to clear for a path from the start to one of the `goals`.
fn tunnel(problem: &Problem, shut: Colours, goals: &[Pos]) -> Option<Vec<Pos>> {
    let (level, grid) = (problem.level, Padded(problem.level.size()));
    let mut unvisited = digging(problem, shut);
    let goals: Vec<_> = goals.iter().map(|&goal| grid.index(goal)).collect();
    for &goal in &goals {
        unvisited[goal] = Some(0);
    }
    let mut came_from = vec![0_u32; grid.squares()];
    let mut queue = VecDeque::from([grid.index(level.start())]);
    unvisited[queue[0]] = None;
    while let Some(square) = queue.pop_front() {
        if goals.contains(&square) {
            let back = |&square: &usize| Some(came_from[square] as usize).filter(|&from| from != 0);
            let path = std::iter::successors(Some(square), back).map(|square| grid.pos(square));
            return Some(path.filter(|&pos| level.tile(pos).is_obstacle()).collect());
        }
        for next in grid.around(square) {
            let Some(changes) = unvisited[next].take() else { continue };
            came_from[next] = square as u32;
            if changes == 0 { queue.push_front(next) } else { queue.push_back(next) }
        }
    }
    None
}

/// [`PROOF_BUDGET`] ran out.
struct OutOfBudget;

const UNJOINED: u32 = u32::MAX / 2;

/// The lightest set of squares that joins several others: a node-weighted Steiner tree, by
/// the Dreyfus-Wagner algorithm. For `t` terminals it takes `3^t` passes over the grid.
///
/// The squares of a lightest tree that holds `root` and one square of each of the `terminals`.
///
/// A square without a weight cannot be used.
fn lightest_tree(
    grid: Padded,
    weights: &[Option<u32>],
    root: usize,
    terminals: &[Vec<usize>],
) -> Option<Vec<usize>> {
    // `joined[set][square]`: the lightest tree that holds the square and that set of terminals.
    let all = (1 << terminals.len()) - 1;
    let mut joined: Vec<Vec<u32>> = vec![Vec::new()];
    for set in 1..=all {
        let mut best = vec![UNJOINED; weights.len()];
        for &square in lone_terminal(terminals, set) {
            best[square] = weights[square].unwrap_or(UNJOINED);
        }
        for (left, right) in splits(set) {
            let halves = joined[left].iter().zip(&joined[right]);
            for ((best, weight), (a, b)) in best.iter_mut().zip(weights).zip(halves) {
                if *a.max(b) < UNJOINED {
                    *best = (*best).min(a + b - weight.unwrap_or(0));
                }
            }
        }
        grow(grid, weights, &mut best);
        joined.push(best);
    }

    let mut tree = Vec::new();
    let mut pending = vec![(all, root)];
    while let Some((set, from)) = pending.pop() {
        let total = |s: usize| joined[set][s];
        let weight = |s: usize| weights[s].unwrap_or(0);
        let fork = |square: usize| {
            splits(set).find(|&(a, b)| {
                joined[a][square] + joined[b][square] == total(square) + weight(square)
            })
        };
        let is_end =
            |square| lone_terminal(terminals, set).contains(&square) || fork(square).is_some();
        let is_step = |square, next| total(next) + weight(square) == total(square);
        if total(from) >= UNJOINED {
            return None;
        }
        let branch = trace(grid, from, is_step, is_end)?;
        let end = branch[0];
        pending.extend(fork(end).into_iter().flat_map(|(a, b)| [(a, end), (b, end)]));
        tree.extend(branch);
    }
    Some(tree)
}

/// The squares of the one terminal in `set`, or none if it holds several.
fn lone_terminal(terminals: &[Vec<usize>], set: usize) -> &[usize] {
    if set.is_power_of_two() { &terminals[set.ilog2() as usize] } else { &[] }
}

/// Every way to cut `set` in two.
fn splits(set: usize) -> impl Iterator<Item = (usize, usize)> {
    let halves =
        (1..set).filter(move |part| part & set == *part).map(move |part| (part, set ^ part));
    halves.filter(|(left, right)| left < right)
}

/// Lowers each total to the least that a path from another square can give.
fn grow(grid: Padded, weights: &[Option<u32>], totals: &mut [u32]) {
    let seeds = totals.iter().copied().zip(0..).filter(|&(total, _)| total < UNJOINED);
    let mut heap: BinaryHeap<Reverse<(u32, usize)>> = seeds.map(Reverse).collect();
    while let Some(Reverse((total, square))) = heap.pop() {
        for next in grid.around(square) {
            if let Some(onward) = weights[next].map(|w| total + w).filter(|&t| t < totals[next]) {
                totals[next] = onward;
                heap.push(Reverse((onward, next)));
            }
        }
    }
}

/// A path by allowed steps from the nearest end back to `from`. Weights of 0 make plateaus, on
/// which simply walking downhill could go round in circles.
fn trace(
    grid: Padded,
    from: usize,
    is_step: impl Fn(usize, usize) -> bool,
    is_end: impl Fn(usize) -> bool,
) -> Option<Vec<usize>> {
    let mut came_from = vec![None; grid.squares()];
    let mut queue = std::collections::VecDeque::from([from]);
    while let Some(square) = queue.pop_front() {
        if is_end(square) {
            return Some(std::iter::successors(Some(square), |&s| came_from[s]).collect());
        }
        for next in grid.around(square) {
            if next != from && came_from[next].is_none() && is_step(square, next) {
                came_from[next] = Some(square);
                queue.push_back(next);
            }
        }
    }
    None
}
