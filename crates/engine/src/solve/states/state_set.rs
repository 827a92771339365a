//! States packed into as few words as their level allows, and numbered as they are met.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::buffer::{Buffer, buffered};
use crate::grid::Pos;
use crate::level::{Chasers, Level, Player};

/// The number of a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u32);

buffered!(Node);

impl Node {
    /// Stands for every state in which the level is won.
    pub const WIN: Self = Self(0);

    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Room for the largest state of the largest grid.
type Words = [u64; 8];

/// The bits that hold one part of a state.
#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    word: u8,
    shift: u8,
    mask: u64,
}

impl Slot {
    #[inline]
    fn bits(self, value: u64) -> u64 {
        (value & self.mask) << self.shift
    }

    #[inline]
    fn get(self, words: &[u64]) -> u64 {
        words[usize::from(self.word)] >> self.shift & self.mask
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

/// Where each part of a state goes.
#[derive(Debug, Clone)]
struct Layout {
    words: usize,
    x_bits: u32,
    pos: Slot,
    held: Slot,
    taken: Slot,
    opened: Slot,
    phase: Slot,
    chasers: [Slot; Chasers::MOST],
    chaser_count: usize,
}

impl Layout {
    fn of(level: &Level) -> Self {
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
            x_bits,
            chaser_count,
        }
    }

    /// Hands each part of `player` to `put`, with its slot.
    #[inline(always)]
    fn pack(&self, player: &Player, mut put: impl FnMut(Slot, u64)) {
        let number = |pos: Pos| u64::from(pos.y) << self.x_bits | u64::from(pos.x);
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
    fn unpack(&self, words: &[u64]) -> Player {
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
    fn square(&self, slot: Slot, words: &[u64]) -> Pos {
        let number = slot.get(words);
        Pos::new((number & ((1 << self.x_bits) - 1)) as u16, (number >> self.x_bits) as u16)
    }
}

/// The states of one level that have been met, short of a win.
#[derive(Debug, Clone)]
pub struct StateSet {
    layout: Layout,
    /// Each state's words, by its number. Those of [`Node::WIN`] mean nothing.
    packed: Buffer<u64>,
    /// A hash table with linear probing, at most half full, in which the win marks a free place. It
    /// is our own so that a batch can reuse its memory.
    table: Buffer<Node>,
    count: usize,
}

impl StateSet {
    /// Enough for a small puzzle never to grow it.
    const FIRST_TABLE: usize = 2_048;

    pub fn new(level: &Level) -> Self {
        let layout = Layout::of(level);
        let packed = Buffer::filled(0, layout.words);
        Self { layout, packed, table: Buffer::filled(Node::WIN, Self::FIRST_TABLE), count: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// The number of `player`, which is the next one if the state is new.
    #[inline(always)]
    pub fn insert(&mut self, player: &Player) -> Node {
        if self.layout.words == 1 {
            // Nearly every level's states are so small, and a lone word stays in a register.
            let mut word = 0;
            self.layout.pack(player, |slot, value| word |= slot.bits(value));
            return self.insert_words(&[word]);
        }
        let mut words = Words::default();
        self.layout.pack(player, |slot, value| words[usize::from(slot.word)] |= slot.bits(value));
        self.insert_words(&words[..self.layout.words])
    }

    #[inline(always)]
    fn insert_words(&mut self, words: &[u64]) -> Node {
        let place = self.place_of(words);
        if self.table[place] != Node::WIN {
            return self.table[place];
        }
        self.count += 1;
        self.table[place] = Node::at(self.count);
        self.packed.extend(words.iter().copied());
        if 2 * self.count > self.table.len() {
            self.grow();
        }
        Node::at(self.count)
    }

    /// Where the state with these `words` is in the table, or belongs.
    #[inline(always)]
    fn place_of(&self, words: &[u64]) -> usize {
        let last = self.table.len() - 1;
        let mut place = hash(words) as usize & last;
        let is_other = |node: Node| {
            let stored = &self.packed[node.index() * words.len()..][..words.len()];
            stored.iter().zip(words).any(|(stored, word)| stored != word)
        };
        while self.table[place] != Node::WIN && is_other(self.table[place]) {
            place = (place + 1) & last;
        }
        place
    }

    #[cold]
    fn grow(&mut self) {
        self.table = Buffer::filled(Node::WIN, 4 * self.table.len());
        for node in (1..=self.count).map(Node::at) {
            let place = self.place_of(self.words(node));
            self.table[place] = node;
        }
    }

    #[inline]
    fn words(&self, node: Node) -> &[u64] {
        &self.packed[node.index() * self.layout.words..][..self.layout.words]
    }

    #[inline]
    pub fn get(&self, node: Node) -> Player {
        self.layout.unpack(self.words(node))
    }
}

#[inline]
fn hash(words: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    words.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}
