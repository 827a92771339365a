//! Costly ground, in patches.

use crate::generate::board::Board;
use crate::generate::settings::Bounds;
use crate::level::{Cost, Tile};
use crate::rng::Rng;

const PATCH_SQUARES: Bounds = Bounds { low: 8, high: 32 };

/// The level's costs: those drawn, and `count` more on bare floor, where the text can show them.
#[inline]
pub(in crate::generate) fn terrain(
    board: &Board,
    mut count: usize,
    cost: Bounds,
    rng: &mut Rng,
) -> Option<Vec<Cost>> {
    let canvas = board.canvas;
    let mut costs = canvas.costs.clone();
    if count == 0 {
        return Some(costs);
    }
    costs.resize(canvas.size.squares(), Cost::ONE);
    let mut bare: Vec<bool> =
        (0..board.tiles.len()).map(|at| board.has_laid(at, Tile::Floor)).collect();
    let (mut seeds, mut frontier) = (board.list(|square| bare[square]), Vec::new());
    while count > 0 {
        let patch_cost = Cost::new(cost.draw(rng) as u16)?;
        let left_after = count.saturating_sub(PATCH_SQUARES.draw(rng));
        frontier.clear();
        frontier.push(rng.take(&mut seeds)? as usize);
        while count > left_after
            && let Some(square) = rng.take(&mut frontier)
        {
            if std::mem::take(&mut bare[square]) {
                costs[canvas.index(square)] = patch_cost;
                count -= 1;
                frontier.extend(canvas.sides(square).into_iter().filter(|&side| bare[side]));
            }
        }
    }
    Some(costs)
}
