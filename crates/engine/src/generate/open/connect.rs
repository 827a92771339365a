//! Joining the pieces of a floor with short tunnels.

use std::hint::select_unpredictable;

use crate::buffer::{Buffer, Pile};
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::sets::Sets;
use crate::generate::step_map::Queue;
use crate::level::{Tile, TileSet};
use crate::rng::Rng;

/// What is known of a square is one word. Below the number of the piece that has spread to it are
/// a bit for rock, and for that the side from which the piece came.
const PIECE_SHIFT: u32 = 3;
const ROCK: u32 = 4;
/// In place of that: rock that nobody has reached yet, and rock that must stay.
const UNREACHED: u32 = u32::MAX;
const DRAWN: u32 = UNREACHED - 1;

/// Joins all pieces that no drawn wall keeps apart.
///
/// Every piece spreads through the rock at the same pace. Where two meet that are not yet joined,
/// both dig back the way that they came, so the shortest tunnels are the ones made.
pub(in crate::generate) fn connect(board: &mut Board, rng: &mut Rng) {
    let (canvas, pieces) = (board.canvas, Queue::pieces(board, TileSet::OBSTACLES));
    if pieces.count() < 2 {
        return;
    }
    let (mut joined, mut apart) = (Sets::new(pieces.count()), pieces.count() - 1);
    let mut known: Buffer<u32> =
        canvas.open.iter().map(|&is_open| if is_open { UNREACHED } else { DRAWN }).collect();
    let (known, exits) = (&mut known[..], board.all_exits());
    let mut queue = Pile::new(board.tiles.len());
    for (number, piece) in (0..).zip(pieces.iter()) {
        for &square in piece {
            known[square as usize] = number << PIECE_SHIFT;
            queue.push_if(exits[square as usize] < 4, square);
        }
    }
    drop(pieces);
    rng.shuffle(&mut queue);

    let mut next = 0;
    while apart > 0
        && let Some(&square) = queue.get(next)
    {
        next += 1;
        let (square, piece) = (square as usize, known[square as usize] >> PIECE_SHIFT);
        let (sides, mut is_alone) = (canvas.sides(square), true);
        let others = sides.map(|side| known[side]);
        for (way, side) in sides.into_iter().enumerate() {
            let claim = piece << PIECE_SHIFT | ROCK | way as u32 ^ 2;
            known[side] = select_unpredictable(others[way] == UNREACHED, claim, others[way]);
            queue.push_if(others[way] == UNREACHED, side as u32);
            is_alone &= (others[way] >= DRAWN) | (others[way] >> PIECE_SHIFT == piece);
        }
        if is_alone {
            continue;
        }
        for (other, side) in others.into_iter().zip(sides) {
            let other_piece = select_unpredictable(other < DRAWN, other >> PIECE_SHIFT, piece);
            if !joined.are_siblings(piece as usize, other_piece as usize)
                && joined.join(piece as usize, other_piece as usize)
            {
                apart -= 1;
                dig_back(board, known, square);
                dig_back(board, known, side);
            }
        }
    }
}

fn dig_back(board: &mut Board, known: &mut [u32], mut square: Square) {
    while known[square] & ROCK != 0 {
        board.paint(square, Tile::Floor);
        known[square] ^= ROCK;
        square = board.canvas.sides(square)[known[square] as usize % 4];
    }
}
