//! A program that uses every public item of release 0.1.0 (commit 00cdbbe), each with its exact
//! type. If it stops compiling, so does somebody's game: change the library, never this file.

#![allow(missing_docs, clippy::type_complexity)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use bytemuck::NoUninit;
use keymaze::format::{Claims, Entry, Levels, ParseError, ReadError, read_file, read_str};
use keymaze::generate::{GENERATOR_VERSION, Recipe, RecipeError};
use keymaze::{
    BadMove, ClosedDoor, ClosedDoorError, Colour, Cost, Difficulty, Direction, Draft, Figures,
    InvalidLevel, Kernel, KernelError, Label, Labels, Level, LevelId, LevelIdError, Objective,
    ObjectiveError, OutsideGrid, Player, Pos, PosError, Reason, Repair, Replay, Route, RouteError,
    Size, SizeError, Solution, Solver, Stop, Tier, Tile, Violation,
};

/// What the compiler grants a type by itself, and takes back when a private field changes.
pub trait AutoTraits {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

macro_rules! implements {
    ($type:ty: $($bound:path),+) => {
        const _: () = {
            const fn check<T>() where $(T: $bound),+ {}
            check::<$type>()
        };
    };
}

macro_rules! assert_numbered {
    ($type:ident: $($variant:ident),+) => {
        for (number, variant) in [$($type::$variant),+].into_iter().enumerate() {
            assert_eq!(variant as usize, number, "{variant:?}");
        }
    };
}

/// `as` shows a variant's number to any program.
#[test]
fn variants_keep_their_numbers() {
    assert_numbered!(Direction: Down, Left, Right, Up);
    assert_numbered!(ClosedDoor: Blocks, Passable);
    assert_numbered!(Colour: Red, Green, Blue, Yellow, Purple);
    assert_numbered!(Tile: Floor, Wall, Trap, Enemy, Start, Door, Key, RedKey, GreenKey, BlueKey, YellowKey, PurpleKey, RedGate, GreenGate, BlueGate, YellowGate, PurpleGate);
    assert_numbered!(Tier: Easy, Medium, Hard, Expert);
    assert_numbered!(Objective: Shortest, Cheapest, Safest);
    assert_numbered!(Reason: Walls, Hazards, Door, Gates);
}

implements!(Claims: AutoTraits, Debug, Clone, PartialEq, Eq, Default);
const _: fn(Claims) -> Option<String> = |this| this.steps;
const _: fn(Claims) -> Option<String> = |this| this.difficulty;
const _: fn(Claims) -> Option<String> = |this| this.route;

implements!(ParseError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);
const _: fn(&ParseError) -> Option<u64> = ParseError::line;
const _: fn(&ParseError) -> Option<usize> = ParseError::column;
const _: fn(&ParseError) -> &str = ParseError::message;

implements!(ReadError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);
const _: fn(&ReadError) -> &str = ReadError::file;
const _: fn(&ReadError) -> &ParseError = ReadError::fault;

implements!(Entry: AutoTraits, Debug, Clone, PartialEq, Eq);
const _: fn(Entry) -> Level = |this| this.level;
const _: fn(Entry) -> Arc<str> = |this| this.file;
const _: fn(Entry) -> u64 = |this| this.position;
const _: fn(Entry) -> Claims = |this| this.claims;

implements!(Levels: Send, Unpin, Iterator<Item = Result<Entry, ReadError>>, Debug);
const _: fn(&Levels) -> &[ReadError] = Levels::warnings;

pub fn format_read_file(path: impl AsRef<Path>) -> Result<Levels, ReadError> {
    read_file(path)
}

const _: fn(&str) -> Levels = read_str;

implements!(Recipe: AutoTraits, Clone, Debug);
const _: fn(&str) -> Result<Recipe, RecipeError> = Recipe::preset;
const _: fn(&str) -> Result<Recipe, RecipeError> = Recipe::from_toml;
const _: fn(&Recipe, &[(&str, &str)]) -> Result<Recipe, RecipeError> = Recipe::with;
const _: fn(&Recipe) -> Size = Recipe::size;
const _: fn(&Recipe, u64, u64) -> Result<Level, RecipeError> = Recipe::level;
const _: fn(&Recipe) -> String = Recipe::to_toml;

implements!(RecipeError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);
const _: fn(&RecipeError) -> Option<&str> = RecipeError::setting;

const _: u32 = GENERATOR_VERSION;

implements!(Direction: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash);
const _: [Direction; 4] = Direction::ALL;
const _: fn(Direction) -> char = Direction::letter;
pub const fn direction_letter(this: Direction) -> char {
    Direction::letter(this)
}
const _: fn(char) -> Option<Direction> = Direction::from_letter;
const _: fn(Direction) -> Direction = Direction::opposite;
pub const fn direction_opposite(this: Direction) -> Direction {
    Direction::opposite(this)
}
const _: fn(Direction) -> (i16, i16) = Direction::offset;
pub const fn direction_offset(this: Direction) -> (i16, i16) {
    Direction::offset(this)
}
const _: fn(Direction) = |this| match this {
    Direction::Down | Direction::Left | Direction::Right | Direction::Up => (),
};

implements!(Kernel: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Display, FromStr<Err = KernelError>);
const _: fn() -> Kernel = Kernel::best;
pub fn kernel_available() -> impl Iterator<Item = Kernel> + AutoTraits {
    Kernel::available()
}
const _: fn(Kernel) -> &'static str = Kernel::name;

implements!(KernelError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);

implements!(Pos: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Display, FromStr<Err = PosError>);
const _: fn(u16, u16) -> Pos = Pos::new;
pub const fn pos_new(x: u16, y: u16) -> Pos {
    Pos::new(x, y)
}
const _: fn(u16, u16) -> Pos = |x, y| Pos { x, y };

implements!(PosError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);

implements!(Size: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Display, FromStr<Err = SizeError>);
const _: u16 = Size::MAX_SIDE;
const _: fn(usize, usize) -> Result<Size, SizeError> = Size::new;
const _: fn(Size) -> u16 = Size::width;
pub const fn size_width(this: Size) -> u16 {
    Size::width(this)
}
const _: fn(Size) -> u16 = Size::height;
pub const fn size_height(this: Size) -> u16 {
    Size::height(this)
}
const _: fn(Size) -> usize = Size::squares;
pub const fn size_squares(this: Size) -> usize {
    Size::squares(this)
}
const _: fn(Size, Pos) -> bool = Size::contains;
pub const fn size_contains(this: Size, pos: Pos) -> bool {
    Size::contains(this, pos)
}
pub fn size_positions(this: Size) -> impl Iterator<Item = Pos> + Clone + AutoTraits {
    Size::positions(this)
}
const _: fn(Size, Pos, Direction) -> Option<Pos> = Size::neighbour;

implements!(SizeError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);
const _: fn(String) -> SizeError = SizeError::Malformed;
const _: fn(usize, usize) -> SizeError = SizeError::PastLimit;

implements!(BadMove: AutoTraits, Debug, Clone, Copy, PartialEq, Eq);
const _: fn(usize, Stop) -> BadMove = |index, stop| BadMove { index, stop };

implements!(ClosedDoor: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Display, FromStr<Err = ClosedDoorError>);
const _: fn(ClosedDoor) -> &'static str = ClosedDoor::name;
pub const fn closed_door_name(this: ClosedDoor) -> &'static str {
    ClosedDoor::name(this)
}
const _: fn(ClosedDoor) = |this| match this {
    ClosedDoor::Blocks | ClosedDoor::Passable => (),
};

