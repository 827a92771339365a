//! What stands on a square, and what entering it costs. One table holds every fact about a tile.

use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;

use crate::buffer::{Buffer, buffered};
use crate::display_name;
use crate::grid::{Direction, set_bits};

buffered!(Tile, Cost);

/// The colour that ties a key to its gates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
}

impl Colour {
    /// The five colours.
    pub const ALL: [Self; 5] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple];

    /// `red`, `green`, `blue`, `yellow` or `purple`.
    pub const fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple"][self as usize]
    }

    /// The key of this colour.
    pub const fn key(self) -> Tile {
        const KEYS: [Tile; Colour::ALL.len()] = TileSet::KEYS.by_colour();
        KEYS[self as usize]
    }

    /// A gate of this colour.
    pub const fn gate(self) -> Tile {
        const GATES: [Tile; Colour::ALL.len()] = TileSet::GATES.by_colour();
        GATES[self as usize]
    }
}

display_name!(Colour);

/// What stands on a square.
///
/// The numbers are the tile codes of exported arrays, and go into a level's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, bytemuck::NoUninit)]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tile {
    #[default]
    Floor = 0,
    Wall = 1,
    Trap = 2,
    Enemy = 3,
    Start = 4,
    Door = 5,
    /// A key without a colour.
    Key = 6,
    RedKey = 7,
    GreenKey = 8,
    BlueKey = 9,
    YellowKey = 10,
    PurpleKey = 11,
    RedGate = 12,
    GreenGate = 13,
    BlueGate = 14,
    YellowGate = 15,
    PurpleGate = 16,
    Ice = 17,
    LeftArrow = 18,
    RightArrow = 19,
    UpArrow = 20,
    DownArrow = 21,
    SmallKey = 22,
    Lock = 23,
    LeftPatrol = 24,
    RightPatrol = 25,
    UpPatrol = 26,
    DownPatrol = 27,
    Chaser = 28,
}

/// What a tile does to a player. The rules go by this, and never by the tile itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TileKind {
    /// Can be walked on.
    Floor,
    /// Stops a move.
    Wall,
    /// Kills a player who steps on it.
    Hazard,
    /// Floor on which the player begins.
    Start,
    /// Wins the level once every key is held.
    Door,
    /// Is picked up by a player who steps on it.
    Key,
    /// Stops a move until the key of its colour is held.
    Gate,
    /// Carries a move on in the same direction.
    Ice,
    /// Cannot be entered against its direction, and can be left only along it.
    Arrow,
    /// Is picked up, and opens one lock.
    SmallKey,
    /// Stops a move unless a small key is spent on it.
    Lock,
    /// The first square of an enemy that walks to and fro.
    Patrol,
    /// The first square of an enemy that makes for the player.
    Chaser,
}

impl TileKind {
    /// In lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Hazard => "hazard",
            Self::Start => "start",
            Self::Door => "door",
            Self::Key => "key",
            Self::Gate => "gate",
            Self::Ice => "ice",
            Self::Arrow => "arrow",
            Self::SmallKey => "small key",
            Self::Lock => "lock",
            Self::Patrol => "patrol",
            Self::Chaser => "chaser",
        }
    }
}

/// How a terminal draws a tile, in its 256 colours.
#[derive(Debug, Clone, Copy)]
pub enum Shade {
    /// A square of this colour, without its symbol.
    Solid(u8),
    /// The symbol in this colour, on the floor.
    Faint(u8),
    /// The same in bold.
    Bright(u8),
    /// The symbol in black, on this colour.
    Block(u8),
    /// The symbol in this colour, on dark red.
    Danger(u8),
}

/// A row of the tile table.
pub struct TileFacts {
    /// The tile that the row describes.
    pub(crate) tile: Tile,
    /// What it does to a player.
    pub kind: TileKind,
    /// The colour of a coloured key or a gate.
    pub colour: Option<Colour>,
    /// Where an arrow points, or a patrol faces.
    pub facing: Option<Direction>,
    /// Its character in level text.
    pub(crate) symbol: u8,
    /// Its name in messages, such as `red key`.
    pub name: &'static str,
    /// What else people and their files call it, in lower case and without spaces.
    pub(crate) aliases: &'static [&'static str],
    /// How a terminal draws it.
    pub shade: Shade,
    /// How a page draws it: a shape of its script, and a colour of its style sheet.
    pub drawing: (&'static str, &'static str),
}

