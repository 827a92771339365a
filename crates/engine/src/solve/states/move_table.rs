//! A fast path for a turn, which never unpacks the state.
//!
//! Where a move ends, and the keys on its way, seldom depend on more than its first square. So they
//! are worked out once for each square and direction, and only the movers are left for each state.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::layout::{Layout, Numbering};
use super::mover_tables::{CAUGHT, ChaserTable, Next, PatrolTable};
use crate::buffer::{Buffer, buffered};
use crate::grid::Direction;
use crate::level::mechanics::{arrows, ice};
use crate::level::{Level, Mechanic, Move, Player, Tile, TileSet};

/// The low bits of a state after a move: its last square and the keys that it takes.
type Entry = i32;

/// The move cannot be made, or ends on a hazard. As the sign, this widens to [`CAUGHT`].
const FAILS: Entry = Entry::MIN;
/// With that: it meets a piece whose effect depends on what the player carries.
const DEPENDS: Entry = 1 << 30;

/// What is left of an entry for the square, beside the keys and the flags.
const MOST_SQUARE_BITS: u32 = DEPENDS.ilog2() - Level::MAX_KEYS as u32;

type Row = [Entry; Move::ALL.len()];

buffered!(Entry, Row);

/// What the rules say of one tile and one direction.
#[derive(Clone, Copy)]
struct Passage {
    can_enter: bool,
    can_leave: bool,
    starts_slide: bool,
    carries_slide: bool,
}

static PASSAGES: LazyLock<[[Passage; Tile::ALL.len()]; Direction::ALL.len()]> =
    LazyLock::new(|| {
        Direction::ALL.map(|direction| {
            Tile::ALL.map(|tile| Passage {
                can_enter: tile != Tile::Wall && arrows::can_enter(tile, direction),
                can_leave: arrows::can_leave(tile, direction),
                starts_slide: ice::slides_from(tile, false),
                carries_slide: ice::slides_from(tile, true),
            })
        })
    });

/// Every move from every square of one level.
#[derive(Debug, Clone)]
pub struct MoveTable {
    numbering: Numbering,
    /// By the number of the square.
    rows: Buffer<Row>,
    chaser: Option<ChaserTable>,
    patrols: Option<PatrolTable>,
}

impl MoveTable {
    /// For `moves` in this order, with waiting last. `None` if the level is too large, or has several
    /// chasers.
    pub fn of(level: &Level, layout: &Layout, moves: [Move; Move::ALL.len()]) -> Option<Self> {
        let numbering = layout.numbering;
        let fits = numbering.bits <= MOST_SQUARE_BITS && layout.bits <= CAUGHT.ilog2();
        let has = |mechanic| level.mechanics().has(mechanic);
        (fits && layout.chaser_count < 2).then(|| Self {
            numbering,
            rows: rows(level, layout, moves),
            chaser: has(Mechanic::Chasers).then(|| ChaserTable::of(level, layout)),
            patrols: has(Mechanic::Patrols).then(|| PatrolTable::of(level, layout)),
        })
    }

    /// For each of `states`, the state after each move; or the same again, if the player cannot make
    /// the move or does not survive it. Where that depends on what the player carries, `play` is given
    /// the places of the state and of the move, and answers.
    ///
    /// Each stage is a loop of its own over all the states, so that no state waits for the one before.
    #[inline(always)]
    pub fn turns(
        &mut self,
        level: &Level,
        states: &[u64],
        turns: &mut [Next],
        mut play: impl FnMut(usize, usize) -> u64,
    ) {
        let (rows, mask) = (&self.rows[..], self.numbering.mask());
        let row = |state: u64| &rows[(state as u32 & mask) as usize];
        for (&state, next) in states.iter().zip(turns.iter_mut()) {
            *next = row(state).map(|entry| state & !u64::from(mask) | i64::from(entry) as u64);
        }
        if let Some(chaser) = &self.chaser {
            chaser.advance(states, turns);
        }
        if let Some(patrols) = &mut self.patrols {
            patrols.advance(level, states, turns);
        }
        for (at, (&state, next)) in states.iter().zip(turns).enumerate() {
            *next = next.map(|next| select_unpredictable(next & CAUGHT == 0, next, state));
            if row(state).iter().fold(0, |all, entry| all | entry) & DEPENDS != 0 {
                for place in (0..next.len()).filter(|&place| row(state)[place] & DEPENDS != 0) {
                    next[place] = play(at, place);
                }
            }
        }
    }
}

