//! Joining the pieces of a floor with short tunnels.

use std::hint::select_unpredictable;

use crate::buffer::{Buffer, Pile};
use crate::generate::board::Board;
use crate::generate::sets::Sets;
use crate::generate::step_map::StepMap;
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

/// In place of the number of a piece: rock that nobody has reached yet, and rock that must stay.
const NOBODY: u32 = u32::MAX;
const DRAWN: u32 = NOBODY - 1;

/// Joins all pieces that no drawn wall keeps apart.
///
/// Every piece spreads through the rock at the same pace. Where two meet that are not yet joined,
/// both dig back the way that they came, so the shortest tunnels are the ones made.
pub(in crate::generate) fn connect(board: &mut Board, rng: &mut Rng) {
    let (canvas, pieces) = (board.canvas, StepMap::pieces(board, TileSet::OBSTACLES));
    if pieces.count() < 2 {
        return;
    }
    let (mut joined, mut apart) = (Sets::new(pieces.count()), pieces.count() - 1);
    let mut owners: Buffer<u32> =
        canvas.open.iter().map(|&is_open| if is_open { NOBODY } else { DRAWN }).collect();
    let mut queue = Pile::new(board.tiles.len());
    for (number, piece) in (0..).zip(pieces.iter()) {
        for &square in piece {
            owners[square as usize] = number;
            queue.push_if(board.exits(square as usize) < 4, square);
        }
    }
    drop(pieces);
    rng.shuffle(&mut queue);

    let (mut ways_back, mut next) = (Buffer::filled(None::<u8>, board.tiles.len()), 0);
    while apart > 0
        && let Some(&square) = queue.get(next)
    {
        next += 1;
        let (square, owner) = (square as usize, owners[square as usize]);
        for (way, side) in (0..).zip(canvas.sides(square)) {
            let (other, is_new) = (owners[side], owners[side] == NOBODY);
            owners[side] = select_unpredictable(is_new, owner, other);
            ways_back[side] = select_unpredictable(is_new, Some(way ^ 2), ways_back[side]);
            queue.push_if(is_new, side as u32);
            if (other != owner) & (other < DRAWN) && joined.join(owner as usize, other as usize) {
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
