//! Mutations that keep a level within its recipe: moving pieces, and changing walls as its layout
//! allows.

use super::placement;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::flood::{Queue, StepMap};
use crate::generate::maze;
use crate::generate::maze::{Lattice, Passage};
use crate::generate::open::{self, bars, floor};
use crate::generate::plan::{Layout, Plan};
use crate::generate::settings::{Algorithm, Bounds, PlaceEnds, PlaceEnemies, PlaceKeys, Symmetry};
use crate::grid::find_codes;
use crate::level::{Cost, Level, Tile, TileSet};
use crate::rng::Rng;

/// Random squares tried in search of one of some kind.
const RANDOM_TRIES: usize = 24;

/// Chambers have about one dead end for so many squares.
const SQUARES_TO_A_DEAD_END: usize = 60;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Change {
    /// Any of those that suit a recipe that is not tight.
    Any,
    /// Moves the start, the door or a key.
    Landmark,
    /// Moves a gate.
    Gate,
    /// Adds or removes a key.
    KeyCount,
    Walls,
}

impl Plan {
    /// `level` with one `change`, unless that did not apply or goes against the recipe's placement.
    pub(crate) fn change(&self, level: &Level, change: Change, rng: &mut Rng) -> Option<Level> {
        let layout = self.layout_of(level)?;
        let board = Board::of(level, &self.canvas);
        let mut edit = Edit { plan: self, layout, level, board, rng };
        match change {
            Change::Any => match edit.rng.below(16) {
                0 => edit.add_or_remove_piece(),
                1..6 => edit.move_piece(),
                roll => edit.change_walls(roll < 8),
            },
            Change::Landmark => edit.move_landmark(),
            Change::Gate => edit.move_gate(),
            Change::KeyCount => edit.add_or_remove_key(),
            Change::Walls if layout.algorithm == Algorithm::Rooms => None,
            Change::Walls => edit.change_walls(false),
        }?;
        let changed = edit.board.into_level_like(level)?;
        if changed.tiles() == level.tiles() || !placement::is_kept(self, level, &changed) {
            return None;
        }
        Some(changed)
    }
}

/// One change in the making. Each kind gives `None` if it does not apply, and may then leave the
/// board in any state.
pub(super) struct Edit<'a> {
    pub plan: &'a Plan,
    pub layout: &'a Layout,
    pub level: &'a Level,
    pub board: Board<'a>,
    pub rng: &'a mut Rng,
}

impl Edit<'_> {
    pub fn change_walls(&mut self, may_change_braid: bool) -> Option<()> {
        let braid = self.plan.braid;
        match self.layout.algorithm {
            // Rooms would not be rooms for long.
            Algorithm::Rooms => self.move_piece(),
            Algorithm::Scatter => self.change_scatter(),
            Algorithm::Caves | Algorithm::Drunkard => self.shift_rim(),
            Algorithm::Chambers => self.move_doorway(),
            Algorithm::Bars => self.redraw_bar(),
            Algorithm::Halls => self.change_doorways(),
            _ if may_change_braid && braid.low < braid.high => self.add_or_remove_loop(),
            _ => self.swap_passages(),
        }
    }

    /// Whether `square` is free and of plain cost. Costly ground stays where it is, and in sight.
    pub fn is_bare(&self, square: Square) -> bool {
        let costs = self.level.costs();
        self.board.is_free(square)
            && (costs.is_empty() || costs[self.board.canvas.index(square)] == Cost::ONE)
    }

    /// Whether `square` and its images are all bare.
    fn is_bare_with_images(&self, square: Square) -> bool {
        self.board.canvas.images(square).iter().all(|&image| self.is_bare(image))
    }

    /// A random open square that is `wanted`, if one turns up soon.
    #[inline]
    pub fn random_square(&mut self, wanted: impl Fn(&Self, Square) -> bool) -> Option<Square> {
        for _ in 0..RANDOM_TRIES {
            let square = self.rng.below(self.board.tiles.len());
            if self.board.canvas.open[square] && wanted(self, square) {
                return Some(square);
            }
        }
        None
    }

    /// A bare square of the eight around `square`.
    pub fn bare_beside(&mut self, square: Square) -> Option<Square> {
        let ring = self.board.canvas.ring(square);
        let first = self.rng.below(8);
        (first..first + 8).map(|side| ring[side % 8]).find(|&side| self.is_bare(side))
    }
}

