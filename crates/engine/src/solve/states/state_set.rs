//! The states that a search has met, numbered in that order.

use std::hash::Hasher;
use std::hint::select_unpredictable;
use std::ops::Range;

use rustc_hash::FxHasher;

use super::layout::{Layout, Words};
use crate::buffer::{Buffer, buffered};
use crate::grid::Pos;
use crate::level::Player;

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

/// The states of one level that have been met, short of a win.
#[derive(Debug, Clone)]
pub struct StateSet {
    layout: Layout,
    /// Each state's words, by its number. Those of [`Node::WIN`] mean nothing.
    packed: Buffer<u64>,
    /// If a state has so few bits that they can be an index: each one's number, or that of the win.
    dense: Buffer<u16>,
    /// Or else a hash table with linear probing, at most half full, in which the win marks a free
    /// place. It is our own so that a batch can reuse its memory.
    table: Buffer<Node>,
    count: usize,
}

impl StateSet {
    /// Enough for a small puzzle never to grow it.
    const FIRST_TABLE: usize = 2_048;

    pub fn new(layout: Layout) -> Self {
        // No player stands on a door with every key, so even a full table has a number to spare.
        let (dense, table) = match layout.bits {
            ..=u16::BITS => (Buffer::filled(0, 1 << layout.bits), Buffer::default()),
            _ => (Buffer::default(), Buffer::filled(Node::WIN, Self::FIRST_TABLE)),
        };
        Self { packed: Buffer::filled(0, layout.words), layout, dense, table, count: 0 }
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
            let mut nodes = [[Node::WIN]];
            self.insert_words(&[[self.layout.word(player)]], &mut nodes);
            return nodes[0][0];
        }
        let mut words = Words::default();
        self.layout.pack(player, |slot, value| words[usize::from(slot.word)] |= slot.bits(value));
        self.insert_hashed(&words[..self.layout.words])
    }

    /// The same for states of one word, in order. No new state may be twice in one of the `groups`.
    #[inline(always)]
    pub fn insert_words<const N: usize>(&mut self, groups: &[[u64; N]], nodes: &mut [[Node; N]]) {
        if self.dense.is_empty() {
            for (&word, node) in groups.as_flattened().iter().zip(nodes.as_flattened_mut()) {
                *node = self.insert_hashed(&[word]);
            }
            return;
        }
        // Whether a state is new is a coin toss. So each is written, and only a new one is counted.
        self.packed.resize(self.count + 1 + N * groups.len(), 0);
        let (dense, packed, mut next) = (&mut self.dense[..], &mut self.packed[..], self.count + 1);
        for (words, nodes) in groups.iter().zip(nodes) {
            let known = words.map(|word| dense[word as usize]);
            for place in 0..N {
                let is_new = known[place] == 0;
                let number = select_unpredictable(is_new, next as u16, known[place]);
                (dense[words[place] as usize], packed[next]) = (number, words[place]);
                nodes[place] = Node(number.into());
                next += usize::from(is_new);
            }
        }
        self.count = next - 1;
        self.packed.truncate(next);
    }

    #[inline(always)]
    fn insert_hashed(&mut self, words: &[u64]) -> Node {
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

    /// The player's square alone.
    #[inline]
    pub fn pos(&self, node: Node) -> Pos {
        self.layout.square(self.layout.pos, self.words(node))
    }

    /// The states of some `nodes`, if each is one word.
    #[inline]
    pub fn packed(&self, nodes: Range<usize>) -> &[u64] {
        &self.packed[nodes]
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }
}

#[inline]
fn hash(words: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    words.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}
