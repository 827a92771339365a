//! The gates and the door. When they are shut is stated here once, and a turn, the floods, the
//! generators and the simulated players all ask it.

use super::tile::{Colour, Tile, TileSet};
use crate::grid::set_bits;
use crate::named_choice;

/// What stands in a player's way at one moment, besides the walls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Barriers {
    /// The colours of the gates that are shut.
    pub gates: Colours,
    pub door: bool,
    /// Always so for a player. A measure may ask what would be if they were floor.
    pub hazards: bool,
}

impl Barriers {
    /// For a player who holds the keys of the `held` colours, and lacks some key or none.
    #[inline]
    pub fn new(rule: ClosedDoor, held: Colours, lacks_a_key: bool) -> Self {
        let door = lacks_a_key && rule == ClosedDoor::Blocks;
        Self { gates: Colours::ALL.without(held), door, hazards: true }
    }

    /// The tiles that cannot be walked on.
    #[inline]
    pub fn tiles(self) -> TileSet {
        let mut tiles = if self.hazards { TileSet::OBSTACLES } else { TileSet::WALLS };
        if self.door {
            tiles = tiles.with(Tile::Door);
        }
        for colour in Colour::ALL {
            if self.gates.contains(colour) {
                tiles = tiles.with(colour.gate());
            }
        }
        tiles
    }
}

/// What the door does while a key is still missing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum ClosedDoor {
    /// It is as good as a wall. A level that is solvable so is solvable under both rules.
    #[default]
    Blocks,
    /// It is as good as floor.
    Passable,
}

impl ClosedDoor {
    /// Both rules.
    pub const ALL: [Self; 2] = [Self::Blocks, Self::Passable];

    /// `blocks` or `passable`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Blocks => "blocks",
            Self::Passable => "passable",
        }
    }
}

named_choice!(ClosedDoor, among Self::ALL, else |text| {
    format!("{text:?} is not a door rule; write `blocks` or `passable`")
});

/// A set of colours, one bit each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Colours(pub(crate) u8);

crate::buffer::buffered!(Colours, Option<Colours>);

impl Colours {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Colour::ALL.len()) - 1);
    /// How many different ones there are.
    pub(crate) const SETS: usize = 1 << Colour::ALL.len();

    /// The colour that picking up `tile` gives, if any.
    pub(crate) fn of_key(tile: Tile) -> Self {
        tile.key_colour().map_or(Self::NONE, |colour| Self(1 << colour as u8))
    }

    /// The colours of the gates among `tiles`.
    #[inline]
    pub(crate) fn of_gates(tiles: TileSet) -> Self {
        Self(
            Colour::ALL
                .iter()
                .rfold(0, |set, colour| set << 1 | u8::from(tiles.has(colour.gate()))),
        )
    }

    /// Whether `colour` is in the set.
    #[inline]
    pub fn contains(self, colour: Colour) -> bool {
        self.0 >> colour as u8 & 1 == 1
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Its colours, in the order of [`Colour::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Colour> {
        set_bits(self.0).map(|bit| Colour::ALL[bit])
    }
}