/// Moving, adding and removing pieces. What the template draws stays.
impl Edit<'_> {
    fn move_piece(&mut self) -> Option<()> {
        let has_hazards = self.plan.traps.high + self.plan.enemies.high > 0;
        if has_hazards && self.rng.chance(2, 5) {
            let hazard = self.any_of(TileSet::HAZARDS)?;
            self.move_from(hazard)
        } else {
            self.move_landmark()
        }
    }

    pub fn move_landmark(&mut self) -> Option<()> {
        let (level, canvas) = (self.level, self.board.canvas);
        let ends = [level.start(), level.door()];
        let chosen = self.rng.below(level.keys().len() + 2);
        let from = canvas.square_at(*ends.iter().chain(level.keys()).nth(chosen)?);
        if canvas.open[from] { self.move_from(from) } else { None }
    }

    pub fn move_from(&mut self, from: Square) -> Option<()> {
        let tile = self.board.tiles[from];
        let to = if self.rng.chance(1, 3) { self.bare_beside(from) } else { self.place_for(tile) }?;
        self.board.tiles.swap(from, to);
        Some(())
    }

    /// Moves a gate to another gap between walls, or lets its key change places with another.
    pub fn move_gate(&mut self) -> Option<()> {
        let (from, to) = if self.rng.chance(1, 3) {
            (self.any_of(TileSet::KEYS)?, self.any_of(TileSet::KEYS)?)
        } else {
            let gap = self.random_square(|edit, at| edit.is_bare(at) && edit.board.is_gap(at))?;
            (self.any_of(TileSet::GATES)?, gap)
        };
        self.board.tiles.swap(from, to);
        Some(())
    }

    fn add_or_remove_key(&mut self) -> Option<()> {
        self.add_or_remove(Tile::Key, self.plan.keys)
    }

    pub fn add_or_remove_piece(&mut self) -> Option<()> {
        let plan = self.plan;
        let kinds = [(Tile::Key, plan.keys), (Tile::Trap, plan.traps), (Tile::Enemy, plan.enemies)];
        let mut ranged = kinds.into_iter().filter(|(_, amount)| amount.low < amount.high);
        let (tile, amount) = ranged.nth(self.rng.below(ranged.clone().count()))?;
        self.add_or_remove(tile, amount)
    }

    fn add_or_remove(&mut self, tile: Tile, amount: Bounds) -> Option<()> {
        let plan = self.plan;
        let count = match tile {
            Tile::Key => self.level.keys().len().saturating_sub(plan.canvas.drawn.keys.len()),
            _ => self.board.placed(tile),
        };
        let adds = self.rng.chance(1, 2);
        let (square, tile) = if adds && count < amount.high {
            (self.place_for(tile)?, tile)
        } else if !adds && count > amount.low {
            (self.any_of(TileSet::NONE.with(tile))?, Tile::Floor)
        } else {
            return None;
        };
        self.board.tiles[square] = tile;
        Some(())
    }

    /// A random square on which the generator placed one of `tiles`.
    pub fn any_of(&mut self, tiles: TileSet) -> Option<Square> {
        let board = &self.board;
        let found = find_codes(bytemuck::cast_slice(&board.tiles), tiles.code_span());
        let placed = found.filter(|&at| board.canvas.open[at] && tiles.has(board.tiles[at]));
        self.rng.pick(&Buffer::from_iter(placed))
    }

    /// A bare square that is likely to suit the way in which the recipe places `tile`.
    fn place_for(&mut self, tile: Tile) -> Option<Square> {
        let (placement, canvas) = (self.plan.placement, self.board.canvas);
        match tile {
            Tile::Start | Tile::Door if placement.ends == PlaceEnds::Edge => {
                self.random_square(|edit, square| edit.is_bare(square) && canvas.depth(square) == 0)
            }
            Tile::Enemy if placement.enemies == PlaceEnemies::Guard => {
                let piece = self.rng.pick(self.level.keys()).unwrap_or(self.level.door());
                self.bare_beside(canvas.square_at(piece))
            }
            _ if tile.is_key() && placement.keys == PlaceKeys::DeadEnds => {
                self.random_square(|edit, square| {
                    edit.is_bare(square) && edit.board.exits(square) == 1
                })
            }
            _ => self.random_square(Self::is_bare),
        }
    }
}

