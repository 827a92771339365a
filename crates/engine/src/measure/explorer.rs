//! A simulated player who does not know the level.
//!
//! It sees two squares in every direction, over walls too, and forgets nothing. It makes for the
//! nearest key that it knows a path to, or the door once that is open, and otherwise for the
//! nearest square beside an unseen one. It never steps on a hazard. Chance settles its ties.

use std::hint::select_unpredictable;

use crate::buffer::{BranchlessVec, Buffer};
use crate::grid::Pos;
use crate::level::{Barriers, Colours, Level, PlainLevel, Tile};
use crate::rng::Rng;

const SIGHT: usize = 2;
const ATTEMPTS: u64 = 20;

/// What it knows of a square. Of one that it knows a path to, it holds the number of the last
/// search that passed there, which is less than these.
const UNSEEN: u32 = u32::MAX;
const OBSTACLE: u32 = UNSEEN - 1;
/// Seen, with no known path to it.
const BEYOND: u32 = UNSEEN - 2;

/// The mean steps that it takes to win a solvable level, in tenths.
pub fn mean_tenths(level: PlainLevel, rng: &mut Rng) -> Option<u64> {
    let map = Map::new(level.get());
    let total: Option<u64> = (0..ATTEMPTS).map(|_| Explorer::new(&map).play(rng)).sum();
    Some((total? * 10 + ATTEMPTS / 2) / ATTEMPTS)
}

/// The level with a margin of wall as far as the explorer sees.
struct Map<'a> {
    level: &'a Level,
    stride: usize,
    tiles: Buffer<Tile>,
    /// What is known before the first look, which is the margin.
    known: Buffer<u32>,
}

impl<'a> Map<'a> {
    fn new(level: &'a Level) -> Self {
        let width = usize::from(level.size().width());
        let height = usize::from(level.size().height());
        let stride = width + SIGHT;
        let squares = (width + SIGHT) * (height + 2 * SIGHT + 3);
        let tiles = Buffer::filled(Tile::Wall, squares);
        let known = Buffer::filled(OBSTACLE, squares);
        let mut map = Self { level, stride, tiles, known };
        for (y, row) in (0..).zip(level.tiles().chunks_exact(width)) {
            let first = map.square(Pos::new(0, y));
            map.tiles[first..][..width].copy_from_slice(row);
            map.known[first..][..width].fill(UNSEEN);
        }
        map
    }

    fn square(&self, pos: Pos) -> usize {
        (usize::from(pos.y) + SIGHT + 1) * self.stride + usize::from(pos.x) + SIGHT
    }

    /// In the order of [`Direction::ALL`](crate::grid::Direction::ALL).
    #[inline]
    fn around(&self, square: usize) -> [usize; 4] {
        [square + self.stride, square - 1, square + 1, square - self.stride]
    }
}

struct Explorer<'a> {
    map: &'a Map<'a>,
    /// A key that is picked up leaves floor.
    tiles: Buffer<Tile>,
    known: Buffer<u32>,
    /// Whether each square has a side that it knows a path to.
    is_beside_known: Buffer<bool>,
    held: Colours,
    missing: usize,
    /// Keys, and the open door, that it knows a path to and has not yet taken.
    targets: usize,
    /// Gates and the door, found beside a known path while shut.
    barriers: Buffer<u32>,
    /// Squares that are seen and beside a known path, and yet to be joined to it.
    pending: BranchlessVec<u32>,
    searches: u32,
    /// A search's squares, each with the place in here of the one before it.
    queue: Buffer<[u32; 2]>,
    /// The squares to the goal, last first.
    path: Buffer<u32>,
}

impl<'a> Explorer<'a> {
    fn new(map: &'a Map) -> Self {
        let squares = map.tiles.len();
        Self {
            map,
            tiles: map.tiles.clone(),
            known: map.known.clone(),
            is_beside_known: Buffer::filled(false, squares),
            held: Colours::NONE,
            missing: map.level.keys().len(),
            targets: 0,
            barriers: Buffer::new(),
            pending: BranchlessVec::new(squares),
            searches: 0,
            queue: Buffer::filled([0; 2], squares),
            path: Buffer::new(),
        }
    }

