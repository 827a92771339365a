//! Hazards of which each one lengthens the best route.
//!
//! The easy way to one is to find a wall that lengthens the route, and put the hazard in its place.
//! That shows the player a shortcut, and changes no path that can be walked. Where the walls must
//! stay, a hazard goes on the route itself, and all the others are then checked again.

use super::flaws;
use super::flaws::Flaws;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::plan::Plan;
use crate::generate::settings::{Algorithm, PlaceEnemies, Symmetry};
use crate::grid::Pos;
use crate::level::{Cost, Level, Tile};
use crate::rng::Rng;
use crate::solve::{Problem, Solver};

/// Squares tried for one more hazard before giving up.
const TRIES: usize = 12;
/// Hazards look best with at least so many steps between them, as the crow flies.
const SPACING: u32 = 4;

/// So many traps, and so many enemies.
pub(super) type Counts = [usize; 2];
const TILES: [Tile; 2] = [Tile::Trap, Tile::Enemy];

pub(super) struct HazardPlacer<'a> {
    pub plan: &'a Plan,
    pub algorithm: Algorithm,
    pub wanted: Counts,
}

/// A level on which every hazard that the generator placed matters.
pub(super) struct WithHazards {
    pub level: Level,
    /// How many more are wanted.
    pub missing: usize,
}

/// The hazards that the generator placed on `level`.
pub(super) fn counts(level: &Level, plan: &Plan) -> Counts {
    let board = Board::of(level, &plan.canvas);
    TILES.map(|tile| board.placed(tile))
}