implements!(ClosedDoorError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);

implements!(Colour: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display);
const _: [Colour; 5] = Colour::ALL;
const _: fn(Colour) -> &'static str = Colour::name;
pub const fn colour_name(this: Colour) -> &'static str {
    Colour::name(this)
}
const _: fn(Colour) -> Tile = Colour::key;
pub const fn colour_key(this: Colour) -> Tile {
    Colour::key(this)
}
const _: fn(Colour) -> Tile = Colour::gate;
pub const fn colour_gate(this: Colour) -> Tile {
    Colour::gate(this)
}
const _: fn(Colour) = |this| match this {
    Colour::Red | Colour::Green | Colour::Blue | Colour::Yellow | Colour::Purple => (),
};

implements!(Cost: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display);
const _: Cost = Cost::ONE;
const _: fn(u16) -> Option<Cost> = Cost::new;
const _: fn(Cost) -> u16 = Cost::get;
pub const fn cost_get(this: Cost) -> u16 {
    Cost::get(this)
}

implements!(Draft: AutoTraits, Debug, Clone, PartialEq, Eq);
const _: fn(Size) -> Draft = Draft::new;
const _: fn(&Draft) -> Size = Draft::size;
const _: fn(&Draft, Pos) -> Tile = Draft::tile;
const _: fn(&Draft, Pos) -> Cost = Draft::cost;
const _: fn(&mut Draft, Pos, Tile) -> Result<(), OutsideGrid> = Draft::set;
const _: fn(&mut Draft, Pos, Cost) -> Result<(), OutsideGrid> = Draft::set_cost;
const _: fn(Draft) -> Result<Level, InvalidLevel> = Draft::build;
const _: fn(Draft) -> ClosedDoor = |this| this.closed_door;
const _: fn(Draft) -> Labels = |this| this.labels;

