//! Caves: noise, smoothed by a cellular automaton in which each square sides with the majority.

use super::{connect, drunkard, rim};
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Canvas;
use crate::generate::settings::Symmetry;
use crate::level::Tile;
use crate::rng::Rng;

const GENERATIONS: usize = 2;

/// One connected cave with exactly `walls`.
pub(in crate::generate) fn caves<'a>(
    canvas: &'a Canvas,
    walls: usize,
    rng: &mut Rng,
) -> Option<Board<'a>> {
    // The automaton makes a majority greater, so the noise starts nearer to even than the goal.
    let goal = (walls as u64 * 256 / canvas.open_count as u64) as u8;
    let density = 72 + goal / 2;
    let mut rock = Buffer::filled(0, canvas.tiles.len().next_multiple_of(8));
    for eight in rock.as_chunks_mut().0 {
        *eight = rng.bits().to_le_bytes();
    }
    for roll in rock.iter_mut() {
        *roll = u8::from(*roll < density);
    }
    for _ in 0..GENERATIONS {
        smooth(&mut rock, canvas.stride);
    }

    let mut board = Board::cleared(canvas);
    for ((tile, &is_open), &rock) in board.tiles.iter_mut().zip(&canvas.open).zip(&rock) {
        *tile = if is_open & (rock == 1) { Tile::Wall } else { *tile };
    }
    if canvas.symmetry != Symmetry::None {
        for square in canvas.open_squares() {
            board.paint(square, [Tile::Floor, Tile::Wall][usize::from(rock[square])]);
        }
    }
    connect(&mut board, rng);
    // With very little floor, the tunnels alone can be too much. Then it is dug from the inside.
    if rim::settle(&mut board, walls, rng) { Some(board) } else { drunkard(canvas, walls, rng) }
}

/// One generation. The margin is noise like the rest, so caves run to the edge.
fn smooth(rock: &mut [u8], stride: usize) {
    let threes: Buffer<u8> = rock.windows(3).map(|three| three.iter().sum::<u8>()).collect();
    let nines = threes.iter().zip(&threes[stride..]).zip(&threes[2 * stride..]);
    for (square, ((above, level), below)) in rock[stride + 1..].iter_mut().zip(nines) {
        *square = u8::from(above + level + below >= 5);
    }
}