/// Every tile, by code. A new tile is a variant of [`Tile`], a row here and a picture in the
/// tileset.
#[rustfmt::skip]
const TABLE: [TileFacts; 29] = {
    use Colour::{Blue, Green, Purple, Red, Yellow};
    use Direction::{Down, Left, Right, Up};
    use Shade::{Block, Bright, Danger, Faint, Solid};
    use TileKind::*;
    [
        row(Tile::Floor,      Floor,  b'.', "floor",       Faint(239),  ("", "floor"))
            .also(&["empty", "ground", "path", "open", "free", "walkable"]),
        row(Tile::Wall,       Wall,   b'#', "wall",        Solid(243),  ("", "wall"))
            .also(&["block", "blocked", "solid", "obstacle"]),
        row(Tile::Trap,       Hazard, b'^', "trap",        Danger(210), ("spikes", "hazard"))
            .also(&["spike", "spikes", "hazard", "lava", "pit"]),
        row(Tile::Enemy,      Hazard, b'E', "enemy",       Danger(210), ("ghost", "hazard"))
            .also(&["monster"]),
        row(Tile::Start,      Start,  b'S', "start",       Block(117),  ("ring", "start"))
            .also(&["player", "spawn", "playerstart", "playerspawn", "entrance"]),
        row(Tile::Door,       Door,   b'D', "door",        Block(173),  ("arch", "door"))
            .also(&["exit", "goal", "finish", "end"]),
        row(Tile::Key,        Key,    b'K', "key",         Bright(220), ("key", "key")),
        row(Tile::RedKey,     Key,    b'r', "red key",     Bright(203), ("key", "r")).of(Red),
        row(Tile::GreenKey,   Key,    b'g', "green key",   Bright(77),  ("key", "g")).of(Green),
        row(Tile::BlueKey,    Key,    b'b', "blue key",    Bright(75),  ("key", "b")).of(Blue),
        row(Tile::YellowKey,  Key,    b'y', "yellow key",  Bright(227), ("key", "y")).of(Yellow),
        row(Tile::PurpleKey,  Key,    b'p', "purple key",  Bright(177), ("key", "p")).of(Purple),
        row(Tile::RedGate,    Gate,   b'R', "red gate",    Block(203),  ("bars", "r")).of(Red),
        row(Tile::GreenGate,  Gate,   b'G', "green gate",  Block(77),   ("bars", "g")).of(Green),
        row(Tile::BlueGate,   Gate,   b'B', "blue gate",   Block(75),   ("bars", "b")).of(Blue),
        row(Tile::YellowGate, Gate,   b'Y', "yellow gate", Block(227),  ("bars", "y")).of(Yellow),
        row(Tile::PurpleGate, Gate,   b'P', "purple gate", Block(177),  ("bars", "p")).of(Purple),

        row(Tile::Ice,         Ice,      b'~', "ice",          Block(153),  ("ice", "ice")),
        row(Tile::LeftArrow,   Arrow,    b'<', "left arrow",   Bright(252), ("arrow", "arrow")).towards(Left),
        row(Tile::RightArrow,  Arrow,    b'>', "right arrow",  Bright(252), ("arrow", "arrow")).towards(Right),
        row(Tile::UpArrow,     Arrow,    b'a', "up arrow",     Bright(252), ("arrow", "arrow")).towards(Up),
        row(Tile::DownArrow,   Arrow,    b'v', "down arrow",   Bright(252), ("arrow", "arrow")).towards(Down),
        row(Tile::SmallKey,    SmallKey, b'f', "small key",    Bright(187), ("small-key", "lock")),
        row(Tile::Lock,        Lock,     b'L', "lock",         Block(187),  ("padlock", "lock")),
        row(Tile::LeftPatrol,  Patrol,   b'{', "left patrol",  Danger(215), ("patrol", "patrol")).towards(Left),
        row(Tile::RightPatrol, Patrol,   b'}', "right patrol", Danger(215), ("patrol", "patrol")).towards(Right),
        row(Tile::UpPatrol,    Patrol,   b'A', "up patrol",    Danger(215), ("patrol", "patrol")).towards(Up),
        row(Tile::DownPatrol,  Patrol,   b'V', "down patrol",  Danger(215), ("patrol", "patrol")).towards(Down),
        row(Tile::Chaser,      Chaser,   b'M', "chaser",       Danger(213), ("chaser", "chaser")),
    ]
};

