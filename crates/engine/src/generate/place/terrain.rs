//! Costly ground, in patches.

use crate::buffer::{Buffer, Pile};
use crate::generate::board::Board;
use crate::generate::settings::Bounds;
use crate::level::Cost;
use crate::rng::Rng;

const PATCH_SQUARES: Bounds = Bounds { low: 8, high: 32 };

/// The level's costs: those drawn, and `count` more on bare floor, where the text can show them.
#[inline]
pub(in crate::generate) fn terrain(
    board: &Board,
    mut count: usize,
    cost: Bounds,
    rng: &mut Rng,
) -> Option<Buffer<Cost>> {
    let canvas = board.canvas;
    let mut costs = canvas.costs.clone();
    if count == 0 {
        return Some(costs);
    }
    if costs.is_empty() {
        costs = Buffer::filled(Cost::ONE, canvas.size.squares());
    }
    let mut is_bare = board.free_squares();
    let mut seeds = board.list_marked(is_bare.iter().copied());
    let mut frontier = Pile::new(1 + 4 * PATCH_SQUARES.high);
    while count > 0 {
        let patch_cost = Cost::new(cost.draw(rng) as u16)?;
        let left_after = count.saturating_sub(PATCH_SQUARES.draw(rng));
        frontier.clear();
        frontier.push_if(true, rng.take(&mut seeds)?);
        while count > left_after && !frontier.is_empty() {
            let square = frontier.swap_remove(rng.below(frontier.len())) as usize;
            if std::mem::take(&mut is_bare[square]) {
                costs[canvas.index(square)] = patch_cost;
                count -= 1;
                for side in canvas.sides(square) {
                    frontier.push_if(is_bare[side], side as u32);
                }
            }
        }
    }
    Some(costs)
}
