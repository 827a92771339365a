//! How a state is packed into as few words as its level allows.

use crate::buffer::{Buffer, Item};
use crate::grid::Pos;
use crate::level::{Chasers, Level, Player, Tile};

/// Room for the largest state of the largest grid.
pub type Words = [u64; 8];

/// The bits that hold one part of a state.
#[derive(Debug, Clone, Copy, Default)]
pub struct Slot {
    pub word: u8,
    shift: u8,
    mask: u64,
}

impl Slot {
    #[inline]
    pub fn bits(self, value: u64) -> u64 {
        (value & self.mask) << self.shift
    }

    #[inline]
    fn get(self, words: &[u64]) -> u64 {
        self.of_word(words[usize::from(self.word)])
    }

    /// Its value in the word that holds it.
    #[inline]
    pub fn of_word(self, word: u64) -> u64 {
        word >> self.shift & self.mask
    }
}

/// Hands out slots, none of which spans two words.
#[derive(Default)]
struct SlotCursor {
    word: u8,
    used: u32,
}

impl SlotCursor {
    fn take(&mut self, bits: u32) -> Slot {
        if bits == 0 {
            return Slot::default();
        }
        if self.used + bits > u64::BITS {
            *self = Self { word: self.word + 1, used: 0 };
        }
        let slot =
            Slot { word: self.word, shift: self.used as u8, mask: u64::MAX >> (u64::BITS - bits) };
        self.used += bits;
        slot
    }
}

/// Numbers the squares in reading order, with gaps that let a shift take the place of a division.
#[derive(Debug, Clone, Copy)]
pub struct Numbering {
    x_bits: u32,
    pub bits: u32,
}

impl Numbering {
    /// What a step down adds to a number.
    #[inline(always)]
    pub fn stride(self) -> u32 {
        1 << self.x_bits
    }

    /// The bits of a packed state that hold the player's square.
    #[inline(always)]
    pub fn mask(self) -> u32 {
        (1 << self.bits) - 1
    }

    /// What `convert` makes of each square's number and tile, in the place of that number.
    #[inline(always)]
    pub fn table<T: Item + Default>(
        self,
        level: &Level,
        convert: impl Fn(u32, Tile) -> T,
    ) -> Buffer<T> {
        let mut values = Buffer::filled(T::default(), 1 << self.bits);
        let rows = level.tiles().chunks_exact(level.size().width().into());
        for (tiles, first) in rows.zip((0..).step_by(self.stride() as usize)) {
            for ((value, &tile), number) in
                values[first as usize..].iter_mut().zip(tiles).zip(first..)
            {
                *value = convert(number, tile);
            }
        }
        values
    }

    #[inline(always)]
    pub fn number(self, pos: Pos) -> u32 {
        u32::from(pos.y) << self.x_bits | u32::from(pos.x)
    }

    #[inline(always)]
    pub fn pos(self, number: u32) -> Pos {
        Pos::new((number & ((1 << self.x_bits) - 1)) as u16, (number >> self.x_bits) as u16)
    }
}

/// Where each part of a state goes.
#[derive(Debug, Clone)]
pub struct Layout {
    pub words: usize,
    /// The bits in use, counted from the lowest of the first word.
    pub bits: u32,
    pub numbering: Numbering,
    /// It has the lowest bits, and `held` the next.
    pub pos: Slot,
    pub held: Slot,
    taken: Slot,
    opened: Slot,
    pub phase: Slot,
    pub chasers: [Slot; Chasers::MOST],
    pub chaser_count: usize,
}

impl Layout {
    pub fn of(level: &Level) -> Self {
        let bits_below = |bound: u32| u32::BITS - (bound - 1).leading_zeros();
        let pieces = level.pieces();
        let x_bits = bits_below(level.size().width().into());
        let pos_bits = x_bits + bits_below(level.size().height().into());
        let chaser_count = pieces.map_or(0, |pieces| pieces.chasers.count);
        let mut cursor = SlotCursor::default();
        Self {
            pos: cursor.take(pos_bits),
            held: cursor.take(level.keys().len() as u32),
            taken: cursor.take(pieces.map_or(0, |pieces| pieces.locks.small_keys.len() as u32)),
            opened: cursor.take(pieces.map_or(0, |pieces| pieces.locks.locks.len() as u32)),
            phase: cursor.take(pieces.map_or(0, |pieces| bits_below(pieces.patrols.cycle))),
            chasers: std::array::from_fn(|n| {
                cursor.take(if n < chaser_count { pos_bits } else { 0 })
            }),
            words: usize::from(cursor.word) + 1,
            bits: u32::from(cursor.word) * u64::BITS + cursor.used,
            numbering: Numbering { x_bits, bits: pos_bits },
            chaser_count,
        }
    }

    /// A state that has one word.
    #[inline(always)]
    pub fn word(&self, player: &Player) -> u64 {
        let mut word = 0;
        self.pack(player, |slot, value| word |= slot.bits(value));
        word
    }

    /// Hands each part of `player` to `put`, with its slot.
    #[inline(always)]
    pub fn pack(&self, player: &Player, mut put: impl FnMut(Slot, u64)) {
        let number = |pos: Pos| u64::from(self.numbering.number(pos));
        put(self.pos, number(player.pos));
        put(self.held, player.held.into());
        put(self.taken, player.pocket.taken);
        put(self.opened, player.pocket.opened);
        put(self.phase, player.phase.into());
        for (&slot, &pos) in self.chasers[..self.chaser_count].iter().zip(&player.chasers) {
            put(slot, number(pos));
        }
    }

    #[inline(always)]
    pub fn unpack(&self, words: &[u64]) -> Player {
        let mut player = Player { pos: self.square(self.pos, words), ..Player::default() };
        player.held = self.held.get(words) as u16;
        player.pocket.taken = self.taken.get(words);
        player.pocket.opened = self.opened.get(words);
        player.phase = self.phase.get(words) as u32;
        for (&slot, pos) in self.chasers[..self.chaser_count].iter().zip(&mut player.chasers) {
            *pos = self.square(slot, words);
        }
        player
    }

    #[inline]
    pub fn square(&self, slot: Slot, words: &[u64]) -> Pos {
        self.numbering.pos(slot.get(words) as u32)
    }
}