const fn row(
    tile: Tile,
    kind: TileKind,
    symbol: u8,
    name: &'static str,
    shade: Shade,
    drawing: (&'static str, &'static str),
) -> TileFacts {
    TileFacts { tile, kind, colour: None, facing: None, symbol, name, aliases: &[], shade, drawing }
}

impl TileFacts {
    const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn of(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    const fn towards(self, direction: Direction) -> Self {
        Self { facing: Some(direction), ..self }
    }
}

/// One fact of every tile as an array of its own, which a hot loop reads faster than whole rows.
macro_rules! every_tile {
    ($fact:ident) => {
        const {
            let mut facts = [TABLE[0].$fact; TABLE.len()];
            let mut code = 0;
            while code < TABLE.len() {
                assert!(TABLE[code].tile as usize == code, "the table is in the order of codes");
                facts[code] = TABLE[code].$fact;
                code += 1;
            }
            facts
        }
    };
}

impl Tile {
    /// Every tile, by code.
    pub const ALL: [Self; TABLE.len()] = every_tile!(tile);

    /// The tile's character in level text.
    #[inline]
    pub const fn symbol(self) -> char {
        every_tile!(symbol)[self as usize] as char
    }

    /// What it does to a player.
    #[inline]
    pub const fn kind(self) -> TileKind {
        every_tile!(kind)[self as usize]
    }

    /// Where an arrow points, or a patrol faces.
    #[inline]
    pub const fn facing(self) -> Option<Direction> {
        every_tile!(facing)[self as usize]
    }

    /// The arrow or patrol that faces `direction`. Any other tile stays as it is.
    pub fn towards(self, direction: Direction) -> Self {
        let is_it = |tile: &Self| tile.kind() == self.kind() && tile.facing() == Some(direction);
        Self::ALL.into_iter().find(is_it).unwrap_or(self)
    }

    /// Whether this is a patrol or a chaser.
    #[inline]
    pub const fn is_mover(self) -> bool {
        TileSet::MOVERS.contains(self)
    }

    /// Whether this is a trap or an enemy that stands still.
    #[inline]
    pub const fn is_hazard(self) -> bool {
        TileSet::HAZARDS.contains(self)
    }

    /// Whether this is a key, with a colour or without.
    #[inline]
    pub const fn is_key(self) -> bool {
        TileSet::KEYS.contains(self)
    }

    /// Whether no route ever enters this: a wall or a hazard.
    #[inline]
    pub const fn is_obstacle(self) -> bool {
        TileSet::OBSTACLES.contains(self)
    }

    /// Whether a level has one or a few of this: the start, the door or a key.
    pub fn is_landmark(self) -> bool {
        self.is_key() || matches!(self, Self::Start | Self::Door)
    }

    /// The colour of a coloured key.
    #[inline]
    pub fn key_colour(self) -> Option<Colour> {
        if self.is_key() { every_tile!(colour)[self as usize] } else { None }
    }

    /// The colour of a gate.
    #[inline]
    pub fn gate_colour(self) -> Option<Colour> {
        if self.is_gate() { every_tile!(colour)[self as usize] } else { None }
    }

    /// Whether this is a gate of any colour.
    #[inline]
    pub const fn is_gate(self) -> bool {
        TileSet::GATES.contains(self)
    }

    /// Its row of the tile table.
    pub const fn facts(self) -> &'static TileFacts {
        &TABLE[self as usize]
    }

    /// The tile that a name or an alias means, given in lower case and without spaces. A colour or a
    /// direction may stand anywhere in it: `redkey` or `keyred`.
    pub fn named(word: &str) -> Option<Self> {
        let is_named = |facts: &TileFacts| match facts.name.split_once(' ') {
            Some((colour, noun)) => word.contains(colour) && word.replacen(colour, "", 1) == noun,
            None => word == facts.name,
        };
        Self::ALL.into_iter().find(|t| is_named(t.facts()) || t.facts().aliases.contains(&word))
    }
}

/// The tile in words: `wall`, `red key`, `blue gate`.
impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}

/// A set of tiles, one bit for each code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct TileSet(u32);