fn rows(level: &Level, layout: &Layout, moves: [Move; Move::ALL.len()]) -> Buffer<Row> {
    let (numbering, size) = (layout.numbering, level.size());
    let depends = TileSet::INVENTORY.without(TileSet::KEYS);
    let mut arrivals = numbering.table(level, |number, tile| match tile {
        _ if depends.has(tile) => FAILS | DEPENDS,
        _ => select_unpredictable(tile.is_obstacle(), FAILS, number as Entry),
    });
    for pos in level.find(TileSet::KEYS) {
        let taken = level.entering(Player::default(), pos).map_or(0, Player::held);
        arrivals[numbering.number(pos) as usize] |= layout.held.bits(taken.into()) as Entry;
    }
    let waiting = |square| if level.has_movers() { square } else { FAILS };
    let squares = 0..arrivals.len() as Entry;
    let mut rows =
        Buffer::from_iter(squares.map(|square| [FAILS, FAILS, FAILS, FAILS, waiting(square)]));
    let tiles = numbering.table(level, |_, tile| tile);
    let keys = layout.held.bits(u64::MAX) as Entry;
    let mut lines = Lines { tiles: &tiles, arrivals: &arrivals, keys, rows: &mut rows };
    let (width, height) = (usize::from(size.width()), usize::from(size.height()));
    let stride = numbering.stride() as usize;
    let row = |y| y * stride..y * stride + width;
    let column = |x| (0..height).map(move |y| y * stride + x);
    for (place, way) in moves.into_iter().filter_map(Move::direction).enumerate() {
        match way {
            Direction::Left => (0..height).for_each(|y| lines.fill(way, place, row(y))),
            Direction::Right => (0..height).for_each(|y| lines.fill(way, place, row(y).rev())),
            Direction::Up => (0..width).for_each(|x| lines.fill(way, place, column(x))),
            Direction::Down => (0..width).for_each(|x| lines.fill(way, place, column(x).rev())),
        }
    }
    rows
}

/// The squares of a level, by their numbers.
struct Lines<'a> {
    tiles: &'a [Tile],
    /// The entry of a move that enters just that square.
    arrivals: &'a [Entry],
    /// The bits of an entry that hold keys.
    keys: Entry,
    rows: &'a mut [Row],
}

impl Lines<'_> {
    /// Fills in one `place` of the rows along a `line`, which begins with the square that a move in
    /// `direction` makes for.
    #[inline(always)]
    fn fill(&mut self, direction: Direction, place: usize, line: impl Iterator<Item = usize>) {
        let passages = &PASSAGES[direction as usize];
        // Whether the square ahead can be entered, and what comes of that, sliding and not.
        let (mut is_open, mut sliding, mut walking) = (false, FAILS, FAILS);
        for square in line {
            let (passage, here) = (passages[self.tiles[square] as usize], self.arrivals[square]);
            let onward = select_unpredictable(passage.starts_slide, sliding, walking);
            self.rows[square][place] =
                select_unpredictable(is_open & passage.can_leave, onward, FAILS);
            let goes_on = is_open & (here & FAILS == 0);
            let slid = select_unpredictable(goes_on, sliding | here & self.keys, here);
            sliding = select_unpredictable(passage.carries_slide, slid, here);
            walking = select_unpredictable(passage.starts_slide, slid, here);
            is_open = passage.can_enter;
        }
    }
}
