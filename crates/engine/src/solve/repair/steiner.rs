//! The lightest set of squares that joins several others: a node-weighted Steiner tree, by the
//! Dreyfus-Wagner algorithm. For `t` terminals it takes `3^t` passes over the grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Padded;

const UNJOINED: u32 = u32::MAX / 2;

/// The squares of a lightest tree that holds `root` and one square of each of the `terminals`.
///
/// A square without a weight cannot be used.
pub fn lightest_tree(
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