impl TileSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const WALLS: Self = Self::of_kind(TileKind::Wall);
    pub(crate) const HAZARDS: Self = Self::of_kind(TileKind::Hazard);
    /// Every key, with a colour or without.
    pub const KEYS: Self = Self::of_kind(TileKind::Key);
    pub(crate) const GATES: Self = Self::of_kind(TileKind::Gate);
    pub(crate) const OBSTACLES: Self = Self::WALLS.union(Self::HAZARDS);
    pub(crate) const MOVERS: Self =
        Self::of_kind(TileKind::Patrol).union(Self::of_kind(TileKind::Chaser));
    /// The tiles that no plain level has.
    pub(crate) const MECHANICS: Self = Self::MOVERS
        .union(Self::of_kind(TileKind::Arrow))
        .with(Tile::Ice)
        .with(Tile::SmallKey)
        .with(Tile::Lock);
    /// The tiles that change what a player carries, or whose effect depends on it.
    pub(crate) const INVENTORY: Self =
        Self::KEYS.union(Self::GATES).with(Tile::Door).with(Tile::SmallKey).with(Tile::Lock);
    /// What a plain level may hold only one of.
    pub const UNIQUE: Self =
        Self::KEYS.without(Self::NONE.with(Tile::Key)).with(Tile::Start).with(Tile::Door);
    /// What a level keeps track of.
    pub(crate) const LANDMARKS: Self =
        Self::UNIQUE.union(Self::KEYS).union(Self::GATES).union(Self::MECHANICS);

    const fn of_kind(kind: TileKind) -> Self {
        let (mut set, mut code) = (Self::NONE, 0);
        while code < TABLE.len() {
            if TABLE[code].kind as u8 == kind as u8 {
                set = set.with(TABLE[code].tile);
            }
            code += 1;
        }
        set
    }

    /// The tile of each colour among these.
    const fn by_colour(self) -> [Tile; Colour::ALL.len()] {
        let (mut tiles, mut code) = ([Tile::Floor; Colour::ALL.len()], 0);
        while code < TABLE.len() {
            if let (true, Some(colour)) = (self.has(TABLE[code].tile), TABLE[code].colour) {
                tiles[colour as usize] = TABLE[code].tile;
            }
            code += 1;
        }
        tiles
    }

    /// These and `tile`.
    #[inline]
    pub const fn with(self, tile: Tile) -> Self {
        Self(self.0 | 1 << tile as u8)
    }

    #[inline]
    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Every tile but these.
    pub(crate) const fn others(self) -> Self {
        Self((1 << TABLE.len()) - 1).without(self)
    }

    #[inline]
    pub(crate) const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether `tile` is in the set.
    #[inline]
    pub const fn has(self, tile: Tile) -> bool {
        self.0 >> tile as u8 & 1 == 1
    }

    /// Like [`has`](Self::has), for a constant set. If its codes run on without a gap this is two
    /// comparisons, which the compiler can make for a whole vector of tiles at once.
    #[inline(always)]
    const fn contains(self, tile: Tile) -> bool {
        let (first, count) = (self.0.trailing_zeros(), self.0.count_ones());
        if (self.0 >> first).trailing_ones() == count {
            (tile as u8).wrapping_sub(first as u8) < count as u8
        } else {
            self.has(tile)
        }
    }

    /// For each of `tiles`, whether it is none of these.
    pub(crate) fn passes(self, tiles: &[Tile]) -> Buffer<bool> {
        let mut passes = Buffer::filled(true, tiles.len());
        // A stretch of codes is a comparison, which is made for a whole vector of tiles at once.
        for (first, last) in self.code_ranges().map(RangeInclusive::into_inner) {
            for (passes, &tile) in passes.iter_mut().zip(tiles) {
                *passes &= (tile as u8).wrapping_sub(first) > last - first;
            }
        }
        passes
    }

    /// From its first code to its last.
    pub(crate) const fn code_span(self) -> RangeInclusive<u8> {
        self.0.trailing_zeros() as u8..=self.0.ilog2() as u8
    }

    /// Its codes, as stretches without a gap.
    #[inline(always)]
    pub fn code_ranges(self) -> impl Iterator<Item = RangeInclusive<u8>> {
        let (firsts, lasts) = (self.0 & !(self.0 << 1), self.0 & !(self.0 >> 1));
        set_bits(firsts).zip(set_bits(lasts)).map(|(first, last)| first as u8..=last as u8)
    }
}

/// What a move pays to enter a square: 1 to 65,535.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(NonZeroU16);

impl Cost {
    /// The cost of ordinary floor.
    pub const ONE: Self = Self(NonZeroU16::MIN);

    /// A cost, unless `cost` is 0.
    pub fn new(cost: u16) -> Option<Self> {
        NonZeroU16::new(cost).map(Self)
    }

    /// The cost as a number.
    pub const fn get(self) -> u16 {
        self.0.get()
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