    fn play(mut self, rng: &mut Rng) -> Option<u64> {
        let (map, mut steps) = (self.map, 0);
        let mut here = map.square(map.level.start());
        self.is_beside_known[here] = true;
        for row in 0..=2 * SIGHT {
            self.see_line(here + row * map.stride - SIGHT * map.stride, 1);
        }
        self.connect();
        loop {
            let targets = self.targets;
            self.plan(here, rng)?;
            while let Some(next) = self.path.pop() {
                let step = (next as usize).wrapping_sub(here);
                let tile = self.tiles[next as usize];
                (here, steps) = (next as usize, steps + 1);
                if tile == Tile::Door && self.missing == 0 {
                    return Some(steps);
                } else if tile.is_key() {
                    self.pick_up(here, tile);
                }
                // A step brings only the line ahead into sight.
                let along = select_unpredictable(step.wrapping_add(1) <= 2, map.stride, 1);
                self.see_line(here.wrapping_add(step.wrapping_mul(SIGHT)), along);
                self.connect();
                if self.targets != targets {
                    break;
                }
            }
        }
    }

    fn pick_up(&mut self, square: usize, key: Tile) {
        self.tiles[square] = Tile::Floor;
        self.held = self.held.with(Colours::of_key(key));
        (self.missing, self.targets) = (self.missing - 1, self.targets - 1);
        let door = self.map.square(self.map.level.door());
        self.targets += usize::from(self.is_target(door) && self.known[door] < BEYOND);
        while let Some(barrier) = self.barriers.pop() {
            self.pending.push_if(true, barrier);
        }
    }

    /// Looks at the squares that are within sight of `middle`, each `along` from the last.
    #[inline]
    fn see_line(&mut self, middle: usize, along: usize) {
        for square in (0..=2 * SIGHT).map(|place| middle + place * along - SIGHT * along) {
            let is_new = self.known[square] == UNSEEN;
            let is_obstacle = self.tiles[square].is_obstacle();
            let seen = select_unpredictable(is_obstacle, OBSTACLE, BEYOND);
            self.known[square] = self.known[square].min(seen);
            self.pending
                .push_if(is_new & !is_obstacle & self.is_beside_known[square], square as u32);
        }
    }

    /// Joins the pending squares to the known paths, and all that is seen beyond them.
    #[inline]
    fn connect(&mut self) {
        while let Some(square) = self.pending.pop() {
            let tile = self.tiles[square as usize];
            if tile != Tile::Floor {
                if self.is_shut(tile) {
                    self.barriers.push(square);
                    continue;
                }
                self.targets += usize::from(self.is_target(square as usize));
            }
            self.known[square as usize] = 0;
            for side in self.map.around(square as usize) {
                let was_beside_known = std::mem::replace(&mut self.is_beside_known[side], true);
                self.pending.push_if((self.known[side] == BEYOND) & !was_beside_known, side as u32);
            }
        }
    }

    fn is_shut(&self, tile: Tile) -> bool {
        Barriers::new(self.map.level.closed_door(), self.held, self.missing > 0).tiles().has(tile)
    }

    #[inline]
    fn is_target(&self, square: usize) -> bool {
        self.tiles[square].is_key() | (self.tiles[square] == Tile::Door) & (self.missing == 0)
    }

    /// Finds the `path` to the nearest goal.
    fn plan(&mut self, from: usize, rng: &mut Rng) -> Option<()> {
        let mut steps = self.map.around(from).map(|side| side.wrapping_sub(from));
        rng.shuffle(&mut steps);
        self.searches += 1;
        (self.known[from], self.queue[0]) = (self.searches, [from as u32, 0]);
        let (mut head, mut tail) = (0, 1);
        loop {
            let square = self.queue[..tail].get(head)?[0] as usize;
            let sides = steps.map(|step| square.wrapping_add(step));
            let known = sides.map(|side| self.known[side]);
            let is_goal = match self.targets {
                0 => known.into_iter().fold(0, u32::max) == UNSEEN,
                _ => self.is_target(square),
            };
            if is_goal {
                break;
            }
            for (side, known) in sides.into_iter().zip(known) {
                self.queue[tail] = [side as u32, head as u32];
                tail += usize::from(known < self.searches);
                self.known[side] = known.max(self.searches);
            }
            head += 1;
        }
        self.path.clear();
        while head > 0 {
            let [square, before] = self.queue[head];
            self.path.push(square);
            head = before as usize;
        }
        Some(())
    }
}
