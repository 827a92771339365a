//! A level as the tests see it: its text, and graph searches that owe nothing to keymaze.

use std::collections::HashMap;
use std::fmt;

use pathfinding::prelude::{bfs_reach, dijkstra_all};

use super::Oracle;

pub const KEYS: &str = "Krgbyp";
pub const GATES: &str = "RGBYP";

pub struct Picture {
    text: String,
    pub oracle: Oracle,
}

impl Picture {
    pub fn new(level: &impl ToString) -> Self {
        let text = level.to_string();
        Self { oracle: Oracle::new(&text), text }
    }

    /// The squares that show one of `symbols`.
    pub fn find(&self, symbols: &str) -> Vec<usize> {
        (0..self.oracle.tiles.len()).filter(|&square| self.shows(square, symbols)).collect()
    }

    pub fn count(&self, symbols: &str) -> usize {
        self.find(symbols).len()
    }

    pub fn shows(&self, square: usize, symbols: &str) -> bool {
        symbols.as_bytes().contains(&self.oracle.tiles[square])
    }

    pub fn xy(&self, square: usize) -> (usize, usize) {
        (square % self.oracle.width, square / self.oracle.width)
    }

    pub fn manhattan(&self, a: usize, b: usize) -> usize {
        let ((ax, ay), (bx, by)) = (self.xy(a), self.xy(b));
        ax.abs_diff(bx) + ay.abs_diff(by)
    }

    /// How far in from the edge `square` is.
    pub fn depth(&self, square: usize) -> usize {
        let (x, y) = self.xy(square);
        x.min(y).min(self.oracle.width - 1 - x).min(self.oracle.height - 1 - y)
    }

    /// The neighbours that are not walls.
    pub fn exits(&self, square: usize) -> Vec<usize> {
        let (width, squares) = (self.oracle.width, self.oracle.tiles.len());
        let mut near = vec![square.wrapping_sub(1), square + 1];
        near.retain(|&other| other / width == square / width);
        near.extend([square.wrapping_sub(width), square + width]);
        near.retain(|&other| other < squares && !self.shows(other, "#"));
        near
    }

    fn floor(&self) -> impl Iterator<Item = usize> {
        (0..self.oracle.tiles.len()).filter(|&square| !self.shows(square, "#"))
    }

    /// Whether the squares that are not walls are all one piece.
    pub fn is_connected(&self) -> bool {
        bfs_reach(self.find("S")[0], |&square| self.exits(square)).count() == self.floor().count()
    }

    /// The independent loops of a connected floor.
    pub fn loops(&self) -> usize {
        let links = self.floor().map(|square| self.exits(square).len()).sum::<usize>() / 2;
        links + 1 - self.floor().count()
    }

    pub fn dead_ends(&self) -> usize {
        self.floor().filter(|&square| self.exits(square).len() == 1).count()
    }

    /// The steps from the start to each other square, where only walls are in the way.
    pub fn walks(&self) -> HashMap<usize, usize> {
        let onward = |&square: &usize| self.exits(square).into_iter().map(|next| (next, 1));
        dijkstra_all(&self.find("S")[0], onward)
            .into_iter()
            .map(|(at, path)| (at, path.1))
            .collect()
    }

    pub fn is_symmetric(&self, symmetry: &str) -> bool {
        let Oracle { width, height, .. } = self.oracle;
        self.find("#").into_iter().all(|wall| {
            let (x, y) = self.xy(wall);
            let (far_x, far_y) = (width - 1 - x, height - 1 - y);
            let images = match symmetry {
                "none" => vec![],
                "left-right" => vec![(far_x, y)],
                "top-bottom" => vec![(x, far_y)],
                "both" => vec![(far_x, y), (x, far_y)],
                "half-turn" => vec![(far_x, far_y)],
                _ => panic!("no symmetry is called {symmetry}"),
            };
            images.into_iter().all(|(x, y)| self.shows(y * width + x, "#"))
        })
    }

    /// Whether it is solvable, each hazard and gate lengthens its route, and a player can get to all
    /// of its floor.
    pub fn is_tight(&self) -> bool {
        let mut unreached = vec![true; self.oracle.tiles.len()];
        for (square, _) in self.oracle.states() {
            unreached[square as usize] = false;
        }
        let is_cut_off = |square: usize| unreached[square] && !self.shows(square, "#^E");
        self.is_solvable()
            && self.oracle.idle(b"^ERGBYP") == 0
            && !(0..unreached.len()).any(is_cut_off)
    }

    /// Whether four walls anywhere form a square.
    pub fn has_doubled_wall(&self) -> bool {
        let width = self.oracle.width;
        let is_block = |&at: &usize| {
            let is_wall = |offset: &usize| self.oracle.tiles.get(at + offset) == Some(&b'#');
            at % width + 1 < width && [1, width, width + 1].iter().all(is_wall)
        };
        self.find("#").iter().any(is_block)
    }

    pub fn is_solvable(&self) -> bool {
        self.oracle.steps().is_some()
    }

    /// Whether each gate alone, were it never to open, would keep the player from a key or the
    /// door: even with no hazards, the other gates open and the closed door passable.
    pub fn every_gate_matters(&self) -> bool {
        self.find(GATES).into_iter().all(|gate| {
            let onward =
                |&square: &usize| self.exits(square).into_iter().filter(move |&s| s != gate);
            let prizes = bfs_reach(self.find("S")[0], onward).filter(|&s| self.shows(s, "DKrgbyp"));
            prizes.count() <= self.count(KEYS)
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{}", self.text)
    }
}
