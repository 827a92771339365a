//! From a list of coordinates to the moves that pass through them.

use std::cmp::{Ordering, Reverse};
use std::collections::VecDeque;

use engine::grid::Pos;
use engine::level::{Level, Move, Player, Route};

use super::error::{MOST_MOVES, Unreadable};
use super::token::Pair;
use crate::format::Origin;

/// A way of writing a square.
#[derive(Clone, Copy)]
struct Convention {
    is_row_first: bool,
    counts_from: i64,
    origin: Origin,
}

impl Convention {
    /// The x and y of `pair` as the level counts them. They may be off the grid.
    fn square(self, [a, b]: Pair, level: &Level) -> Pair {
        let [x, y] = if self.is_row_first { [b, a] } else { [a, b] }
            .map(|coordinate| coordinate.saturating_sub(self.counts_from));
        match self.origin {
            Origin::TopLeft => [x, y],
            Origin::BottomLeft => [x, i64::from(level.size().height() - 1).saturating_sub(y)],
        }
    }
}

/// The pairs are read as x,y or as row,column, whichever the player can follow further, and as x,y
/// if that is equal. They count from 1 only if that makes the first one the start.
pub fn route_through(pairs: &[Pair], origin: Origin, level: &Level) -> Result<Route, Unreadable> {
    let mut walks = Vec::new();
    for (counts_from, is_row_first) in [(0, false), (0, true), (1, false), (1, true)] {
        let convention = Convention { is_row_first, counts_from, origin };
        let first = pairs.first().map(|&pair| convention.square(pair, level));
        let names_start = first == Some(pair_of(level.start()));
        if names_start || counts_from == 0 {
            walks.push((names_start, Walk::through(pairs, convention, level)));
        }
    }
    let merit =
        |(names_start, walk): &(bool, Walk)| Reverse((walk.wins(), *names_start, walk.reached));
    let (_, best) = walks.into_iter().min_by_key(merit).ok_or(Unreadable::NoRoute)?;
    match best.halt {
        Some(Halt::Unreadable(error)) => Err(error),
        Some(Halt::BadMove) | None => Ok(best.moves.into()),
    }
}

struct Walk<'a> {
    level: &'a Level,
    player: Player,
    moves: Vec<Move>,
    /// How many of the listed squares it has come to.
    reached: usize,
    /// The last of those.
    at: Pos,
    /// The squares that the last move entered after that one. A list may name those of a slide or not.
    crossed: VecDeque<Pos>,
    halt: Option<Halt>,
}

/// Why a walk ended before its list did.
enum Halt {
    /// Its last move cannot be made or survived, as a replay will find too.
    BadMove,
    Unreadable(Unreadable),
}

impl<'a> Walk<'a> {
    fn through(pairs: &[Pair], convention: Convention, level: &'a Level) -> Self {
        let mut walk = Self {
            level,
            player: level.player(),
            moves: Vec::new(),
            reached: 0,
            at: level.start(),
            crossed: VecDeque::new(),
            halt: None,
        };
        let visit = |&pair: &Pair| walk.visit(convention.square(pair, level), pair);
        walk.halt = pairs.iter().try_for_each(visit).err();
        walk
    }

    fn wins(&self) -> bool {
        self.halt.is_none() && self.level.is_won(self.player)
    }

    /// Goes straight to `square`, which was `written` so. To name a square again is to wait on it.
    fn visit(&mut self, square: Pair, written: Pair) -> Result<(), Halt> {
        let [x, y] = pair_of(self.at);
        let action = match (square[0].cmp(&x), square[1].cmp(&y)) {
            (Ordering::Equal, Ordering::Equal) => Move::Wait,
            (Ordering::Equal, Ordering::Greater) => Move::Down,
            (Ordering::Less, Ordering::Equal) => Move::Left,
            (Ordering::Greater, Ordering::Equal) => Move::Right,
            (Ordering::Equal, Ordering::Less) => Move::Up,
            _ => return Err(Halt::Unreadable(Unreadable::Jump(written))),
        };
        let is_sliding = !self.crossed.is_empty();
        if action == Move::Wait {
            if self.reached > 0 && self.level.has_movers() && !is_sliding {
                self.make(action)?;
            }
        } else if is_sliding && self.moves.last() != Some(&action) {
            return Err(Halt::Unreadable(Unreadable::TurnsInSlide(self.at)));
        }
        while pair_of(self.at) != square {
            match self.crossed.pop_front() {
                Some(next) => self.at = next,
                None => self.make(action)?,
            }
        }
        self.reached += 1;
        Ok(())
    }

    fn make(&mut self, action: Move) -> Result<(), Halt> {
        if self.moves.len() == MOST_MOVES {
            return Err(Halt::Unreadable(Unreadable::TooLong));
        }
        self.moves.push(action);
        let replay = self.level.replay_from(self.player, &Route::from_iter([action]));
        (self.player, self.crossed) = (replay.player, replay.squares.into());
        replay.bad_move.map_or(Ok(()), |_| Err(Halt::BadMove))
    }
}

fn pair_of(pos: Pos) -> Pair {
    [pos.x.into(), pos.y.into()]
}
