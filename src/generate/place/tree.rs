//! A tree that grows over the lowest square of its frontier, where each has a random height.
//!
//! How many squares join the frontier at a time is a coin toss. So that nothing need branch on it,
//! heights are drawn ahead, and the generator is put back to the last one that was used.

use std::cell::Cell;
use std::hint::select_unpredictable;

use crate::buffer::Buffer;
use crate::generate::canvas::{Canvas, Square};
use crate::level::Tile;
use crate::rng::Rng;

const HEIGHTS: usize = 32;
/// So many heights are drawn at once.
const BATCH: usize = 48;
const SIDES: usize = 4;
const NO_NODE: Node = Node::MAX;

/// The number of a square in the order that they joined.
pub(super) type Node = u32;

pub(super) struct Tree<'a> {
    canvas: &'a Canvas,
    /// Whether each square can join, and has not.
    is_new: Buffer<bool>,
    /// For each node its square, its parent, the node under it in its stack, and its height. Those
    /// from `count` on have only a height so far.
    nodes: Buffer<[u32; 4]>,
    count: usize,
    frontier: Frontier,
    /// As it was before each of the last two batches, and as it is.
    rngs: [Rng; 3],
}

/// A stack for each height. One more takes what is not to be added after all.
struct Frontier {
    tops: [Node; HEIGHTS + 1],
    /// One bit for each stack that holds a node.
    heights: u64,
}

impl<'a> Tree<'a> {
    pub fn new(canvas: &'a Canvas, mut is_new: Buffer<bool>, root: Square, rng: Rng) -> Self {
        is_new[root] = false;
        let frontier = Frontier { tops: [NO_NODE; HEIGHTS + 1], heights: 0 };
        let rngs = [rng.clone(), rng.clone(), rng];
        let mut tree = Self { canvas, is_new, nodes: Buffer::new(), count: 0, frontier, rngs };
        tree.add(root as u32, 0);
        tree
    }

    #[inline]
    pub fn square(&self, node: Node) -> Square {
        self.nodes[node as usize][0] as Square
    }

    #[inline]
    pub fn parent(&self, node: Node) -> Node {
        self.nodes[node as usize][1]
    }

    /// Has the square of `node` join the frontier again, at a new height.
    pub fn put_back(&mut self, node: Node) {
        self.add(self.square(node) as u32, self.parent(node));
    }

    /// Grows from a node that was taken, if one is given. Then takes the lowest of the frontier,
    /// and goes on so for as long as it lies on floor among `tiles`. Returns the last one taken.
    pub fn grow(&mut self, mut from: Option<Node>, tiles: &[Tile]) -> Option<Node> {
        loop {
            if let Some(node) = from {
                self.draw_ahead();
                from = self.grow_while_drawn(node, tiles);
            } else {
                from = self.frontier.take_lowest(&self.nodes);
            }
            if tiles.get(self.square(from?)) != Some(&Tile::Floor) {
                return from;
            }
        }
    }

    pub fn rng_after_its_draws(&self) -> Rng {
        let batches_back = (self.nodes.len() - self.count).div_ceil(BATCH);
        let mut rng = self.rngs[2 - batches_back].clone();
        for _ in self.nodes.len() - batches_back * BATCH..self.count {
            rng.bits();
        }
        rng
    }

    /// Like [`grow`](Self::grow), for as long as heights are drawn.
    #[inline(never)]
    fn grow_while_drawn(&mut self, mut node: Node, tiles: &[Tile]) -> Option<Node> {
        let Self { canvas, frontier, .. } = self;
        let (nodes, stride, mut count) = (&mut self.nodes[..], canvas.stride, self.count);
        let is_new = Cell::from_mut(&mut self.is_new[..]).as_slice_of_cells();
        let view = |first: usize| &is_new[first..][..is_new.len() - 2 * stride];
        let views = [view(0), view(stride + 1), view(2 * stride), view(stride - 1)];
        let mut square = nodes[node as usize][0];
        let last = loop {
            let Some(slots) = nodes.get_mut(count..count + SIDES) else { break Some(node) };
            let take = |side: usize| u8::from(views[side][square as usize - stride].take());
            let (sides, new) = canvas.some_sides(square, [take(0), take(1), take(2), take(3)]);
            for (place, slot) in slots.iter_mut().enumerate() {
                // Three are seldom new.
                if place >= 2 && place >= new {
                    break;
                }
                frontier.push_if(place < new, (count + place) as Node, slot);
                (slot[0], slot[1]) = (sides[place], node);
            }
            count += new;
            let Some(lowest) = frontier.take_lowest(nodes) else { break None };
            (node, square) = (lowest, nodes[lowest as usize][0]);
            if tiles.get(square as usize) != Some(&Tile::Floor) {
                break Some(node);
            }
        };
        self.count = count;
        last
    }

    fn add(&mut self, square: u32, parent: Node) {
        self.draw_ahead();
        let slot = &mut self.nodes[self.count];
        (slot[0], slot[1]) = (square, parent);
        self.frontier.push_if(true, self.count as Node, slot);
        self.count += 1;
    }

    fn draw_ahead(&mut self) {
        if self.nodes.len() < self.count + SIDES {
            let mut rng = self.rngs[2].clone();
            self.nodes.extend((0..BATCH).map(|_| [0, 0, 0, rng.below(HEIGHTS) as u32]));
            self.rngs = [self.rngs[1].clone(), self.rngs[2].clone(), rng];
        }
    }
}

impl Frontier {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, node: Node, [.., under, height]: &mut [u32; 4]) {
        let stack = select_unpredictable(wanted, *height as usize % HEIGHTS, HEIGHTS);
        *under = std::mem::replace(&mut self.tops[stack], node);
        self.heights |= 1 << stack;
    }

    /// Of the lowest nodes, the last to have joined.
    #[inline(always)]
    fn take_lowest(&mut self, nodes: &[[u32; 4]]) -> Option<Node> {
        let height = self.heights.trailing_zeros() as usize;
        let top = self.tops[..HEIGHTS].get_mut(height)?;
        let node = std::mem::replace(top, nodes[*top as usize][2]);
        self.heights ^= u64::from(*top == NO_NODE) << height;
        Some(node)
    }
}
