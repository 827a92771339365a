//! A simulated player who does not know the level.
//!
//! It sees two squares in every direction, over walls too, and forgets nothing. It makes for the
//! nearest key that it knows a way to, or the door once that is open, and otherwise for the nearest
//! square beside an unseen one. It never steps on a hazard. Chance settles its ties.

use crate::grid::{Padded, Pos};
use crate::level::{Barriers, Colours, Level, Tile};
use crate::rng::Rng;

const SIGHT: u16 = 2;
const ATTEMPTS: u64 = 20;

/// The mean steps that it takes to win a solvable level, in tenths.
pub fn mean_tenths(level: &Level, rng: &mut Rng) -> Option<u64> {
    let total: Option<u64> = (0..ATTEMPTS).map(|_| Explorer::new(level).play(rng)).sum();
    Some((total? * 10 + ATTEMPTS / 2) / ATTEMPTS)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
enum Knowledge {
    /// Seen, with no known way to it. The padding is so from the start.
    #[default]
    Seen,
    Unseen,
    Reachable,
}

struct Explorer<'a> {
    level: &'a Level,
    grid: Padded,
    /// `None` on the padding. A key that is picked up leaves floor.
    tiles: Vec<Option<Tile>>,
    known: Vec<Knowledge>,
    held: Colours,
    missing: usize,
    /// Keys, and the open door, that are reachable and not yet taken.
    targets: usize,
    /// Gates and the door, found beside a reachable square while shut.
    barriers: Vec<usize>,
    /// Where a search came to each square from; 0 between searches.
    came_from: Vec<u32>,
}

impl<'a> Explorer<'a> {
    fn new(level: &'a Level) -> Self {
        let grid = Padded(level.size());
        Self {
            level,
            grid,
            tiles: grid.lay(level.tiles(), Some),
            known: grid.lay(level.tiles(), |_| Knowledge::Unseen),
            held: Colours::NONE,
            missing: level.keys().len(),
            targets: 0,
            barriers: Vec::new(),
            came_from: vec![0; grid.squares()],
        }
    }

    fn play(mut self, rng: &mut Rng) -> Option<u64> {
        let (mut here, mut steps) = (self.grid.index(self.level.start()), 0);
        self.known[here] = Knowledge::Reachable;
        self.look(here);
        loop {
            let targets = self.targets;
            for next in self.plan(here, rng)?.into_iter().rev() {
                (here, steps) = (next, steps + 1);
                match self.tiles[here]? {
                    Tile::Door if self.missing == 0 => return Some(steps),
                    key if key.is_key() => self.pick_up(here, key),
                    _ => {}
                }
                self.look(here);
                if self.targets != targets {
                    break;
                }
            }
        }
    }

    fn pick_up(&mut self, square: usize, key: Tile) {
        self.tiles[square] = Some(Tile::Floor);
        self.held = self.held.with(Colours::of_key(key));
        (self.missing, self.targets) = (self.missing - 1, self.targets - 1);
        let door = self.grid.index(self.level.door());
        self.targets +=
            usize::from(self.is_target(door) && self.known[door] == Knowledge::Reachable);
        for barrier in std::mem::take(&mut self.barriers) {
            self.connect(barrier);
        }
    }

    fn look(&mut self, from: usize) {
        let (Pos { x, y }, size) = (self.grid.pos(from), self.level.size());
        let near = |at: u16, side: u16| at.saturating_sub(SIGHT)..side.min(at + SIGHT + 1);
        for y in near(y, size.height()) {
            for x in near(x, size.width()) {
                let square = self.grid.index(Pos::new(x, y));
                if self.known[square] == Knowledge::Unseen {
                    self.known[square] = Knowledge::Seen;
                    let around = self.grid.around(square);
                    if around.iter().any(|&next| self.known[next] == Knowledge::Reachable) {
                        self.connect(square);
                    }
                }
            }
        }
    }

    /// Marks as reachable `first`, which is beside a reachable square, and all seen beyond it.
    fn connect(&mut self, first: usize) {
        let mut pending = vec![first];
        while let Some(square) = pending.pop() {
            let tile = self.tiles[square].filter(|_| self.known[square] == Knowledge::Seen);
            match tile.filter(|tile| !tile.is_obstacle()) {
                None => {}
                Some(tile) if tile != Tile::Floor && self.is_shut(tile) => {
                    self.barriers.push(square)
                }
                Some(_) => {
                    self.known[square] = Knowledge::Reachable;
                    self.targets += usize::from(self.is_target(square));
                    pending.extend(self.grid.around(square));
                }
            }
        }
    }

    fn is_shut(&self, tile: Tile) -> bool {
        Barriers::new(self.level.closed_door(), self.held, self.missing > 0).tiles().has(tile)
    }

    fn is_target(&self, square: usize) -> bool {
        self.tiles[square]
            .is_some_and(|tile| tile.is_key() || tile == Tile::Door && self.missing == 0)
    }

    /// The squares to the nearest goal, last first.
    fn plan(&mut self, from: usize, rng: &mut Rng) -> Option<Vec<usize>> {
        let mut ways = [0, 1, 2, 3];
        rng.shuffle(&mut ways);
        let (mut queue, mut head) = (vec![from], 0);
        self.came_from[from] = from as u32;
        let goal = loop {
            let square = *queue.get(head)?;
            let around = self.grid.around(square);
            let is_goal = match self.targets {
                0 => around.iter().any(|&next| self.known[next] == Knowledge::Unseen),
                _ => self.is_target(square),
            };
            if is_goal {
                break square;
            }
            for next in ways.map(|way| around[way]) {
                if self.known[next] == Knowledge::Reachable && self.came_from[next] == 0 {
                    self.came_from[next] = square as u32;
                    queue.push(next);
                }
            }
            head += 1;
        };
        let back = |&square: &usize| Some(self.came_from[square] as usize);
        let path = std::iter::successors(Some(goal), back).take_while(|&s| s != from).collect();
        for square in queue {
            self.came_from[square] = 0;
        }
        Some(path)
    }
}