implements!(Figures: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Hash, Default);
const _: fn(u64, u64, u64) -> Figures = |steps, exposure, cost| Figures { steps, exposure, cost };

implements!(InvalidLevel: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);
const _: fn(&InvalidLevel) -> &[Violation] = InvalidLevel::violations;

implements!(Label: AutoTraits, Debug, Clone, PartialEq, Eq, Hash, Display);
const _: fn(&str) -> Label = Label::new;
const _: fn(&Label) -> &str = Label::as_str;

implements!(Labels: AutoTraits, Debug, Clone, PartialEq, Eq, Default);
pub fn labels_fields(this: &Labels) -> impl Iterator<Item = (&str, &str)> + AutoTraits {
    Labels::fields(this)
}
const _: fn(Labels) -> Option<Label> = |this| this.name;
const _: fn(Labels) -> Option<u64> = |this| this.index;
const _: fn(Labels) -> Option<Label> = |this| this.algorithm;

implements!(Level: AutoTraits, FromStr<Err = ParseError>, Display, Debug, Clone, PartialEq, Eq);
const _: fn(&Level) -> LevelId = Level::id;
const _: fn(&Level) -> LevelId = Level::layout_id;
const _: fn(&Level) -> Player = Level::player;
const _: fn(&Level, Pos, &[Pos]) -> Option<Player> = Level::player_at;
const _: fn(&Level, Player, Direction) -> Result<Player, Stop> = Level::step;
const _: fn(&Level, Player) -> bool = Level::is_door_open;
const _: fn(&Level, Player) -> bool = Level::is_won;
const _: fn(&Level, &Route) -> Replay = Level::replay;
const _: usize = Level::MAX_KEYS;
const _: fn(&Level) -> Size = Level::size;
const _: fn(&Level, Pos) -> Tile = Level::tile;
const _: fn(&Level) -> &[Tile] = Level::tiles;
const _: fn(&Level, Pos) -> Cost = Level::cost;
const _: fn(&Level) -> Pos = Level::start;
const _: fn(&Level) -> Pos = Level::door;
const _: fn(&Level) -> &[Pos] = Level::keys;
const _: fn(&Level) -> ClosedDoor = Level::closed_door;
const _: fn(&Level) -> &Labels = Level::labels;
const _: fn(&mut Level) -> &mut Labels = Level::labels_mut;
const _: fn(&Level) -> Draft = Level::to_draft;

implements!(LevelId: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, FromStr<Err = LevelIdError>);

implements!(LevelIdError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);

implements!(OutsideGrid: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);

implements!(Player: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Hash);
const _: fn(Player) -> Pos = Player::pos;
const _: fn(Player, usize) -> bool = Player::holds;

implements!(Replay: AutoTraits, Debug, Clone, PartialEq, Eq);
const _: fn(Replay) -> Player = |this| this.player;
const _: fn(Replay) -> Figures = |this| this.figures;
const _: fn(Replay) -> Vec<Pos> = |this| this.key_order;
const _: fn(Replay) -> Option<BadMove> = |this| this.bad_move;
const _: fn(Replay) -> bool = |this| this.won;

implements!(Route: AutoTraits, Debug, Clone, PartialEq, Eq, Hash, Default, From<Vec<Direction>>, Display, FromStr<Err = RouteError>);
const _: fn(&Route) -> &[Direction] = Route::moves;
pub fn route_squares(this: &Route, start: Pos) -> impl Iterator<Item = Pos> + Clone + AutoTraits {
    Route::squares(this, start)
}

implements!(RouteError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);

implements!(Stop: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Error, Display);
const _: fn(Tile) -> Stop = Stop::Hazard;
const _: fn(Colour) -> Stop = Stop::Gate;
const _: [Stop; 4] = [Stop::Edge, Stop::Wall, Stop::ClosedDoor, Stop::AlreadyWon];

