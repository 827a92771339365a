//! A tree of paths from the start to every key and the door, under the rules of the game.
//!
//! Shortest paths would leave straight lanes through a field of traps. Instead each square gets a
//! random height and the tree always grows over the lowest square of its frontier.
//! Its paths wander as those do that chance leaves open.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::placer::{FENCE, Placer};
use crate::buffer::{Buffer, buffered};
use crate::generate::canvas::{Canvas, Square};
use crate::level::{Barriers, Colours, Tile, TileSet};
use crate::rng::Rng;

pub(super) struct SafePaths {
    held: Buffer<bool>,
    /// Whether it reaches every key and the door.
    pub is_whole: bool,
}

impl SafePaths {
    #[inline]
    pub fn holds(&self, square: Square) -> bool {
        self.held[square]
    }
}

impl Placer<'_, '_> {
    /// The paths to the pieces placed so far, and the first `enclosure` squares that the tree
    /// covers.
    pub(super) fn safe_paths(&mut self, mut enclosure: usize) -> SafePaths {
        let tiles = &self.board.tiles[..];
        let canvas = self.board.canvas;
        let blocked = self.blocked;
        let mut held = Buffer::filled(false, tiles.len());
        let mut colours = Colours::NONE;
        let mut shut_gates = Buffer::new();
        let mut missing = self.keys.len() + usize::from(self.door.is_some());
        let mut tree =
            Tree::new(canvas, TileSet::OBSTACLES.passes(tiles), self.start, self.rng.clone());
        held[self.start] = true;
        let mut growing = None;
        while (missing > 0 || enclosure > 0)
            && let Some(node) = tree.grow(
                growing.take(),
                if enclosure > 0 { Skip::Nothing } else { Skip::Floor(tiles) },
            )
        {
            let tile = tiles[tree.square(node)];
            if tile.is_gate()
                && Barriers::new(self.plan.closed_door, colours, true).tiles().has(tile)
            {
                shut_gates.push(node);
                continue;
            }
            let is_sought = tile.is_key() || tile == Tile::Door;
            if is_sought || enclosure > 0 {
                let mut back = node;
                while !std::mem::replace(&mut held[tree.square(back)], true) {
                    back = tree.parent(back);
                }
                (missing, enclosure) =
                    (missing - usize::from(is_sought), enclosure.saturating_sub(1));
                colours = colours.with(Colours::of_key(tile));
                for gate in shut_gates.drain(..) {
                    tree.put_back(gate);
                }
            }
            growing = Some(node).filter(|_| !blocked.has(tile));
        }
        if let Some(last) = growing {
            tree.grow(Some(last), Skip::Nothing);
        }
        *self.rng = tree.rng_after_its_draws();
        SafePaths { held, is_whole: missing == 0 }
    }

    /// Keeps the pieces of a crowded attempt near the start, by filling the floor beyond.
    pub(super) fn add_fence(&mut self) {
        if !(self.plan.solvable && self.crowding.is_active()) {
            return;
        }
        let quota = self.quota;
        let floor = self.board.placed(Tile::Floor);
        let walls = self.walls_held_back().unwrap_or(0);
        let spare = (floor + 1).saturating_sub(quota.traps + quota.enemies + walls);
        // A square of the enclosure keeps walls off its images too.
        let sure = if walls > 0 { spare / self.plan.canvas.symmetry.copies() } else { spare };
        let enclosure = self
            .safe_paths(self.crowding.shrink(floor).max(sure).max(quota.keys + quota.gates + 2));
        for &square in
            &self.board.list(|square| self.board.is_free(square) && !enclosure.holds(square))
        {
            self.board.tiles[square as usize] = FENCE;
        }
    }

    pub(super) fn remove_fence(&mut self) {
        if self.crowding.is_active() {
            for &square in &self.board.list(|square| self.board.tiles[square] == FENCE) {
                self.board.tiles[square as usize] = Tile::Floor;
            }
        }
    }
}

const HEIGHTS: usize = 32;
/// So many heights are drawn at once.
const BATCH: usize = 48;
const SIDES: usize = 4;

/// The number of a square in the order that they joined.
type Node = u32;

/// A tree that grows over the lowest square of its frontier, where each has a random height.
///
/// How many squares join the frontier at a time is a coin toss. So that nothing need branch on it,
/// heights are drawn ahead, and the generator is put back to the last one that was used.
struct Tree<'a> {
    canvas: &'a Canvas,
    /// Whether each square can join, and has not.
    is_new: Buffer<bool>,
    /// Those from `count` on have only a height so far.
    nodes: Buffer<Slot>,
    count: usize,
    frontier: Frontier,
    /// As it was before each of the last two batches, and as it is.
    rngs: [Rng; 3],
}

/// The squares that a tree grows over without returning them.
#[derive(Clone, Copy)]
enum Skip<'a> {
    Nothing,
    /// The floor among these tiles.
    Floor(&'a [Tile]),
}

impl Skip<'_> {
    #[inline(always)]
    fn includes(self, square: Square) -> bool {
        match self {
            Self::Nothing => false,
            Self::Floor(tiles) => tiles[square] == Tile::Floor,
        }
    }
}

/// A stack for each height. One more takes what is not to be added after all.
struct Frontier {
    tops: [Entry; HEIGHTS + 1],
    /// One bit for each stack that holds a node.
    heights: u64,
}

