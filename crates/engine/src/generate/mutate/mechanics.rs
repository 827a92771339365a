//! Mutations of a level with mechanics. Walls and pieces move as if its ice were floor.

use super::change::Edit;
use super::placement;
use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::plan::Plan;
use crate::generate::settings::Bounds;
use crate::grid::{Direction, Pos};
use crate::level::{Level, Mechanic, Tile, TileKind, TileSet};
use crate::rng::Rng;

/// Nobody can keep a longer round of the patrols in their head.
const LONGEST_CYCLE: u32 = 24;
/// A patrol with fewer steps to walk only jiggles.
const SHORTEST_BEAT: u32 = 2;

#[derive(Debug, Clone, Copy)]
pub(crate) enum PieceChange {
    /// Any small change that keeps every amount within the recipe's.
    Any,
    /// One more piece of a mechanic.
    Add(Tile),
    /// Ice on so many squares.
    Freeze(usize),
    /// The piece on the first square goes to the second.
    Move(Pos, Pos),
    /// The piece on this square goes, if the recipe's amount allows.
    Remove(Pos),
}

impl Plan {
    /// `level` with one `change`, unless that did not apply or goes against the recipe.
    pub(crate) fn change_pieces(
        &self,
        level: &Level,
        change: PieceChange,
        rng: &mut Rng,
    ) -> Option<Level> {
        let layout = self.layout_of(level)?;
        let before = Board::of(level, &self.canvas);
        let mut board = Board::of(level, &self.canvas);
        for tile in board.tiles.iter_mut().filter(|tile| **tile == Tile::Ice) {
            *tile = Tile::Floor;
        }
        let mut edit = Edit { plan: self, layout, level, board, rng };
        let at = |pos| self.canvas.square_at(pos);
        let mut thawed = Buffer::default();
        match change {
            PieceChange::Any => edit.change_anything(&mut thawed),
            PieceChange::Add(tile) => edit.add(tile),
            PieceChange::Freeze(count) => edit.freeze(count),
            PieceChange::Move(from, to) => {
                edit.lift(at(from)).and_then(|tile| edit.put(tile, at(to)))
            }
            PieceChange::Remove(pos) => edit.lift(at(pos)).map(drop),
        }?;
        let mut board = edit.board;
        if level.mechanics().has(Mechanic::Ice) {
            refreeze(&mut board, &before, &thawed);
        }
        let is_being_furnished = matches!(change, PieceChange::Add(_) | PieceChange::Freeze(_));
        if *board.tiles == *before.tiles
            || !locks_are_in_gaps(&board)
            || !is_being_furnished && !self.keeps_amounts(&before, &board)
        {
            return None;
        }
        let changed = board.into_level_like(level)?;
        (patrols_can_be_read(&changed) && placement::is_kept(self, level, &changed))
            .then_some(changed)
    }

    /// Whether a change leaves each amount within the recipe's, and adds or drops no mechanic.
    fn keeps_amounts(&self, before: &Board, after: &Board) -> bool {
        let (before, after) = (Census::of(before), Census::of(after));
        let is_within = |count, allowed: Bounds| (allowed.low..=allowed.high).contains(&count);
        let locks = after.pieces(Mechanic::Locks);
        self.mechanic_amounts.iter().all(|(mechanic, allowed)| {
            let count = after.pieces(mechanic);
            is_within(count, allowed) && (count > 0) == (before.pieces(mechanic) > 0)
        }) && (locks.div_ceil(2)..=locks).contains(&after.0[Tile::SmallKey as usize])
            && is_within(after.0[Tile::Trap as usize], self.traps)
            && is_within(after.0[Tile::Enemy as usize], self.enemies)
    }
}

/// How many of each tile the generator has placed.
struct Census([usize; Tile::ALL.len()]);

impl Census {
    fn of(board: &Board) -> Self {
        let mut counts = [0; Tile::ALL.len()];
        for (&tile, &is_open) in board.tiles.iter().zip(&board.canvas.open) {
            counts[tile as usize] += usize::from(is_open);
        }
        Self(counts)
    }

    /// Small keys aside.
    fn pieces(&self, mechanic: Mechanic) -> usize {
        let is_piece =
            |&tile: &Tile| Mechanic::of(tile) == Some(mechanic) && tile != Tile::SmallKey;
        Tile::ALL.into_iter().filter(is_piece).map(|tile| self.0[tile as usize]).sum()
    }
}

/// Puts back the ice that was not `thawed`. A square that a wall or a piece has left takes after those
/// beside it.
fn refreeze(board: &mut Board, before: &Board, thawed: &[u32]) {
    for square in board.canvas.open_squares() {
        let beside = |tile| {
            board.canvas.sides(square).iter().filter(|&&side| before.tiles[side] == tile).count()
        };
        let is_ice = match before.tiles[square] {
            _ if board.tiles[square] != Tile::Floor => false,
            Tile::Ice => !thawed.contains(&(square as u32)),
            Tile::Floor => false,
            _ => beside(Tile::Ice) > beside(Tile::Floor),
        };
        if is_ice {
            board.tiles[square] = Tile::Ice;
        }
    }
}

