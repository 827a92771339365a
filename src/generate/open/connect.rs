//! Joining the pieces of a floor with short tunnels.

use std::collections::VecDeque;

use crate::generate::board::Board;
use crate::generate::sets::Sets;
use crate::generate::step_map::StepMap;
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

const NOBODY: u32 = u32::MAX;

/// Joins all pieces that no drawn wall keeps apart.
///
/// Every piece spreads through the rock at the same pace. Where two meet that are not yet joined,
/// both dig back the way that they came, so the shortest tunnels are the ones made.
pub(in crate::generate) fn connect(board: &mut Board, rng: &mut Rng) {
    let mut flood = StepMap::unflooded(board, TileSet::OBSTACLES);
    let pieces = flood.pieces();
    if pieces.len() < 2 {
        return;
    }
    let mut owners = vec![NOBODY; board.tiles.len()];
    for (number, piece) in (0..).zip(&pieces) {
        for &square in &flood.order()[piece.clone()] {
            owners[square as usize] = number;
        }
    }
    let mut frontier = flood.order().to_vec();
    drop(flood);
    frontier.retain(|&square| board.exits(square as usize) < 4);
    rng.shuffle(&mut frontier);

    let (canvas, mut queue) = (board.canvas, VecDeque::from(frontier));
    let (mut joined, mut apart) = (Sets::new(pieces.len()), pieces.len() - 1);
    let mut ways_back = vec![None::<u8>; board.tiles.len()];
    while apart > 0
        && let Some(square) = queue.pop_front()
    {
        let (square, owner) = (square as usize, owners[square as usize]);
        for (way, side) in (0..).zip(canvas.sides(square)) {
            if owners[side] == NOBODY && canvas.open[side] {
                (owners[side], ways_back[side]) = (owner, Some(way ^ 2));
                queue.push_back(side as u32);
            } else if owners[side] != NOBODY && joined.join(owner as usize, owners[side] as usize) {
                apart -= 1;
                for mut rock in [square, side] {
                    while let Some(way) = ways_back[rock].take() {
                        board.paint(rock, Tile::Floor);
                        rock = canvas.sides(rock)[usize::from(way)];
                    }
                }
            }
        }
    }
}
