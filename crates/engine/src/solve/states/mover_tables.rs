//! The movers' half of a turn, on states that are packed into one word.

use super::layout::{Layout, Numbering, Slot};
use crate::buffer::{Buffer, buffered};
use crate::grid::Pos;
use crate::level::mechanics::chasers::{self, PREFERENCE};
use crate::level::mechanics::{Phase, movers};
use crate::level::{Level, Mechanic, Move};

/// The state after each move.
pub type Next = [u64; Move::ALL.len()];

buffered!(Next);

/// Marks a state that the player does not live to see.
pub const CAUGHT: u64 = 1 << 63;

fn caught(is_caught: bool) -> u64 {
    u64::from(is_caught) * CAUGHT
}

/// Marks the slides from `state` that run into a `mover`.
#[inline(always)]
fn stop_slides(numbering: Numbering, state: u64, next: &mut Next, mover: u32) {
    let from = state as u32 & numbering.mask();
    let is_in_line = [!0 << numbering.stride().ilog2(), numbering.stride() - 1];
    // Few movers share a row or a column with the player.
    let Some(line) = is_in_line.into_iter().find(|line| (mover ^ from) & line == 0) else { return };
    for next in next {
        let to = *next as u32 & numbering.mask();
        *next |=
            caught(((to ^ from) & line == 0) & (from.min(to) <= mover) & (mover <= from.max(to)));
    }
}

/// A level's only chaser. Sets of directions have a bit for each of [`PREFERENCE`].
#[derive(Debug, Clone)]
pub struct ChaserTable {
    numbering: Numbering,
    slot: Slot,
    speed: u8,
    has_slides: bool,
    /// By square, the directions in which it can step.
    open: Buffer<u8>,
    /// Those that lead nearer, by where the player is from it: a grid of twice the width and height,
    /// with the chaser at its `centre`.
    nearer: Buffer<u8>,
    centre: u32,
    /// By set of directions, what a step in the first adds to the number of its square.
    steps: [i32; 1 << PREFERENCE.len()],
}

impl ChaserTable {
    pub fn of(level: &Level, layout: &Layout) -> Self {
        let numbering = layout.numbering;
        let (stride, rows) = (numbering.stride(), 1 + numbering.mask() / numbering.stride());
        let offsets = PREFERENCE
            .map(|way| way.offset())
            .map(|(x, y)| i32::from(y) * stride as i32 + i32::from(x));

        // A step off the grid leads no nearer, so it makes no difference what lies there.
        let can_enter = numbering.table(level, |_, tile| u8::from(movers::can_enter(tile)));
        let mut open = Buffer::filled(0, can_enter.len());
        for (bit, offset) in offsets.into_iter().enumerate() {
            let [from, to] = [-offset, offset].map(|skipped| skipped.max(0) as usize);
            for (open, can_enter) in open[from..].iter_mut().zip(&can_enter[to..]) {
                *open |= can_enter << bit;
            }
        }

        let middle = Pos::new(stride as u16, rows as u16);
        let mut nearer = Buffer::filled(0, 4 * can_enter.len());
        for (y, row) in (0..).zip(nearer.chunks_exact_mut(2 * stride as usize)) {
            for (x, set) in (0..row.len() as u16).zip(row) {
                let bit = |&way| u8::from(chasers::leads_nearer(middle, way, Pos::new(x, y)));
                *set = PREFERENCE.iter().rfold(0, |set, way| set << 1 | bit(way));
            }
        }
        Self {
            numbering,
            slot: layout.chasers[0],
            speed: level.as_draft().chaser_speed as u8,
            has_slides: level.mechanics().has(Mechanic::Ice),
            open,
            nearer,
            centre: (2 * rows + 1) * stride,
            steps: std::array::from_fn(|set| {
                *offsets.get(set.trailing_zeros() as usize).unwrap_or(&0)
            }),
        }
    }

    /// Lets the chaser answer each move from each of `states`.
    pub fn advance(&self, states: &[u64], turns: &mut [Next]) {
        match self.speed {
            1 => self.advance_by::<1>(states, turns),
            _ => self.advance_by::<2>(states, turns),
        }
    }

    #[inline(never)]
    fn advance_by<const SPEED: usize>(&self, states: &[u64], turns: &mut [Next]) {
        let Self { numbering, slot, centre, .. } = *self;
        let (open, nearer) = (&self.open[..], &self.nearer[..]);
        // A square's number on the grid of twice the width.
        let widened = |square: u32| square + (square & !(numbering.stride() - 1));
        for (&state, next) in states.iter().zip(turns) {
            let first = slot.of_word(state) as u32;
            if self.has_slides {
                stop_slides(numbering, state, next, first);
            }
            for next in next {
                let player = *next as u32 & numbering.mask();
                let last = (0..SPEED).fold(first, |square, _| {
                    let bearing = centre + widened(player) - widened(square);
                    let ways = nearer[bearing as usize] & open[square as usize];
                    square.wrapping_add_signed(self.steps[usize::from(ways) % self.steps.len()])
                });
                *next = *next ^ slot.bits((first ^ last).into()) | caught(last == player);
            }
        }
    }
}

/// Where the patrols are in the phase that was last asked for. A search stays in one for long.
#[derive(Debug, Clone)]
pub struct PatrolTable {
    numbering: Numbering,
    slot: Slot,
    has_slides: bool,
    phase: Option<Phase>,
    next_phase: Phase,
    /// Each one's square in that phase and in the next, and by square, whether it is one of those.
    squares: Buffer<[u32; 2]>,
    is_deadly: Buffer<bool>,
}

impl PatrolTable {
    pub fn of(level: &Level, layout: &Layout) -> Self {
        Self {
            numbering: layout.numbering,
            slot: layout.phase,
            has_slides: level.mechanics().has(Mechanic::Ice),
            phase: None,
            next_phase: 0,
            squares: Buffer::new(),
            is_deadly: Buffer::filled(false, 1 << layout.numbering.bits),
        }
    }

    /// Lets the patrols walk on after each move from each of `states`.
    #[inline(never)]
    pub fn advance(&mut self, level: &Level, states: &[u64], turns: &mut [Next]) {
        for (&state, next) in states.iter().zip(turns) {
            let phase = self.slot.of_word(state) as Phase;
            if self.phase != Some(phase) {
                self.go_to(phase, level);
            }
            if self.has_slides {
                self.squares
                    .iter()
                    .for_each(|&[now, _]| stop_slides(self.numbering, state, next, now));
            }
            let change = self.slot.bits((phase ^ self.next_phase).into());
            let is_deadly =
                |next: u64| self.is_deadly[(next as u32 & self.numbering.mask()) as usize];
            *next = next.map(|next| next ^ change | caught(is_deadly(next)));
        }
    }

    fn go_to(&mut self, phase: Phase, level: &Level) {
        let Some(pieces) = level.pieces() else { return };
        (self.phase, self.next_phase) = (Some(phase), pieces.patrols.after(phase));
        for square in self.squares.drain(..).flatten() {
            self.is_deadly[square as usize] = false;
        }
        let squares = |phase| pieces.patrols.all(phase).map(|(pos, _)| self.numbering.number(pos));
        self.squares.extend(squares(phase).zip(squares(self.next_phase)).map(<[u32; 2]>::from));
        for &square in self.squares.as_flattened() {
            self.is_deadly[square as usize] = true;
        }
    }
}