fn locks_are_in_gaps(board: &Board) -> bool {
    let mut squares = board.tiles.iter().enumerate();
    squares.all(|(square, &tile)| tile != Tile::Lock || board.is_gap(square))
}

fn patrols_can_be_read(level: &Level) -> bool {
    level.pieces().is_none_or(|pieces| {
        pieces.patrols.cycle <= LONGEST_CYCLE
            && pieces.patrols.beat_lengths().all(|steps| steps >= SHORTEST_BEAT)
    })
}

impl Edit<'_> {
    fn change_anything(&mut self, thawed: &mut Vec<u32>) -> Option<()> {
        let has_ice = self.level.mechanics().has(Mechanic::Ice);
        match self.rng.below(if has_ice { 20 } else { 17 }) {
            0..6 => self.change_walls(false),
            6..10 => self.move_landmark(),
            10..14 => self.move_any_piece(),
            14 => self.add_or_remove_piece(),
            15 => self.any_piece().and_then(|piece| self.add(self.board.tiles[piece])),
            16 => self.any_piece().and_then(|piece| self.lift(piece)).map(drop),
            17 => self.patch().map(|patch| thawed.extend_from_slice(&patch)),
            _ => self.patch().map(|patch| self.lay_ice(&patch)),
        }
    }

    /// A hazard, a gate, or a piece of a mechanic.
    fn any_piece(&mut self) -> Option<Square> {
        self.any_of(TileSet::MECHANICS.union(TileSet::HAZARDS).union(TileSet::GATES))
    }

    fn move_any_piece(&mut self) -> Option<()> {
        let from = self.any_piece()?;
        let tile = self.board.tiles[from];
        if tile.is_gate() {
            return self.move_gate();
        }
        self.lift(from)?;
        match self.rng.below(4) {
            0 if tile.facing().is_some() => self.put(tile, from),
            1 if tile != Tile::Lock => self.bare_beside(from).and_then(|to| self.put(tile, to)),
            _ => self.add(tile),
        }
    }

    /// Takes a piece that the generator placed off the board.
    fn lift(&mut self, square: Square) -> Option<Tile> {
        self.board.canvas.open[square].then(|| std::mem::take(&mut self.board.tiles[square]))
    }

    fn add(&mut self, tile: Tile) -> Option<()> {
        let needs_a_gap = tile == Tile::Lock;
        let square = self.random_square(|edit, at| {
            edit.is_bare(at) && (!needs_a_gap || edit.board.is_gap(at))
        })?;
        (!tile.is_gate()).then(|| self.put(tile, square))?
    }

    /// An arrow or a patrol gets a new direction, in which it does not face a wall.
    fn put(&mut self, mut tile: Tile, square: Square) -> Option<()> {
        if !self.is_bare(square) {
            return None;
        }
        if matches!(tile.kind(), TileKind::Arrow | TileKind::Patrol) {
            let clockwise = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
            let sides = self.board.canvas.sides(square);
            let first = self.rng.below(4);
            let is_open = |&side: &usize| !self.board.tiles[sides[side]].is_obstacle();
            tile = tile.towards(clockwise[(first..first + 4).map(|side| side % 4).find(is_open)?]);
        }
        self.board.tiles[square] = tile;
        Some(())
    }

    /// The bare squares of a small rectangle.
    fn patch(&mut self) -> Option<Buffer<u32>> {
        let canvas = self.board.canvas;
        let Pos { x, y } = canvas.pos(self.random_square(Self::is_bare)?);
        let mut around = |middle: u16| {
            let length = self.rng.between(1, 3) as u16;
            let first = middle.saturating_sub(self.rng.below(length.into()) as u16);
            first..first + length
        };
        let (columns, rows) = (around(x), around(y));
        let places = rows.flat_map(|y| columns.clone().map(move |x| Pos::new(x, y)));
        let squares =
            places.filter(|&pos| canvas.size.contains(pos)).map(|pos| canvas.square_at(pos));
        Some(squares.filter(|&square| self.is_bare(square)).map(|square| square as u32).collect())
    }

    fn lay_ice(&mut self, squares: &[u32]) {
        for &square in squares {
            self.board.tiles[square as usize] = Tile::Ice;
        }
    }

    /// One lake, round a random square.
    fn freeze(&mut self, count: usize) -> Option<()> {
        let canvas = self.board.canvas;
        let middle = canvas.pos(self.random_square(Self::is_bare)?);
        let mut squares = self.board.list(|square| self.is_bare(square));
        squares.sort_by_key(|&square| {
            let pos = canvas.pos(square as usize);
            pos.x.abs_diff(middle.x).max(pos.y.abs_diff(middle.y))
        });
        self.lay_ice(squares.get(..count)?);
        Some(())
    }
}