impl HazardPlacer<'_> {
    /// Takes the idle hazards off a solvable `level`, and adds as many as it finds places for.
    pub fn place(&self, level: Level, rng: &mut Rng) -> Option<WithHazards> {
        let mut placed = self.without_idle(self.without_surplus(level, rng)?)?;
        if placed.missing > 0 && self.may_open_walls() && self.is_asymmetric() {
            placed = self.open_walls(&placed.level, usize::MAX, rng)?;
        }
        let mut tries = TRIES;
        while placed.missing > 0 && tries > 0 {
            tries -= 1;
            let more = if self.may_open_walls() && !self.is_asymmetric() && tries % 2 == 1 {
                self.open_walls(&placed.level, 1, rng)
            } else {
                self.block_route(&placed.level, rng)
            };
            if let Some(more) = more.filter(|more| more.missing <= placed.missing) {
                if more.missing < placed.missing {
                    tries = TRIES;
                }
                placed = more;
            }
        }
        Some(placed)
    }

    fn may_open_walls(&self) -> bool {
        !self.algorithm.counts_walls()
    }

    /// Whether a wall has no images, which would open with it.
    fn is_asymmetric(&self) -> bool {
        self.plan.canvas.symmetry == Symmetry::None
    }

    /// Whether `square` is one that this layout may have open or shut.
    fn is_doorway(&self, board: &Board, square: Square) -> bool {
        if self.algorithm.is_maze() {
            board.is_gap(square) && self.plan.lattice.passage_at(square).is_some()
        } else {
            board.is_doorway(square)
        }
    }

    fn without_surplus(&self, level: Level, rng: &mut Rng) -> Option<Level> {
        let mut board = Board::of(&level, &self.plan.canvas);
        for (tile, wanted) in TILES.into_iter().zip(self.wanted) {
            if board.placed(tile) > wanted {
                let square = rng.pick(&board.list(|square| board.tiles[square] == tile))?;
                self.remove(&mut board, &level, square as Square);
            }
        }
        board.into_level_like(&level)
    }

    /// To remove one hazard may make another idle, so this goes on until none is.
    fn without_idle(&self, mut level: Level) -> Option<WithHazards> {
        let canvas = &self.plan.canvas;
        loop {
            let mut board = Board::of(&level, canvas);
            let mut paths_changed = false;
            let has_hazards = level.count(Tile::is_hazard) > 0;
            let idle =
                if has_hazards { Solver::new().idle_squares(&level)? } else { Buffer::new() };
            for &pos in idle.iter().filter(|&&pos| level.tile(pos).is_hazard()) {
                let square = canvas.square_at(pos);
                if canvas.open[square] {
                    self.remove(&mut board, &level, square);
                    paths_changed |= !(board.is_wall(square) && self.is_asymmetric());
                }
            }
            let missing = self.missing(&board).iter().sum();
            level = board.into_level_like(&level)?;
            if !paths_changed {
                return Some(WithHazards { level, missing });
            }
        }
    }

    /// A hazard in a doorway leaves a wall, so that the walls do not wear away.
    fn remove(&self, board: &mut Board, level: &Level, square: Square) {
        board.tiles[square] = Tile::Floor;
        let images = board.canvas.images(square);
        if self.may_open_walls()
            && self.algorithm != Algorithm::Rooms
            && self.is_doorway(board, square)
            && images.iter().all(|&image| is_bare(board, level, image))
        {
            board.paint(square, Tile::Wall);
        }
    }

    fn missing(&self, board: &Board) -> Counts {
        [0, 1].map(|kind| self.wanted[kind].saturating_sub(board.placed(TILES[kind])))
    }

    /// Puts up to `most` hazards in the place of walls that lengthen the route.
    fn open_walls(&self, level: &Level, most: usize, rng: &mut Rng) -> Option<WithHazards> {
        let canvas = &self.plan.canvas;
        let mut board = Board::of(level, canvas);
        let legs =
            flaws::route_legs(level, canvas, &Solver::new().key_orders(&Problem::of(level)?)?);
        let walls = board.list(|at| board.is_wall(at) && self.is_doorway(&board, at));
        let mut walls = flaws::shortcut_walls(&legs, &board, walls);
        rng.shuffle(&mut walls);
        let mut walls: Buffer<_> = walls.iter().map(|&wall| canvas.pos(wall as Square)).collect();

        let mut placed: Buffer<_> =
            level.size().positions().filter(|&pos| level.tile(pos).is_hazard()).collect();
        let [traps, enemies] = self.missing(&board);
        let tiles =
            std::iter::repeat_n(Tile::Enemy, enemies).chain(std::iter::repeat_n(Tile::Trap, traps));
        for tile in tiles.take(most) {
            let Some(pos) = self.take_best(&mut walls, tile, level, &placed) else { break };
            let square = canvas.square_at(pos);
            // An earlier hazard may have taken one of its flanks.
            if board.is_gap(square) {
                board.paint(square, Tile::Floor);
                board.tiles[square] = tile;
                placed.push(pos);
            }
        }
        let missing = self.missing(&board).iter().sum();
        let opened = board.into_level_like(level)?;
        if self.is_asymmetric() {
            Some(WithHazards { level: opened, missing })
        } else {
            self.without_idle(opened)
        }
    }

    /// Of some of the `squares`, which are in random order, the one that suits `tile` best.
    fn take_best(
        &self,
        squares: &mut Vec<Pos>,
        tile: Tile,
        level: &Level,
        placed: &[Pos],
    ) -> Option<Pos> {
        let guards = tile == Tile::Enemy && self.plan.placement.enemies == PlaceEnemies::Guard;
        let guarded = if level.keys().is_empty() { &[level.door()][..] } else { level.keys() };
        let nearest =
            |pos: Pos, others: &[Pos]| others.iter().map(|&other| pos.manhattan(other)).min();
        let unsuited = |&place: &usize| {
            let crowding =
                SPACING.saturating_sub(nearest(squares[place], placed).unwrap_or(SPACING));
            crowding + if guards { nearest(squares[place], guarded).unwrap_or(0) } else { 0 }
        };
        let best = (0..squares.len().min(64)).min_by_key(unsuited)?;
        Some(squares.swap_remove(best))
    }

    /// Puts one hazard on a square that every shortest route needs, and that cuts no floor off.
    fn block_route(&self, level: &Level, rng: &mut Rng) -> Option<WithHazards> {
        let solver = Solver::new();
        let canvas = &self.plan.canvas;
        let board = Board::of(level, canvas);
        let orders = solver.key_orders(&Problem::of(level)?)?;
        let steps = orders.least_to_go(0, level.keys().len());
        let mut squares =
            flaws::route_squares(&flaws::route_legs(level, canvas, &orders), level, &board);
        squares.retain(|&square| is_bare(&board, level, square));
        rng.shuffle(&mut squares);
        let mut squares: Buffer<_> = squares.iter().map(|&square| canvas.pos(square)).collect();
        let tile = if self.missing(&board)[1] > 0 { Tile::Enemy } else { Tile::Trap };
        for _ in 0..TRIES * 4 {
            let pos = self.take_best(&mut squares, tile, level, &[])?;
            let blocked = level.with_tiles(&[pos], tile)?;
            if solver.steps(&blocked).is_some_and(|longer| longer > steps)
                && Flaws::of(&blocked, self.plan)?.is_acceptable()
            {
                return self.without_idle(blocked);
            }
        }
        None
    }
}

/// Whether `square` is free and of plain cost, so that nothing is hidden by what goes on it.
fn is_bare(board: &Board, level: &Level, square: Square) -> bool {
    board.is_free(square) && level.cost(board.canvas.pos(square)) == Cost::ONE
}