/// A node with its square, which so takes no further step to look up.
type Entry = [u32; 2];
const NO_ENTRY: Entry = [Node::MAX; 2];

#[derive(Clone, Copy)]
struct Slot {
    square: u32,
    parent: Node,
    height: u32,
    /// What is under it in its stack.
    under: Entry,
}

buffered!(Slot);

impl<'a> Tree<'a> {
    fn new(canvas: &'a Canvas, mut is_new: Buffer<bool>, root: Square, rng: Rng) -> Self {
        is_new[root] = false;
        let frontier = Frontier { tops: [NO_ENTRY; HEIGHTS + 1], heights: 0 };
        let rngs = [rng.clone(), rng.clone(), rng];
        let mut tree = Self { canvas, is_new, nodes: Buffer::new(), count: 0, frontier, rngs };
        tree.add(root as u32, 0);
        tree
    }

    #[inline]
    fn square(&self, node: Node) -> Square {
        self.nodes[node as usize].square as Square
    }

    #[inline]
    fn parent(&self, node: Node) -> Node {
        self.nodes[node as usize].parent
    }

    /// Has the square of `node` join the frontier again, at a new height.
    fn put_back(&mut self, node: Node) {
        self.add(self.square(node) as u32, self.parent(node));
    }

    /// Grows from a node that was taken, if one is given. Then takes the lowest of the frontier,
    /// and goes on so for as long as that is one to `skip`. Returns the last one taken.
    fn grow(&mut self, mut from: Option<Node>, skip: Skip) -> Option<Node> {
        loop {
            if let Some(node) = from {
                self.draw_ahead();
                from = self.grow_while_drawn(node, skip);
            } else {
                let Frontier { tops, heights } = &mut self.frontier;
                from = take_lowest(tops, heights, &self.nodes).map(|[node, _]| node);
            }
            if !skip.includes(self.square(from?)) {
                return from;
            }
        }
    }

    fn rng_after_its_draws(&self) -> Rng {
        let batches_back = (self.nodes.len() - self.count).div_ceil(BATCH);
        let mut rng = self.rngs[2 - batches_back].clone();
        for _ in self.nodes.len() - batches_back * BATCH..self.count {
            rng.bits();
        }
        rng
    }

    /// Like [`grow`](Self::grow), for as long as heights are drawn.
    #[inline(never)]
    fn grow_while_drawn(&mut self, mut node: Node, skip: Skip) -> Option<Node> {
        let canvas = self.canvas;
        let tops = &mut self.frontier.tops;
        let mut heights = self.frontier.heights;
        let (nodes, stride, mut count) = (&mut self.nodes[..], canvas.stride, self.count);
        let is_new = Cell::from_mut(&mut self.is_new[..]).as_slice_of_cells();
        let view = |first: usize| &is_new[first..][..is_new.len() - 2 * stride];
        let views = [view(0), view(stride + 1), view(2 * stride), view(stride - 1)];
        let mut square = nodes[node as usize].square;
        let last = loop {
            let Some(slots) = nodes.get_mut(count..count + SIDES) else { break Some(node) };
            let take = |side: usize| usize::from(views[side][square as usize - stride].take());
            let (sides, new) = canvas.some_sides(square, [take(0), take(1), take(2), take(3)]);
            for (place, slot) in slots.iter_mut().enumerate() {
                // Three are seldom new.
                if place >= 2 && place >= new {
                    break;
                }
                (slot.square, slot.parent) = (sides[place], node);
                heights |= push_if(tops, place < new, (count + place) as Node, slot);
            }
            count += new;
            let Some(lowest) = take_lowest(tops, &mut heights, nodes) else { break None };
            [node, square] = lowest;
            if !skip.includes(square as Square) {
                break Some(node);
            }
        };
        (self.count, self.frontier.heights) = (count, heights);
        last
    }

    fn add(&mut self, square: u32, parent: Node) {
        self.draw_ahead();
        let slot = &mut self.nodes[self.count];
        (slot.square, slot.parent) = (square, parent);
        self.frontier.heights |= push_if(&mut self.frontier.tops, true, self.count as Node, slot);
        self.count += 1;
    }

    fn draw_ahead(&mut self) {
        if self.nodes.len() < self.count + SIDES {
            let mut rng = self.rngs[2].clone();
            let slot = |height| Slot { square: 0, parent: 0, height, under: NO_ENTRY };
            self.nodes.extend((0..BATCH).map(|_| slot(rng.below(HEIGHTS) as u32)));
            self.rngs = [self.rngs[1].clone(), self.rngs[2].clone(), rng];
        }
    }
}

/// Returns the bit of the stack that it went on.
#[inline(always)]
fn push_if(tops: &mut [Entry; HEIGHTS + 1], wanted: bool, node: Node, slot: &mut Slot) -> u64 {
    let stack = select_unpredictable(wanted, slot.height as usize % HEIGHTS, HEIGHTS);
    slot.under = std::mem::replace(&mut tops[stack], [node, slot.square]);
    1 << stack
}

/// Of the lowest nodes, the last to have joined.
#[inline(always)]
fn take_lowest(tops: &mut [Entry], heights: &mut u64, nodes: &[Slot]) -> Option<Entry> {
    let height = heights.trailing_zeros() as usize;
    let top = tops[..HEIGHTS].get_mut(height)?;
    let entry = std::mem::replace(top, nodes[top[0] as usize].under);
    *heights ^= u64::from(top[0] == NO_ENTRY[0]) << height;
    Some(entry)
}
