//! A tree that grows over the lowest square of its frontier, where each has a random height.
//!
//! How many squares join the frontier at a time is a coin toss. So that nothing need branch on it,
//! heights are drawn ahead, and the generator is put back to the last one that was used.

use std::hint::select_unpredictable;

use crate::buffer::Buffer;
use crate::generate::canvas::Square;
use crate::rng::Rng;

const HEIGHTS: usize = 32;
/// So many heights are drawn at once.
const BATCH: usize = 32;
/// The most squares that are added at once.
const SIDES: usize = 4;
const NO_NODE: Node = Node::MAX;

/// The number of a square in the order that they joined.
pub(super) type Node = u32;

pub(super) struct Tree {
    /// For each node its square, its parent, the node under it in its stack, and its height.
    nodes: Buffer<[u32; 4]>,
    /// Of those, the ones that have a square, and the ones that have a height.
    count: usize,
    drawn: usize,
    /// The frontier is a stack for each height. One more takes what is not to be added after all.
    tops: [Node; 2 * HEIGHTS],
    /// One bit for each stack that holds a node.
    heights: u64,
    /// As it was before each of the last two batches, and as it is.
    rngs: [Rng; 3],
}

impl Tree {
    /// For a grid of so many `squares`.
    #[inline]
    pub fn new(rng: Rng, squares: usize) -> Self {
        Self {
            nodes: Buffer::filled([0; 4], squares.min(8 * BATCH)),
            count: 0,
            drawn: 0,
            tops: [NO_NODE; 2 * HEIGHTS],
            heights: 0,
            rngs: [rng.clone(), rng.clone(), rng],
        }
    }

    #[inline]
    pub fn square(&self, node: Node) -> Square {
        self.nodes[node as usize][0] as Square
    }

    #[inline]
    pub fn parent(&self, node: Node) -> Node {
        self.nodes[node as usize][1]
    }

    /// Adds the first `count` of `squares` to the frontier.
    #[inline(always)]
    pub fn add(&mut self, squares: [u32; SIDES], count: usize, parent: Node) {
        if self.drawn < self.count + SIDES {
            self.draw_batch();
        }
        let nodes = &mut self.nodes[self.count..][..SIDES];
        for (place, node) in nodes.iter_mut().enumerate() {
            // Only the root has four new sides.
            if place == SIDES - 1 && count < SIDES {
                break;
            }
            let stack = select_unpredictable(place < count, node[3] as usize % HEIGHTS, HEIGHTS);
            let under = std::mem::replace(&mut self.tops[stack], (self.count + place) as Node);
            (node[0], node[1], node[2]) = (squares[place], parent, under);
            self.heights |= 1 << stack;
        }
        self.count += count;
    }

    /// Of the lowest nodes of the frontier, the last to have joined.
    #[inline(always)]
    pub fn take_lowest(&mut self) -> Option<Node> {
        let height = self.heights.trailing_zeros() as usize;
        let top = self.tops[..HEIGHTS].get_mut(height)?;
        let node = *top;
        *top = self.nodes[node as usize][2];
        self.heights ^= u64::from(*top == NO_NODE) << height;
        Some(node)
    }

    #[inline]
    pub fn rng_after_its_draws(&self) -> Rng {
        let batches_back = (self.drawn - self.count).div_ceil(BATCH);
        let mut rng = self.rngs[2 - batches_back].clone();
        for _ in self.drawn - batches_back * BATCH..self.count {
            rng.bits();
        }
        rng
    }

    #[inline]
    fn draw_batch(&mut self) {
        let [_, last, mut rng] = self.rngs.clone();
        if self.nodes.len() < self.drawn + BATCH {
            self.nodes.resize(self.drawn + 4 * BATCH, [0; 4]);
        }
        for node in &mut self.nodes[self.drawn..][..BATCH] {
            node[3] = rng.below(HEIGHTS) as u32;
        }
        self.drawn += BATCH;
        self.rngs = [last, self.rngs[2].clone(), rng];
    }
}
