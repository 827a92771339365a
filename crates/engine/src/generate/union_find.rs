//! Disjoint sets, for knowing what is connected already.

use crate::buffer::Buffer;

pub(super) struct UnionFind {
    parents: Buffer<u32>,
}

impl UnionFind {
    /// The numbers below `count`, each alone.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Merges the sets of `a` and `b`, and says whether they were two.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }

    pub fn are_joined(&mut self, a: usize, b: usize) -> bool {
        self.root(a) == self.root(b)
    }

    /// A quick test that most members of one set pass, and no others.
    #[inline]
    pub fn are_siblings(&self, a: usize, b: usize) -> bool {
        self.parents[a] == self.parents[b]
    }

    #[inline]
    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }
}