/// Changes to a maze, made on its lattice so that it stays one connected maze.
impl Edit<'_> {
    /// Opens a passage, and shuts another on the loop that this makes.
    fn swap_passages(&mut self) -> Option<()> {
        let opened = self.any_passage(|edit, passage| !passage.is_open(&edit.board))?;
        let [from, to] = opened.ends();
        if self.board.is_wall(from) || self.board.is_wall(to) {
            return None;
        }
        let flood = StepMap::between(&self.board, from, to, TileSet::WALLS);
        let length = flood.steps(to)? as usize;
        let path = std::iter::successors(Some(to), |&square| flood.nearer(square).next());
        let mut passages =
            path.skip(self.rng.below(length)).filter_map(|at| self.plan.lattice.passage_at(at));
        let shut = passages.find(|&passage| self.can_shut(passage))?;

        let before = if self.needs_shape_check() { Some(self.shape()) } else { None };
        if !opened.dig(&mut self.board) {
            return None;
        }
        self.shut(shut);
        if before.is_some_and(|before| before != self.shape()) {
            return None;
        }
        Some(())
    }

    /// Opens a dead end or shuts a loop, within what the recipe's range of braid comes to.
    fn add_or_remove_loop(&mut self) -> Option<()> {
        let allowed = self.passages_allowed();
        let lattice = &self.plan.lattice;
        if self.rng.chance(1, 2) {
            let opened = self.any_passage(|Self { board, .. }, passage| {
                !passage.is_open(board) && passage.ends().iter().any(|&end| board.exits(end) == 1)
            })?;
            if !opened.dig(&mut self.board) || open_passages(lattice, &self.board) > allowed.high {
                return None;
            }
        } else {
            let shut = self.any_passage(Self::can_shut)?;
            let regions = if self.plan.canvas.has_template { self.regions() } else { 1 };
            self.shut(shut);
            if open_passages(lattice, &self.board) < allowed.low || self.regions() != regions {
                return None;
            }
        }
        Some(())
    }

    fn any_passage(&mut self, wanted: impl Fn(&Self, Passage) -> bool) -> Option<Passage> {
        (0..RANDOM_TRIES)
            .find_map(|_| self.plan.lattice.random_passage(self.rng).filter(|&p| wanted(self, p)))
    }

    fn can_shut(&self, passage: Passage) -> bool {
        passage.squares().all(|square| self.is_bare_with_images(square))
    }

    fn shut(&mut self, passage: Passage) {
        for square in passage.squares() {
            self.board.paint(square, Tile::Wall);
        }
    }

    /// Whether a swap changes more than its two passages, or may meet squares off the lattice.
    fn needs_shape_check(&self) -> bool {
        self.plan.canvas.has_template || self.plan.canvas.symmetry != Symmetry::None
    }

    /// The regions, and the pairs of neighbours less the squares, which together fix the loops.
    fn shape(&self) -> (usize, isize) {
        let (board, stride) = (&self.board, self.board.canvas.stride);
        let open = |square| isize::from(!board.is_wall(square));
        let floor = (0..board.tiles.len()).filter(|&square| !board.is_wall(square));
        (self.regions(), floor.map(|square| open(square + 1) + open(square + stride) - 1).sum())
    }

    fn regions(&self) -> usize {
        Queue::regions(&self.board, TileSet::WALLS).count()
    }

    /// From the fewest open passages in some mazes of the least braid, to the most in some of the
    /// greatest. A level does not record how many dead ends it was braided from.
    fn passages_allowed(&self) -> Bounds {
        let (plan, algorithm) = (self.plan, self.layout.algorithm);
        let samples = 0..((1 << 16) / plan.canvas.size.squares() as u64).clamp(1, 16);
        let sampled = |braid| {
            samples.clone().map(move |sample| {
                let rng = &mut Rng::new(0, sample);
                let mut board = maze::generate(&plan.canvas, &plan.lattice, algorithm, rng);
                maze::braid(&mut board, &plan.lattice, braid, rng);
                open_passages(&plan.lattice, &board)
            })
        };
        *self.layout.passages.get_or_init(|| {
            let low = sampled(plan.braid.low).min().unwrap_or(0);
            Bounds { low, high: sampled(plan.braid.high).fold(low, usize::max) }
        })
    }
}

