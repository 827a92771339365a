//! A simulated player who knows the route but sometimes slips.
//!
//! One move in twenty goes in one of the three other directions. Into a hazard, that is death; into
//! anything else that blocks, nothing happens; otherwise the player has to step back, and may slip
//! again in doing so.

use crate::buffer::{Buffer, buffered};
use crate::grid::Direction;
use crate::level::{Level, PlainLevel, Player, Stop};
use crate::rng::Rng;

const SLIP_ONE_IN: usize = 20;
const ATTEMPTS: u64 = 500;

buffered!(Player);

/// The share of attempts at the winning `moves` that end on a hazard, in thousandths.
pub fn deaths_per_thousand(level: PlainLevel, moves: &[Direction], rng: &mut Rng) -> u64 {
    let level = level.get();
    let mut player = level.player();
    let follow = |&direction| {
        let next = level.step(player, direction).unwrap_or(player);
        std::mem::replace(&mut player, next)
    };
    let on_route = moves.iter().map(follow).collect();
    let mut walker = Walker { level, moves, on_route, undo_moves: Buffer::new() };
    (0..ATTEMPTS).filter(|_| walker.dies(rng)).count() as u64 * 1_000 / ATTEMPTS
}

struct Walker<'a> {
    level: &'a Level,
    moves: &'a [Direction],
    /// The player before each move, if no slip has picked up a key early.
    on_route: Buffer<Player>,
    /// The moves that undo the slips so far, last first.
    undo_moves: Buffer<Direction>,
}

impl Walker<'_> {
    fn dies(&mut self, rng: &mut Rng) -> bool {
        let (mut player, mut done) = (self.level.player(), 0);
        self.undo_moves.clear();
        while done < self.moves.len() {
            let mut slips = true;
            if self.undo_moves.is_empty() && player == self.on_route[done] {
                // Up to the next slip there is nothing to work out.
                let next_slip = (done..self.moves.len()).find(|_| rng.chance(1, SLIP_ONE_IN));
                let Some(next_slip) = next_slip else { return false };
                (player, done) = (self.on_route[next_slip], next_slip);
            } else {
                slips = rng.chance(1, SLIP_ONE_IN);
            }
            let mut direction = self.undo_moves.last().copied().unwrap_or(self.moves[done]);
            if slips {
                direction = Direction::ALL[(direction as usize + rng.between(1, 3)) % 4];
            } else if self.undo_moves.pop().is_none() {
                done += 1;
            }
            match self.level.step(player, direction) {
                Ok(next) => {
                    player = next;
                    if slips {
                        self.undo_moves.push(direction.opposite());
                    }
                }
                Err(Stop::Hazard(_)) => return true,
                Err(Stop::AlreadyWon) => break,
                Err(_) => {}
            }
        }
        false
    }
}