implements!(Tile: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, NoUninit, Display);
const _: fn(Tile) -> char = Tile::symbol;
pub const fn tile_symbol(this: Tile) -> char {
    Tile::symbol(this)
}
const _: fn(Tile) -> bool = Tile::is_hazard;
pub const fn tile_is_hazard(this: Tile) -> bool {
    Tile::is_hazard(this)
}
const _: fn(Tile) -> bool = Tile::is_key;
pub const fn tile_is_key(this: Tile) -> bool {
    Tile::is_key(this)
}
const _: fn(Tile) -> bool = Tile::is_obstacle;
pub const fn tile_is_obstacle(this: Tile) -> bool {
    Tile::is_obstacle(this)
}
const _: fn(Tile) -> Option<Colour> = Tile::key_colour;
const _: fn(Tile) -> Option<Colour> = Tile::gate_colour;
const _: [Tile; 17] = [
    Tile::Floor,
    Tile::Wall,
    Tile::Trap,
    Tile::Enemy,
    Tile::Start,
    Tile::Door,
    Tile::Key,
    Tile::RedKey,
    Tile::GreenKey,
    Tile::BlueKey,
    Tile::YellowKey,
    Tile::PurpleKey,
    Tile::RedGate,
    Tile::GreenGate,
    Tile::BlueGate,
    Tile::YellowGate,
    Tile::PurpleGate,
];

implements!(Violation: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);
const _: fn(&Violation) -> Option<Pos> = Violation::place;
const _: fn(Tile) -> Violation = Violation::Missing;
const _: fn(Tile, Vec<Pos>) -> Violation = Violation::Repeated;
const _: fn(usize, Pos) -> Violation = Violation::TooManyKeys;

implements!(Difficulty: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display);
const _: fn(&Level, Solver) -> Option<Difficulty> = Difficulty::of;
const _: fn(Difficulty) -> f64 = Difficulty::value;
const _: fn(Difficulty) -> Tier = Difficulty::tier;

implements!(Tier: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display);
const _: fn(Tier) -> &'static str = Tier::name;
pub const fn tier_name(this: Tier) -> &'static str {
    Tier::name(this)
}
const _: fn(Tier) = |this| match this {
    Tier::Easy | Tier::Medium | Tier::Hard | Tier::Expert => (),
};

implements!(Objective: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Display, FromStr<Err = ObjectiveError>);
const _: fn(Objective) -> &'static str = Objective::name;
pub const fn objective_name(this: Objective) -> &'static str {
    Objective::name(this)
}
const _: [Objective; 3] = [Objective::Shortest, Objective::Cheapest, Objective::Safest];

implements!(ObjectiveError: AutoTraits, Debug, Clone, PartialEq, Eq, Error, Display);

implements!(Reason: AutoTraits, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Error);
const _: fn(Reason) -> &'static str = Reason::name;
pub const fn reason_name(this: Reason) -> &'static str {
    Reason::name(this)
}
const _: [Reason; 4] = [Reason::Walls, Reason::Hazards, Reason::Door, Reason::Gates];

implements!(Repair: AutoTraits, Debug, Clone, PartialEq, Eq);
const _: fn(Repair) -> Level = |this| this.level;
const _: fn(Repair) -> Vec<Pos> = |this| this.cleared;
const _: fn(Repair) -> bool = |this| this.minimal;

implements!(Solution: AutoTraits, Debug, Clone, PartialEq, Eq);
const _: fn(Solution) -> Route = |this| this.route;
const _: fn(Solution) -> Figures = |this| this.figures;
const _: fn(Solution) -> Vec<Pos> = |this| this.key_order;

implements!(Solver: AutoTraits, Debug, Clone, Copy, Default);
const _: fn(Solver, &Level) -> Option<Repair> = Solver::repair;
const _: fn() -> Solver = Solver::new;
const _: fn(Kernel) -> Solver = Solver::with_kernel;
const _: fn(Solver, &Level) -> Option<u64> = Solver::steps;
const _: fn(Solver, &Level, Objective) -> Result<Solution, Reason> = Solver::solve;
const _: fn(Solver, &Level, Player, Objective) -> Option<Route> = Solver::route_from;
const _: fn(Solver, &Level, Player, Objective) -> Option<Direction> = Solver::hint;