/// Changes to the walls of the layouts that are not mazes.
impl Edit<'_> {
    /// Slides a wall, which reshapes a corridor and seldom blocks it; or moves, adds or removes
    /// one.
    fn change_scatter(&mut self) -> Option<()> {
        let is_wall = |edit: &Self, square| edit.board.is_wall(square);
        let walls = self.layout.walls;
        let (removed, added) = match self.rng.below(if walls.low < walls.high { 8 } else { 5 }) {
            0..4 => {
                let wall = self.random_square(is_wall)?;
                (Some(wall), Some(self.bare_beside(wall)?))
            }
            4 => (Some(self.random_square(is_wall)?), Some(self.random_square(Self::is_bare)?)),
            5 => (Some(self.random_square(is_wall)?), None),
            _ => (None, Some(self.random_square(Self::is_bare)?)),
        };
        if let Some(square) = added {
            if !self.is_bare_with_images(square) {
                return None;
            }
            self.board.paint(square, Tile::Wall);
        }
        if let Some(square) = removed {
            self.board.paint(square, Tile::Floor);
        }
        self.check_wall_count()
    }

    /// Opens one square of the rim and fills another, or does only one of the two.
    fn shift_rim(&mut self) -> Option<()> {
        // Only squares that stick out may go, or many shifts would wear a cave down to noise.
        let least = if self.layout.algorithm == Algorithm::Caves { 4 } else { 3 };
        let walls = self.layout.walls;
        let both = [Tile::Wall, Tile::Floor];
        let flipped = match self.rng.below(if walls.low < walls.high { 3 } else { 1 }) {
            0 => &both[..],
            1 => &both[..1],
            _ => &both[1..],
        };
        for &tile in flipped {
            let square = self.random_square(|edit, square| {
                edit.board.tiles[square] == tile
                    && floor::prominence(&edit.board, square) >= least
                    && (tile == Tile::Wall || edit.is_bare_with_images(square))
            })?;
            if !floor::flip(&mut self.board, square) {
                return None;
            }
        }
        self.check_wall_count()
    }

    /// Opens a doorway between chambers, and shuts another if the floor stays whole.
    fn move_doorway(&mut self) -> Option<()> {
        let dead_ends =
            |board: &Board| board.list(|at| !board.is_wall(at) && board.exits(at) == 1).len();
        let regions = |board: &Board| Queue::regions(board, TileSet::WALLS).count();
        let before = (dead_ends(&self.board), regions(&self.board));
        let opened =
            self.random_square(|edit, at| edit.board.is_wall(at) && edit.board.is_doorway(at))?;
        let shut = self
            .random_square(|edit, at| edit.is_bare_with_images(at) && edit.board.is_doorway(at))?;
        self.board.paint(opened, Tile::Floor);
        if !self.board.is_gap(shut) {
            return None;
        }
        self.board.paint(shut, Tile::Wall);
        // Left to chance, dead ends would pile up.
        let most_dead_ends = before.0.max(self.board.canvas.open_count / SQUARES_TO_A_DEAD_END);
        if dead_ends(&self.board) > most_dead_ends || regions(&self.board) != before.1 {
            return None;
        }
        Some(())
    }

    /// Erases some of a bar, draws one, or does both, near each other or not.
    fn redraw_bar(&mut self) -> Option<()> {
        let mut near = None;
        let roll = self.rng.below(4);
        if roll > 0 {
            let wall = self.random_square(|edit, square| edit.board.is_wall(square))?;
            bars::erase(&mut self.board, wall, self.rng.between(1, 2), self.rng).then_some(())?;
            near = self.rng.chance(1, 2).then(|| self.bare_beside(wall)).flatten();
        }
        if roll < 3 {
            let first = near.or_else(|| self.random_square(Self::is_bare))?;
            let (canvas, costs) = (self.board.canvas, self.level.costs());
            let is_cheap = |at| costs.is_empty() || costs[canvas.index(at)] == Cost::ONE;
            bars::draw(&mut self.board, first, self.rng.between(1, 3), is_cheap, self.rng);
        }
        self.check_wall_count()
    }

    /// Shuts a doorway between halls, opens one, or does both, if the floor stays whole.
    fn change_doorways(&mut self) -> Option<()> {
        let regions = self.regions();
        let roll = self.rng.below(4);
        if roll > 0 {
            let gap = self
                .random_square(|edit, at| edit.is_bare_with_images(at) && edit.board.is_gap(at))?;
            self.board.paint(gap, Tile::Wall);
        }
        if roll < 3 {
            let wall =
                self.random_square(|edit, at| edit.board.is_wall(at) && edit.board.is_gap(at))?;
            open::open_doorway(&mut self.board, wall).then_some(())?;
        }
        (self.regions() == regions).then_some(())
    }

    fn check_wall_count(&self) -> Option<()> {
        let walls = self.layout.walls;
        let placed = self.board.placed(Tile::Wall);
        if (walls.low..=walls.high).contains(&placed) { Some(()) } else { None }
    }
}

fn open_passages(lattice: &Lattice, board: &Board) -> usize {
    let mut open = 0;
    lattice.each_passage(|passage| open += usize::from(passage.is_open(board)));
    open
}
