//! What an agent sees of a level as it stands.

use engine::grid::{Pos, Size};
use engine::level::{Level, Player, Tile, TileKind};

/// How much an agent sees. Beyond the edge all is wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum View {
    /// The whole grid. Smaller levels lie in the top left corner.
    #[default]
    Full,
    /// So many squares to each side of itself, with up still up.
    Around(u16),
}

/// One picture of the squares in view, with a byte for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// The ground, with each mover's tile where it stands, and the start's tile for the agent.
    Tiles,
    /// Tile codes, without the agent and the movers. Where a piece has gone there is floor if all
    /// the levels are plain, and otherwise [`VACATED`] or [`OPENED`].
    Ground,
    /// The movers, which may share a square. Bits 0 to 3 are patrols that face left, right, up and
    /// down, and bit 4 is a chaser.
    Movers,
}

/// The code of the start, a key that is taken or a mover's first square. A slide crosses it.
pub const VACATED: u8 = Tile::ALL.len() as u8;
/// The code of an open gate or lock. A slide crosses it, and it still stops movers.
pub const OPENED: u8 = VACATED + 1;

impl Layer {
    /// The greatest value that a square can have, on `plain` levels or on any.
    pub const fn highest(self, plain: bool) -> u8 {
        match (self, plain) {
            (Self::Movers, true) => 0,
            (Self::Movers, false) => 2 * mover_bit(Tile::Chaser) - 1,
            (_, true) => Tile::PurpleGate as u8,
            (_, false) => OPENED,
        }
    }
}

const fn mover_bit(mover: Tile) -> u8 {
    1 << (mover as u8 - Tile::LeftPatrol as u8)
}

/// The [ground](Layer::Ground) of a level as it stands now.
#[derive(Debug, Clone)]
pub(super) struct Board {
    size: Size,
    codes: Vec<u8>,
    /// Whether a piece that has gone leaves floor, as is true if no level has a mechanic.
    leaves_floor: bool,
}

impl Board {
    pub fn new(level: &Level, leaves_floor: bool) -> Self {
        let mut board = Self { size: level.size(), codes: level.codes().to_vec(), leaves_floor };
        board.clear(level.start(), Tile::Start);
        for (pos, mover) in level.movers(level.player()) {
            board.clear(pos, mover);
        }
        board
    }

    /// Clears what `player` has taken or opened.
    pub fn update(&mut self, level: &Level, player: Player) {
        let can_go = |tile: Tile| {
            matches!(
                tile.kind(),
                TileKind::Key | TileKind::Gate | TileKind::SmallKey | TileKind::Lock
            )
        };
        for pos in level.as_draft().squares(can_go).filter(|&pos| level.is_vacated(player, pos)) {
            self.clear(pos, level.tile(pos));
        }
    }

    fn clear(&mut self, pos: Pos, piece: Tile) {
        self.codes[self.size.index(pos)] = match piece.kind() {
            _ if self.leaves_floor => Tile::Floor as u8,
            TileKind::Gate | TileKind::Lock => OPENED,
            _ => VACATED,
        };
    }

    /// Fills `picture` with a `layer` of what `player` sees.
    pub fn show(&self, level: &Level, player: Player, layer: Layer, mut picture: Picture) {
        match layer {
            Layer::Ground => self.copy_to(&mut picture),
            Layer::Tiles => {
                self.copy_to(&mut picture);
                for (pos, tile) in level.movers(player).chain([(player.pos(), Tile::Start)]) {
                    if let Some(square) = picture.square(pos) {
                        *square = tile as u8;
                    }
                }
            }
            Layer::Movers => {
                picture.squares.fill(0);
                for (pos, mover) in level.movers(player) {
                    if let Some(square) = picture.square(pos) {
                        *square |= mover_bit(mover);
                    }
                }
            }
        }
    }

    fn copy_to(&self, picture: &mut Picture) {
        let Picture { width, shift: [right, down], ref mut squares } = *picture;
        let own_width = usize::from(self.size.width());
        if ([right, down], width, squares.len()) == ([0, 0], own_width, self.codes.len()) {
            return squares.copy_from_slice(&self.codes);
        }
        let past_zero = |shift: isize| shift.max(0).unsigned_abs();
        squares.fill(Tile::Wall as u8);
        let rows = self.codes.chunks_exact(own_width).skip(past_zero(-down));
        for (seen, row) in squares.chunks_exact_mut(width).skip(past_zero(down)).zip(rows) {
            let seen = &mut seen[past_zero(right)..];
            let row = &row[past_zero(-right)..];
            let length = seen.len().min(row.len());
            seen[..length].copy_from_slice(&row[..length]);
        }
    }
}

/// The squares in view, row by row.
pub(super) struct Picture<'a> {
    squares: &'a mut [u8],
    width: usize,
    /// What to add to a level's x and y to get the picture's.
    shift: [isize; 2],
}

impl<'a> Picture<'a> {
    /// For an agent at `pos`. The rows of `squares` are `width` long.
    pub fn new(squares: &'a mut [u8], width: usize, view: View, pos: Pos) -> Self {
        let shift = match view {
            View::Full => [0, 0],
            View::Around(radius) => [pos.x, pos.y].map(|own| radius as isize - own as isize),
        };
        Self { squares, width, shift }
    }

    /// The place among its squares of the level's `pos`, if that is in view.
    pub fn place(&self, pos: Pos) -> Option<usize> {
        let x = usize::from(pos.x).checked_add_signed(self.shift[0]).filter(|&x| x < self.width)?;
        let y = usize::from(pos.y).checked_add_signed(self.shift[1])?;
        Some(y * self.width + x).filter(|&place| place < self.squares.len())
    }

    fn square(&mut self, pos: Pos) -> Option<&mut u8> {
        self.place(pos).map(|place| &mut self.squares[place])
    }
}
